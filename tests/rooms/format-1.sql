BEGIN TRANSACTION;
CREATE TABLE games (
  room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
  number INTEGER NOT NULL,
  people TEXT NOT NULL,
  deal TEXT NOT NULL,
  PRIMARY KEY (room, number)
);
INSERT INTO "games" VALUES('624d89b5',1,'{"seats": [{"name": "Ana", "bot": null, "colour": 0}, {"name": "Bo", "bot": null, "colour": 1}], "notes": [{"moment": 2, "seat": 1, "text": "\u06a9\u0646\u062f \u0627\u0633\u062a"}], "answers": [], "seconds": []}','{"kind": "evenfall-game", "format": 1, "table": {}, "rules": {"starting_cards": 5, "starting_power": 3, "tokens": 20, "extra_locations": 2, "hand_limit": 7, "draw": 1, "income": 0, "rounds_per_location": 1, "placements_per_turn": null, "place_from": "reserve", "pile_per_player": null, "equal_turns": false}, "start": {"position": {"format": 1, "turn": 0, "round": 1, "turns_left": null, "phase": "main", "draw_pile": ["pebble.21", "pebble.22", "pebble.23", "pebble.24", "pebble.25", "pebble.26", "pebble.27", "pebble.28", "pebble.29", "pebble.30", "pebble.31", "pebble.32", "pebble.33", "pebble.34", "pebble.35", "pebble.36", "pebble.37", "pebble.38", "pebble.39", "pebble.40"], "discard_pile": [], "players": [{"leader": "chief", "power": 9, "hand": [], "in_play": []}, {"leader": "chief.2", "power": 9, "hand": [], "in_play": []}], "locations": [{"card": "ford", "open": true, "tokens": [0, 0]}, {"card": "tower", "open": true, "tokens": [0, 0]}], "this_turn": {"readied": [], "reshuffled": false, "placements": 0}, "shuffle_key": 0}, "seed": 0}, "moves": [], "cards": [{"id": "chief", "type": "leader", "copies": "6", "name_en": "Chief", "name_fa": "کدخدا", "cost": "", "points": "0", "ability": "", "emblem": "", "flavour_en": "", "flavour_fa": "", "text_en": "", "text_fa": ""}, {"id": "field", "type": "location", "copies": "8", "name_en": "Field", "name_fa": "دشت", "cost": "1 power", "points": "1", "ability": "", "emblem": "", "flavour_en": "", "flavour_fa": "", "text_en": "", "text_fa": ""}, {"id": "ford", "type": "location", "copies": "1", "name_en": "Ford", "name_fa": "گدار", "cost": "2 power", "points": "6", "ability": "", "emblem": "", "flavour_en": "", "flavour_fa": "", "text_en": "", "text_fa": ""}, {"id": "pebble", "type": "unit", "copies": "40", "name_en": "Pebble", "name_fa": "سنگریزه", "cost": "3 power", "points": "0", "ability": "", "emblem": "", "flavour_en": "", "flavour_fa": "", "text_en": "", "text_fa": ""}, {"id": "tower", "type": "location", "copies": "1", "name_en": "Tower", "name_fa": "برج", "cost": "1 power", "points": "4", "ability": "", "emblem": "", "flavour_en": "", "flavour_fa": "", "text_en": "", "text_fa": ""}]}
');
CREATE TABLE moves (
  room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
  game INTEGER NOT NULL,
  ply INTEGER NOT NULL,
  move TEXT NOT NULL,
  PRIMARY KEY (room, game, ply)
) WITHOUT ROWID;
INSERT INTO "moves" VALUES('624d89b5',1,0,'place ford');
INSERT INTO "moves" VALUES('624d89b5',1,1,'end');
CREATE TABLE rooms (
  id TEXT PRIMARY KEY,
  opener TEXT NOT NULL,
  opened REAL NOT NULL,
  version INTEGER NOT NULL DEFAULT 0,
  company TEXT NOT NULL,
  driver TEXT NOT NULL DEFAULT '',
  driver_until REAL NOT NULL DEFAULT 0
);
INSERT INTO "rooms" VALUES('624d89b5','ac053ed0ba41c1f47afcf77abc05cc11369701825017404a6f79d5aabf01e5c3',1.79837250898280239103e+09,4,'{"format": 1, "members": [{"colour": 0, "key": "624d89b55aed9eb23fd63aa432e1d0ef47f82b12", "is_taken": true, "is_named": true, "game": 1}, {"colour": 1, "key": "624d89b572384e8b51cd374ac0e7a567586d3f67", "is_taken": true, "is_named": true, "game": 1}], "watch_key": "624d89b546976a58c8ac44c5ff8bb84d16b0802a", "opener_colour": 0, "seed_is_chosen": false, "has_begun": true, "games": 1, "finished": [], "stopped": [], "undo": null, "news": []}','fdf7ead4',1.79837251204614019398e+09);
CREATE TABLE visits (
  room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
  key TEXT NOT NULL,
  device TEXT NOT NULL,
  seen REAL NOT NULL,
  PRIMARY KEY (room, key, device)
) WITHOUT ROWID;
INSERT INTO "visits" VALUES('624d89b5','624d89b572384e8b51cd374ac0e7a567586d3f67','d20abaadbe8b30600c6488d7a63be8c82b4837d6692d8ae0fc1072aa2d885bae',1.79837250905307793622e+09);
COMMIT;
PRAGMA user_version = 1;
