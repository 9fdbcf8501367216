"""The rulebook: every rule with a live example, a glossary, the cards, and a summary to print."""

from markupsafe import Markup

from ...engine import CardSet
from ...engine.ability import TYPES
from ...engine.rules import RULE_KINDS
from ...errors import excerpt, fault, suggestion
from ...parts.browser import Click, Visit
from ...parts.current_set import CurrentSet
from ...parts.exercise import ExercisePart, ProgressPart, try_at
from ...parts.panel import Panel
from ...render import card_face
from ...teach import find_exercise, reference
from ...text import summary_sections

_TABS = ("rules", "glossary", "cards", "summary")
_LONGEST_QUERY = 200


class Rulebook(Panel):
    page = "rulebook"
    styles = ("rulebook.css",)

    def __init__(self, lang: str | None = None) -> None:
        super().__init__(lang)
        progress = ProgressPart(self)
        self.example = ExercisePart(self, progress)
        self.card_set = CurrentSet(self)
        self.put_together(progress, self.card_set, self.example)
        self._tab = "rules"
        self._query = ""
        self._wanted = ""  # the rule that a link led to
        self._trying = ""  # the rule whose example is open

    def opened(self, visit: Visit) -> None:
        self.do_tab(Click(visit.address.get("tab", "")))
        if "rule" in visit.address:
            self.do_go_to(Click(visit.address["rule"]))

    def do_tab(self, click: Click) -> None:
        if click.arg in _TABS:
            self._tab, self._query = click.arg, ""

    def do_search(self, click: Click) -> None:
        self._query = click.arg[:_LONGEST_QUERY]

    def do_go_to(self, click: Click) -> None:
        if click.arg not in RULE_KINDS:
            raise fault(
                "rulebook.no_such_rule", id=excerpt(click.arg), hint=suggestion(click.arg, RULE_KINDS)
            )
        self._tab, self._query, self._wanted = "rules", "", click.arg
        self.browser.scroll_to(f"rule-{click.arg}")

    def do_example(self, click: Click) -> None:
        example = reference.rules()[click.arg].example
        self._trying = "" if self._trying == click.arg else click.arg
        if self._trying and example:
            self.example.begin(try_at(find_exercise(example)))
            self.browser.scroll_to(f"rule-{click.arg}")

    def do_print(self, click: Click) -> None:
        from ...render.printing import print_and_play

        pdf = print_and_play((), self.lang, parts=["rules"]).content
        self.browser.download(f"evenfall-summary-{self.lang}.pdf", pdf, "application/pdf")

    def _listed(self) -> reference.Finds:
        cards = self.card_set.draft.cards or CardSet(self.card_set.draft.designs)
        if self._query.strip():
            return reference.search(self._query.strip(), self.lang, cards)
        return reference.Finds(
            list(reference.rules().values()) if self._tab == "rules" else [],
            reference.terms(self.lang) if self._tab == "glossary" else [],
            list(cards.designs) if self._tab == "cards" else [],
        )

    def body(self) -> Markup:
        return self.render(
            "rulebook.html.j2",
            **self._listed()._asdict(),
            tabs=_TABS,
            tab="" if self._query.strip() else self._tab,
            query=self._query,
            summary=summary_sections(),
            types=TYPES,
            wanted=self._wanted,
            trying=self._trying,
            example=self.example.html() if self._trying else "",
            card_set=self.card_set,
            face=card_face,
        )

    def summary(self) -> str:
        rules = reference.rules().values()
        examples = sum(rule.example is not None for rule in rules)
        return f"{len(rules)} rules, {examples} with a live example, {len(reference.GLOSSARY)} terms"
