//! The arrays of a world, and the views of them that have no capacities in their types.

use heapless::binary_heap::{BinaryHeap, BinaryHeapView, Min};

use super::events::Event;
use super::settings::{Scale, Settings};
use super::terrain::{TerrainCode, TerrainSlot};
use super::tiles::Edit;
use crate::broad_phase::Key;
use crate::broad_phase::pairs::Pair;
use crate::broad_phase::tree::{Node, NodeId, Nodes};
use crate::dynamics::body::{BodyRecord, Drag, Path};
use crate::dynamics::contact::Contact;
use crate::dynamics::joint::{JointRecord, JointRow};
use crate::dynamics::row::Row;
use crate::dynamics::shape::ShapeRecord;
use crate::geometry::Corner;
use crate::math::lanes::Twist;
use crate::step::Step;
use crate::step::joints::JointCode;
use crate::step::one_way::OneWayCode;
use crate::step::touches::{EventCode, Touch};
use crate::table::{Array, Slots, Table};

/// The most contacts that one impact is solved with.
pub(crate) const IMPACT_CONTACTS: usize = 16;

/// An entry in the queue of impacts: the bits of a time, which sort as it does, and a body.
pub(crate) type Due = (u32, u16);

pub(crate) type DragCode = fn(&Drag, &BodyRecord, &mut Twist, f32);
pub(crate) type RollCode = fn(&mut Step, Key, u16);

/// Everything that is not an array.
#[derive(Clone, Copy)]
pub(crate) struct State {
    /// Until this is set, the settings are zeros that stand for the defaults.
    pub configured: bool,
    pub settings: Settings,
    pub scale: Scale,
    pub bodies: Slots,
    pub shapes: Slots,
    pub contacts: Slots,
    pub joints: Slots,
    pub terrains: Slots,
    pub branches: Slots,
    pub live_shapes: u16,
    pub roots: [NodeId; 4],
    /// Counts changes to the trees' leaves, to choose which are put in afresh.
    pub refits: u16,
    pub awake: u16,
    pub pairs: Fill,
    pub corners: Fill,
    pub edits: Fill,
    pub touches: usize,
    /// Indices into the events: the next to be taken, the first of the latest step, and the end.
    pub next_event: usize,
    pub latest_events: usize,
    pub end_of_events: usize,
    /// The hook has broken a shape, which stays in its tree until the step ends.
    pub has_broken: bool,
    /// The most events and touches that there have been at once, and the most contacts of an impact.
    pub most_events: usize,
    pub most_impact_contacts: u16,

    /// The length of the last step that moved anything.
    pub dt: f32,

    /// Code that is linked only if a game names it: the builder that needs it brings it.
    pub drag: Option<DragCode>,
    pub roll: Option<RollCode>,
    pub one_way: Option<&'static OneWayCode>,
    pub clock: Option<fn() -> u32>,
}

/// How much of a list is in use, and the most that has been.
#[derive(Clone, Copy)]
pub(crate) struct Fill {
    pub len: usize,
    pub high: usize,
}

impl Fill {
    const EMPTY: Self = Self { len: 0, high: 0 };

    #[inline]
    pub fn grow(&mut self, by: usize) {
        self.len += by;
        self.high = self.high.max(self.len);
    }
}

impl State {
    pub const ZERO: Self = Self {
        configured: false,
        settings: Settings::ZERO,
        scale: Scale::ZERO,
        bodies: Slots::EMPTY,
        shapes: Slots::EMPTY,
        contacts: Slots::EMPTY,
        joints: Slots::EMPTY,
        terrains: Slots::EMPTY,
        branches: Slots::EMPTY,
        live_shapes: 0,
        roots: [NodeId::NONE; 4],
        refits: 0,
        awake: 0,
        pairs: Fill::EMPTY,
        corners: Fill::EMPTY,
        edits: Fill::EMPTY,
        touches: 0,
        next_event: 0,
        latest_events: 0,
        end_of_events: 0,
        has_broken: false,
        most_events: 0,
        most_impact_contacts: 0,
        one_way: None,
        dt: 0.0,

        drag: None,
        roll: None,
        clock: None,
    };

    #[cfg_attr(target_os = "none", inline(never))]
    pub fn configure(&mut self, settings: Settings) {
        (self.configured, self.settings, self.scale) = (true, settings, Scale::of(&settings));
    }
}

/// Code for the optional arrays. It is linked only if their capacities are not zero.
pub(crate) struct Extensions {
    pub joints: Option<&'static JointCode>,
    pub events: Option<&'static EventCode>,
    pub terrain: Option<&'static TerrainCode>,
}

