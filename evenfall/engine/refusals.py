"""Puts obstacles into words, each with the rule that explains it best."""

from ..errors import IllegalMove, excerpt
from ..i18n import Phrase
from . import legality
from .cards import Card
from .legality import Obstacle
from .moves import DONE, Move
from .sites import why_not_come
from .state import OVER, REACTION, State
from .steps import Step
from .verbs import BY_WORD, STEPS
from .verbs.targets import Verb

# For each move of the main phase or of a reaction, the rule on paying for it.
_COST_RULES = {
    "play": "card.cost",
    "activate": "card.activate",
    "react": "card.react-timing",
    "place": "location.place",
}
# An obstacle that is not here has the rule of the move or verb that met it.
_OBSTACLE_RULES = {
    "card.payment": "pays_for_itself extra_cost",
    "card.once": "exhausted",
    "card.react-timing": "only_reacts",
    "card.react-spell": "too_early too_late",
    "card.leader": "used_up",
    "card.station": "not_here",
    "card.continuous": "guarded",
    "card.ready-again": "readies_itself readied_once",
    "card.comes-back": "returned_once",
    "card.leaves": "protected",
    "location.when": "placements",
    "location.token": "token_from_power no_token",
    "location.shift": "own_token no_such_token no_own_token same_location",
    "location.room": "no_room blocked locked sheltered",
    "location.closes": "closed stuck",
}
# Moves that a learner may well try unasked, each with a sentence of its own under `refusal.unasked`.
_UNASKED_RULES = {
    "react": "card.react-timing",
    "pass": "card.react-timing",
    "discard": "turn.hand-limit",
    "station": "card.station",
    "ready": "turn.ready",
    "remove": "location.shift",
    "move": "location.shift",
    "recall": "location.shift",
}
_LENGTHS = {"end": 1, "pass": 1, DONE: 1, "activate": 2, "react": 2} | {
    word: 3 if verb.target in ("token", "route") else 2 for word, verb in BY_WORD.items()
}


def explain(state: State, notation: str) -> IllegalMove:
    """Why a move that is not among `state.legal` is refused. It tells nothing about hidden cards."""
    try:
        _check(state, Move(notation))
    except IllegalMove as refusal:
        return refusal.with_traceback(None)
    return _refusal(_decision_rule(state), "unknown", move=excerpt(notation))


def choice_prompt(step: Step, left: int) -> Phrase:
    return Phrase(
        f"choice.{'may' if step.op == 'choose' and step.effect.up_to else step.op}", n=left, card=step.source
    )


def _check(state: State, move: Move) -> None:
    if state.phase == OVER:
        raise _refusal("end.last-turns", "over")
    if _LENGTHS.get(move.verb) != len(move.split()):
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
        card = _among(player.hand, move.target, "card.cost", "not_in_hand")
        obstacle = legality.why_not_play(state, player, card)
    elif move.verb == "activate":
        card = _among((player.leader, *player.in_play), move.target, "card.activate", "not_in_play")
        obstacle = legality.why_not_activate(state, player, card)
    elif move.verb == "place":
        card = _among(state.locations, move.target, "location.opens", "not_open")
        obstacle = legality.why_not_place(state, player, card, state.site_of_card(card))
    elif move.verb in _UNASKED_RULES:
        limit = Phrase("count.cards", n=legality.hand_limit(state, player))
        raise _refusal(_UNASKED_RULES[move.verb], f"unasked.{move.verb}", limit=limit)
    else:
        raise _refusal("card.choice" if move == DONE else BY_WORD[move.verb].rule, "unasked.effect")
    _raise_for(obstacle, _COST_RULES[move.verb], card)


def _check_reaction(state: State, move: Move) -> None:
    player, rule = state.players[state.actor], "card.react-timing"
    if move.verb != "react":
        raise _refusal("turn.order" if move.verb == "play" else rule, "react_or_pass")
    spells = [card for card in player.hand if card in state.cards.reacting_spells]
    card = _among((player.leader, *player.in_play, *spells), move.target, rule, "not_in_play")
    _raise_for(
        legality.why_not_react(state, player, card), "card.react-spell" if card.is_spell else rule, card
    )


def _check_choice(state: State, step: Step, move: Move) -> None:
    verb = STEPS[step.op]
    if move == DONE:
        raise _refusal("card.resolve", "must_go_on", choice=choice_prompt(step, state.left))
    if move.verb != verb.word:
        raise _refusal(verb.rule, "choose_first", choice=choice_prompt(step, state.left))
    card = _named_by(state, step, verb, move)
    obstacle = verb.obstacle(state, step, move) or ("not_together" if step.effect.together else None)
    _raise_for((obstacle, 0, 0) if obstacle else None, verb.rule, card)


def _named_by(state: State, step: Step, verb: Verb, move: Move) -> Card | None:
    """The card or location that a pick names, or a refusal if it is not where the verb looks."""
    player, rule = state.players[state.actor], verb.rule
    if verb.target == "hand":
        if step.op == "pay_cards" and step.source and step.source.id == move.target:
            raise _refusal(rule, "not_with_itself", card=step.source)
        return _among(player.hand, move.target, rule, "not_in_hand")
    if verb.target == "discards":
        return _among(state.discards, move.target, rule, "not_in_discards")
    if verb.target == "in_play":
        whose = verb.whose_of(step.effect)
        return _among(
            verb.zone(state, step),
            move.target,
            rule,
            "not_in_play" if whose == "own" else f"not_{whose}_card",
        )
    if verb.target not in ("location", "token", "route"):
        return step.source
    location = _among(
        state.locations, move.target, rule if verb.word == "station" else "location.opens", "not_open"
    )
    if verb.target == "token" and move.extra not in map(str, range(len(state.players))):
        raise _refusal(
            "location.shift", "no_such_seat", seat=excerpt(move.extra), most=len(state.players) - 1
        )
    if verb.target == "route":
        destination = _among(state.locations, move.extra, "location.opens", "not_open")
        site = state.site_of_card(destination)
        if verb.obstacle(state, step, move) == why_not_come(state, site, state.actor) is not None:
            return destination
    return location


def _decision_rule(state: State) -> str:
    if state.step is not None:
        return STEPS[state.step.op].rule
    return "card.react-timing" if state.phase == REACTION else "turn.main"


def _among(cards: tuple[Card | None, ...], card_id: str, rule: str, key: str) -> Card:
    for card in cards:
        if card is not None and card.id == card_id:
            return card
    raise _refusal(rule, key)


def _raise_for(obstacle: Obstacle | None, rule: str, card: Card | None) -> None:
    if obstacle is not None:
        key, need, have = obstacle
        rule = next((name for name, keys in _OBSTACLE_RULES.items() if key in keys.split()), rule)
        raise _refusal(rule, key, need=need, cards=Phrase("count.cards", n=need), n=have, card=card)


def _refusal(rule: str, key: str, **values: object) -> IllegalMove:
    return IllegalMove(rule, Phrase(f"refusal.{key}", **values))
