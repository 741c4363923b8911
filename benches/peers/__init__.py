"""Box2D 3, Box2D 2.4 and Rapier, each behind one adapter that plays packed scenes on the desktop and on a chip."""