/// What lasts from step to step: what a snapshot copies.
#[derive(Clone, Copy)]
pub(crate) struct Stored<
    const B: usize,
    const S: usize,
    const C: usize,
    const J: usize,
    const E: usize,
    const T: usize,
    const D: usize,
    const K: usize,
    const P: usize,
> {
    pub state: State,
    bodies: Array<BodyRecord, B>,
    velocities: Array<Twist, B>,
    awake: Array<u16, B>,
    shapes: Array<ShapeRecord, S>,
    nodes: Array<[Node; 2], S>,
    corners: [[Corner; K]; S],
    contacts: Array<Contact, C>,
    pairs: [[Pair; P]; C],
    joints: [JointRecord; J],
    touches: [Touch; E],
    events: [Event; E],
    terrains: [TerrainSlot; T],
    edits: [Edit; D],
}

impl<
    const B: usize,
    const S: usize,
    const C: usize,
    const J: usize,
    const E: usize,
    const T: usize,
    const D: usize,
    const K: usize,
    const P: usize,
> Stored<B, S, C, J, E, T, D, K, P>
{
    pub const fn new() -> Self {
        Self {
            state: State::ZERO,
            bodies: Array::filled(BodyRecord::ZERO),
            velocities: Array::filled(Twist::ZERO),
            awake: Array::filled(0),
            shapes: Array::filled(ShapeRecord::ZERO),
            nodes: Array::filled([Node::ZERO; 2]),
            corners: [[Corner::ZERO; K]; S],
            contacts: Array::filled(Contact::ZERO),
            pairs: [[Pair::ZERO; P]; C],
            joints: [JointRecord::ZERO; J],
            touches: [Touch::ZERO; E],
            events: [Event::ZERO; E],
            terrains: [TerrainSlot::ZERO; T],
            edits: [Edit::ZERO; D],
        }
    }
}

/// What only a step uses.
struct Scratch<const B: usize, const C: usize, const J: usize> {
    rates: Array<Twist, B>,
    paths: Array<Path, B>,
    queue: BinaryHeap<Due, Min, B>,
    rows: [Row; C],
    impact_contacts: Array<Contact, IMPACT_CONTACTS>,
    joint_rows: [[JointRow; 4]; J],
}

#[doc(hidden)]
pub struct Arrays<
    const B: usize,
    const S: usize,
    const C: usize,
    const J: usize,
    const E: usize,
    const T: usize,
    const D: usize,
    const K: usize,
    const P: usize,
> {
    pub(crate) stored: Stored<B, S, C, J, E, T, D, K, P>,
    scratch: Scratch<B, C, J>,
}

impl<
    const B: usize,
    const S: usize,
    const C: usize,
    const J: usize,
    const E: usize,
    const T: usize,
    const D: usize,
    const K: usize,
    const P: usize,
> Arrays<B, S, C, J, E, T, D, K, P>
{
    const EXTENSIONS: Extensions = Extensions {
        joints: if J > 0 { Some(&JointCode::NEW) } else { None },
        events: if E > 0 { Some(&EventCode::NEW) } else { None },
        terrain: if T > 0 { Some(&TerrainCode::NEW) } else { None },
    };

    /// Indices are 16 bits, and a shape needs two for its nodes.
    pub(crate) const VALID: () = {
        assert!(
            B > 0 && S > 0 && C > 0 && K > 0 && P > 0,
            "BODIES, SHAPES, CONTACTS, CORNERS and PAIRS must be at least 1"
        );
        assert!(B <= 32_000 && S <= 32_000 && C <= 32_000 && J <= 32_000 && T <= 32_000, "a capacity is over 32,000");
    };

    pub(crate) const fn new() -> Self {
        let () = Self::VALID;
        Self {
            stored: Stored::new(),
            scratch: Scratch {
                rates: Array::filled(Twist::ZERO),
                paths: Array::filled(Path::ZERO),
                queue: BinaryHeap::new(),
                rows: [Row::ZERO; C],
                impact_contacts: Array::filled(Contact::ZERO),
                joint_rows: [[JointRow::ZERO; 4]; J],
            },
        }
    }
}

/// The only code that is compiled for each choice of capacities.
#[doc(hidden)]
pub trait Storage: Send + Sync {
    fn view(&self) -> View<'_>;
    fn core(&mut self) -> Core<'_>;
}

impl<
    const B: usize,
    const S: usize,
    const C: usize,
    const J: usize,
    const E: usize,
    const T: usize,
    const D: usize,
    const K: usize,
    const P: usize,
