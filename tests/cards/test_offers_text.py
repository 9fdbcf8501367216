"""An offer and its outcome, inside another form."""

from evenfall.text import clauses

from ..engine.tables import cards, spell


def said(ability, lang):
    return clauses(cards(spell("toll", f"play: {ability}"))["toll"].design)[0].what.say(lang)


def test_an_offer_and_its_outcome_read_without_brackets():
    toll = "each opponent (may discard 1, lose 2 unless you did)"
    assert (
        said(toll, "en") == "for each opponent: they may discard 1 card; if they do not, they lose 2 power."
    )
    assert "(" not in said(toll, "fa")


def test_they_are_bracketed_together_where_more_follows():
    text = said("(may pay 1, draw 1 if you did) if most units else gain 1", "en")
    assert "(you may pay 1 power; if you do, draw 1 card); otherwise" in text
