"""Shows how the file was read, and takes the designer's corrections."""

from dataclasses import replace

from markupsafe import Markup

from ...cards.account import LEAVE_OUT, READ_ANYWAY, Correction, skipped_phrases
from ...cards.columns import MEANINGS
from ...cards.draft import Edit
from ...engine.ability import TYPES
from ...parts.browser import Click
from ...parts.current_set import CurrentSet
from ...parts.panel import Panel
from ...parts.part import Part

IGNORE = "none"
_MOST_COLUMNS = 300


class AccountPart(Part):
    def __init__(self, panel: Panel, current: CurrentSet) -> None:
        super().__init__(panel)
        self._current = current

    def html(self, is_fresh: bool) -> Markup:
        draft = self._current.draft
        tabs = draft.sheet.account
        if draft.ours or not tabs:
            return Markup()
        rows = list(zip(draft.entries, draft.designs, strict=True))
        columns = [column for tab in tabs for header in tab.headers for column in header.columns]
        has_doubts = any(tab.left_out for tab in tabs) or any(
            c.why not in ("named", "unknown") for c in columns
        )
        return self.render(
            "account.html.j2",
            tabs=[
                (tab, [design.copies for entry, design in rows if entry.place.tab == tab.name])
                for tab in tabs
            ],
            corrections={tab.name: draft.corrections.get(tab.name, Correction()) for tab in tabs},
            is_open=bool(draft.sheet.faults) or (is_fresh and has_doubts),
            can_correct=len(columns) <= _MOST_COLUMNS,
            skipped=skipped_phrases,
            meanings=MEANINGS,
            types=TYPES,
        )

    def do_correct(self, click: Click) -> None:
        """The form is one tab's. Each column's list is named `column:` and its label."""
        draft, tab = self._current.draft, click.fields["tab"]
        old = draft.corrections.get(tab, Correction())
        columns = dict(old.columns)
        for name, meaning in click.fields.items():
            if name.startswith("column:"):
                columns.pop(label := name.removeprefix("column:"), None)
                if meaning in (*MEANINGS, IGNORE):
                    columns[label] = "" if meaning == IGNORE else meaning
        use = click.fields.get("use", old.use)
        new = replace(old, use=use if use in (LEAVE_OUT, READ_ANYWAY, *TYPES) else "", columns=columns)
        if new != old:
            self._current.change(draft.edited(Edit((tab, 0), correction=new)))
