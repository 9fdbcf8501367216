"""A slip in a Python call is named, in the words of the call."""

import copy
import pickle

import pytest

from evenfall import InputError, Rules


@pytest.mark.parametrize("caught_as", [InputError, TypeError])
def test_an_unknown_house_rule_gets_the_nearest_one(caught_as):
    with pytest.raises(caught_as, match=r"no house rule called “hand_limt”\. Did you mean “hand_limit”"):
        Rules(hand_limt=1)


def test_rules_can_still_be_copied_and_compared():
    rules = Rules(draw=2, income=1)
    assert pickle.loads(pickle.dumps(rules)) == copy.deepcopy(rules) == rules
    assert rules.changes(Rules(draw=2, tokens=9)) == {"tokens": 20, "income": 1}
