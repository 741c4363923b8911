//! Remembers which watched shapes touch, and so makes events and asks the hook.
//! A world with no room for events links none of it.

use super::{Step, sensors};
use crate::broad_phase::{Key, Part, Trees};

use crate::dynamics::body::PathFlags;
use crate::dynamics::contact::{Contact, ContactFlags};
use crate::dynamics::shape::{PieceBuffer, ShapeFlags};
use crate::error::Capacity;
use crate::math::lanes::Twist;
use crate::math::{Vec2, invert, max, min};
use crate::table::NONE;
use crate::tuning::{MAX_SPIN, MIN_BOUNCE};
use crate::world::events::{Event, EventKind, Impact, Response};
use crate::world::storage::Core;

pub(crate) struct EventCode {
    pub begin: fn(&mut Core),
    /// Sees a watched contact before it is solved, and says whether it is solid.
    pub meet: fn(&mut Step, Key, u16, f32) -> bool,
    /// Whether the hook has let a pair pass through each other.
    pub passes: fn(&Core, Key) -> bool,
    pub solved: fn(&mut Step, Key, u16, f32),
    pub solved_all: fn(&mut Step),
    /// Sees a body's path up to a time, just before the body moves along it.
    pub travel: fn(&mut Step, u16, f32),
    pub finish: fn(&mut Step),
    /// Ends the touches of a shape that is going away.
    pub forget: fn(&mut Core, u16),
}

impl EventCode {
    pub const NEW: Self = Self {
        begin: |core| core.state.latest_events = core.state.end_of_events,
        meet,
        passes: |core, key| core.touch(key).is_some_and(|(_, touch)| touch.kind == TouchKind::Passing),
        solved,
        solved_all,
        travel: sensors::travel,
        finish,
        forget,
    };
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum TouchKind {
    /// A contact that only the hook cares about.
    Silent = 0,
    Reported,
    Passing,
    /// The key's second shape is a sensor, and its first is inside.
    Sensing,
}

#[derive(Clone, Copy)]
pub(crate) struct Touch {
    pub key: Key,
    /// The speed of approach before the solver had its say.
    pub speed: f32,
    pub kind: TouchKind,
    /// Its hit was reported across a gap, and must not be again when the gap has closed.
    pub early: bool,
}

impl Touch {
    pub const ZERO: Self = Self { key: Key::NONE, speed: 0.0, kind: TouchKind::Silent, early: false };
}

impl Core<'_> {
    pub(super) fn touch(&self, key: Key) -> Option<(usize, Touch)> {
        self.touches.iter().copied().take(self.state.touches).enumerate().find(|(_, touch)| touch.key == key)
    }

    fn event(&self, kind: EventKind, key: Key, time: f32) -> Event {
        let [a, b] = [key.part(), Part::whole(key.b)].map(|part| self.view().party(part));
        let (a, b) = if matches!(kind, EventKind::Entered | EventKind::Left) { (b, a) } else { (a, b) };
        Event { kind, time, a, b, ..Event::ZERO }
    }

    pub(super) fn end_touch(&mut self, index: usize, time: f32) {
        self.state.touches = self.state.touches.saturating_sub(1);
        let Some(&last) = self.touches.get(self.state.touches) else { return };
        let Some(touch) = self.touches.get_mut(index).map(|slot| core::mem::replace(slot, last)) else { return };
        match touch.kind {
            TouchKind::Reported => self.emit(self.event(EventKind::Ended, touch.key, time)),
            TouchKind::Sensing => self.emit(self.event(EventKind::Left, touch.key, time)),
            TouchKind::Silent | TouchKind::Passing => {}
        }
    }

    fn has_parted(&self, touch: &Touch, time: f32) -> bool {
        let scale = &self.state.scale;
        let solid = matches!(touch.kind, TouchKind::Silent | TouchKind::Reported);
        sensors::gap(self, touch.key, time, &mut Default::default())
            > if solid { 0.25 * scale.reach } else { scale.touch }
    }

    /// Ends the touches that `over` picks.
    fn end_touches(&mut self, time: f32, over: &dyn Fn(&Core, &Touch) -> bool) {
        for index in (0..self.state.touches).rev() {
            if self.touches.get(index).is_some_and(|touch| over(self, touch)) {
                self.end_touch(index, time);
            }
        }
    }
}

