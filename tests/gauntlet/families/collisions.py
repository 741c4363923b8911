"""Scene families for fast bodies, thin walls and resting contact. The outcomes follow from geometry or mechanics."""

import math
from random import Random

from gauntlet.expect import (
    clear,
    ends,
    in_room,
    inside,
    moves,
)
from gauntlet.scene import (
    DT,
    EARTH,
    Json,
    Point,
    any_shape,
    box,
    capsule,
    circle,
    dynamic,
    heading,
    kinematic,
    log_uniform,
    outline,
    polar,
    polygon,
    rect,
    scene,
    static,
    walls,
)

THIN = [0, 0.02, 0.1, 0.2]


def bullet_wall(rng: Random) -> Json:
    """Any convex shape at 20 to 2,000 m/s in a room with thin walls."""
    h, t = rng.uniform(2, 8), rng.choice(THIN)
    shape = any_shape(rng, log_uniform(rng, 0.05, 0.5), restitution=rng.choice([0, 0.3, 0.8]),
                      friction=rng.choice([0, 0.6]))
    shot = dynamic(shape, angle=heading(rng), bullet=rng.random() < 0.5,
                   velocity=polar(log_uniform(rng, 20, 2000), heading(rng)))
    return scene(40, [static(*walls(h, h, t), angle=heading(rng)), shot],
                 in_room([1], h, h, t), clear(1, rect(h, h)), moves(1, 0.25, 6), gravity=EARTH)


def tiny_round(rng: Random) -> Json:
    """A real calibre, whose radius is near or below the slop, shot and left to settle."""
    t = rng.choice(THIN)
    shot = dynamic(circle(log_uniform(rng, 0.002, 0.02), density=100, restitution=rng.choice([0, 0.4])),
                   velocity=polar(rng.uniform(300, 1000), heading(rng)), bullet=True)
    return scene(120, [static(*walls(3, 2, t)), shot], in_room([1], 3, 2, t), clear(1, rect(3, 2), 0.01),
                 moves(1, 0.25, 6), gravity=EARTH)


def spinner(rng: Random) -> Json:
    """A thin rod that turns up to half a revolution a step."""
    h, t = rng.uniform(2, 4), rng.choice(THIN)
    rod = dynamic(box(rng.uniform(0.25, 1), rng.uniform(0.02, 0.05), restitution=rng.choice([0, 0.5])),
                  angle=heading(rng), spin=rng.choice([-1, 1]) * rng.uniform(20, 188),
                  velocity=polar(log_uniform(rng, 3, 200), heading(rng)), bullet=True)
    return scene(60, [static(*walls(h, h, t)), rod], in_room([1], h, h, t), clear(1, rect(h, h)),
                 moves(1, 0.15, 6), gravity=EARTH)


def wedge(rng: Random) -> Json:
    """A ball shot into a corner of 5 to 30 degrees."""
    half = math.radians(rng.uniform(2.5, 15))
    room: list[Point] = [[0, 0], polar(12, -half), polar(12, half)]
    ball = dynamic(circle(rng.uniform(0.05, 0.25), restitution=rng.choice([0, 0.5, 0.9])),
                   position=[9, 0], bullet=True,
                   velocity=polar(log_uniform(rng, 30, 1000), math.pi + rng.uniform(-half, half)))
    return scene(40, [static(*outline(room, friction=rng.choice([0, 0.6]))), ball],
                 inside([1], room), clear(1, room), moves(1, 0.25, 6))


def plank(rng: Random) -> Json:
    """A bullet against a thin dynamic plank, which may be moving towards it."""
    half, density, toward = rng.uniform(0.025, 0.1), log_uniform(rng, 0.5, 50), rng.choice([0, rng.uniform(1, 60)])
    board = dynamic(box(half, 4, density=density, friction=0), velocity=[-toward, 0], fixed_rotation=True)
    shape, mass = rng.choice([(circle(0.1, density=100), math.pi), (box(0.125, 0.125, density=100), 6.25)])
    speed, heavy = log_uniform(rng, 50, 1000), 16 * half * density
    shot = dynamic(shape, position=[-rng.uniform(1, 10), rng.uniform(-2, 2)], fixed_rotation=True,
                   velocity=[speed, 0], bullet=True)
    return scene(20, [shot, board], {"kind": "order", "bodies": [0, 1]},
                 ends(1, 0.02 * speed, vx=(mass * speed - heavy * toward) / (mass + heavy)))


