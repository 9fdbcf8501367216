"""Puts `legality`'s obstacles into words, each with the rule that explains it best."""

from ..errors import IllegalMove, excerpt
from ..i18n import Phrase
from . import legality
from .cards import Card, Step
from .legality import Obstacle
from .moves import Move
from .state import OVER, REACTION, State

_WORDS = {"end": 1, "pass": 1, "remove": 3, "move": 3} | dict.fromkeys(
    ("play", "activate", "react", "place", "discard", "station", "recall", "ready"), 2
)
_COST_RULES = {
    "play": "card.cost",
    "activate": "card.activate",
    "react": "card.react-timing",
    "place": "location.place",
}
_STEP_RULES = {"pay_cards": "card.payment", "hand_limit": "turn.hand-limit", "station": "card.station"}
_OBSTACLE_RULES = {
    "pays_for_itself": "card.payment",
    "exhausted": "card.once",
    "only_reacts": "card.react-timing",
    "placements": "location.when",
    "token_from_power": "location.token",
    "no_token": "location.token",
    "own_token": "location.shift",
    "no_such_token": "location.shift",
    "no_own_token": "location.shift",
    "same_location": "location.shift",
    "not_here": "card.station",
    "guarded": "card.continuous",
    "readies_itself": "card.ready-again",
    "readied_once": "card.ready-again",
}
_UNASKED_RULES = {
    "react": "card.react-timing",
    "pass": "card.react-timing",
    "discard": "turn.hand-limit",
    "station": "card.station",
    "ready": "turn.ready",
}


def explain(state: State, notation: str) -> IllegalMove:
    """Why a move that is not among `state.legal` is refused. It tells nothing about hidden cards."""
    try:
        _check(state, Move(notation))
    except IllegalMove as refusal:
        return refusal.with_traceback(None)
    return _refusal(_decision_rule(state), "unknown", move=excerpt(notation))


def _check(state: State, move: Move) -> None:
    if state.phase == OVER:
        raise _refusal("end.last-turns", "over")
    if _WORDS.get(move.verb) != len(move.split()):
        return
    if state.step is not None:
        _check_choice(state, state.step, move)
    elif state.phase == REACTION:
        _check_reaction(state, move)
    else:
        _check_main(state, move)


def _check_main(state: State, move: Move) -> None:
    player = state.players[state.actor]
    if move.verb == "play":
        card = _in_hand(state, move.target, "card.cost")
        obstacle = legality.why_not_play(player, card)
    elif move.verb == "activate":
        card = _in_play(state, move.target, "card.activate")
        obstacle = legality.why_not_activate(player, card)
    elif move.verb == "place":
        card = _open_location(state, move.target)
        obstacle = legality.why_not_place(state, player, card)
    else:
        rule = _UNASKED_RULES.get(move.verb, "location.shift")
        limit = Phrase("count.cards", n=legality.hand_limit(state, player))
        raise _refusal(rule, f"unasked.{move.verb}", limit=limit)
    _raise_for(obstacle, _COST_RULES[move.verb], card)


def _check_reaction(state: State, move: Move) -> None:
    if move.verb != "react":
        raise _refusal("turn.order" if move.verb == "play" else "card.react-timing", "react_or_pass")
    card = _in_play(state, move.target, "card.react-timing")
    _raise_for(legality.why_not_react(state, state.players[state.actor], card), "card.react-timing", card)


def _check_choice(state: State, step: Step, move: Move) -> None:
    rule = _decision_rule(state)
    if move.verb != state.legal[0].verb:
        raise _refusal(rule, "choose_first", choice=choice_prompt(step, state.left))
    if move.verb == "discard":
        if step.op == "pay_cards" and step.source and step.source.id == move.target:
            raise _refusal(rule, "not_with_itself", card=step.source)
        _in_hand(state, move.target, rule)
    elif move.verb == "ready":
        card = _in_play(state, move.target, rule)
        _raise_for(legality.why_not_ready(state, step, card), rule, card)
    else:
        location = _open_location(state, move.target, rule if move.verb == "station" else "location.opens")
        _raise_for(_token_obstacle(state, step, move), rule, location)


def _token_obstacle(state: State, step: Step, move: Move) -> Obstacle | None:
    site = state.site_of(move.target)
    if move.verb == "remove":
        if move.extra not in map(str, range(len(state.players))):
            raise _refusal(
                "location.shift", "no_such_seat", seat=excerpt(move.extra), most=len(state.players) - 1
            )
        return legality.why_not_remove(state, step, site, int(move.extra))
    if move.verb == "move":
        return legality.why_not_lift(state, site, state.site_of(_open_location(state, move.extra).id))
    return legality.why_not_lift(state, site) if move.verb == "recall" else None


def choice_prompt(step: Step, left: int) -> Phrase:
    return Phrase(f"choice.{step.op}", n=left, card=step.source)


def _decision_rule(state: State) -> str:
    if state.step is not None:
        return _STEP_RULES.get(state.step.op, "card.resolve")
    return "card.react-timing" if state.phase == REACTION else "turn.main"


def _in_hand(state: State, card_id: str, rule: str) -> Card:
    return _among(state.players[state.actor].hand, card_id, rule, "not_in_hand")


def _in_play(state: State, card_id: str, rule: str) -> Card:
    return _among(state.players[state.actor].in_play, card_id, rule, "not_in_play")


def _open_location(state: State, card_id: str, rule: str = "location.opens") -> Card:
    return _among(state.locations, card_id, rule, "not_open")


def _among(cards: tuple[Card | None, ...], card_id: str, rule: str, key: str) -> Card:
    for card in cards:
        if card is not None and card.id == card_id:
            return card
    raise _refusal(rule, key)


def _raise_for(obstacle: Obstacle | None, rule: str, card: Card) -> None:
    if obstacle is not None:
        key, need, have = obstacle
        cards = Phrase("count.cards", n=need)
        raise _refusal(_OBSTACLE_RULES.get(key, rule), key, need=need, cards=cards, n=have, card=card)


def _refusal(rule: str, key: str, **values: object) -> IllegalMove:
    return IllegalMove(rule, Phrase(f"refusal.{key}", **values))
