//! Cuts a simple polygon into convex pieces.

mod ear;
mod ring;

use core::fmt;

use super::Convex;
use crate::error::Error;
use crate::math::Vec2;
use ear::Ear;
use ring::Ring;

/// Why an outline was refused.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum OutlineError {
    /// Two of its edges cross or touch.
    #[non_exhaustive]
    Crosses {
        /// The index of the point at which each edge starts, the lower first.
        edges: [u16; 2],
        /// Where they meet.
        at: Vec2,
    },
    /// The buffer is too short for the pieces.
    #[non_exhaustive]
    BufferTooSmall {
        /// The length that would do.
        needed: usize,
    },
    /// It has over 1,024 points, a coordinate is not finite or is over 1e8, or it encloses nothing.
    Invalid(Error),
}

/// Cuts the inside of an outline into convex pieces, which it writes to the start of `buffer`.
///
/// The points may run either way. Repeated points, and points on a straight edge, are dropped. The pieces do not
/// overlap, and their corners are points of the outline. A buffer of two fewer than the points is always long enough.
///
/// ```
/// use backstop::geometry::{Convex, OutlineError, decompose};
///
/// let mut buffer = [Convex::POINT; 4];
/// let l = [[0.0, 0.0], [3.0, 0.0], [3.0, 1.0], [1.0, 1.0], [1.0, 2.0], [0.0, 2.0]];
/// let pieces = decompose(&l, &mut buffer)?;
/// assert_eq!(pieces.len(), 2);
/// assert_eq!(pieces.iter().map(|piece| piece.hull().mass(1.0).mass).sum::<f32>(), 4.0);
///
/// let bow_tie = [[0.0, 0.0], [2.0, 2.0], [2.0, 0.0], [0.0, 2.0]];
/// let Err(OutlineError::Crosses { edges, at, .. }) = decompose(&bow_tie, &mut buffer) else { panic!() };
/// assert_eq!((edges, at.x, at.y), ([0, 2], 1.0, 1.0));
/// # Ok::<(), OutlineError>(())
/// ```
///
/// # Errors
/// If the outline crosses or touches itself, is [invalid](OutlineError::Invalid), or has more pieces than `buffer`
/// holds. The buffer may have been written to.
pub fn decompose<'a, P: Into<Vec2> + Copy>(
    points: &[P],
    buffer: &'a mut [Convex],
) -> Result<&'a [Convex], OutlineError> {
    cut(Ring::new(points.len(), &|index| points.get(index).map_or(Vec2::ZERO, |&point| point.into()))?, buffer)
}

fn cut<'a>(mut ring: Ring, buffer: &'a mut [Convex]) -> Result<&'a [Convex], OutlineError> {
    let mut needed = 0;
    while ring.len() > 2 {
        let ear = Ear::best(&ring).ok_or(Error::Flat)?;
        let piece = Convex::enclosing(ear.corners())?;
        if let Some(slot) = buffer.get_mut(needed) {
            *slot = piece;
        }
        needed += 1;
        ear.remove_from(&mut ring);
    }
    match buffer.get(..needed) {
        Some([]) => Err(Error::Flat.into()),
        Some(pieces) => Ok(pieces),
        None => Err(OutlineError::BufferTooSmall { needed }),
    }
}

impl From<Error> for OutlineError {
    fn from(error: Error) -> Self {
        Self::Invalid(error)
    }
}

// `From` would do this for `?`, but a second conversion into `Error` would keep some games' closures from compiling.
impl OutlineError {
    /// The same as an [`Error`], which holds less of the detail.
    pub const fn brief(self) -> Error {
        match self {
            Self::Crosses { edges: [edge, _], .. } => Error::CrossesItself(edge),
            Self::BufferTooSmall { .. } => Error::BufferTooSmall,
            Self::Invalid(error) => error,
        }
    }
}

impl fmt::Display for OutlineError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Crosses { edges: [a, b], at: Vec2 { x, y } } => {
                write!(f, "the outline crosses itself at ({x}, {y}), where the edges from points {a} and {b} meet")
            }
            Self::BufferTooSmall { needed } => write!(f, "the outline needs a buffer of {needed} pieces"),
            Self::Invalid(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for OutlineError {}
