"""All that the board is drawn from: a view, and how to present it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from markupsafe import Markup

from ..engine import Card, Event, View
from ..engine.state import PREPARATION
from ..engine.verbs import STEPS
from ..i18n import Phrase
from ..match import Seat


@dataclass
class Scene:
    """The parts to hide are rivals, locations, leaders, in_play, hand, tokens, piles, scores and end_turn."""

    view: View
    seats: Sequence[Seat]
    lang: str
    live: bool = True  # the view's legal moves can be made now
    clickable: bool = True  # a panel is listening
    hide: frozenset[str] = frozenset()
    point_at: frozenset[str] = frozenset()  # card ids, moves, or parts
    warn_of: frozenset[str] = frozenset()  # moves that ask before they are made
    origin: str = ""  # the location picked to move a token from
    event: Event | None = None  # what has just happened, as the viewer saw it
    open_hands: Mapping[int, tuple[Card, ...]] = field(default_factory=dict)

    @property
    def names(self) -> list[str | Phrase]:
        return [seat.label for seat in self.seats]

    @property
    def legal(self) -> Sequence[str]:
        return self.view.legal if self.live else ()

    @property
    def choosing(self) -> str:
        """The first word of the moves in the choice that the viewer must make, if any."""
        return STEPS[self.view.step.op].word if self.legal and self.view.step else ""

    @property
    def can_back_out(self) -> bool:
        """A choice is pending that belongs to a move of the viewer's."""
        view, frame = self.view, self.view.progress.frame
        is_own = frame.owner in (None, view.seat) and (view.turn == view.seat or not frame.is_answer)
        return bool(self.choosing) and is_own and view.phase != PREPARATION

    def click(self, move: str) -> Markup:
        """The attributes of something that makes this move, or says why it cannot be made."""
        if move not in self.legal:
            return self.act("why", move)
        return self.act("warn", move) if move in self.warn_of else Markup('data-move="{}"').format(move)

    def act(self, action: str, argument: object = "") -> Markup:
        if not self.clickable:
            return Markup('tabindex="-1"')
        return Markup('data-act="{}" data-arg="{}"').format(action, argument)

    def marks(self, move: str = "", *subjects: Card | str) -> str:
        """CSS classes: the move can be made; a subject is pointed at, or has just changed."""
        classes = ["ef-can"] if move in self.legal else []
        names = {move, *(subject if isinstance(subject, str) else subject.id for subject in subjects)}
        if not names.isdisjoint(self.point_at):
            classes.append("ef-pointed")
        if (event := self.event) and any(
            card in subjects for card in (event.card, event.location, event.origin)
        ):
            classes.append("ef-changed")
        return " ".join(classes)
