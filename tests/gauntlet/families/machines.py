"""Scene families for joints, loads and ordinary moving bodies. The outcomes follow from mechanics."""

import math
from random import Random

from gauntlet.expect import (
    conserves,
    ends,
    holds,
    in_room,
    inside,
    moves,
    still,
    within,
)
from gauntlet.rigs import bar, disc, links, ragdoll, truck
from gauntlet.scene import (
    DT,
    EARTH,
    Json,
    Point,
    box,
    circle,
    dynamic,
    joint,
    log_uniform,
    polar,
    rect,
    scene,
    static,
    walls,
)

FLOOR = static(box(60, 0.5, 0, -0.5))


def pendulum(rng: Random) -> Json:
    """On a hinge, a rod or a rope, it has kept its swing after ten seconds."""
    length, start, rate = log_uniform(rng, 0.7, 5), rng.uniform(0.6, 1.5), rng.choice([30, 60])
    at, kind = polar(length, start - math.pi / 2), rng.choice(["revolute", "rod", "rope"])
    drop = length * (1 - math.cos(start))
    return scene(13 * rate, [static(), disc(0.1, 1, position=at)], holds(),
                 {"kind": "apex", "body": 1, "from_step": 10 * rate, "y": at[1], "tolerance": 0.03 * drop},
                 joints=[joint(kind, 0, 1, [0, 0], **({} if kind == "revolute" else {"anchor_b": at}))],
                 gravity=EARTH, dt=1 / rate, sleep=False)


def whirl(rng: Random) -> Json:
    """With no gravity, a weight on an arm keeps circling at its speed."""
    length, spin = rng.uniform(0.5, 3), log_uniform(rng, 2, 20)
    energy = spin ** 2 * (length ** 2 + 0.005) / 2
    return scene(300, [static(), disc(0.1, 1, position=[length, 0], velocity=[0, spin * length], spin=spin)],
                 holds(), conserves([(1, 1, 0.005)], energy, 0.04), moves(1, length, 300),
                 joints=[joint("revolute", 0, 1, [0, 0])])


def double_pendulum(rng: Random) -> Json:
    """Two bars fall from level. Their path is chaotic, but their energy is not."""
    a, b = rng.uniform(1.5, 3), rng.uniform(1.5, 3)
    masses = [(k + 1, size, size * (size ** 2 + 0.01) / 12) for k, size in enumerate((a, b))]
    return scene(600, [static(), bar([0, 0], [a, 0], 0.1, a), bar([a, 0], [a + b, 0], 0.1, b)], holds(),
                 conserves(masses, 10 * (a * a / 2 + b * (a + b / 2)), 0.08), moves(2, a, 120),
                 joints=[joint("revolute", 0, 1, [0, 0]), joint("revolute", 1, 2, [a, 0])], gravity=EARTH, sleep=False)


def spring(rng: Random) -> Json:
    """An undamped spring is still at full stretch after five seconds."""
    hertz, pull = rng.uniform(0.5, 4), rng.uniform(0.1, 1)
    return scene(430, [static(), disc(0.1, log_uniform(rng, 0.1, 100), position=[0, 2 + pull])],
                 {"kind": "apex", "body": 1, "from_step": 300, "y": 2 + pull, "tolerance": 0.05 * pull},
                 moves(1, 1.8 * pull, 120), sleep=False,
                 joints=[joint("spring", 0, 1, [0, 0], anchor_b=[0, 2 + pull], length=2, springiness=[hertz, 0])])


def wrecking_ball(rng: Random) -> Json:
    """A ball 10 to 1,000 times as heavy as a link swings on a chain, which neither stretches nor stops it."""
    n, start = rng.randint(6, 20), rng.uniform(0.5, 1.2)
    points = [polar(0.4 * k, start - math.pi / 2) for k in range(n + 1)]
    bodies, joints = links(points, 0.1, 1, first=1)
    ball = disc(0.4, log_uniform(rng, 10, 1000), position=points[-1], group=1)
    drop = 0.4 * n * (1 - math.cos(start))
    return scene(420, [static(), *bodies, ball], holds(), within(n + 1, "y", -0.4 * n * 1.01, 0),
                 {"kind": "apex", "body": n + 1, "from_step": 200, "y": points[-1][1] + 0.1 * drop, "tolerance": 0.2 * drop},
                 joints=[*joints, joint("revolute", n, n + 1, points[-1])], gravity=EARTH, sleep=False, record_every=2)


