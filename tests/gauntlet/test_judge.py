"""The judge passes a sound trace, and each check finds the fault that it is for."""

import unittest

from gauntlet import expect
from gauntlet.judge.verdict import CHECKS, verdict
from gauntlet.scene import (
    DT,
    Json,
    circle,
    dynamic,
    joint,
    kinematic,
    rect,
    scene,
    static,
)

STEPS, SPEED, STRIDE = 6, 6, 6 * DT
X, Y, VX = 0, 1, 3

# Each check, with a number of the first ball's last state, a wrong value for it, and the verdict on that.
CASES: list[tuple[Json, int, float, str]] = [
    (expect.inside([1], rect(5, 1)), Y, 1.01, "tunnelled"),
    ({"kind": "order", "bodies": [1, 2]}, X, 2.7, "tunnelled"),
    (expect.clear(1, rect(5, 1)), Y, 0.93, "sunk"),
    ({"kind": "apart", "bodies": [1, 2], "distance": 0.2, "from_step": 0}, X, 2.45, "sunk"),
    (expect.ends(1, 0.01, vx=SPEED), VX, SPEED + 0.02, "wrong"),
    ({"kind": "apex", "body": 1, "from_step": 0, "y": 0, "tolerance": 0.01}, Y, 0.02, "wrong"),
    (expect.within(1, "y", -0.01, 0.01), Y, -0.02, "wrong"),
    (expect.still([1], STEPS - 1, 0.11), Y, 0.1, "restless"),
    (expect.moves(1, 0.59, STEPS), X, 0.58, "stalled"),
    ({"kind": "travels", "bodies": [1], "share": 0.9}, X, 0.51, "stalled"),
    ({"kind": "energy", "bodies": [1, 2], "least": 0.99, "most": 1.01}, VX, 6.1, "wrong"),
    (expect.conserves([(1, 1, 1)], 18, 0.01), VX, 5.9, "lost"),
    (expect.conserves([(1, 1, 1)], 18, 0.01), VX, 6.1, "gained"),
    (expect.holds(0.01), Y, 0.02, "torn"),
    ({"kind": "joined", "distance": 0.01}, Y, 0.02, "wrong"),
]


def flight(*checks: Json) -> tuple[Json, Json]:
    """Two hinged balls and a kinematic one fly side by side: the scene, and its exact trace."""
    bodies = [kind(circle(0.1), position=[x, 0], velocity=[SPEED, 0]) for kind, x in [(dynamic, 0), (dynamic, 2), (kinematic, 4)]]
    frames = [[[x + STRIDE * step, 0, 0, SPEED, 0, 0] for x in (0, 2, 4)] for step in range(1, STEPS + 1)]
    return scene(STEPS, [static(), *bodies], *checks, joints=[joint("revolute", 1, 2, [1, 0])]), {"frames": frames}


class Judge(unittest.TestCase):
    def assert_verdict(self, played: Json, trace: Json, kind: str) -> None:
        self.assertEqual((verdict(played, trace) or "pass").partition(":")[0], kind)

    def test_each_check_finds_its_fault(self) -> None:
        self.assertEqual({case[0]["kind"] for case in CASES} | {"sensed"}, set(CHECKS))
        for check, column, value, kind in CASES:
            with self.subTest(check["kind"]):
                played, trace = flight(check)
                self.assert_verdict(played, trace, "pass")
                trace["frames"][-1][0][column] = value
                self.assert_verdict(played, trace, kind)

    def test_a_sensor_must_fire_exactly_once(self) -> None:
        played, trace = flight({"kind": "sensed", "pairs": [[0, 1]]})
        for times, kind in enumerate(["wrong", "pass", "wrong"]):
            self.assert_verdict(played, {**trace, "sensed": [[0, 1]] * times}, kind)

    def test_no_scene_lets_a_fast_body_stand_still(self) -> None:
        played, trace = flight()
        for frame in trace["frames"][:3]:
            frame[0][X] = 0
        self.assert_verdict(played, trace, "stalled")

    def test_no_scene_lets_a_kinematic_body_fall_behind(self) -> None:
        played, trace = flight()
        trace["frames"][-1][2][X] -= 0.03
        self.assert_verdict(played, trace, "wrong")

    def test_a_trace_that_is_short_or_not_finite_is_broken(self) -> None:
        played, trace = flight()
        self.assert_verdict(played, {"frames": trace["frames"][1:]}, "broken")
        for value in (None, float("nan")):
            trace["frames"][0][0][Y] = value
            self.assert_verdict(played, trace, "broken")
