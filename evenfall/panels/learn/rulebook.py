"""The rulebook: every rule with a live example, a glossary, the cards, and a summary to print."""

from typing import ClassVar

from markupsafe import Markup

from ...engine.ability import TYPES
from ...engine.rules import RULE_KINDS
from ...errors import excerpt, fault, suggestion
from ...render import card_face
from ...render.learn import RULEBOOK_CSS
from ...teach import find_exercise, reference
from ...text import summary_sections
from ..browser import Click, Visit
from .chapter import chapter_path
from .lesson import Lesson, try_at

_TABS = ("rules", "glossary", "cards", "summary")
_LONGEST_QUERY = 200


class Rulebook(Lesson):
    page = "rulebook"
    styles: ClassVar[tuple[str, ...]] = (*Lesson.styles, RULEBOOK_CSS)

    def __init__(self, lang: str | None = None) -> None:
        super().__init__(None, lang)
        self._tab = "rules"
        self._query = ""
        self._wanted = ""  # the rule that a link led to
        self._trying = ""  # the rule whose example is open

    def opened(self, visit: Visit) -> None:
        super().opened(visit)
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
            self.begin(try_at(find_exercise(example)))
            self.browser.scroll_to(f"rule-{click.arg}")

    def do_print(self, click: Click) -> None:
        from ...render.printing import print_and_play

        pdf = print_and_play((), self.lang, parts=["rules"]).content
        self.browser.download(f"evenfall-summary-{self.lang}.pdf", pdf, "application/pdf")

    def _lesson_link(self, rule: reference.Rule) -> str:
        query = {"exercise": rule.example} if rule.example else {}
        return self.href(chapter_path(rule.chapter, self.lang), **query)

    def body(self) -> Markup:
        query = self._query.strip()
        shown = _TABS[:-1] if query else (self._tab,)
        return self.render(
            "learn/rulebook.html.j2",
            tabs=_TABS,
            shown=shown,
            query=self._query,
            is_searching=bool(query),
            rules=reference.find_rules(query) if "rules" in shown else [],
            terms=reference.find_terms(query, self.lang) if "glossary" in shown else [],
            designs=reference.find_designs(query) if "cards" in shown else [],
            summary=summary_sections(),
            types=TYPES,
            wanted=self._wanted,
            trying=self._trying,
            example=super().body() if self._trying else "",
            lesson_link=self._lesson_link,
            face=card_face,
        )

    def summary(self) -> str:
        rules = reference.rules().values()
        examples = sum(rule.example is not None for rule in rules)
        return f"{len(rules)} rules, {examples} with a live example, {len(reference.GLOSSARY)} terms"
