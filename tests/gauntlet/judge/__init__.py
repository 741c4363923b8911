"""The checks, which read nothing but a scene and its trace."""
