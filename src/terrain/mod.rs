//! Tile maps and long chains: static shapes of many pieces, which are read in place or from a copy.
//! All is in the body's frame.

mod chain;
mod copy;
mod store;
mod tiles;

pub(crate) use copy::{Layout, Legend, Points};
pub(crate) use tiles::Edit;

use crate::error::{Capacity, Error};
use crate::geometry::{Chain, TileMap};
use crate::math::{Bounds, Vec2};
use crate::settings::Config;
use crate::shapes::{Part, Piece, PieceBuffer};
use crate::storage::{Fill, List, Memory, Single, zeroed};

pub(crate) struct Terrains<'a> {
    shared: Single<'a, Shared>,
    slots: List<'a, Source>,
    edits: List<'a, Edit>,
    /// The terrains that have been copied, end to end.
    store: List<'a, u8>,
}

#[derive(Clone, Copy)]
struct Shared {
    edits: Fill,
    /// How many slots have ever been used.
    high: u16,
    /// The most of the store that has been used, in multiples of its grain.
    store_high: u16,
}

/// One terrain's data, and the code that reads it.
#[derive(Clone, Copy)]
pub(crate) struct Source {
    /// `None` in a free slot.
    reader: Option<&'static Reader>,
    data: Data,
    pub bounds: Bounds,
    /// The solid side of every piece if all are one-way, or zero.
    pub up: Vec2,
}

#[derive(Clone, Copy)]
#[repr(u8)]
enum Data {
    /// Where a copy starts in the store.
    CopiedChain(usize) = 0,
    CopiedMap(usize),
    Chain(&'static Chain),
    Map(&'static TileMap),
}

impl Source {
    const NONE: Self = zeroed();

    pub const fn tiles(map: &'static TileMap) -> Self {
        Self { data: Data::Map(map), reader: Some(&tiles::READER), ..Self::NONE }
    }

    pub const fn chain(chain: &'static Chain) -> Self {
        Self { data: Data::Chain(chain), reader: Some(&chain::READER), ..Self::NONE }
    }

    /// The map, if it is one that is read in place.
    pub fn map(&self) -> Option<&'static TileMap> {
        if let Data::Map(map) = self.data { Some(map) } else { None }
    }

    /// The chain, if it is one that is read in place.
    pub fn long_chain(&self) -> Option<&'static Chain> {
        if let Data::Chain(chain) = self.data { Some(chain) } else { None }
    }

    /// Whether it is a tile map.
    pub fn has_cells(&self) -> bool {
        matches!(self.data, Data::Map(_) | Data::CopiedMap(_))
    }

    /// Checks the data, and works out the box round it.
    pub fn measure(&mut self, config: &Config) -> Result<(), Error> {
        self.bounds = (self.reader.ok_or(Error::WrongShapeKind)?.check)(self, config)?;
        Ok(())
    }
}

/// What breaking a piece did.
pub(crate) enum Broken {
    /// Nothing yet: the caller switches the whole shape off.
    Whole,
    /// It emptied the cell that has this box.
    Cell(Bounds),
    /// Nothing, because `EDITS` is full.
    NoRoom,
}

/// The code for one kind of terrain, which is linked only if a game names that kind.
struct Reader {
    check: fn(&Source, &Config) -> Result<Bounds, Error>,
    next: fn(&Terrains, &Source, Part, &Bounds, bool) -> Option<u32>,
    piece: fn(&Terrains, &Source, Part, &mut PieceBuffer, &mut Piece) -> Option<()>,
    destroy: fn(&mut Terrains, &Source, Part) -> Broken,
}

impl<'a> Terrains<'a> {
    #[inline(always)]
    pub const fn carve(lasting: &mut Memory<'a>, capacity: usize, edits: usize) -> Self {
        Self { shared: lasting.single(), slots: lasting.list(capacity), edits: lasting.list(edits), store: List::EMPTY }
    }

    /// Its bytes need no alignment, so if they are carved last, they cost a world that has none no padding.
    #[inline(always)]
    pub const fn carve_store(&mut self, lasting: &mut Memory<'a>, bytes: usize) {
        self.store = lasting.list(bytes);
    }

    /// The room for terrains, for edits and for copies.
    pub fn capacities(&self) -> [usize; 3] {
        [self.slots.len(), self.edits.len(), self.store.len()]
    }

    pub fn source(&self, slot: u16) -> &Source {
        self.slots.get(usize::from(slot)).unwrap_or(&Source::NONE)
    }

    pub fn high(&self) -> u16 {
        self.shared.high
    }

    pub fn edits_used(&self) -> Fill {
        self.shared.edits
    }

    /// Stores a terrain, and returns its slot.
    pub fn add(&mut self, source: &Source) -> Result<u16, Error> {
        let (high, mut slots) = (self.shared.high, (0..).zip(self.slots.iter_mut()));
        let (slot, free) =
            slots.find(|(slot, old)| *slot >= high || old.reader.is_none()).ok_or(Error::Full(Capacity::Terrains))?;
        *free = *source;
        self.shared.high = high.max(slot + 1);
        Ok(slot)
    }

    /// Appends an edit from a saved world, to those of its shape. The caller has checked for room.
    pub fn restore_edit(&mut self, edit: Edit) {
        let place = self.edits().partition_point(|other| other.shape <= edit.shape);
        if let Some(moved) = self.edits.get_mut(place..self.shared.edits.len + 1) {
            moved.iter_mut().fold(edit, |carried, slot| core::mem::replace(slot, carried));
            self.shared.edits.grow(1);
        }
    }

    /// Frees a terrain's slot, and the edits of its shape.
    pub fn remove(&mut self, slot: u16, shape: u16) {
        self.remove_edits_of(shape);
        self.free_copy(slot);
        if let Some(source) = self.slots.get_mut(usize::from(slot)) {
            *source = Source::NONE;
        }
    }

    pub fn clear(&mut self) {
        *self.shared = zeroed();
    }

    /// The first piece from `from` on that may overlap a box. It may skip pieces that others enclose if `exposed_only`.
    pub fn next(&self, slot: u16, from: Part, bounds: &Bounds, exposed_only: bool) -> Option<u32> {
        let source = self.source(slot);
        (source.reader?.next)(self, source, from, bounds, exposed_only)
    }

    /// Puts a piece's corners in the buffer, and overwrites the properties that it has of its own. `None` if it is empty.
    pub fn read(&self, slot: u16, part: Part, buffer: &mut PieceBuffer, piece: &mut Piece) -> Option<()> {
        let source = self.source(slot);
        (source.reader?.piece)(self, source, part, buffer, piece)
    }

    pub fn destroy(&mut self, slot: u16, part: Part) -> Broken {
        let source = *self.source(slot);
        source.reader.map_or(Broken::Whole, |reader| (reader.destroy)(self, &source, part))
    }
}
