//! One seed: its sequence of calls, and the checks that span calls.

use backstop::{AnyWorld, Usage};
use fastrand::Rng;

use crate::caller::{Caller, Game, Style};
use crate::calls::{self, Call, Menu};
use crate::log::Log;
use crate::worlds::{self, Worlds};
use crate::{levels, observe, saves};

/// Each round starts with a snapshot and a save as bytes, and may end by going back to either.
const ROUNDS: usize = 6;
const MAX_CALLS_A_ROUND: usize = 50;

/// Hashes of all that a game can see, and of the engine's own state. The second is only compared within a run, and
/// stays out of the digest, since it may differ between versions that behave alike.
#[derive(Clone, Copy, Debug, PartialEq)]
struct State {
    observed: u64,
    internal: u64,
    /// Loading starts the high-water marks again, so they are left out of any comparison across it.
    usage: Option<Usage>,
}

impl State {
    fn without_usage(self) -> Self {
        Self { usage: None, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Outcome {
    accepted: bool,
    results: u64,
    state: State,
}

/// A call that can be made again: the seed gives its arguments.
#[derive(Clone, Copy)]
struct Turn {
    number: usize,
    call: &'static Call,
    seed: u64,
}

struct Player {
    rng: Rng,
    style: Style,
    game: Game,
    turns: usize,
}

/// Plays a seed, and panics at the first fault.
pub fn play(seed: u64, log: &mut Log) {
    let mut rng = Rng::with_seed(seed);
    let game = Game { level: rng.u32(..), ..Game::default() };
    levels::rewrite(game.level);
    let (style, menu) = (Style::draw(&mut rng), Menu::draw(&mut rng));
    let mut player = Player { rng, style, game, turns: 0 };
    worlds::for_seed(seed, |capacities, worlds| {
        log.remark(format_args!("seed {seed}: World{capacities:?}, {style:?}"));
        let opening = player.turn(&calls::OPENING);
        player.make(opening, worlds.current(), log);
        (0..ROUNDS).for_each(|_| player.round(&menu, worlds, log));
    });
}

impl Player {
    fn round(&mut self, menu: &Menu, worlds: &mut dyn Worlds, log: &mut Log) {
        worlds.save();
        let bytes = saves::write(worlds.current(), &self.game);
        saves::damage(&bytes, worlds.spare(), &mut self.rng, log);
        let (saved_game, saved) = (self.game.clone(), self.state(worlds.current(), log));
        let (mut before, mut accepted) = (saved, Vec::new());
        for _ in 0..self.rng.usize(1..=MAX_CALLS_A_ROUND) {
            let call = menu.pick(&mut self.rng);
            let turn = self.turn(call);
            let outcome = self.make(turn, worlds.current(), log);
            if outcome.accepted {
                accepted.push((turn, outcome));
            } else {
                assert_eq!(outcome.state, before, "call {}, {}, was refused but left a mark", turn.number, call.name);
            }
            before = outcome.state;
        }

        let (go_back, into_spare, replay) = (self.rng.bool(), self.rng.bool(), self.rng.u8(..4) > 0);
        if !go_back {
            return;
        }
        log.remark(format_args!("restore"));
        if into_spare {
            worlds.swap();
        }
        self.game = saved_game;
        levels::rewrite(self.game.level);
        let from_bytes = self.rng.bool();
        let compared = |state: State| if from_bytes { state.without_usage() } else { state };
        if from_bytes {
            saves::load(&bytes, worlds.current(), &mut self.game, log);
        } else {
            worlds.restore();
        }
        assert_eq!(compared(self.state(worlds.current(), log)), compared(saved), "it is not the state that was saved");
        if replay {
            // The refused calls are left out, so a hidden mark from one of them shows here too.
            for (turn, expected) in accepted {
                let outcome = self.make(turn, worlds.current(), log);
                let [outcome, expected] =
                    [outcome, expected].map(|each| Outcome { state: compared(each.state), ..each });
                assert_eq!(outcome, expected, "call {}, {}, differed after restore", turn.number, turn.call.name);
                log.tally.count("calls replayed", true);
            }
        }
    }

    fn turn(&mut self, call: &'static Call) -> Turn {
        self.turns += 1;
        Turn { number: self.turns, call, seed: self.rng.u64(..) }
    }

    fn make(&mut self, turn: Turn, world: &mut AnyWorld, log: &mut Log) -> Outcome {
        log.remark(format_args!("call {}: {}", turn.number, turn.call.name));
        let mut caller = Caller::new(turn.seed, self.style, world, &mut self.game, log);
        let result = (turn.call.make)(world, &mut caller);
        log.value("result", result);
        log.tally.count(if result.is_ok() { "calls accepted" } else { "calls refused" }, true);
        Outcome { accepted: result.is_ok(), results: log.end_section(), state: self.state(world, log) }
    }

    fn state(&self, world: &AnyWorld, log: &mut Log) -> State {
        observe::everything(world, &self.game, log);
        State { observed: log.end_section(), internal: world.hash(), usage: Some(world.usage()) }
    }
}