> Storage for Arrays<B, S, C, J, E, T, D, K, P>
{
    fn view(&self) -> View<'_> {
        let stored = &self.stored;
        View {
            state: &stored.state,
            code: &Self::EXTENSIONS,
            bodies: &stored.bodies,
            velocities: &stored.velocities,
            awake: &stored.awake,
            shapes: &stored.shapes,
            nodes: &stored.nodes,
            corners: stored.corners.as_flattened(),
            contacts: &stored.contacts,
            pairs: stored.pairs.as_flattened(),
            joints: &stored.joints,
            touches: &stored.touches,
            events: &stored.events,
            terrains: &stored.terrains,
            edits: &stored.edits,
        }
    }

    fn core(&mut self) -> Core<'_> {
        let Self { stored, scratch } = self;
        Core {
            state: &mut stored.state,
            code: &Self::EXTENSIONS,
            bodies: &mut stored.bodies,
            velocities: &mut stored.velocities,
            awake: &mut stored.awake,
            shapes: &mut stored.shapes,
            nodes: &mut stored.nodes,
            corners: stored.corners.as_flattened_mut(),
            contacts: &mut stored.contacts,
            pairs: stored.pairs.as_flattened_mut(),
            joints: &mut stored.joints,
            touches: &mut stored.touches,
            events: &mut stored.events,
            terrains: &mut stored.terrains,
            edits: &mut stored.edits,
            rates: &mut scratch.rates,
            paths: &mut scratch.paths,
            queue: &mut scratch.queue,
            rows: &mut scratch.rows,
            other_contacts: &mut scratch.impact_contacts,
            joint_rows: &mut scratch.joint_rows,
        }
    }
}

/// A world's state, to read.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) state: &'a State,
    pub(crate) code: &'static Extensions,
    pub(crate) bodies: &'a Table<BodyRecord>,
    pub(crate) velocities: &'a Table<Twist>,
    pub(crate) awake: &'a Table<u16>,
    pub(crate) shapes: &'a Table<ShapeRecord>,
    pub(crate) nodes: &'a Nodes,
    pub(crate) corners: &'a [Corner],
    pub(crate) contacts: &'a Table<Contact>,
    pub(crate) pairs: &'a [Pair],
    pub(crate) joints: &'a [JointRecord],
    pub(crate) touches: &'a [Touch],
    pub(crate) events: &'a [Event],
    pub(crate) terrains: &'a [TerrainSlot],
    pub(crate) edits: &'a [Edit],
}

/// A world's state and scratch, to change.
#[doc(hidden)]
pub struct Core<'a> {
    pub(crate) state: &'a mut State,
    pub(crate) code: &'static Extensions,
    pub(crate) bodies: &'a mut Table<BodyRecord>,
    pub(crate) velocities: &'a mut Table<Twist>,
    pub(crate) awake: &'a mut Table<u16>,
    pub(crate) shapes: &'a mut Table<ShapeRecord>,
    pub(crate) nodes: &'a mut Nodes,
    pub(crate) corners: &'a mut [Corner],
    pub(crate) contacts: &'a mut Table<Contact>,
    pub(crate) pairs: &'a mut [Pair],
    pub(crate) joints: &'a mut [JointRecord],
    pub(crate) touches: &'a mut [Touch],
    pub(crate) events: &'a mut [Event],
    pub(crate) terrains: &'a mut [TerrainSlot],
    pub(crate) edits: &'a mut [Edit],
    /// How fast each body moves along its path: its velocity, and whatever corrects its position.
    pub(crate) rates: &'a mut Table<Twist>,
    pub(crate) paths: &'a mut Table<Path>,
    pub(crate) queue: &'a mut BinaryHeapView<Due, Min>,
    pub(crate) rows: &'a mut [Row],
    /// An impact swaps this with `contacts`, so that the solver serves both.
    pub(crate) other_contacts: &'a mut Table<Contact>,
    pub(crate) joint_rows: &'a mut [[JointRow; 4]],
}

impl Core<'_> {
    /// Inlined, it copies only the fields that its caller reads.
    #[inline(always)]
    pub(crate) fn view(&self) -> View<'_> {
        View {
            state: self.state,
            code: self.code,
            bodies: self.bodies,
            velocities: self.velocities,
            awake: self.awake,
            shapes: self.shapes,
            nodes: self.nodes,
            corners: self.corners,
            contacts: self.contacts,
            pairs: self.pairs,
            joints: self.joints,
            touches: self.touches,
            events: self.events,
            terrains: self.terrains,
            edits: self.edits,
        }
    }
}
