//! A world, and the lock that every call takes on it.

mod capacities;
mod create;
mod inspect;
mod settings;
mod step;

use core::cell::{Cell, RefCell};
use core::ops::{Deref, DerefMut};

use engine::{AnyWorld, LentWorld, Mover};

pub use capacities::bsCapacities;
pub use step::bsReport;

use crate::events::Watchers;
use crate::raw::{Const, List, Marked, Mut, Object};
use crate::result::bsResult::{BS_ERROR_LOCKED, BS_ERROR_NOT_A_WORLD, BS_OK};
use crate::result::{Fault, Outcome, bsResult};

/// A world. It lies in the game's memory, and cannot be moved or copied. One thread at a time may use it.
pub struct bsWorld {
    /// It is borrowed while a hook or a callback runs, which is how a call from one is caught.
    state: RefCell<State>,
    last_error: Cell<Fault>,
}

impl Object for bsWorld {
    const MARK: usize = 0x6273_5701;
    const MISTAKE: bsResult = BS_ERROR_NOT_A_WORLD;
}

/// What a world holds. It dereferences to the engine's world.
pub struct State {
    pub engine: LentWorld,
    pub movers: List<'static, Mover>,
    /// With the defaults filled in.
    pub capacities: bsCapacities,
    pub watchers: Option<&'static Watchers>,
}

impl Deref for State {
    type Target = AnyWorld;

    fn deref(&self) -> &AnyWorld {
        &self.engine
    }
}

impl DerefMut for State {
    fn deref_mut(&mut self) -> &mut AnyWorld {
        &mut self.engine
    }
}

impl bsWorld {
    #[inline(never)]
    fn refuse(&self, fault: Fault) -> bsResult {
        self.last_error.set(fault);
        fault.code()
    }
}

impl Const<bsWorld> {
    fn with(self, call: impl FnOnce(&RefCell<State>) -> Outcome) -> bsResult {
        match Marked::open(self) {
            Ok(world) => call(&world.state).map_or_else(|fault| world.refuse(fault), |()| BS_OK),
            Err(fault) => fault.code(),
        }
    }

    /// Runs the body of a call that only reads.
    pub fn read(self, call: impl FnOnce(&State) -> Outcome) -> bsResult {
        self.with(|state| call(&*state.try_borrow().map_err(|_| BS_ERROR_LOCKED)?))
    }

    /// Whether the world can be read, and this is true of it.
    pub fn holds(self, test: impl FnOnce(&State) -> bool) -> bool {
        Marked::open(self).is_ok_and(|world| world.state.try_borrow().is_ok_and(|state| test(&state)))
    }

    /// Runs the body of a call that reads one answer.
    pub fn answer<T>(self, answer: Mut<T>, call: impl FnOnce(&State) -> Outcome<T>) -> bsResult {
        self.read(|world| {
            answer.required()?.set(call(world)?);
            Ok(())
        })
    }
}

impl Mut<bsWorld> {
    /// Runs the body of a call that changes the world.
    pub fn change(self, call: impl FnOnce(&mut State) -> Outcome) -> bsResult {
        self.to_const().with(|state| call(&mut *state.try_borrow_mut().map_err(|_| BS_ERROR_LOCKED)?))
    }

    /// Runs the body of a call that changes the world, and has an answer that the game may do without.
    pub fn produce<T>(self, answer: Mut<T>, call: impl FnOnce(&mut State) -> Outcome<T>) -> bsResult {
        self.change(|world| {
            answer.optional()?.set(call(world)?);
            Ok(())
        })
    }
}
