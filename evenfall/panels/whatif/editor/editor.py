"""Editing the table. The first change makes a branch, and the next ones amend it."""

import re
from collections.abc import Callable

from markupsafe import Markup

from ....cards import row_of
from ....engine.rules import MAY_BE_NONE, TOKEN_SOURCES
from ....errors import InputError, excerpt, fault
from ....explore import Branch
from ....explore.editing import DISCARDED, LIVE_RULES, TableDraft
from ....explore.spot import REFEREE, Spot
from ....explore.words import differences
from ....i18n import Phrase, fold
from ....parts.browser import Click
from ....parts.panel import Dialog, Panel
from ....parts.part import Part
from ....render import card_face, emblem
from ..place import Place
from .exercise import ExerciseMaker

# Each change with the kinds of its arguments, as a click names them.
_CHANGES: dict[str, tuple[type, ...]] = {
    "tokens": (int, int, int), "close": (int,), "turn_up": (int,), "open_as": (int, str),
    "power": (int, int), "leader": (int, str), "to_hand": (int, str), "to_play": (int, str),
    "lay_down": (int, str), "pick_up": (int, str), "discard": (str,), "discard_unseen": (int,),
    "draw": (int,), "exhaust": (str,), "station": (str, str), "next_draw": (str,), "turn": (int,),
    "award": (int, int), "turns_left": (int,), "points": (str, int), "cost": (str, int, int),
}  # fmt: skip
_KEEP_DIALOG = ("points", "cost", "exhaust", "station")
_REVEALING = ("draw", "turn_up", "discard_unseen")
_DECK = ("unit", "structure", "spell")
_PICKED_FROM = {
    "to_hand": _DECK, "next_draw": _DECK, "to_play": _DECK[:2], "leader": ("leader",),
    "open_as": ("location",), "card": (*_DECK, "location"),
}  # fmt: skip
_MOST_OFFERED = 80


