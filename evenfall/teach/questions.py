"""Questions about a table. The engine gives each answer, and the working is made from it."""

from collections.abc import Callable
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from ..engine import END, PASS, Event, State, View
from ..engine.rules import FEWEST_PLAYERS, MOST_PLAYERS
from ..errors import fault, whole_number
from ..game import Game
from ..i18n import Phrase
from ..text import event_phrase
from . import working
from .fields import Several, Words, check_among
from .working import Names

Answer = int | tuple[int, ...]  # a number, or some seats
_LANDMARKS = ("turn", "end_triggered", "reshuffled")


class Question(Struct, frozen=True, forbid_unknown_fields=True):
    """`after` is moves for the learner to imagine first. `answer` is what the author expects."""

    ask: str
    seat: Annotated[int, Meta(ge=0)] = -1  # the learner's, once `question_at` has filled it in
    card: str = ""
    players: int = 0
    after: Several[Words] = ()
    answer: Answer | None = None

    @property
    def asks_who(self) -> bool:
        return self.ask in ("controller", "winners", "last")


class Worked(NamedTuple):
    answer: Answer
    working: list[Phrase]


def question_at(question: Question, start: State, learner: int) -> Question:
    """The question checked against its table, with what it leaves unsaid filled in."""
    check_among("question.ask", [question.ask], _ASKS)
    seat = learner if question.seat < 0 else question.seat
    whole_number(seat, "question.seat", 0, len(start.players) - 1)
    cards = {
        "controller": start.locations,
        "to_lead": start.locations,
        "price": tuple(card for card in start.cards if card.type != "leader"),
    }.get(question.ask)
    if cards is not None and not question.card:
        raise fault("schema.missing", path="question.card")
    if cards is not None:
        check_among("question.card", [question.card], [card.id for card in cards if card])
    if question.ask == "locations":
        whole_number(question.players, "question.players", FEWEST_PLAYERS, MOST_PLAYERS)
    if question.ask == "last" and start.turns_left is None and not question.after:
        raise fault("exercise.no_end")
    answer = question.answer
    if answer is not None and not question.asks_who:
        whole_number(answer, "question.answer", -999_999, 999_999)
    elif isinstance(answer, int):
        raise fault("exercise.not_seats")
    elif answer:
        answer = tuple(sorted(answer))
    return replace(question, seat=seat, card=question.card if cards else "", answer=answer)


def wording(question: Question, view: View, names: Names) -> Phrase:
    whose = "you" if question.seat == view.seat else "they"
    key = question.ask if question.asks_who or question.ask == "locations" else f"{whose}.{question.ask}"
    card = view.cards[question.card] if question.card else None
    return Phrase(f"question.{key}", name=names[question.seat], card=card, n=question.players)


def work_out(question: Question, game: Game, learner: int, names: Names) -> Worked:
    """Plays `question.after` on `game`."""
    before = game.view(None).players[question.seat]
    counts = {"power": before.power, "hand": before.hand_size}
    opening = []
    if question.after and question.ask in counts:
        opening.append(Phrase(f"working.{question.ask}_at_first", n=counts[question.ask]))
    for move in question.after:
        game.play(move)
    story = [
        event_phrase(event, names, learner)
        for event in game.events(learner)
        if event.kind in _LANDMARKS or _concerns(event, question.seat)
    ]
    answer, lines = _ASKS[question.ask](question, game, names)
    return Worked(answer, opening + story + lines)


def _concerns(event: Event, seat: int) -> bool:
    return (event.seat == seat and event.kind != "main") or (event.other == seat and event.kind != "control")


def _controller(question: Question, game: Game, names: Names) -> Worked:
    view = game.view(None)
    site = view.locations.index(game.cards[question.card])
    owner, lines = view.holder(site), working.side_lines(view, site, names)
    return Worked(() if owner is None else (owner,), [*lines, working.holder_line(view, site, names)])


def _to_lead(question: Question, game: Game, names: Names) -> Worked:
    view, seat = game.view(None), question.seat
    site = view.locations.index(game.cards[question.card])
    lines = [*working.side_lines(view, site, names), working.to_lead_line(view, site, seat)]
    return Worked(view.to_lead(site, seat), lines)


def _price(question: Question, game: Game, names: Names) -> Worked:
    view, card = game.view(None), game.cards[question.card]
    return Worked(view.players[question.seat].price(card), [*working.price_lines(view, question.seat, card)])


def _score(question: Question, game: Game, names: Names) -> Worked:
    view, seat = game.view(None), question.seat
    lines = [*working.card_lines(view, seat), *working.location_lines(view, seat, names)]
    lines += [*working.leader_lines(view, seat), _total(game, seat, names)]
    return Worked(game.scores()[seat].total, lines)


def _leader(question: Question, game: Game, names: Names) -> Worked:
    lines = working.leader_lines(game.view(None), question.seat)
    return Worked(game.scores()[question.seat].leader, [*lines])


def _total(game: Game, seat: int, names: Names) -> Phrase:
    score = game.scores()[seat]
    return Phrase("working.total", name=names[seat], n=score.total, **score._asdict())


def _winners(question: Question, game: Game, names: Names) -> Worked:
    lines, winners = [_total(game, seat, names) for seat in range(game.players)], game.winners()
    verdict = Phrase("working.winners", n=len(winners), names=[names[seat] for seat in winners])
    return Worked(tuple(winners), [*lines, verdict])


def _last(question: Question, game: Game, names: Names) -> Worked:
    view = game.view(None)
    if view.turns_left is None:
        raise fault("exercise.no_end")
    played = len(game.moments())
    while moves := game.legal_moves():
        game.play(moves[-1] if moves[-1] in (END, PASS) else moves[0])
    later = [
        event.seat for event in game.events()[played:] if event.kind == "turn" and event.seat is not None
    ]
    order = [view.turn, *later]
    return Worked((order[-1],), [Phrase("working.order", names=[names[seat] for seat in order])])


def _power(question: Question, game: Game, names: Names) -> Worked:
    power = game.view(None).players[question.seat].power
    return Worked(power, [Phrase("working.power", n=power)])


def _hand(question: Question, game: Game, names: Names) -> Worked:
    size = game.view(None).players[question.seat].hand_size
    return Worked(size, [Phrase("working.hand", n=size)])


def _reserve(question: Question, game: Game, names: Names) -> Worked:
    view = game.view(None)
    player, placed = view.players[question.seat], sum(tokens[question.seat] for tokens in view.tokens)
    values = {"owned": game.rules.tokens, "power": player.power, "placed": placed, "n": player.reserve}
    return Worked(player.reserve, [Phrase("working.reserve", **values)])


def _locations(question: Question, game: Game, names: Names) -> Worked:
    extra = game.rules.extra_locations
    row = question.players + extra
    return Worked(row, [Phrase("working.locations", players=question.players, extra=extra, n=row)])


_ASKS: dict[str, Callable[[Question, Game, Names], Worked]] = {
    "controller": _controller,
    "to_lead": _to_lead,
    "price": _price,
    "score": _score,
    "leader": _leader,
    "winners": _winners,
    "last": _last,
    "power": _power,
    "hand": _hand,
    "reserve": _reserve,
    "locations": _locations,
}
