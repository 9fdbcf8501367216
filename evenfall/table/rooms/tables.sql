-- Version 1. docs/together.md describes it.
CREATE TABLE rooms (
  id TEXT PRIMARY KEY,
  opener TEXT NOT NULL,
  opened REAL NOT NULL,
  version INTEGER NOT NULL DEFAULT 0,
  company TEXT NOT NULL,
  driver TEXT NOT NULL DEFAULT '',
  driver_until REAL NOT NULL DEFAULT 0
);
CREATE TABLE games (
  room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
  number INTEGER NOT NULL,
  people TEXT NOT NULL,
  deal TEXT NOT NULL,
  PRIMARY KEY (room, number)
);
CREATE TABLE moves (
  room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
  game INTEGER NOT NULL,
  ply INTEGER NOT NULL,
  move TEXT NOT NULL,
  PRIMARY KEY (room, game, ply)
) WITHOUT ROWID;
CREATE TABLE visits (
  room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
  key TEXT NOT NULL,
  device TEXT NOT NULL,
  seen REAL NOT NULL,
  PRIMARY KEY (room, key, device)
) WITHOUT ROWID;
