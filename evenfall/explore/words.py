"""Moves, branches and the differences between two tables, in words. Only what the reader knows is told."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ..engine import Card, Design, Move
from ..engine.rules import rule_value
from ..i18n import Phrase
from ..text import cost_phrase
from ..text import move_phrase as move_phrase
from .spot import Knower, Spot
from .tree import Branch

Names = Sequence[str | Phrase]


def move_words(move: Move, spot: Spot, knower: Knower, names: Names) -> Phrase:
    """A card being looked at is named only to a reader who sees it."""
    view = spot.view(knower if isinstance(knower, int) else spot.state.actor)
    return move_phrase(move, view.cards, names, view)


def branch_label(branch: Branch, knower: Knower, names: Names) -> str | Phrase:
    """Its name, or else how it begins."""
    if branch.name or branch.parent is None:
        return branch.name or Phrase("whatif.branch.root")
    spot = branch.at(branch.fork)
    if not branch.is_edited:
        return move_words(branch.moves[0], spot, knower, names)
    changes = differences(branch.parent.at(branch.fork), spot, knower, names)
    if len(changes) > 1:
        return Phrase("whatif.branch.edits", first=changes[0], n=len(changes) - 1)
    return changes[0] if changes else Phrase("whatif.branch.edited")


def differences(old: Spot, new: Spot, knower: Knower, names: Names) -> list[Phrase]:
    """How the second table differs from the first."""
    return [
        *rule_differences(old, new),
        *_locations(old, new, names),
        *_marks(old, new),
        *(change for seat, name in enumerate(names) for change in _player(old, new, knower, seat, name)),
        *_turn(old, new, knower, names),
    ]


def rule_differences(old: Spot, new: Spot) -> Iterator[Phrase]:
    """In the cards and the house rules."""
    for before, after in zip(old.state.cards.designs, new.state.cards.designs, strict=True):
        if before.points != after.points:
            yield Phrase("whatif.change.points", card=after, old=before.points, n=after.points)
        if before.cost != after.cost:
            yield Phrase("whatif.change.cost", card=after, cost=cost_phrase(after.cost))
        if before.ability != after.ability:
            yield Phrase("whatif.change.ability", card=after)
    for name, value in new.state.rules.changes(old.state.rules).items():
        yield Phrase("whatif.change.rule", rule=Phrase(f"house.{name}"), value=rule_value(value))


def _locations(old: Spot, new: Spot, names: Names) -> Iterator[Phrase]:
    sites = zip(old.state.locations, new.state.locations, old.state.tokens, new.state.tokens, strict=False)
    for before, after, had, has in sites:
        if before and not after:
            yield Phrase("whatif.change.closed", card=before)
        elif after and (not before or before.id != after.id):
            yield Phrase("whatif.change.opened", card=after)
        for name, was, now in zip(names, had, has, strict=True):
            if after and was != now:
                yield Phrase("whatif.change.tokens", name=name, card=after, n=now)


def _marks(old: Spot, new: Spot) -> Iterator[Phrase]:
    before, after = old.view(None), new.view(None)
    for site, card in enumerate(after.locations):
        if card and before.is_closed(site) != after.is_closed(site):
            yield Phrase(f"whatif.change.{'shut' if after.is_closed(site) else 'not_shut'}", card=card)
    had, has = ({card.id: n for card, n in view.marks.counters} for view in (before, after))
    for card_id in sorted(had | has):
        if had.get(card_id) != has.get(card_id):
            yield Phrase("whatif.change.counters", card=after.cards[card_id], n=has.get(card_id, 0))


def _player(old: Spot, new: Spot, knower: Knower, seat: int, name: str | Phrase) -> Iterator[Phrase]:
    before, after = old.view(None).players[seat], new.view(None).players[seat]
    if before.leader.id != after.leader.id:
        yield Phrase("whatif.change.leader", name=name, card=after.leader)
    if before.power != after.power:
        yield Phrase("whatif.change.power", name=name, n=after.power)
    if gained := sum(after.points) - sum(before.points):
        yield Phrase(f"whatif.change.{'gains' if gained > 0 else 'loses'}", name=name, n=abs(gained))
    had, has = old.known_hand(seat, knower), new.known_hand(seat, knower)
    for key, more, fewer in (
        ("holds", has, had),
        ("holds_no", had, has),
        ("has", after.in_play, before.in_play),
        ("has_no", before.in_play, after.in_play),
    ):
        if extra := beyond(more, fewer):
            yield Phrase(f"whatif.change.{key}", name=name, cards=extra)
    if before.hand_size - len(had) != after.hand_size - len(has):
        yield Phrase("whatif.change.hand", name=name, n=after.hand_size)
    stations = {card.id: site for card, site in before.stations}
    for card, site in after.stations:
        if stations.get(card.id, site) != site:
            yield Phrase("whatif.change.station", card=card, location=new.state.locations[site])
    asleep = {card.id: before.is_exhausted(card) for card in before.in_play}
    for card in after.in_play:
        if asleep.get(card.id, False) != after.is_exhausted(card):
            yield Phrase(f"whatif.change.{'exhausted' if after.is_exhausted(card) else 'ready'}", card=card)


def _turn(old: Spot, new: Spot, knower: Knower, names: Names) -> Iterator[Phrase]:
    was, top = old.known_draw(knower), new.known_draw(knower)
    if top and (not was or was.design.id != top.design.id):
        yield Phrase("whatif.change.next_draw", card=top)
    if old.state.turn != new.state.turn:
        yield Phrase("whatif.change.turn", name=names[new.state.turn])
    if old.state.turns_left != new.state.turns_left:
        left = new.state.turns_left
        yield Phrase("whatif.change.no_end") if left is None else Phrase("whatif.change.turns_left", n=left)


def beyond(cards: Sequence[Card], others: Sequence[Card]) -> list[Design]:
    """The designs of which there are more in `cards`, whatever their cost and points."""
    designs = {card.design.id: card.design for card in cards}
    extra = Counter(card.design.id for card in cards) - Counter(card.design.id for card in others)
    return [designs[design_id] for design_id in extra.elements()]
