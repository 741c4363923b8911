//! What the templates in `examples/handhelds` run for `measure`.

/// Prints the cycles in a tick of `$clock`, and then by the variable `PART`: a scene's record and the world's hash, or
/// how many things fit in the cycles that `BUDGET` gives, of at most `$bodies` bodies. The last line is `done`.
#[macro_export]
macro_rules! on_handheld {
    ($out:expr, $clock:expr, $cycles_a_tick:expr, $bodies:expr) => {{
        use core::fmt::Write as _;
        let (out, mut record) = ($out, $crate::Record::new($clock));
        let mut print = |number: u64| writeln!(out, "{number:x}").expect("the line is written");
        print($cycles_a_tick.into());
        if const { $crate::chosen(option_env!("PART"), "fit") } {
            let cycles: u32 = option_env!("BUDGET").and_then(|cycles| cycles.parse().ok()).expect("a budget");
            let world = $crate::static_world!($crate::crowd_world!($bodies));
            $crate::fit::counts(world, $clock, cycles / $cycles_a_tick).for_each(print);
        } else {
            let state = if const { $crate::chosen(option_env!("PART"), "platformer") } {
                let world = $crate::static_world!($crate::Platformer);
                $crate::platformer::play(world, &mut record);
                world.hash()
            } else {
                let world = $crate::static_world!($crate::Pinball8);
                $crate::packed::pinball_8(world, &mut record);
                world.hash()
            };
            record.fields().into_iter().chain([state]).for_each(print);
        }
        writeln!(out, "done").expect("the line is written");
    }};
}
