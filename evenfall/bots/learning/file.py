"""A trained bot's file. `docs/bots.md` describes it."""

import json
import zlib
from dataclasses import dataclass
from typing import Annotated, Any

import msgspec
import numpy as np

from ...i18n import Phrase
from ...schema import Format
from .network import GRID, LARGEST, Weights, shapes

_MOST = round(LARGEST / GRID)
_MOST_TRAITS = 5000
_Rows = dict[str, list[Annotated[int, msgspec.Meta(ge=-_MOST, le=_MOST)]]]


@dataclass(frozen=True)
class Schooling:
    """One kind of game that a bot was trained on. `cards` is the set's name."""

    cards: Annotated[str, msgspec.Meta(max_length=200)]
    fingerprint: str
    players: Annotated[int, msgspec.Meta(ge=2, le=6)]
    rules: dict[str, int | bool | str | None]
    games: Annotated[int, msgspec.Meta(ge=0)]


@dataclass
class _Stored:
    trained_on: list[Schooling]
    checksum: int
    weights: dict[str, Annotated[_Rows, msgspec.Meta(max_length=_MOST_TRAITS)]]


_FORMAT = Format("evenfall-bot", _Stored)


def dumps(weights: Weights, trained_on: list[Schooling]) -> str:
    matrices = weights.on_the_grid().matrices
    whole = {
        name: dict(zip(rows, (matrices[name] / GRID).astype(int).tolist(), strict=True))
        for name, (rows, _) in shapes(weights.traits).items()
    }
    data = _FORMAT.wrap(_Stored(trained_on, _checksum(whole), whole))
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def loads(content: bytes | str) -> tuple[Weights, list[Schooling]]:
    """An input that the file does not name gets no weight, so a file outlives the adding of a verb."""
    stored = _FORMAT.loads(content)
    if stored.checksum != _checksum(stored.weights):
        raise _FORMAT.damaged(Phrase("train.fault.checksum"))
    traits, matrices = tuple(stored.weights.get("traits", ())), {}
    for name, (names, columns) in shapes(traits).items():
        rows = stored.weights.get(name)
        if not rows or any(len(row) != columns for row in rows.values()):
            raise _FORMAT.damaged(Phrase("train.fault.shape", name=name, columns=columns))
        matrices[name] = np.array([rows.get(row, [0] * columns) for row in names]) * GRID
    return Weights(traits, matrices), stored.trained_on


def _checksum(weights: dict[str, Any]) -> int:
    return zlib.crc32(msgspec.json.encode(weights, order="sorted"))
