"""Saving the table as an exercise."""

import re
from typing import Any

from ....errors import excerpt, fault
from ....i18n import Phrase, clean, fold
from ....parts.browser import Click
from ....parts.panel import Dialog, Panel
from ....parts.part import Part
from ....teach import make_exercise
from ..place import Place


class ExerciseMaker(Part):
    def __init__(self, panel: Panel, place: Place) -> None:
        super().__init__(panel)
        self._place = place
        self._form: Dialog | None = None

    def update(self) -> None:
        if self._form and self.panel.dialog is not self._form:
            self._form = None
            self.panel.jobs.drop("exercise")

    def do_exercise(self, click: Click) -> None:
        place = self._place
        sight = place.sight
        cards = {card.design: None for card in sight.hands[sight.view.turn] if card.type != "spell"}
        values = {"view": sight.view, "cards": cards, "name": place.names[sight.view.turn]}
        self._form = self.panel.dialog = Dialog(
            Phrase("whatif.exercise.title"),
            lambda: self.render(
                "exercise.html.j2", is_proving=bool(self.panel.jobs.get("exercise")), **values
            ),
        )

    def do_make_exercise(self, click: Click) -> None:
        place = self._place
        title, task = clean(click.fields.get("title", "")), clean(click.fields.get("task", ""))
        if not title:
            raise fault("whatif.exercise.no_name")
        spot, goal, more = place.spot, _goal(click.fields), {"task": task} if task else {}
        if isinstance(place.knows, int) and not place.may_peek:
            # Whether the goal can be reached would tell of the real next draw, and so would the exercise.
            spot = spot.guessed(place.knows)

        def deliver(content: str) -> None:
            name = "-".join(re.findall(r"\w+", title)) or "exercise"
            self.panel.browser.download(f"{name}.toml", content.encode(), "application/toml")
            self.panel.dialog = None
            self.panel.browser.forget_draft("exercise")
            self.panel.tell("whatif.exercise.saved")

        self.panel.jobs.start(
            "exercise",
            lambda job: make_exercise(
                spot.position(), spot.state.cards, spot.state.rules, goal, title, **more
            ),
            deliver,
        )


def _goal(fields: dict[str, str]) -> dict[str, Any]:
    kind, _, card = fields.get("goal", "").partition(" ")
    if card or kind == "win":
        return {kind: [card] if card else True}
    number = fold(fields.get("number", ""))
    if not number.isdecimal() or not 0 < len(number.lstrip("0")) < 6:
        raise fault("whatif.exercise.no_number", value=excerpt(number))
    return {kind: int(number)}
