//! Seeded property tests of the geometry and the sweeps, against brute force in `f64`.

mod brute;
mod casts;
mod contact;
mod impact;
mod mass;
mod outlines;
mod polygons;
