"""Explains each thing in a first game, once, when it first comes up."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ..engine import END, PASS, Card, Event, Rules, View
from ..engine.ability import Prize
from ..engine.chance import derive
from ..engine.foresight import closes_now
from ..engine.lookup import open_sites
from ..engine.moves import DONE
from ..engine.rules import SHORT_GAME_PILE
from ..engine.state import REACTION
from ..game import Game
from ..i18n import Phrase

_MOST_DEALS = 100


class Tip(NamedTuple):
    id: str
    rule: str
    text: Phrase


class _Now(NamedTuple):
    """What the learner sees now, and what has happened since their last move began."""

    view: View
    events: Sequence[Event]

    def can(self, verb: str) -> bool:
        return self.view.step is None and any(move.verb == verb for move in self.view.legal)

    def choosing(self, *kinds: str) -> bool:
        return bool(self.view.legal) and self.view.step is not None and self.view.step.op in kinds

    def picking(self, *targets: str) -> bool:
        return bool(self.view.legal) and self.view.target in targets

    def at_a_site(self, test: Callable[[int], object]) -> bool:
        return any(map(test, open_sites(self.view)))

    def has_more_than_tokens(self, site: int) -> bool:
        return self.view.sides(site) != self.view.tokens[site]

    def has_the_last_word(self) -> bool:
        return END in self.view.legal and self.at_a_site(lambda site: closes_now(self.view, site))

    def can_activate_leader(self) -> bool:
        return any(player.leader.activate_move in self.view.legal for player in self.view.players)

    def saw(self, kind: str, test: Callable[[Event], object] = lambda event: True) -> bool:
        return any(event.kind == kind and test(event) for event in self.events)

    def did(self, kind: str, test: Callable[[Event], object] = lambda event: True) -> bool:
        return self.saw(kind, lambda event: event.seat == self.view.seat and test(event))

    def is_low_on_tokens(self) -> bool:
        assert self.view.seat is not None
        me = self.view.players[self.view.seat]
        return me.power + me.reserve <= self.view.rules.tokens // 3


def _is_tie(event: Event) -> bool:
    return event.seat is None and event.amount > 0


def _is_spell(event: Event) -> bool:
    return event.card is not None and event.card.type == "spell"


def _is_lasting(event: Event) -> bool:
    return event.card is not None and event.card.is_lasting


def _pays_places(location: Card | None) -> bool:
    return location is not None and any(isinstance(node, Prize) for node in location.ability.scores)


# The most pressing first: a pending choice, then what has just happened, then what can be done.
_TOPICS: tuple[tuple[str, str, Callable[[_Now], bool]], ...] = (
    ("score", "score.sum", lambda now: now.view.is_over),
    ("welcome", "turn.order", lambda now: True),
    ("pay_cards", "card.payment", lambda now: now.choosing("pay_cards")),
    ("station", "card.station", lambda now: now.choosing("station")),
    ("hand_limit", "turn.hand-limit", lambda now: now.choosing("hand_limit")),
    ("discard", "card.resolve", lambda now: now.choosing("discard")),
    ("free_token", "location.by-effect", lambda now: now.choosing("place", "move")),
    ("recall", "card.resolve", lambda now: now.choosing("recall")),
    ("ready_again", "card.ready-again", lambda now: now.choosing("ready")),
    ("choice", "card.choice", lambda now: now.picking("option")),
    ("up_to", "card.choice", lambda now: DONE in now.view.legal and not now.picking("option")),
    ("look", "card.look", lambda now: now.picking("looked", "face_down") or now.did("peeked")),
    ("retrieve", "card.comes-back", lambda now: now.picking("discards")),
    ("others", "card.others", lambda now: now.picking("seat") or now.saw("stole")),
    ("only_pass", "card.react-spell", lambda now: now.view.legal == (PASS,)),
    ("react", "card.react", lambda now: now.view.phase == REACTION and len(now.view.legal) > 1),
    ("end", "end.trigger", lambda now: now.view.turns_left is not None),
    ("last_turn", "score.what-counts", lambda now: END in now.view.legal and now.view.is_last_turn),
    ("closing", "location.closes", _Now.has_the_last_word),
    ("closed", "location.closes", lambda now: now.saw("closed")),
    ("removed", "location.shift", lambda now: now.saw("removed") or now.choosing("remove", "remove_here")),
    ("reacted", "card.react-timing", lambda now: now.saw("reacted") and not now.did("reacted")),
    ("cancelled", "card.react-spell", lambda now: now.saw("cancelled")),
    ("leaves", "card.leaves", lambda now: now.saw("destroyed") or now.saw("sacrificed")),
    ("when", "card.when", lambda now: now.saw("answered")),
    ("markers", "score.markers", lambda now: now.saw("scored")),
    ("counters", "card.counters", lambda now: now.saw("charged")),
    ("for_a_while", "card.for-a-while", lambda now: bool(now.view.marks.boons)),
    ("sides", "location.sides", lambda now: now.at_a_site(now.has_more_than_tokens)),
    ("reshuffle", "end.reshuffle", lambda now: now.saw("reshuffled")),
    ("preparation", "turn.upkeep", lambda now: now.did("main") and now.view.round > 1),
    ("opened", "location.opens", lambda now: now.saw("round", lambda event: event.amount > 1)),
    ("control", "location.control", lambda now: now.saw("control", lambda event: event.seat is not None)),
    ("tie", "location.control", lambda now: now.saw("control", _is_tie)),
    ("spell", "card.spell", lambda now: now.did("played", _is_spell)),
    ("lasting", "card.continuous", lambda now: now.did("played", _is_lasting)),
    ("exhausted", "card.once", lambda now: now.did("activated")),
    ("play", "card.cost", lambda now: now.can("play")),
    ("activate", "card.activate", lambda now: now.can("activate")),
    ("closes", "location.closes", lambda now: now.at_a_site(now.view.clock)),
    ("use_leader", "card.leader", _Now.can_activate_leader),
    ("place", "location.place", lambda now: now.can("place")),
    ("room", "location.room", lambda now: now.at_a_site(lambda site: now.view.room(site) is not None)),
    ("places", "score.places", lambda now: any(map(_pays_places, now.view.locations))),
    ("end_turn", "turn.main", lambda now: now.view.legal == (END,)),
    ("leader", "score.sum", lambda now: now.view.round >= 3),
    ("low_tokens", "setup.players", _Now.is_low_on_tokens),
    ("pile", "end.trigger", lambda now: now.view.turns_left is None and now.view.pile_size <= 5),
)  # fmt: skip
TOPICS = {topic: rule for topic, rule, _ in _TOPICS}


def kind_deal(seed: int) -> Game:
    """A short game whose first location closes by the pile, with a card to play and activate at once."""
    for attempt in range(_MOST_DEALS):
        game = Game(2, derive("first game", seed, attempt), rules=Rules(pile_per_player=SHORT_GAME_PILE))
        clock = game.view(0).clock(0)
        if (
            clock
            and clock.pile
            and any(
                move.verb == "play" and game.cards[move.target].ability.only_gains
                for move in game.legal_moves()
            )
        ):
            break
    return game


def begins_a_move(event: Event, seat: int | None) -> bool:
    """Or places a token inside one, which an event does not tell apart."""
    return event.seat == seat and event.kind in ("played", "activated", "placed", "ended")


def new_tips(view: View, events: Sequence[Event], given: Iterable[str]) -> list[Tip]:
    """The tips that fit this moment and are not among those `given`. `events` are the latest only, so a tip
    that finds no room waits until its subject comes up again.
    """
    assert view.seat is not None
    now, known = _Now(view, events), set(given)
    due = [topic for topic, _, is_due in _TOPICS if topic not in known and is_due(now)]
    return [tip_for(topic, view) for topic in (due[:1] if view.is_over and "score" in due else due)]


def tip_for(topic: str, view: View) -> Tip:
    assert view.seat is not None
    return Tip(topic, TOPICS[topic], Phrase(f"coach.{topic}", card=view.players[view.seat].leader))
