"""Editing the table. The first change makes a branch, and the next ones amend it."""

import re
from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from ...engine.rules import MAY_BE_NONE, TOKEN_SOURCES
from ...errors import InputError, excerpt, fault
from ...explore import Branch
from ...explore.editing import DISCARDED, LIVE_RULES, Draft
from ...explore.spot import REFEREE, Spot
from ...explore.words import differences
from ...i18n import Phrase, clean, fold
from ...render import card_face, emblem
from ...teach import make_exercise
from ..browser import Click
from ..panel import Dialog
from .explorer import Explorer

# Each change with the kinds of its arguments, as a click names them.
_CHANGES: dict[str, tuple[type, ...]] = {
    "tokens": (int, int, int), "close": (int,), "turn_up": (int,), "open_as": (int, str),
    "power": (int, int), "leader": (int, str), "to_hand": (int, str), "to_play": (int, str),
    "lay_down": (int, str), "pick_up": (int, str), "discard": (str,), "discard_unseen": (int,),
    "draw": (int,), "exhaust": (str,), "station": (str, str), "next_draw": (str,), "turn": (int,),
    "turns_left": (int,), "points": (str, int), "cost": (str, int, int),
}  # fmt: skip
_KEEP_DIALOG = ("points", "cost", "exhaust", "station")
_REVEALING = ("draw", "turn_up", "discard_unseen")
_DECK = ("unit", "structure", "spell")
_PICKED_FROM = {
    "to_hand": _DECK, "next_draw": _DECK, "to_play": _DECK[:2], "leader": ("leader",),
    "open_as": ("location",), "card": (*_DECK, "location"),
}  # fmt: skip
_MOST_OFFERED = 80


