"""Which moment of a game is on the screen."""

from ...game import Moment

# How many milliseconds an event stays while it is followed. Those not named go by unseen.
_PACE = {
    "round": 450, "opened": 900, "turn": 450, "readied_all": 300, "drew": 350, "gained": 350,
    "played": 1000, "activated": 600, "reacted": 1000, "discarded": 400, "stationed": 500, "placed": 500,
    "removed": 750, "moved": 650, "recalled": 550, "readied": 400, "control": 650, "reshuffled": 700,
    "end_triggered": 1400,
}  # fmt: skip
SPEEDS = {"slow": 1.8, "normal": 0.9, "fast": 0.35, "skip": 0.0}


class Playback:
    """`cursor` is an index into `moments`, or None at the present."""

    def __init__(self) -> None:
        self.moments: list[Moment] = []
        self.cursor: int | None = None
        self.playing = False
        self.speed = "normal"

    @property
    def index(self) -> int:
        return len(self.moments) - 1 if self.cursor is None else self.cursor

    @property
    def wait_ms(self) -> int:
        return round(
            _PACE.get(self.moments[self.index].event.kind, 100) * (SPEEDS[self.speed] or SPEEDS["fast"])
        )

    def reset(self, moments: list[Moment]) -> None:
        self.moments = moments
        self.skip()

    def follow(self, moments: list[Moment], viewer: int | None) -> None:
        """Take new moments on, and play through them from the first that is not the viewer's own doing."""
        known, self.moments = len(self.moments), moments
        if self.cursor is not None or self.speed == "skip":
            return
        for index in range(known, len(moments)):
            event, _, state = moments[index]
            if event.kind in ("round", "turn") or (event.kind in _PACE and state.actor != viewer):
                self.go_to(index, playing=True)
                return

    def go_to(self, index: int, playing: bool = False) -> None:
        self.cursor = max(0, index) if index < len(self.moments) - 1 else None
        self.playing = playing and self.cursor is not None

    def skip(self) -> None:
        self.go_to(len(self.moments))

    def tick(self) -> None:
        if self.playing:
            self.go_to(self._find(1, *_PACE), playing=True)

    def toggle(self) -> None:
        """At the present, play starts again from the turn before."""
        if self.cursor is None:
            self.step_turn(-1)
            self.step_turn(-1)
        self.go_to(self.index, playing=not self.playing)

    def step_turn(self, direction: int) -> None:
        self.go_to(self._find(direction, "turn"))

    def _find(self, direction: int, *kinds: str) -> int:
        index = self.index + direction
        while 0 < index < len(self.moments) and self.moments[index].event.kind not in kinds:
            index += direction
        return index
