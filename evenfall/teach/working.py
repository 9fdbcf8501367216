"""The steps by which a learner can reach the engine's count of control, a price or a score."""

from collections.abc import Iterator, Sequence

from ..engine import Card, View, controller
from ..engine.ability import Prize
from ..engine.lookup import site_of
from ..engine.reckoning import Viewpoint, count, location_points, modifiers
from ..engine.scoring import Score
from ..engine.view import PlayerView
from ..i18n import Phrase
from ..text import clauses
from ..text.things import thing_phrase

Names = Sequence[Phrase]


def side_lines(view: View, site: int, names: Names) -> Iterator[Phrase]:
    """Each seat's tokens at a site, and what the cards there add."""
    for name, tokens in zip(names, view.tokens[site], strict=True):
        yield Phrase("working.tokens", name=name, n=tokens)
    counting = modifiers(view, "counts_as", site)
    for effect, at in counting:
        yield Phrase("working.counts_as", card=at.source, name=names[at.seat], n=at.amount(effect))
    for player in view.players:
        for unit, station in player.stations:
            if station == site and all(at.source is not unit for _, at in counting):
                yield Phrase("working.stationed", card=unit)
    for _, at in modifiers(view, "ties", site):
        yield Phrase("working.wins_ties", card=at.source, name=names[at.seat])


def holder_line(view: View, site: int, names: Names) -> Phrase:
    owner, sides = view.holder(site), view.sides(site)
    if owner is None:
        return Phrase("working.tied", n=max(sides))
    key = "by_tie" if controller(sides) is None else "most" if sides == view.tokens[site] else "largest"
    return Phrase(f"working.{key}", name=names[owner])


def to_lead_line(view: View, site: int, seat: int) -> Phrase:
    sides, more = view.sides(site), view.to_lead(site, seat)
    need = sides[seat] + more
    is_level = need == max(sides[:seat] + sides[seat + 1 :])
    key = "tie_is_enough" if is_level else "to_lead" if sides == view.tokens[site] else "side_to_lead"
    return Phrase(f"working.{key}", n=more, need=need)


def price_lines(view: View, seat: int, card: Card) -> Iterator[Phrase]:
    player, price = view.players[seat], view.players[seat].price(card)
    changes = [
        (source, -source.ability.always[card.discount_slot]) for source in (player.leader, *player.in_play)
    ]
    if card.type != "location":
        varying = modifiers(view, card.type) + modifiers(view, "card")
    else:
        varying = modifiers(view, "location", view.locations.index(card)) if card in view.locations else []
    changes += [(at.source, at.amount(effect)) for effect, at in varying if at.seat == seat and at.source]
    yield Phrase("working.printed", card=card, n=card.power_cost)
    for source, change in changes:
        if change:
            yield Phrase(f"working.{_change_key(player, source, change)}", card=source, n=abs(change))
    if price > card.power_cost + sum(change for _, change in changes):
        yield Phrase("working.floor", n=price)
    yield Phrase("working.price", n=price)


def _change_key(player: PlayerView, source: Card, change: int) -> str:
    return "surcharge" if change > 0 else "discount_exhausted" if player.is_exhausted(source) else "discount"


def card_lines(view: View, seat: int) -> Iterator[Phrase]:
    player = view.players[seat]
    items = [Phrase("working.item", card=card, n=card.points) for card in player.in_play]
    printed = sum(card.points for card in player.in_play)
    yield Phrase("working.cards", n=printed, items=items or Phrase("working.none"))
    for owner, each in enumerate(view.players):
        for card in each.in_play:
            yield from _clause_lines(view, card, owner, seat)
    yield from _gained(view, seat, "cards")


def location_lines(view: View, seat: int, names: Names) -> Iterator[Phrase]:
    name = names[seat]
    whose = Phrase("working.yours" if name.key == "lesson.name.0" else "working.theirs", name=name)
    for site, location in enumerate(view.locations):
        if location is None:
            continue
        owner, tokens = view.holder(site), view.tokens[site]
        printed = location.points if owner == seat else 0
        more = location_points(view, site)[seat] - printed
        if view.sides(site)[seat] and (owner == seat or not more):
            key = "held" if owner == seat else "shared" if owner is None else "lost"
            yield Phrase(f"working.{key}", card=location, n=printed, whose=whose)
        if all(isinstance(node, Prize) for node in location.ability.scoring):
            place = 1 + sum(other > tokens[seat] for other in tokens)
            if more:
                yield Phrase("working.place", card=location, place=place, n=more)
            elif location.ability.scoring and tokens[seat] and tokens.count(tokens[seat]) > 1:
                yield Phrase("working.shared_place", card=location, place=place, n=0)
        elif more or owner == seat:
            yield _says(location, more)
    yield from _gained(view, seat, "locations")


def leader_lines(view: View, seat: int) -> Iterator[Phrase]:
    leader = view.players[seat].leader
    scoring = leader.ability.score
    for owner, player in enumerate(view.players):
        if owner != seat or leader.ability.scores:
            yield from _clause_lines(view, player.leader, owner, seat)
        elif scoring:
            found, thing = count(view, seat, scoring.per), thing_phrase(scoring.per)
            each = scoring.points
            yield Phrase("working.leader", card=leader, each=each, thing=thing, count=found, n=each * found)
        else:
            yield Phrase("working.no_condition", card=leader, n=0)
    yield from _gained(view, seat, "leader")


def _clause_lines(view: View, card: Card, owner: int, seat: int) -> Iterator[Phrase]:
    """Another player's card is named only if it changes this seat's score."""
    leaves = Viewpoint(view, owner, card, site_of(view, card), owner, True).leaves(card.ability.scoring)
    points = sum(at.amount(effect) for effect, at in leaves if at.seat == seat)
    if points or (owner == seat and card.ability.scoring):
        yield _says(card, points)


def _says(card: Card, points: int) -> Phrase:
    text = [clause.what for clause in clauses(card.design) if clause.kind == "score"]
    return Phrase("working.clause", card=card, text=text, n=points)


def _gained(view: View, seat: int, source: str) -> Iterator[Phrase]:
    if points := view.players[seat].points[Score._fields.index(source)]:
        yield Phrase(f"working.gained_{source}", n=points)