def bridge(rng: Random) -> Json:
    """A slack bridge of planks takes a crate 10 to 300 times as heavy as a plank."""
    n, sag = rng.randint(10, 24), rng.uniform(0.3, 0.5)
    radius = 0.5 * n / (2 * sag)
    points = [[radius * math.sin(a), radius * (1 - math.cos(a))] for k in range(n + 1) for a in [sag * (2 * k / n - 1)]]
    bodies, joints = links(points, 0.15, 1, first=1)
    crate = dynamic(box(0.5, 0.3, density=log_uniform(rng, 10, 300) / 0.6), position=[0, rng.uniform(0.5, 1.5)])
    return scene(300, [static(), *bodies, crate], holds(0.02), within(n + 1, "y", -0.035 * n, 2),
                 joints=[*joints, joint("revolute", n, 0, points[-1])], gravity=EARTH, record_every=2)


def cantilever(rng: Random) -> Json:
    """Bars welded end to end, with a weight at the tip, stay level."""
    n = rng.randint(3, 10)
    points: list[Point] = [[k, 0] for k in range(n + 1)]
    bodies, joints = links(points, 0.2, 1, first=1, kind="weld")
    return scene(180, [static(), *bodies, disc(0.3, log_uniform(rng, 1, 50), position=points[-1], group=1)], holds(),
                 within(n + 1, "y", -0.01 * n, 0.01 * n),
                 joints=[*joints, joint("weld", n, n + 1, points[-1])], gravity=EARTH, record_every=2)


def end_stop(rng: Random) -> Json:
    """A light arm that carries a heavy weight falls onto its limit, and stays there."""
    stop, length = rng.uniform(0.3, 1.2), rng.uniform(0.5, 2)
    return scene(240, [static(), bar([0, 0], [length, 0], 0.1, 1), disc(0.2, log_uniform(rng, 1, 300), position=[length, 0])],
                 holds(), ends(1, 0.02, angle=-stop), gravity=EARTH,
                 joints=[joint("revolute", 0, 1, [0, 0], limits=[-stop, stop]), joint("weld", 1, 2, [length, 0])])


def hoist(rng: Random) -> Json:
    """A slider's motor, with a fifth more force than the weight, lifts a load on a short chain at its own speed."""
    load, speed = log_uniform(rng, 2, 500), rng.uniform(0.3, 1)
    points = [[0, -0.4 * k] for k in range(5)]
    bodies, joints = links(points, 0.1, 1, first=2, base=1)
    force = 12 * (load + 5)
    return scene(180, [static(), disc(0.2, 1, group=1), *bodies, disc(0.3, load, position=points[-1], group=1)], holds(),
                 ends(6, 0.03, y=-1.6 + 3 * speed - speed ** 2 / 4), gravity=EARTH,
                 joints=[joint("prismatic", 0, 1, [0, 0], axis=[0, 1], motor=[speed, force]), *joints,
                         joint("revolute", 5, 6, points[-1])])


def crank(rng: Random) -> Json:
    """A closed loop: a motor drives a heavy piston by a crank and a rod, and it ends where geometry says."""
    arm, rod, spin = rng.uniform(0.3, 0.6), rng.uniform(1.2, 2), rng.uniform(2, 10)
    turned = spin * 240 * DT
    piston = dynamic(box(0.2, 0.2, density=log_uniform(rng, 1, 200) / 0.16), position=[arm + rod, 0], group=1)
    return scene(240, [static(), bar([0, 0], [arm, 0], 0.1, 1, group=1), bar([arm, 0], [arm + rod, 0], 0.1, 1, group=1), piston],
                 holds(), ends(3, 0.03, x=arm * math.cos(turned) + math.sqrt(rod ** 2 - (arm * math.sin(turned)) ** 2)),
                 joints=[joint("revolute", 0, 1, [0, 0], motor=[spin, 1e7]), joint("revolute", 1, 2, [arm, 0]),
                         joint("revolute", 2, 3, [arm + rod, 0]), joint("prismatic", 0, 3, [arm + rod, 0], axis=[1, 0])])


def drive(rng: Random) -> Json:
    """A truck 5 to 200 times as heavy as a wheel is dropped, and drives off at the speed of its tyres."""
    spin = rng.uniform(5, 20)
    bodies, joints = truck([-40, rng.uniform(0, 2)], log_uniform(rng, 5, 200), spin, first=1)
    return scene(360, [FLOOR, *bodies], holds(0.02), ends(1, 0.02 * 0.4 * spin, vx=0.4 * spin), within(2, "y", 0.375, 3),
                 joints=joints, gravity=EARTH, record_every=2)


def limp(rng: Random) -> Json:
    """A thrown ragdoll keeps its joints and its limits, and comes to rest."""
    bodies, joints = ragdoll([0, rng.uniform(-1.5, 0.5)], first=1, group=1, velocity=polar(log_uniform(rng, 2, 30), rng.uniform(-math.pi, 0)))
    ids = range(1, len(bodies) + 1)
    return scene(600, [static(*walls(4, 3, 0.2)), *bodies], in_room(ids, 4, 3, 0.2), holds(0.02, 0.1), still(ids, 540, 0.005),
                 joints=joints, gravity=EARTH, record_every=2)


