"""Scene families modelled on faults that users of other engines have reported in public."""

import math
from random import Random

from gauntlet.expect import (
    ends,
    moves,
)
from gauntlet.scene import (
    DT,
    EARTH,
    Json,
    box,
    circle,
    dynamic,
    kinematic,
    log_uniform,
    scene,
    static,
)


def ram(rng: Random) -> Json:
    """A fast kinematic body meets an ordinary resting one, and drives it ahead."""
    r, speed, e = rng.uniform(0.1, 1), log_uniform(rng, 20, 1000), rng.choice([0, 0.5])
    gap = speed * DT * rng.uniform(0.1, 1.9)
    return scene(4, [kinematic(circle(r), position=[-2 * r - gap, 0], velocity=[speed, 0]),
                     dynamic(circle(r, restitution=e))],
                 {"kind": "order", "bodies": [0, 1]}, ends(1, 0.02 * speed, vx=(1 + e) * speed))


def bat(rng: Random) -> Json:
    """A bar that only turns strikes a resting ball, which leaves at twice the speed of the spot it hit."""
    spin, reach, ahead = rng.uniform(20, 90), rng.uniform(0.5, 0.9), rng.uniform(0.3, 1.0)
    angle = ahead - math.asin(0.1 / reach)
    speed = 2 * spin * math.sqrt(reach ** 2 - 0.1 ** 2)
    ball = dynamic(circle(0.05, restitution=1, friction=0),
                   position=[reach * math.cos(ahead), reach * math.sin(ahead)])
    return scene(5, [kinematic(box(1, 0.05), spin=spin), ball],
                 ends(1, 0.05 * speed, vx=-speed * math.sin(angle), vy=speed * math.cos(angle)))


def plough(rng: Random) -> Json:
    """A heavy bullet gathers up a row of ten light blocks and is hardly slowed."""
    speed, heavy = log_uniform(rng, 30, 300), log_uniform(rng, 20, 200)
    light = [dynamic(box(0.05, 0.05, density=10), position=[1 + 0.15 * k, 0], fixed_rotation=True)
             for k in range(10)]
    after = speed * heavy / (heavy + 1)
    return scene(10, [dynamic(box(0.5, 0.5, density=heavy), velocity=[speed, 0], bullet=True,
                              fixed_rotation=True), *light],
                 {"kind": "order", "bodies": [0, 1]}, ends(0, 0.02 * speed, vx=after),
                 ends(0, 0.1 + 0.02 * speed * 10 * DT, x=after * 10 * DT))


def filtered(rng: Random) -> Json:
    """A shot crosses a body that it is told to ignore, at full pace."""
    speed = log_uniform(rng, 20, 400)
    other = rng.choice([static, dynamic])(box(1, 1), position=[1.2 + speed * DT * rng.uniform(0, 3), 0], group=1)
    return scene(20, [other, dynamic(circle(0.1), velocity=[speed, 0], bullet=True, group=1)],
                 ends(1, 0.01, x=speed * 20 * DT, y=0))


def hairline(rng: Random) -> Json:
    """A small ball falls past the corner of a wall, 0.5 to 5 mm clear of it."""
    r = log_uniform(rng, 0.0135, 0.1)
    ball = dynamic(circle(r), position=[r + log_uniform(rng, 0.0005, 0.005), rng.uniform(0.3, 3)])
    return scene(60, [static(box(0.5, 0.5, -0.5, -0.5)), ball], ends(1, 0.005, vx=0), ends(1, 0.01, vy=-10),
                 gravity=EARTH)


def seam_bounce(rng: Random) -> Json:
    """A ball dropped near the join of two tiles comes straight back."""
    speed = log_uniform(rng, 5, 200)
    ball = dynamic(circle(0.25, restitution=0.8), velocity=[0, -speed],
                   position=[rng.uniform(-0.25, 0.25), 0.3 + speed * DT * rng.uniform(0, 2)])
    return scene(10, [static(box(0.5, 0.5, -0.5, -0.5), box(0.5, 0.5, 0.5, -0.5)), ball],
                 ends(1, 0.01 * speed, vx=0, vy=0.8 * speed))


def glance(rng: Random) -> Json:
    """Seen from above, with no gravity, an elastic ball that barely meets a cushion still leaves it."""
    inward = log_uniform(rng, 0.2, 2)
    ball = dynamic(circle(0.1, restitution=1, friction=0), position=[0, 0.1 + inward * rng.uniform(0.2, 0.4)],
                   velocity=[5, -inward])
    return scene(45, [static(box(10, 0.1, 0, -0.1)), ball], ends(1, 0.02 * inward, vx=5, vy=inward))


def forever(rng: Random) -> Json:
    """After ten seconds an elastic ball still bounces to the height that it fell from."""
    height = rng.uniform(1, 5)
    return scene(750, [static(box(5, 0.5, 0, -0.5)), dynamic(circle(0.1, restitution=1), position=[0, height + 0.1])],
                 {"kind": "apex", "body": 1, "from_step": 600, "y": height + 0.1, "tolerance": 0.05 * height},
                 moves(1, 0.8 * height, 750), gravity=EARTH)


def roll(rng: Random) -> Json:
    """A disc that lands without spin ends up rolling at two thirds of its speed."""
    speed, r = rng.uniform(1, 4), rng.uniform(0.05, 0.2)
    disc = dynamic(circle(r), position=[0, rng.uniform(0.5, 8)], velocity=[speed, 0])
    return scene(150, [static(box(20, 0.5, 0, -0.5)), disc], ends(1, 0.03 * speed, vx=speed * 2 / 3),
                 gravity=EARTH, record_every=10)


def side_entry(rng: Random) -> Json:
    """A body that meets the end of a one-way platform from the side goes through."""
    speed = log_uniform(rng, 10, 200)
    body = dynamic(rng.choice([circle(0.25), box(0.25, 0.25)]), velocity=[speed, 0],
                   position=[-rng.uniform(2.5, 4), rng.uniform(-0.3, 0.3)])
    return scene(45, [static(box(2, 0.25, one_way=[0, 1])), body], ends(1, 0.001 * speed, vx=speed, vy=0))


REPORTED = [ram, bat, plough, filtered, hairline, seam_bounce, glance, forever, roll, side_entry]
