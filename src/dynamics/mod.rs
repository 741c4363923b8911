//! The records of bodies, shapes, contacts and joints, and the solver's arithmetic on them.

pub(crate) mod body;
pub(crate) mod contact;
pub(crate) mod joint;
pub(crate) mod row;
pub(crate) mod shape;