class PositionEditor(Part):
    styles = ("editor.css",)

    def __init__(self, panel: Panel, place: Place) -> None:
        super().__init__(panel)
        self._place = place
        self.parts = (ExerciseMaker(panel, place),)
        self.from_table = False  # the reader came to carry out a card's text, and will want to go back
        self._query, self._refusals = "", 0
        self._undoable: tuple[Branch | None, tuple[Spot, ...]] = (None, ())

    @property
    def _is_amending(self) -> bool:
        place = self._place
        return place.ply == place.branch.fork and place.tree.can_amend(place.branch)

    @property
    def _earlier_tables(self) -> tuple[Spot, ...]:
        branch, tables = self._undoable
        return tables if branch is self._place.branch and self._is_amending else ()

    def html(self) -> Markup:
        place = self._place
        owner = place.branch.owner(place.ply)
        is_edited = owner.is_edited and owner.fork == place.ply
        before = owner.parent.at(place.ply) if owner.parent and is_edited else place.spot
        return self.render(
            "editor.html.j2",
            prefix="table",
            refusals=self._refusals,
            sight=place.sight,
            seats=place.seats,
            can_edit=place.spot.is_main_decision,
            can_undo=bool(self._earlier_tables),
            from_table=self.from_table,
            changes=differences(before, place.spot, place.knows, place.names),
            emblem=emblem,
        )

    def do_nearest_decision(self, click: Click) -> None:
        """The nearest, in this turn if it has one."""
        place = self._place
        spots, turn = place.branch.spots, place.spot.clock[0]
        decisions = [at for at, spot in enumerate(spots) if spot.is_main_decision] or [place.ply]
        place.go(
            place.branch, min(decisions, key=lambda at: (spots[at].clock[0] != turn, abs(at - place.ply)))
        )

    # Changes

    def do_edit(self, click: Click) -> None:
        place = self._place
        name = click.arg.partition(" ")[0]
        if name in _REVEALING and place.knows != REFEREE and not place.may_peek:
            question, yes = Phrase("whatif.peek.real_card"), Phrase("whatif.peek.do_it")
            self.panel.confirm(Phrase("whatif.peek.title"), question, yes, act="reveal", arg=click.arg)
        else:
            self.do_reveal(click)

    def do_reveal(self, click: Click) -> None:
        name, *words = click.arg.split()
        arguments = [kind(word) for kind, word in zip(_CHANGES[name], words, strict=True)]
        if name in _REVEALING:
            self.panel.dialog = None
        self._change(lambda draft: getattr(draft, name)(*arguments))
        if name not in _KEEP_DIALOG:
            self.panel.dialog = None

    def do_typed(self, click: Click) -> None:
        pattern, text = click.fields["pattern"], fold(click.arg)
        try:
            if not re.fullmatch(
                r"-?[0-9]{1,4}" if pattern.startswith(("points", "award")) else r"[0-9]{1,4}", text
            ):
                raise fault("whatif.editor.not_a_number", value=excerpt(click.arg))
            self.do_edit(Click(pattern.replace("#", str(int(text) - int(click.fields["was"])))))
        except InputError:
            self._refusals += 1
            raise

    def do_turns_left(self, click: Click) -> None:
        self._change(lambda draft: draft.turns_left(int(click.arg)))

    def do_set_ability(self, click: Click) -> None:
        if "ability" in click.fields:
            self._change(lambda draft: draft.ability(click.fields["card"], click.fields["ability"]))

    def do_set_rules(self, click: Click) -> None:
        self._change(lambda draft: draft.rules(click.fields))
        self.panel.dialog = None

    def _change(self, change: Callable[[TableDraft], None]) -> None:
        place = self._place
        before = place.spot
        draft = TableDraft(before, place.knows, place.names)
        change(draft)
        after = draft.result()
        if after.told == before.told and not differences(before, after, REFEREE, place.names):
            return
        earlier = self._earlier_tables
        if not self._is_amending:
            place.go(place.tree.edit(place.branch, place.ply), place.ply)
        place.branch.spots[place.ply] = after
        self._undoable = (place.branch, (*earlier, before))
        place.changed()

    def do_undo_edit(self, click: Click) -> None:
        place = self._place
        if tables := self._earlier_tables:
            branch, parent = place.branch, place.branch.parent
            branch.spots[place.ply] = tables[-1]
            self._undoable = (branch, tables[:-1])
            if parent and tables[-1] is parent.at(place.ply) and not (branch.name or branch.note):
                place.tree.delete(branch)
                place.go(parent, place.ply)
            place.changed()

    # Dialogs

    def do_pick(self, click: Click) -> None:
        name, self._query = click.arg.partition(" ")[0], ""

        def body() -> Markup:
            view = self._place.sight.view
            opened = [card.design for card in view.locations if card and card.design.copies == 1]
            designs = [
                design
                for design in view.cards.designs
                if design.type in _PICKED_FROM[name]
                and design.copies
                and not (name == "open_as" and design in opened)
                and _squeezed(self._query) in _squeezed(f"{design.name_en}|{design.name_fa}")
            ]
            designs.sort(
                key=lambda design: (_PICKED_FROM[name].index(design.type), design.name(self.panel.lang))
            )
            discarded = {card.design.id: DISCARDED + card.id for card in view.discards if name != "card"}
            return self.render(
                "picker.html.j2",
                discarded=[(d, discarded[d.id]) for d in designs if d.id in discarded][:_MOST_OFFERED],
                designs=designs[:_MOST_OFFERED],
                left_out=max(0, len(designs) - _MOST_OFFERED),
                change=click.arg,
                query=self._query,
                face=card_face,
            )

        self.panel.dialog = Dialog(Phrase(f"whatif.pick.{name}"), body)

    def do_search(self, click: Click) -> None:
        self._query = click.arg[:60]

    def do_card(self, click: Click) -> None:
        place = self._place

        def body() -> Markup:
            view, hands = place.sight.view, place.sight.hands
            card = view.cards[click.arg]
            holders = (
                seat for seat, player in enumerate(view.players) if card in hands[seat] + player.in_play
            )
            seat = next(holders, None)
            return self.render(
                "card.html.j2",
                prefix="card",
                refusals=self._refusals,
                card=card,
                seat=seat,
                player=None if seat is None else view.players[seat],
                locations=view.locations,
                ability=row_of(card.design)["ability"],
                face=card_face,
            )

        self.panel.dialog = Dialog(Phrase("board.reading", card=place.sight.view.cards[click.arg]), body)

    def do_rules(self, click: Click) -> None:
        values = {
            "rules": {name: getattr(self._place.sight.view.rules, name) for name in LIVE_RULES},
            "options": {"place_from": TOKEN_SOURCES, "equal_turns": ("false", "true")},
            "may_be_none": MAY_BE_NONE,
        }
        self.panel.dialog = Dialog(
            Phrase("whatif.editor.rules"), lambda: self.render("rules.html.j2", **values)
        )


def _squeezed(text: str) -> str:
    return fold(text).replace(" ", "")
