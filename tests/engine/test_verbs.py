"""A verb is one record, its words in each language, and a test. These fail if any piece is forgotten."""

import re
from contextlib import suppress
from functools import cache
from itertools import product
from pathlib import Path

import pytest

from evenfall import InputError
from evenfall.cards.language import ability_notation, parse_ability
from evenfall.cards.language.examples import examples
from evenfall.cards.language.words import BODY
from evenfall.engine.rules import RULE_KINDS
from evenfall.engine.verbs import BY_WORD, STEPS, VERBS
from evenfall.i18n import LANGUAGES, catalogue
from evenfall.text.card_text import effect_phrase

ROOT = Path(__file__).parents[2]
SOURCE = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "evenfall/engine").rglob("*.py"))
each_verb = pytest.mark.parametrize("name", VERBS)


def example_of(name):
    return next(effect for example in examples() for effect in example.ability.effects if effect.verb == name)


@each_verb
def test_it_has_a_rule_and_text_for_all_that_it_takes(name):
    verb, effect = VERBS[name], example_of(name)
    assert verb.rule in RULE_KINDS
    amounts = [effect.amount, *[2] * ("amount" in verb.takes), *[1_000_000] * ("all" in verb.takes)]
    places = [
        (False, False),
        *[(True, False)] * ("here" in verb.takes),
        *[(True, True)] * ("away" in verb.takes),
    ]
    forms = [
        effect._replace(amount=amount, here=here, away=away)
        for amount, (here, away) in product(amounts, places)
    ]
    for lang in LANGUAGES:
        assert len({effect_phrase(form).say(lang) for form in forms}) == len(forms)


@each_verb
def test_a_small_position_tries_it(name):
    tests = "".join(
        (ROOT / "tests/engine" / file).read_text(encoding="utf-8")
        for file in ("test_rules.py", "test_forms.py")
    )
    tests += (ROOT / "evenfall/cards/example.csv").read_text(encoding="utf-8")
    assert name in tried_verbs(tests)


@cache
def tried_verbs(source):
    found = set()
    for text in re.findall(r'"([^"\n]+)"|,(\w+: [^,\n]+),', source):
        text = "".join(text)
        for written in [text] if ":" in text else [f"play: {text}", f"play: {text} 1"]:
            if not any(
                word.kind == "unknown" for word in BODY.words(written.partition(":")[2].partition(";")[0])
            ):
                with suppress(InputError):
                    found |= {effect.verb for effect in parse_ability(written, None).effects}
    return found


def test_every_choice_has_a_prompt_and_every_move_a_name():
    asking = [op for op, verb in STEPS.items() if verb.target and op not in ("score_here", "close_here")]
    assert {f"choice.{op}" for op in asking} | {f"move.{word}" for word in BY_WORD} <= set(catalogue("en"))
    assert all(verb.target == BY_WORD[verb.word].target for verb in STEPS.values() if verb.target)


def test_every_obstacle_has_a_sentence():
    bodies = re.findall(r"^def _?(?:cannot|why_not|has_no)\w*\(.*?(?=^\S)", SOURCE, re.M | re.S)
    keys = {key for body in bodies for key in re.findall(r'(?:return|else|or) \(?"(\w+)"', body)}
    assert len(keys) > 30 and {f"refusal.{key}" for key in keys} <= set(catalogue("en"))


@pytest.mark.parametrize("persian", [False, True])
def test_every_example_of_the_help_reads_back(persian):
    for example in examples():
        assert parse_ability(ability_notation(example.ability, persian), example.types[0]) == example.ability