def newton(rng: Random) -> Json:
    """Newton's cradle: one ball goes in, and one comes out."""
    n, start, gap = rng.randint(3, 6), rng.uniform(0.5, 1), rng.choice([0, 0.002])
    tops = [[k * (0.4 + gap), 0] for k in range(n)]
    places = [[x, -2] for x, _ in tops]
    places[0] = polar(2, -math.pi / 2 - start)
    balls = [dynamic(circle(0.2, restitution=1, friction=0), position=at) for at in places]
    drop = 2 + places[0][1]
    return scene(108, [static(), *balls], {"kind": "apex", "body": n, "from_step": 0, "y": drop - 2, "tolerance": 0.05 * drop},
                 within(n - 1, "x", tops[-2][0] - 0.05, tops[-2][0] + 0.05), gravity=EARTH,
                 joints=[joint("rod", 0, k + 1, tops[k], anchor_b=places[k]) for k in range(n)])


def anvil(rng: Random) -> Json:
    """A block 10 to 1,000 times as heavy as a crate is let down on a column of crates, which bears it."""
    n = rng.randint(1, 4)
    crates = [dynamic(box(0.4, 0.25), position=[0, 0.25 + 0.5 * k]) for k in range(n)]
    block = dynamic(box(0.4, 0.25, density=log_uniform(rng, 10, 1000)), position=[rng.uniform(-0.05, 0.05), 0.5 * n + 0.25 + rng.uniform(0, 0.3)])
    top = 0.5 * n + 0.25
    return scene(300, [FLOOR, *crates, block], within(n + 1, "y", top - 0.01 * n - 0.02, top + 0.31), still(range(1, n + 2), 240),
                 gravity=EARTH, sleep=False, record_every=2)


def tower(rng: Random) -> Json:
    """A column of 13 to 30 crates stands still, with sleeping off."""
    n = rng.randint(13, 30)
    crates = [dynamic(box(0.5, 0.5), position=[rng.uniform(-0.02, 0.02), 0.5 + k]) for k in range(n)]
    return scene(600, [FLOOR, *crates], ends(n, 0.006 * n, y=n - 0.5), still(range(1, n + 1), 540, 0.002),
                 gravity=EARTH, sleep=False, record_every=10)


def grip(rng: Random) -> Json:
    """On a slope that friction can just hold, a crate with a heavy load on it does not creep."""
    slope = rng.uniform(0.1, 0.4)
    friction = 1.15 * math.tan(slope)
    pair = [dynamic(box(0.8, 0.2, density=density, friction=friction), position=polar(0.2 + 0.4 * k, slope + math.pi / 2), angle=slope)
            for k, density in enumerate([1, log_uniform(rng, 1, 100)])]
    return scene(600, [static(box(10, 0.5, 0, -0.5, friction=friction), angle=slope), *pair],
                 ends(2, 0.02, x=pair[1]["position"][0]), still([1, 2], 60), gravity=EARTH, sleep=False, record_every=10)


def shelf(rng: Random) -> Json:
    """Neither is a bullet: a falling crate lands on a thin loose plank that lies across two posts."""
    half, size = rng.uniform(0.02, 0.08), rng.uniform(0.08, 0.25)
    plank = dynamic(box(2, half, density=20), position=[0, 3 + half])
    crate = dynamic(rng.choice([box(size, size), circle(size)]), position=[rng.uniform(-1, 1), rng.uniform(4, 5)],
                    velocity=[0, -log_uniform(rng, 5, 60)])
    return scene(60, [static(box(0.2, 1.5, -1.8, 1.5), box(0.2, 1.5, 1.8, 1.5)), plank, crate],
                 inside([2], rect(50, 50, 0, 53 + half)), within(2, "y", 3 + 2 * half + size - 0.03, 6), gravity=EARTH)


def door(rng: Random) -> Json:
    """Neither is a bullet: a thrown ball swings a hinged door open, at the rate that mechanics gives."""
    speed, reach, r = log_uniform(rng, 5, 80), rng.uniform(1, 1.8), rng.uniform(0.05, 0.15)
    inertia = 20 * (4 + 0.0025) / 12 + 20
    spin = -1.5 * speed * reach / (1 / 0.5 + reach ** 2 / inertia) / inertia
    ball = dynamic(circle(r, density=0.5 / (math.pi * r * r), restitution=0.5, friction=0), velocity=[speed, 0],
                   position=[-r - 0.025 - speed * DT * rng.uniform(0.1, 2), reach])
    return scene(6, [static(), bar([0, 0], [0, 2], 0.05, 20), ball], ends(1, 0.03 * abs(spin), spin=spin), holds(),
                 joints=[joint("revolute", 0, 1, [0, 0])])


MACHINES = [pendulum, whirl, double_pendulum, spring, wrecking_ball, bridge, cantilever, end_stop, hoist, crank, drive, limp,
            newton, anvil, tower, grip, shelf, door]