class Editor(Explorer):
    from_table = False  # the reader came to carry out a card's text, and will want to go back
    _query = ""
    _refusals = 0
    _undoable: tuple[Branch | None, tuple[Spot, ...]] = (None, ())

    @property
    def _is_amending(self) -> bool:
        return self.moment == self.branch.fork and self.tree.can_amend(self.branch)

    @property
    def _earlier_tables(self) -> tuple[Spot, ...]:
        branch, tables = self._undoable
        return tables if branch is self.branch and self._is_amending else ()

    def edit_pane(self) -> Markup:
        owner = self.branch.owner(self.moment)
        is_edited = owner.is_edited and owner.fork == self.moment
        before = owner.parent.at(self.moment) if owner.parent and is_edited else self.spot
        return self.render(
            "whatif/editor.html.j2",
            prefix="table",
            refusals=self._refusals,
            sight=self.sight,
            seats=self.seats,
            can_edit=self.spot.is_main_decision,
            can_undo=bool(self._earlier_tables),
            from_table=self.from_table,
            changes=differences(before, self.spot, self.knows, self.names),
            emblem=emblem,
        )

    def do_nearest_decision(self, click: Click) -> None:
        """The nearest, in this turn if it has one."""
        spots, turn = self.branch.spots, self.spot.clock[0]
        decisions = [at for at, spot in enumerate(spots) if spot.is_main_decision] or [self.moment]
        self.go(
            self.branch, min(decisions, key=lambda at: (spots[at].clock[0] != turn, abs(at - self.moment)))
        )

    # Changes

    def do_edit(self, click: Click) -> None:
        name = click.arg.partition(" ")[0]
        if name in _REVEALING and self.knows != REFEREE and not self.may_peek:
            question, yes = Phrase("whatif.peek.real_card"), Phrase("whatif.peek.do_it")
            self.confirm(Phrase("whatif.peek.title"), question, yes, act="reveal", arg=click.arg)
        else:
            self.do_reveal(click)

    def do_reveal(self, click: Click) -> None:
        name, *words = click.arg.split()
        arguments = [kind(word) for kind, word in zip(_CHANGES[name], words, strict=True)]
        if name in _REVEALING:
            self.dialog = None
        self._change(lambda draft: getattr(draft, name)(*arguments))
        if name not in _KEEP_DIALOG:
            self.dialog = None

    def do_typed(self, click: Click) -> None:
        pattern, text = click.fields["pattern"], fold(click.arg)
        try:
            if not re.fullmatch(r"-?[0-9]{1,4}" if pattern.startswith("points") else r"[0-9]{1,4}", text):
                raise fault("whatif.editor.not_a_number", value=excerpt(click.arg))
            self.do_edit(Click(pattern.replace("#", str(int(text) - int(click.fields["was"])))))
        except InputError:
            self._refusals += 1
            raise

    def do_turns_left(self, click: Click) -> None:
        self._change(lambda draft: draft.turns_left(int(click.arg)))

    def do_set_rules(self, click: Click) -> None:
        self._change(lambda draft: draft.rules(click.fields))
        self.dialog = None

    def _change(self, change: Callable[[Draft], None]) -> None:
        before = self.spot
        draft = Draft(before, self.knows, self.names)
        change(draft)
        after = draft.result()
        if after.told == before.told and not differences(before, after, REFEREE, self.names):
            return
        earlier = self._earlier_tables
        if not self._is_amending:
            self.go(self.tree.edit(self.branch, self.moment), self.moment)
        self.branch.spots[self.moment] = after
        self._undoable = (self.branch, (*earlier, before))
        self.changed()

    def do_undo_edit(self, click: Click) -> None:
        if tables := self._earlier_tables:
            branch, parent = self.branch, self.branch.parent
            branch.spots[self.moment] = tables[-1]
            self._undoable = (branch, tables[:-1])
            if parent and tables[-1] is parent.at(self.moment) and not (branch.name or branch.note):
                self.tree.delete(branch)
                self.go(parent, self.moment)
            self.changed()

    # Dialogs

    def do_pick(self, click: Click) -> None:
        name, self._query = click.arg.partition(" ")[0], ""

        def body() -> Markup:
            view = self.sight.view
            opened = [card.design for card in view.locations if card and card.design.copies == 1]
            designs = [
                design
                for design in view.cards.designs
                if design.type in _PICKED_FROM[name]
                and design.copies
                and not (name == "open_as" and design in opened)
                and _squeezed(self._query) in _squeezed(f"{design.name_en}|{design.name_fa}")
            ]
            designs.sort(key=lambda design: (_PICKED_FROM[name].index(design.type), design.name(self.lang)))
            discarded = {card.design.id: DISCARDED + card.id for card in view.discards if name != "card"}
            return self.render(
                "whatif/picker.html.j2",
                discarded=[(d, discarded[d.id]) for d in designs if d.id in discarded][:_MOST_OFFERED],
                designs=designs[:_MOST_OFFERED],
                left_out=max(0, len(designs) - _MOST_OFFERED),
                change=click.arg,
                query=self._query,
                face=card_face,
            )

        self.dialog = Dialog(Phrase(f"whatif.pick.{name}"), body)

    def do_search(self, click: Click) -> None:
        self._query = click.arg[:60]

    def do_card(self, click: Click) -> None:
        def body() -> Markup:
            view, hands = self.sight.view, self.sight.hands
            card = view.cards[click.arg]
            holders = (
                seat for seat, player in enumerate(view.players) if card in hands[seat] + player.in_play
            )
            seat = next(holders, None)
            return self.render(
                "whatif/card.html.j2",
                prefix="card",
                refusals=self._refusals,
                card=card,
                seat=seat,
                player=None if seat is None else view.players[seat],
                locations=view.locations,
                face=card_face,
            )

        self.dialog = Dialog(Phrase("board.reading", card=self.sight.view.cards[click.arg]), body)

    def do_rules(self, click: Click) -> None:
        values = {
            "rules": {name: getattr(self.sight.view.rules, name) for name in LIVE_RULES},
            "options": {"place_from": TOKEN_SOURCES, "equal_turns": ("false", "true")},
            "may_be_none": MAY_BE_NONE,
        }
        self.dialog = Dialog(
            Phrase("whatif.editor.rules"), lambda: self.render("whatif/rules.html.j2", **values)
        )

    # Saving the table as an exercise

    def do_exercise(self, click: Click) -> None:
        sight = self.sight
        cards = {card.design: None for card in sight.hands[sight.view.turn] if card.type != "spell"}
        values = {"view": sight.view, "cards": cards, "name": self.names[sight.view.turn]}
        self.dialog = Dialog(
            Phrase("whatif.exercise.title"),
            lambda: self.render(
                "whatif/exercise.html.j2", is_proving=bool(self.jobs.get("exercise")), **values
            ),
        )

    def do_make_exercise(self, click: Click) -> None:
        title, task = clean(click.fields.get("title", "")), clean(click.fields.get("task", ""))
        if not title:
            raise fault("whatif.exercise.no_name")
        spot, goal, more = self.spot, _goal(click.fields), {"task": task} if task else {}
        if isinstance(self.knows, int) and not self.may_peek:
            # Whether the goal can be reached would tell of the real next draw, and so would the exercise.
            spot = spot.guessed(self.knows)

        def deliver(content: str) -> None:
            name = "-".join(re.findall(r"\w+", title)) or "exercise"
            self.browser.download(f"{name}.toml", content.encode(), "application/toml")
            self.dialog = None
            self.tell("whatif.exercise.saved")

        self.jobs.start(
            "exercise",
            lambda job: make_exercise(
                spot.position(), spot.state.cards, spot.state.rules, goal, title, **more
            ),
            deliver,
        )

    def do_dismiss(self, click: Click) -> None:
        self.jobs.drop("exercise")
        super().do_dismiss(click)


def _goal(fields: dict[str, str]) -> dict[str, Any]:
    kind, _, card = fields.get("goal", "").partition(" ")
    if card or kind == "win":
        return {kind: [card] if card else True}
    number = fold(fields.get("number", ""))
    if not number.isdecimal() or not 0 < len(number.lstrip("0")) < 6:
        raise fault("whatif.exercise.no_number", value=excerpt(number))
    return {kind: int(number)}


def _squeezed(text: str) -> str:
    return fold(text).replace(" ", "")
