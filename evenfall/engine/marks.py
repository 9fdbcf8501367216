"""The parts of a table that only some cards touch. They never change in place, so other games pay nothing."""

from typing import TYPE_CHECKING, NamedTuple

from .ability import Lasts
from .events import Event
from .moves import Move

if TYPE_CHECKING:
    from .cards import Card
    from .steps import Step


class Boon(NamedTuple):
    """Modifiers that an effect of `card` has given to `seat` for a while."""

    seat: int
    card: "Card"
    lasts: Lasts
    here: int | None


class Opening(NamedTuple):
    """Starts a location's clock. `turn` counts the turns of the game from 0."""

    location: "Card"
    pile: int
    turn: int


class Marks(NamedTuple):
    """What lasts from one move to the next. All of it is public."""

    counters: "tuple[tuple[Card, int], ...]" = ()
    closed: int = 0  # a mask of sites
    openings: tuple[Opening, ...] = ()
    boons: tuple[Boon, ...] = ()
    used: int = 0  # a mask of the cards whose once in a game is spent
    shown: int = 0  # a mask of the cards that everyone saw go into a hand
    frozen: int = 0  # a mask of the cards that their next preparation does not ready
    # In this turn.
    returned: int = 0  # a mask of the cards that effects have brought back to a hand
    answered: "tuple[tuple[Card, int], ...]" = ()  # an entry each time that a `when` clause worked
    played: "tuple[tuple[int, Card], ...]" = ()


class Call(NamedTuple):
    """A `when` clause that has been set off, and waits for the move to resolve."""

    card: "Card"
    clause: int
    seat: int
    event: Event


class Memory(NamedTuple):
    """What the words `that`, `there` and `you did` refer to."""

    done: int = 0
    wanted: int = 0
    pick: Move | None = None
    there: int | None = None
    that_seat: int | None = None
    that_card: "Card | None" = None
    looking: int = 0  # how many cards from the top of the pile are being looked at


class Frame(NamedTuple):
    """On whose behalf the actor acts, and where."""

    owner: int | None = None  # None is the actor
    here: int | None = None
    is_answer: bool = False  # inside a `when` clause


class Progress(NamedTuple):
    """What lasts until the move, with its answers and reactions, is over. All of it is public."""

    frame: Frame = Frame()
    memory: Memory = Memory()
    calls: tuple[Call, ...] = ()
    causes: tuple[Event, ...] = ()  # what the move did that cards can react to
    held: "tuple[Step, ...]" = ()  # the steps of a Spell that may yet be cancelled
    waiting: "tuple[Card, ...]" = ()  # Spells under the one that is resolving
    fallen: "tuple[tuple[Card, int | None], ...]" = ()  # cards that have left play, with their stations


class Known(NamedTuple):
    """A hidden card that a seat has seen: so deep in the `pile`, in that seat's `hand`, or at a `site`."""

    zone: str
    place: int
    card: "Card"