def clip(rng: Random) -> Json:
    """A light bullet strikes a free bar off centre, and sets it turning at the rate that mechanics gives."""
    speed, offset, mass = log_uniform(rng, 20, 500), rng.uniform(0.3, 0.9), math.pi * 0.05 ** 2
    inertia = 2 * (0.1 ** 2 + 2 ** 2) / 12
    spin = -offset * 1.8 * speed / (1 / mass + 1 / 2 + offset ** 2 / inertia) / inertia
    shot = dynamic(circle(0.05, restitution=0.8, friction=0), velocity=[speed, 0], bullet=True,
                   position=[-0.1 - speed * DT * rng.uniform(0.1, 2), offset])
    return scene(5, [shot, dynamic(box(0.05, 1, density=10))], ends(1, 0.03 * abs(spin), spin=spin))


def brake(rng: Random) -> Json:
    """A crate skids to a halt in the distance that friction gives."""
    speed, a, b = rng.uniform(5, 20), rng.uniform(0.5, 1), rng.uniform(0.5, 1)
    distance = speed ** 2 / (20 * math.sqrt(a * b))
    crate = dynamic(box(1, 0.25, friction=b), position=[0, 0.25], velocity=[speed, 0])
    return scene(260, [static(box(30, 0.5, 25, -0.5, friction=a)), crate],
                 ends(1, 0.02 * distance + speed * DT, x=distance), gravity=EARTH, record_every=10)


def duel(rng: Random) -> Json:
    """Two bullets head on: they leave at the speeds that momentum and restitution give."""
    r, e, ratio = rng.uniform(0.05, 0.2), rng.choice([0, 0.5, 1]), log_uniform(rng, 0.2, 5)
    u, w = log_uniform(rng, 20, 800), -log_uniform(rng, 20, 800)
    gap = (u - w) * DT * rng.uniform(0.1, 2.9)
    mean = (u + ratio * w) / (1 + ratio)
    tolerance = 0.02 * (u - w)
    return scene(6, [
        dynamic(circle(r, restitution=e), position=[-r - gap / 2, 0], velocity=[u, 0], bullet=True),
        dynamic(circle(r, density=ratio), position=[r + gap / 2, 0], velocity=[w, 0], bullet=True),
    ], {"kind": "order", "bodies": [0, 1]},
        ends(0, tolerance, vx=mean - e * (u - w) * ratio / (1 + ratio)),
        ends(1, tolerance, vx=mean + e * (u - w) / (1 + ratio)))


def crossfire(rng: Random) -> Json:
    """Two bullets whose paths cross: they hit only if they are there at the same instant."""
    r, v, meet = rng.uniform(0.05, 0.2), log_uniform(rng, 40, 600), rng.uniform(1.1, 2.9) * DT
    hit = rng.random() < 0.5
    late = 0 if hit else (2 * r + rng.uniform(0.05, 0.5)) * math.sqrt(2)
    ball = circle(r, restitution=1, friction=0)
    first = ends(0, 0.03 * v, vx=0, vy=v) if hit else ends(0, 0.001 * v, vx=v, vy=0)
    return scene(5, [dynamic(ball, position=[-v * meet, 0], velocity=[v, 0], bullet=True),
                     dynamic(ball, position=[0, -v * meet - late], velocity=[0, v], bullet=True)], first)


