"""Playtesters' notes and answers, from the table's forms into the match."""

from typing import Any

from ...match import LONGEST_NOTE, Match

RATINGS = ("fun", "clear")


def pin_note(match: Match, seat: int | None, fields: dict[str, str]) -> None:
    text = fields["text"].strip()[:LONGEST_NOTE]
    if text:
        match.notes.append({"moment": int(fields["moment"]), "seat": seat, "text": text})


def record_answers(match: Match, fields: dict[str, str]) -> None:
    answer: dict[str, Any] = {"seat": int(fields["seat"]), "change": fields["change"].strip()[:LONGEST_NOTE]}
    answer |= {name: int(fields[name]) if name in fields else None for name in RATINGS}
    match.answers = list((answers_by_seat(match) | {answer["seat"]: answer}).values())


def answers_by_seat(match: Match) -> dict[int, dict[str, Any]]:
    return {answer["seat"]: answer for answer in match.answers}