impl Step<'_> {
    /// Records a touch and announces it. Says whether there was room.
    pub(super) fn begin_touch(&mut self, key: Key, kind: TouchKind, speed: f32, time: f32) -> bool {
        let core = &mut self.core;
        let announced = match kind {
            TouchKind::Reported => Some(EventKind::Began),
            TouchKind::Sensing => Some(EventKind::Entered),
            TouchKind::Silent | TouchKind::Passing => None,
        };
        if !core.has_room_for_events(1 + usize::from(announced.is_some())) {
            self.report.overflow.insert(Capacity::Events);
            return false;
        }
        if let Some(slot) = core.touches.get_mut(core.state.touches) {
            *slot = Touch { key, speed, kind, early: false };
            core.state.touches += 1;
        }
        if let Some(kind) = announced {
            core.emit(core.event(kind, key, time));
        }
        true
    }

    /// The gravity that a body's velocity holds ahead of `time`.
    fn gravity_to_come(&self, body: u16, time: f32) -> Vec2 {
        let core = &self.core;
        let falls = core.paths[body].flags.has(PathFlags::FALLING);
        core.state.settings.gravity * if falls { core.bodies[body].gravity_scale * (self.dt - time) } else { 0.0 }
    }

    fn velocity_at(&self, body: u16, time: f32) -> Twist {
        let velocity = self.core.velocities[body];
        Twist::new(velocity.linear() - self.gravity_to_come(body, time), velocity.angular())
    }

    fn approach(&self, contact: &Contact, time: f32) -> f32 {
        let [first, second] = contact.opening(&self.velocity_at(contact.a, time), &self.velocity_at(contact.b, time));
        max(-first, -second)
    }

    /// The speed below which a pair is resting, and neither striking nor leaving.
    fn resting_speed(&self, contact: &Contact) -> f32 {
        let settings = &self.core.state.settings;
        1.5 * settings.gravity.dot(contact.normal).abs() * self.dt + 4.0 * MIN_BOUNCE * settings.unit
    }

    /// Asks the hook and does as it says. Returns whether the pair is solid.
    fn ask(&mut self, key: Key, slot: u16, speed: f32, time: f32) -> bool {
        let (core, contact) = (&self.core, self.core.contacts[slot]);
        let rank = |shape: u16, body: u16| {
            let speed = core.velocities[body].linear().length_squared();
            (core.bodies[body].is_dynamic(), core.shapes[shape].flags.has(ShapeFlags::HOOKED), speed)
        };
        let (a, b) = (key.part(), Part::whole(key.b));
        let (mover, obstacle, normal) = if rank(key.a, contact.a) > rank(key.b, contact.b) {
            (a, b, -contact.normal)
        } else {
            (b, a, contact.normal)
        };
        let body = core.shapes[mover.shape].body;
        let impact = Impact {
            mover: core.view().party(mover),
            obstacle: core.view().party(obstacle),
            time,
            point: core.bodies[contact.b].center + contact.offset_b(),
            normal,
            velocity: self.velocity_at(body, time).linear(),
            speed,
        };
        let (velocity, spin) = match self.hook.as_mut().map_or(Response::Bounce, |hook| hook(&impact)) {
            Response::Bounce => return true,
            Response::Pass => return !self.begin_touch(key, TouchKind::Passing, speed, time),
            Response::Break => {
                self.destroy(obstacle);
                return true;
            }
            Response::Leave(velocity) if velocity.is_finite() => {
                // The solver would take this part away too, but with friction.
                let retreat = self.velocity_at(contact.a ^ contact.b ^ body, time).linear().dot(normal);
                let inward = max(min(retreat, 0.0) - velocity.dot(normal), 0.0);
                (velocity + normal * inward, self.core.velocities[body].angular())
            }
            Response::Stop | Response::Leave(_) => (Vec2::ZERO, 0.0),
        };
        self.core.velocities[body] = Twist::new(velocity + self.gravity_to_come(body, time), spin);
        self.limit_speed(body, MAX_SPIN);
        let contact = &mut self.core.contacts[slot];
        (contact.restitution, contact.life) = (0.0, 0.0);
        true
    }

    fn destroy(&mut self, part: Part) {
        let core = &mut self.core;
        if let Some(code) = core.code.terrain.filter(|_| core.shapes[part.shape].flags.has(ShapeFlags::TERRAIN)) {
            if !(code.destroy)(core, part) {
                self.report.overflow.insert(Capacity::Edits);
            }
        } else {
            let (head, _) = core.view().shape_id(part);
            core.each_link(head.index, &mut |core, shape| core.shapes[shape].flags.set(ShapeFlags::OFF, true));
            core.state.has_broken = true;
        }
    }
}

