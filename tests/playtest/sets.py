"""Small card sets whose truth is known."""

from evenfall import Rules
from evenfall.cards import parse_cards

HEADER = "id,type,copies,name_en,cost,points,ability,text_en\n"
LEADERS = "".join(f"chief-{n},leader,1,,,0,upkeep: gain 3\n" for n in range(4))
LOCATIONS = "".join(f"hill-{n},location,1,,2,4,\n" for n in range(6))
# Every design of a kind is the same card under another name, so every true effect is zero.
TWINS = HEADER + LEADERS + LOCATIONS + "".join(f"twin-{n},unit,4,,2,2,\n" for n in range(8))
MIXED = (
    HEADER
    + LEADERS
    + LOCATIONS
    + """scout,unit,6,Scout,2,1,activate (1 power): place 1 here
mill,structure,6,Mill,3,2,activate: gain 1
wall,structure,6,Wall,3,3,
sage,unit,4,Sage,2,2,play: draw 1
owl,unit,4,Owl,2,2,react to spell: draw 1
ember,spell,6,Ember,1,0,"play: remove 2, draw 1"
"""
)
GIANT = "giant,unit,2,Giant,1,15,\n"
DUD = "dud,structure,2,Dud,6,0,\n"
QUICK = Rules(pile_per_player=4)


def cards(*parts):
    return parse_cards("".join(parts))


def quickly(sheet=MIXED, **options):
    """Options for a run of short games in this process."""
    return {"cards": cards(sheet), "rules": QUICK, "bots": "random", "workers": 1} | options


def timeless(report):
    return {key: value for key, value in report.data().items() if key != "seconds"}
