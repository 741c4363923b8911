//! What the rest of a world adds to a step or a call that does not concern it. Prints Markdown.
//!
//! Each row should be level. `benches/run growth` times steps in which every body takes part.

use std::collections::VecDeque;
use std::time::Instant;

use backstop::{AnyWorld, Body, BodyId, Error, Joint, Settings, Shape, World};

type Small = World<1_200, 1_200, 2_400, 1_200>;
type Large = World<12_000, 12_000, 24_000, 12_000>;

const DT: f32 = 1.0 / 60.0;
const ROUNDS: usize = 5;
/// How many calls or steps are timed together.
const BATCH: usize = 100;

/// Fills the world with that many things, well below the table.
type Bystanders = fn(&mut AnyWorld, usize) -> Result<(), Error>;
/// Does something `BATCH` times on the table, and returns the microseconds that each took.
type Trial = fn(&mut AnyWorld) -> Result<f64, Error>;

const ROWS: [(&str, Bystanders, Trial); 11] = [
    ("a step of 8 balls, beside unused capacity", |_, _| Ok(()), step),
    ("a step of 8 balls, beside static shapes", scenery, step),
    ("a step of 8 balls, beside sleeping crates", sleeping_crates, step),
    ("a step that adds a ball and removes one of 50, beside sleeping crates", sleeping_crates, churn),
    ("`add`, beside crates that are awake", crates, add),
    ("`teleport`, beside crates that are awake", crates, teleport),
    ("`teleport`, beside sleeping crates", sleeping_crates, teleport),
    ("`remove_body`, beside crates that are awake", crates, remove),
    ("`remove_body`, beside sleeping crates", sleeping_crates, remove),
    ("`remove_body`, beside jointed links", chains, remove),
    ("`add_joint`, beside jointed links", chains, add_joint),
];

fn main() -> Result<(), Error> {
    // `cargo test --benches` does not pass this flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let (mut small, mut large) = (Box::new_uninit(), Box::new_uninit());
    let worlds: [&mut AnyWorld; 2] = [Small::init(&mut small), Large::init(&mut large)];
    println!("| µs | alone | beside 1,000 | beside 10,000 |\n| --- | ---: | ---: | ---: |");
    for (name, bystanders, trial) in ROWS {
        let mut best = [f64::INFINITY; 3];
        // The sizes take turns, so that a busy spell on the machine falls on all alike.
        for _ in 0..ROUNDS {
            for (best, (size, count)) in best.iter_mut().zip([(0, 0), (0, 1_000), (1, 10_000)]) {
                let world = &mut *worlds[size];
                world.clear();
                world.set_settings(Settings::new().gravity([0.0, -10.0]))?;
                bystanders(world, count)?;
                let table = [[-15.0, 0.0], [15.0, 0.0], [15.0, 20.0], [-15.0, 20.0]].map(Into::into);
                world.add(Body::fixed(), Shape::chain_loop(&table)?)?;
                *best = best.min(trial(world)?);
            }
        }
        println!("| {name} | {:.2} | {:.2} | {:.2} |", best[0], best[1], best[2]);
    }
    Ok(())
}

fn time(mut work: impl FnMut(usize) -> Result<(), Error>) -> Result<f64, Error> {
    let start = Instant::now();
    (0..BATCH).try_for_each(&mut work)?;
    Ok(start.elapsed().as_secs_f64() * 1e6 / BATCH as f64)
}

fn advance(world: &mut AnyWorld) -> Result<(), Error> {
    let overflow = world.step(DT)?.overflow;
    assert!(overflow.is_empty(), "the world is too small: raise {overflow:?}");
    Ok(())
}

/// The foot of a column of five bystanders.
fn column(index: usize) -> [f32; 2] {
    [(index % 100) as f32 - 50.0, -20.0 - 4.0 * (index / 100) as f32]
}

fn scenery(world: &mut AnyWorld, count: usize) -> Result<(), Error> {
    let ground = world.add_body(Body::fixed())?;
    (0..count)
        .try_for_each(|index| world.add_shape(ground, Shape::rect(0.5, 0.5)?.placed(column(index), 0.0)?).map(drop))
}

/// Stacks of five on shelves, after the step that finds their contacts.
fn crates(world: &mut AnyWorld, count: usize) -> Result<(), Error> {
    for index in 0..count {
        let [x, y] = column(index / 5);
        if index % 500 == 0 {
            world.add(Body::fixed().at([0.0, y - 0.25]), Shape::rect(104.0, 0.5)?)?;
        }
        world.add(Body::dynamic().at([x, y + 0.25 + 0.5 * (index % 5) as f32]), Shape::rect(0.5, 0.5)?)?;
    }
    advance(world)
}

fn sleeping_crates(world: &mut AnyWorld, count: usize) -> Result<(), Error> {
    crates(world, count)?;
    for _ in 0..600 {
        if world.step(DT)?.awake == 0 {
            return Ok(());
        }
    }
    panic!("the crates are still awake after ten seconds");
}

/// Hanging chains of five links.
fn chains(world: &mut AnyWorld, count: usize) -> Result<(), Error> {
    let ceiling = world.add_body(Body::fixed())?;
    for [x, y] in (0..count / 5).map(column) {
        (0..5).try_fold(ceiling, |above, link| {
            let top = y - 0.5 * link as f32;
            let body = world.add(Body::dynamic().at([x, top - 0.25]), Shape::rect(0.1, 0.5)?)?;
            world.add_joint(Joint::revolute(above, body, [x, top])).map(|_| body)
        })?;
    }
    advance(world)
}

/// A place over the table, a metre from the next.
fn place(index: usize) -> [f32; 2] {
    [(index % 25) as f32 - 12.0, 2.0 + (index / 25) as f32]
}

fn ball(world: &mut AnyWorld, index: usize) -> Result<BodyId, Error> {
    world.add(Body::dynamic().at(place(index)).velocity([9.0, -12.0]), Shape::circle(0.12)?.restitution(0.9))
}

/// Balls that have been in the world for a step.
fn balls(world: &mut AnyWorld, count: usize) -> Result<VecDeque<BodyId>, Error> {
    let balls = (0..count).map(|index| ball(world, index)).collect();
    advance(world)?;
    balls
}

fn step(world: &mut AnyWorld) -> Result<f64, Error> {
    balls(world, 8)?;
    time(|_| advance(world))
}

fn churn(world: &mut AnyWorld) -> Result<f64, Error> {
    let mut balls = balls(world, 50)?;
    time(|index| {
        balls.push_back(ball(world, 50 + index)?);
        world.remove_body(balls.pop_front().expect("one was just added"))?;
        advance(world)
    })
}

fn add(world: &mut AnyWorld) -> Result<f64, Error> {
    time(|index| ball(world, index).map(drop))
}

fn teleport(world: &mut AnyWorld) -> Result<f64, Error> {
    let balls = balls(world, BATCH)?;
    time(|index| {
        let [x, y] = place(index);
        world.teleport(balls[index], [-x, y + 10.0], 0.0)
    })
}

fn remove(world: &mut AnyWorld) -> Result<f64, Error> {
    let balls = balls(world, BATCH)?;
    time(|index| world.remove_body(balls[index]))
}

fn add_joint(world: &mut AnyWorld) -> Result<f64, Error> {
    let balls = balls(world, BATCH + 1)?;
    time(|index| world.add_joint(Joint::revolute(balls[index], balls[index + 1], place(index))).map(drop))
}