fn meet(step: &mut Step, key: Key, slot: u16, time: f32) -> bool {
    let contact = step.core.contacts[slot];
    let either = step.core.shapes[key.a].flags | step.core.shapes[key.b].flags;
    if either.has(ShapeFlags::OFF) || step.core.piece(key.part(), &mut PieceBuffer::new()).is_none() {
        return false;
    }
    let speed = step.approach(&contact, time);
    if let Some((index, touch)) = step.core.touch(key) {
        if let Some(touch) = step.core.touches.get_mut(index) {
            touch.speed = speed;
        }
        return touch.kind != TouchKind::Passing;
    }
    let (gap, hooked) = (contact.least_gap(), either.has(ShapeFlags::HOOKED));
    let fall = step.core.state.settings.gravity.dot(contact.normal).abs() * step.dt;
    let arrives = gap <= step.core.state.scale.touch + max(speed + fall, 0.0) * (step.dt - time);
    if !arrives || speed < -step.resting_speed(&contact) {
        return !hooked;
    }
    if hooked && !step.ask(key, slot, speed, time) {
        return false;
    }
    step.begin_touch(
        key,
        if either.has(ShapeFlags::EVENTS) { TouchKind::Reported } else { TouchKind::Silent },
        speed,
        time,
    );
    true
}

fn solved(step: &mut Step, key: Key, slot: u16, time: f32) {
    // What has come out of a shape and is turned back within the step meets it anew.
    if time > 0.0 {
        step.core.end_touches(time, &|core, touch| {
            let own = [touch.key.a, touch.key.b].iter().any(|&shape| shape == key.a || shape == key.b);
            touch.kind == TouchKind::Passing && own && core.has_parted(touch, time)
        });
    }
    let Some((index, touch)) = step.core.touch(key).filter(|(_, touch)| touch.kind != TouchKind::Passing) else {
        return;
    };
    let contact = step.core.contacts[slot];
    if contact.flags.has(ContactFlags::OWED) {
        return;
    }
    let resting = step.resting_speed(&contact);
    let hit = touch.kind == TouchKind::Reported && touch.speed > resting && !touch.early;
    let (early, approach) = (hit && contact.least_gap() > step.core.state.scale.touch, step.approach(&contact, time));
    if hit && step.core.has_room_for_events(1) {
        let (core, normal, speed) = (&mut step.core, contact.normal, touch.speed);
        let point = core.bodies[contact.b].center + contact.offset_b();
        let mut impulse = contact.load() + contact.bounce;
        if early {
            // This step only closes the gap. The next takes the speed that is left.
            let yielding = |body: u16, [p, q]: [f32; 2]| {
                core.bodies[body].inverse_mass + core.bodies[body].inverse_inertia * 0.25 * (p + q) * (p + q)
            };
            let mass = invert(yielding(contact.a, contact.arm_a) + yielding(contact.b, contact.arm_b));
            impulse += (1.0 + contact.restitution) * max(approach, 0.0) * mass;
        }
        core.emit(Event { point, normal, speed, impulse, ..core.event(EventKind::Hit, key, time) });
    } else if hit {
        step.report.overflow.insert(Capacity::Events);
    }

    if let Some(touch) = step.core.touches.get_mut(index) {
        (touch.speed, touch.early) = (0.0, early);
    }
    if approach < -resting {
        step.core.end_touch(index, time);
    }
}

fn solved_all(step: &mut Step) {
    for index in 0..if step.core.state.touches > 0 { step.core.state.pairs.len } else { 0 } {
        if let Some(&pair) = step.core.pairs.get(index)
            && pair.contact != NONE
            && step.core.contacts[pair.contact].flags.has(ContactFlags::WATCHED)
        {
            solved(step, pair.key, pair.contact, 0.0);
        }
    }
}

/// Takes away what the hook broke, and ends the touches of shapes that have parted.
fn finish(step: &mut Step) {
    let (core, dt) = (&mut step.core, step.dt);
    if core::mem::take(&mut core.state.has_broken) {
        if let Some(code) = core.code.terrain {
            (code.settle)(core);
        }
        for shape in crate::table::indices(core.state.shapes.high) {
            if core.shapes[shape].flags.has(ShapeFlags::OFF) {
                core.detach(shape);
            }
        }
    }
    core.end_touches(dt, &|core, touch| {
        let (a, b) = (&core.shapes[touch.key.a], &core.shapes[touch.key.b]);
        let (body_a, body_b) = (&core.bodies[a.body], &core.bodies[b.body]);
        let allowed = if touch.kind == TouchKind::Sensing {
            a.filter.accepts(b.filter) && !(body_a.is_static() && body_b.is_static())
        } else {
            core.key(touch.key.b, touch.key.part()) == Some(touch.key)
        };
        if a.tree == Trees::EMPTY || b.tree == Trees::EMPTY || !allowed {
            true
        } else if body_a.is_awake() || body_b.is_awake() {
            core.has_parted(touch, dt)
        } else {
            core.piece(touch.key.part(), &mut PieceBuffer::new()).is_none()
        }
    });
}

fn forget(core: &mut Core, shape: u16) {
    core.end_touches(core.state.dt, &|_, touch| touch.key.a == shape || touch.key.b == shape);
}