def relay(rng: Random) -> Json:
    """A bullet launches an ordinary resting ball at a thin wall, in the middle of a step."""
    t, r = rng.choice(THIN), rng.uniform(0.05, 0.2)
    shot = dynamic(circle(0.1, density=50, restitution=0.8), position=[-3.5, rng.uniform(-0.05, 0.05)],
                   velocity=[log_uniform(rng, 50, 1000), 0], bullet=True)
    ball = dynamic(circle(r), position=[4 - r - log_uniform(rng, 0.02, 3), 0])
    return scene(30, [static(*walls(4, 2, t)), shot, ball], in_room([1, 2], 4, 2, t), moves(2, 0.01, 30))


def crush(rng: Random) -> Json:
    """A ram 10 to 1,000 times as heavy drives a light body into a thin wall."""
    t, r = rng.choice(THIN), rng.uniform(0.08, 0.25)
    light = rng.choice([circle(r), box(r, r)])
    ram = dynamic(box(0.5, 0.5, density=4 * r * r * log_uniform(rng, 10, 1000)), position=[-2, 0],
                  velocity=[log_uniform(rng, 10, 200), 0], bullet=True, fixed_rotation=True)
    return scene(60, [static(*walls(4, 2, t)), ram, dynamic(light, position=[4 - r - 0.01, 0])],
                 in_room([1, 2], 4, 2, t), moves(1, 4, 60),
                 {"kind": "apart", "bodies": [1, 2], "distance": 0.5, "from_step": 60})


