use backstop::{AnyWorld, Usage};

/// Counts up, and wraps at 24 bits or more.
pub type Clock = fn() -> u32;

/// What playing a scene gave.
pub struct Record {
    clock: Clock,
    finished: bool,
    steps: u32,
    hash: u64,
    total_ticks: u64,
    worst_ticks: u32,
    /// Bytes of scene data in flash.
    pub data: usize,
    /// Bytes of the world.
    pub ram: usize,
    /// Bytes of stack.
    pub stack: usize,
    usage: Usage,
}

impl Record {
    pub fn new(clock: Clock) -> Self {
        Self {
            clock,
            finished: false,
            steps: 0,
            hash: 0xcbf2_9ce4_8422_2325,
            total_ticks: 0,
            worst_ticks: 0,
            data: 0,
            ram: 0,
            stack: 0,
            usage: Usage::default(),
        }
    }

    /// Times a step and hashes its result. `None` if it failed or anything overflowed.
    #[inline(always)]
    pub fn step(&mut self, world: &mut AnyWorld, dt: f32) -> Option<()> {
        let start = (self.clock)();
        let fitted = world.step(dt).is_ok_and(|report| report.overflow.is_empty());
        let ticks = (self.clock)().wrapping_sub(start) & 0xff_ffff;
        self.total_ticks += u64::from(ticks);
        self.worst_ticks = self.worst_ticks.max(ticks);
        self.hash_bodies(world);
        self.steps += u32::from(fitted);
        fitted.then_some(())
    }

    #[inline(never)]
    fn hash_bodies(&mut self, world: &AnyWorld) {
        for body in world.bodies() {
            let (at, turn, velocity) = (body.position(), body.rotation(), body.velocity());
            for number in [at.x, at.y, turn.cos(), turn.sin(), velocity.x, velocity.y, body.spin()] {
                self.hash(number.to_bits());
            }
        }
    }

    /// FNV-1a, by Fowler, Noll and Vo.
    #[inline(never)]
    pub fn hash(&mut self, bits: u32) {
        for byte in bits.to_le_bytes() {
            self.hash = (self.hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }

    /// Marks the scene as played to its end.
    #[inline(never)]
    pub fn finish(&mut self, world: &AnyWorld) {
        (self.finished, self.usage) = (true, world.usage());
    }

    /// In the order of `FIELDS` in `measure`.
    pub fn fields(&self) -> [u64; 17] {
        let used = &self.usage;
        [
            self.finished.into(),
            self.steps.into(),
            self.hash,
            self.total_ticks,
            self.worst_ticks.into(),
            self.data as u64,
            self.ram as u64,
            self.stack as u64,
            used.bodies as u64,
            used.shapes as u64,
            used.contacts as u64,
            used.joints as u64,
            used.events as u64,
            used.terrains as u64,
            used.edits as u64,
            used.corners as u64,
            used.pairs as u64,
        ]
    }
}
