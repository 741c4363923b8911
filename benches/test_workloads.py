"""The workloads are what their names say, and the firmware plays the same ones."""

import json
import unittest

from gauntlet.runner import ROOT, without_checks
from workloads import GROUPS, HANDHELD, HANDHELD_JOINTED, make, parse


class Workloads(unittest.TestCase):
    def test_the_firmware_has_exact_copies(self) -> None:
        lines = (ROOT / "examples/firmware/harness/scenes.jsonl").read_text().splitlines()
        copies = {scene["name"]: scene for scene in map(json.loads, lines)}
        self.assertLessEqual(set(HANDHELD), set(copies))
        for name in copies.keys() & {*HANDHELD, *HANDHELD_JOINTED}:
            self.assertTrue(copies[name] == without_checks(make(name)), f"replace it with `benches/run scenes {name}`")

    def test_each_has_about_the_bodies_that_its_name_says(self) -> None:
        for name in (name for group in GROUPS.values() for name in group):
            dynamic = sum(body["type"] == "dynamic" for body in make(name)["bodies"])
            self.assertAlmostEqual(dynamic / parse(name)[1], 1, delta=0.27, msg=name)

    def test_a_bad_name_is_refused(self) -> None:
        for name in ["pyramid", "pyramid_", "pyramid_0", "pyramid_1e3", "pyramid_99999999999", "cube_100"]:
            self.assertRaises(ValueError, make, name)
