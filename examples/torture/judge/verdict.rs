//! What the judge can say of a run.

use std::fmt::{self, Display};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FaultKind {
    Tunnelled,
    Sunk,
    Stalled,
    /// The jam rule stopped a body that was not wedged.
    Jammed,
    /// A body that nothing touched left its parabola.
    Strayed,
    /// The engine reported a squeeze where there was room.
    FalseSqueeze,
    /// A sensor's events or the hook's calls disagree with where the bodies went.
    Misreported,
    GainedEnergy,
    LostEnergy,
    Torn,
    NotFinite,
    /// The engine would not take a scene that is within its limits.
    Refused,
    /// A step's report named a capacity that should have been large enough.
    Overflowed,
}

impl FaultKind {
    pub const ALL: [Self; 13] = [
        Self::Tunnelled,
        Self::Sunk,
        Self::Stalled,
        Self::Jammed,
        Self::Strayed,
        Self::FalseSqueeze,
        Self::Misreported,
        Self::GainedEnergy,
        Self::LostEnergy,
        Self::Torn,
        Self::NotFinite,
        Self::Refused,
        Self::Overflowed,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Tunnelled => "tunnelled",
            Self::Sunk => "sunk",
            Self::Stalled => "stalled",
            Self::Jammed => "jammed",
            Self::Strayed => "strayed",
            Self::FalseSqueeze => "false squeeze",
            Self::Misreported => "misreported",
            Self::GainedEnergy => "gained energy",
            Self::LostEnergy => "lost energy",
            Self::Torn => "joint torn",
            Self::NotFinite => "not finite",
            Self::Refused => "refused",
            Self::Overflowed => "overflowed",
        }
    }

    /// Messages count steps from 0, as commands and `replay --report` do.
    pub(super) fn at(self, step: usize, detail: String) -> Result<(), Fault> {
        Err(Fault { kind: self, detail: format!("step {}: {detail}", step - 1) })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub kind: FaultKind,
    pub detail: String,
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.kind.name(), self.detail)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    Clean,
    /// It would have failed but for a squeeze that the judge confirmed.
    Excused,
    /// It stalled, jammed, tore or gained energy, but had bodies past the mass ratio to account for that.
    PastMassRatio,
}
