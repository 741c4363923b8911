"""Checks that energy is kept."""


from gauntlet.judge.states import Frames, State, start_state
from gauntlet.scene import Json


def energy(check: Json, scene: Json, frames: Frames, trace: Json) -> str | None:
    """For bodies of equal mass, without gravity."""
    def total(states: list[State]) -> float:
        return sum(states[i][3] ** 2 + states[i][4] ** 2 for i in check["bodies"])

    start = total([start_state(body) for body in scene["bodies"]])
    for step, states in frames:
        if not check["least"] <= total(states) / start <= check["most"]:
            return f"wrong: kinetic energy is {total(states) / start:.2f} of the start's after step {step}"
    return None


def conserves(check: Json, scene: Json, frames: Frames, trace: Json) -> str | None:
    """Kinetic and potential energy stay within a share of `scale`. Centres of mass are at the origins."""
    gx, gy = scene.get("gravity", [0, 0])

    def total(states: list[State]) -> float:
        return sum(mass * ((vx * vx + vy * vy) / 2 - gx * x - gy * y) + inertia * spin * spin / 2
                   for i, mass, inertia in check["bodies"] for x, y, _, vx, vy, spin in [states[i]])

    start = total([start_state(body) for body in scene["bodies"]])
    worst = max(((total(states) - start) / check["scale"] for _, states in frames), key=abs)
    return f"{'lost' if worst < 0 else 'gained'}: {abs(worst):.1%} of the energy" if abs(worst) > check["share"] else None