def swarm(rng: Random) -> Json:
    """25 bouncing bullets in one room: none leaves and no energy appears."""
    t, e = rng.choice(THIN), rng.choice([0.5, 0.9, 1])
    top = log_uniform(rng, 30, 500)
    balls = [dynamic(circle(0.1, restitution=e, friction=0), position=[k % 5 - 2, k // 5 - 2], bullet=True,
                     velocity=polar(rng.uniform(0.2, 1) * top, heading(rng))) for k in range(25)]
    ids = list(range(1, 26))
    return scene(60, [static(*walls(4, 4, t)), *balls], in_room(ids, 4, 4, t),
                 {"kind": "energy", "bodies": ids, "least": 0.9 if e == 1 else 0, "most": 1.02},
                 {"kind": "apart", "bodies": ids, "distance": 0.15, "from_step": 0})


def flipper(rng: Random) -> Json:
    """A pinball meets a flipper that swings 0.8 rad in one to three steps."""
    length, half, r = rng.uniform(1, 2), rng.uniform(0.025, 0.1), rng.uniform(0.03, 0.15)
    swing, speed, x = rng.choice([1, 2, 3]), log_uniform(rng, 2, 80), rng.uniform(0.3, 0.7) * length
    paddle = rng.choice([capsule([0, 0], [length, 0], half), box(length / 2, half, length / 2)])
    y = -x * math.tan(0.4) + (r + half) / math.cos(0.4) + 0.01 + speed * DT * rng.uniform(0, 3)
    return scene(6, [kinematic(paddle, angle=-0.4, spin=0.8 / (swing * DT)),
                     dynamic(circle(r, restitution=0.6, friction=0), position=[x, y],
                             velocity=[0, -speed], bullet=True)],
                 inside([1], rect(500, 250, 0, 250)),
                 commands=[{"step": swing, "body": 0, "velocity": [0, 0], "spin": 0}])


def shaker(rng: Random) -> Json:
    """A thin kinematic box, shaken and spun, keeps what is in it."""
    h, t = rng.uniform(0.75, 2), rng.choice([0.02, 0.1, 0.2])
    top, turn = log_uniform(rng, 5, 100), rng.choice([0, log_uniform(rng, 2, 30)])
    jolts = [{"step": k, "body": 0, "velocity": polar(top, heading(rng)), "spin": rng.uniform(-turn, turn)}
             for k in range(0, 60, 6)]
    item = dynamic(any_shape(rng, rng.uniform(0.08, 0.25), restitution=rng.choice([0, 0.5])), bullet=True)
    return scene(60, [kinematic(*walls(h, h, t)), item], in_room([1], h, h, t), commands=jolts,
                 gravity=EARTH)


def ricochet(rng: Random) -> Json:
    """An elastic ball bounces several times a step and loses no time doing it."""
    h, r, steps = rng.uniform(2, 5), rng.uniform(0.05, 0.2), 12
    velocity = polar(log_uniform(rng, 30, 800), heading(rng))
    reach = h - r
    unfolded = [v * steps * DT for v in velocity]
    x, y = (reach - abs((s + reach) % (4 * reach) - 2 * reach) for s in unfolded)
    bounces = max(abs(s) for s in unfolded) / (2 * reach) + 1
    return scene(steps, [static(*walls(h, h, 0.2)),
                         dynamic(circle(r, restitution=1, friction=0), velocity=velocity, bullet=True)],
                 in_room([1], h, h, 0.2), ends(1, 0.02 + 0.025 * bounces, x=x, y=y))


def guardrail(rng: Random) -> Json:
    """A car at 250 km/h glances off a smooth 0.3 m rail and keeps its pace along it."""
    angle = -math.radians(rng.uniform(5, 40))
    velocity = polar(70, angle)
    hull = [[-2.1, -0.9], [1.6, -0.9], [2.1, -0.4], [2.1, 0.4], [1.6, 0.9], [-2.1, 0.9]]
    car = dynamic(polygon(hull, friction=0, density=150), position=[0, rng.uniform(2.5, 3.5)],
                  angle=angle, velocity=velocity)
    road = rect(100, 50, 0, 50)
    # The origin is 66 mm from the centre of mass, so turning moves it by up to twice that.
    return scene(45, [static(box(60, 0.15, 30, -0.15)), car], inside([1], road), clear(1, road),
                 ends(1, 0.15, x=velocity[0] * 45 * DT), ends(1, 0.1, vx=velocity[0]))


def near_miss(rng: Random) -> Json:
    """A shot clears an obstacle by 3 to 10 cm and feels nothing."""
    r, speed, size = rng.uniform(0.05, 0.3), log_uniform(rng, 10, 1000), rng.uniform(0.1, 1)
    post = rng.choice([circle(size), box(size, size), polygon([polar(size, k * math.pi / 2) for k in range(4)])])
    shot = dynamic(rng.choice([circle(r), box(r, r)]), velocity=[speed, 0], bullet=rng.random() < 0.5,
                   position=[-size - r - speed * DT * rng.uniform(0.1, 2), size + r + rng.uniform(0.03, 0.1)])
    return scene(20, [static(post), shot], ends(1, 0.001 * speed, vx=speed, vy=0))


def bounce(rng: Random) -> Json:
    """A dropped ball comes back up to e squared of its height."""
    e, height, r = rng.uniform(0.4, 0.95), rng.uniform(1, 20), rng.uniform(0.05, 0.5)
    fall = math.sqrt(2 * height / 10)
    ball = dynamic(circle(r, restitution=e), position=[0, height + r], bullet=rng.random() < 0.5)
    return scene(int(fall * (1 + 1.5 * e) / DT), [static(box(5, 0.05, 0, -0.05)), ball],
                 {"kind": "apex", "body": 1, "from_step": int(fall / DT) + 2, "y": e * e * height + r,
                  "tolerance": 0.06 * e * e * height + 0.04}, gravity=EARTH)


def stack(rng: Random) -> Json:
    """A column of 5 to 12 crates stands still, with sleeping off."""
    n, h = rng.randint(5, 12), rng.uniform(0.25, 0.5)
    crates = [dynamic(box(h, h), position=[rng.uniform(-0.02, 0.02), h + k * (2 * h + 0.01)]) for k in range(n)]
    return scene(600, [static(box(10, 0.5, 0, -0.5)), *crates], ends(n, 0.02 * n, y=(2 * n - 1) * h),
                 {"kind": "still", "bodies": list(range(1, n + 1)), "from_step": 540, "distance": 0.001},
                 gravity=EARTH, sleep=False, record_every=5)


def embedded(rng: Random) -> Json:
    """A body that starts in the ground comes out of it without being thrown."""
    h = rng.uniform(0.2, 1)
    body = dynamic(rng.choice([circle(h), box(h, h)]), position=[0, h * rng.uniform(0.1, 0.8)])
    return scene(120, [static(box(10, 2, 0, -2)), body], ends(1, 0.02, x=0, y=h),
                 {"kind": "apex", "body": 1, "from_step": 0, "y": h, "tolerance": 0.02}, gravity=EARTH)


def one_way(rng: Random) -> Json:
    """A character falls onto a 0.1 m one-way platform, or jumps up through it, and lands on top."""
    body = rng.choice([box(0.3, 0.9), capsule([0, -0.6], [0, 0.6], 0.3)])
    x = rng.uniform(-1.95, 1.95)
    falling = rng.random() < 0.6
    y, vy = (rng.uniform(1, 6), -log_uniform(rng, 5, 200)) if falling else (-1.2, rng.uniform(7.5, 12))
    return scene(180, [static(box(2, 0.05, 0, -0.05, one_way=[0, 1])),
                       dynamic(body, position=[x, y], velocity=[0, vy], fixed_rotation=True)],
                 ends(1, 0.02, x=x, y=0.9), gravity=EARTH, record_every=10)


def _slide(rng: Random, floor: list[Json]) -> Json:
    speed = log_uniform(rng, 2, 60)
    crate = dynamic(box(0.4, 0.4, friction=0), position=[rng.uniform(1, 2), 0.4], velocity=[speed, 0],
                    fixed_rotation=rng.random() < 0.5)
    return scene(60, [static(*floor), crate], ends(1, 0.01 * speed, vx=speed),
                 ends(1, 0.02, x=crate["position"][0] + speed, y=0.4),
                 {"kind": "apex", "body": 1, "from_step": 0, "y": 0.4, "tolerance": 0.02}, gravity=EARTH)


def chain_slide(rng: Random) -> Json:
    """A smooth crate crosses the joins of a flat chain without a bump."""
    return _slide(rng, [{"kind": "chain", "points": [[k, 0] for k in range(66)], "loop": False}])


def tile_slide(rng: Random) -> Json:
    """The same on a floor of separate square tiles."""
    return _slide(rng, [box(0.5, 0.5, k + 0.5, -0.5) for k in range(65)])


def tripwire(rng: Random) -> Json:
    """A shot sets off the thin sensor that it crosses, and not the one behind the wall."""
    x = rng.uniform(1, 5)
    shot = dynamic(circle(0.05), velocity=[log_uniform(rng, 30, 1000), 0], bullet=True)
    return scene(20, [static(box(0.02, 2, x, sensor=True)), static(box(0.1, 2, 6)),
                      static(box(0.02, 2, 6.5, sensor=True)), shot],
                 {"kind": "sensed", "pairs": [[0, 3]]})


def rope(rng: Random) -> Json:
    """A shot whips a hinged rope against thin walls: it stays in the room and in one piece."""
    t, n = rng.choice(THIN), 8
    links = [dynamic(box(0.05, 0.2, density=20), position=[0, 1.7 - 0.4 * k]) for k in range(n)]
    joints = [{"kind": "revolute", "a": k + 1, "b": k + 2, "anchor": [0, 1.9 - 0.4 * k]} for k in range(n)]
    shot = dynamic(circle(0.1, density=20), position=[-1.2, rng.uniform(-1.2, 0.5)],
                   velocity=[log_uniform(rng, 20, 300), 0], bullet=True)
    return scene(180, [static(*walls(1.5, 2, t)), static(), *links, shot], in_room(range(2, n + 3), 1.5, 2, t),
                 {"kind": "joined", "distance": 0.03}, moves(n + 1, 0.1, 180), joints=joints, gravity=EARTH)


COLLISIONS = [bullet_wall, tiny_round, spinner, wedge, plank, clip, brake, duel, crossfire, relay, crush, swarm,
              flipper, shaker, ricochet, guardrail, near_miss, bounce, stack, embedded, one_way, chain_slide,
              tile_slide, tripwire, rope]
