//! Taking events from a world.

use super::AnyWorld;
use crate::events::Event;

impl AnyWorld {
    /// Takes the oldest event. Events wait, in order of time and over any number of steps, until they are taken.
    ///
    /// It borrows nothing, so a game can change the world in answer:
    ///
    /// ```
    /// use backstop::{Body, EventKind, Shape, World};
    ///
    /// let mut world = World::<4, 4, 4, 0, 8>::new();
    /// let coin = world.add(Body::fixed().at([5.0, 0.0]), Shape::circle(0.1)?.sensor())?;
    /// world.add(Body::dynamic().velocity([600.0, 0.0]), Shape::circle(0.2)?)?;
    /// world.step(1.0 / 60.0)?;
    /// while let Some(event) = world.next_event() {
    ///     if event.kind == EventKind::Entered {
    ///         world.remove_body(event.a.body)?;
    ///     }
    /// }
    /// assert!(world.body(coin).is_err());
    /// # Ok::<(), backstop::Error>(())
    /// ```
    pub fn next_event(&mut self) -> Option<Event> {
        self.parts().events.take()
    }

    /// Takes every event that waits, oldest first.
    #[doc(alias("b2World_GetContactEvents", "b2World_GetSensorEvents"))]
    pub fn events(&mut self) -> impl Iterator<Item = Event> {
        core::iter::from_fn(|| self.next_event())
    }
}
