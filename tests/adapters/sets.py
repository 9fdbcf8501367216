"""Card sets for the adapters: one that uses every kind of move, and the least that can be played."""

from evenfall import Rules
from evenfall.cards import parse_cards, shipped_cards

HEADER = "id,type,copies,name_en,name_fa,cost,points,ability\n"
RICH = parse_cards(
    HEADER
    + """scout,unit,6,Scout,دیده‌بان,1,1,activate: place 1 here
raider,unit,5,Raider,,1 card,1,play: remove 1; activate (1 power): remove 1 here
owl,unit,5,Owl,,1,1,react to spell: gain 1
mill,structure,5,Mill,,1,1,"activate: ready 1, gain 1"
gale,spell,6,Gale,,,0,"play: place 1, move 1, recall 1, draw 1, discard 1"
ford,location,5,Ford,,1,4,place: draw 1
tower,location,4,Tower,,2,6,upkeep: gain 1
chief,leader,6,Chief,,,0,upkeep: gain 2; score: 1 per unit
pebble,unit,14,Pebble,,2,-1,
"""
)
BARE = parse_cards(
    HEADER + "pebble,unit,12,Pebble,,1,1,\nford,location,4,Ford,,1,2,\nchief,leader,2,Chief,,,,"
)
TABLES = {
    "shipped": (3, None, Rules(pile_per_player=3)),
    "rich": (2, RICH, Rules(pile_per_player=8, placements_per_turn=2, equal_turns=True)),
    "six": (6, RICH, Rules(pile_per_player=1, place_from="power")),
    "example": (3, shipped_cards("example"), Rules(pile_per_player=5)),
    "bare": (2, BARE, None),
}
