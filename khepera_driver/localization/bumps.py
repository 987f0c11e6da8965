"""Whether a step was a bump, from the particles, the counters and the sense of touch."""

SURELY_BLOCKED = 0.06  # Of the particles. In a light touch, most stop just short of the wall.
MOSTLY_BLOCKED = 0.5
FULL_TRAVEL = 0.9
SURE_PUSH = 3  # So many felt steps in a row are a bump, whatever the map says.


class Bumps:
    """It learns whether the wheels stall at a wall. If they do, a full step was no bump."""

    def __init__(self) -> None:
        self._commanded, self._pushes = 0.0, 0
        self._stalls_less_spins = 0

    def judge(self, commanded: float, counted: float, felt: bool, blocked: float | None) -> float:
        """From 0 to 1. `blocked` is the share of the particles, or None if they are lost."""
        way = 1 if commanded >= 0 else -1
        # A command may take a step to arrive, so only what two in a row ask for is sure.
        asked, self._commanded = min(way * commanded, way * self._commanded), commanded
        self._pushes = (self._pushes + 1) * felt
        if blocked is None:
            return float(felt)
        full = asked > 0 and way * counted >= FULL_TRAVEL * asked
        if asked > 0 and blocked > MOSTLY_BLOCKED:
            self._stalls_less_spins += -1 if full else 1
        if self._pushes >= SURE_PUSH or (felt and asked > 0 and not full):
            return 1.0
        if full and self._stalls_less_spins >= 0:
            return 0.0
        return min(blocked / SURELY_BLOCKED, 1.0)
