"""The board: making moves, reading cards, saying why not, and warning."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from markupsafe import Markup

from ..engine import Card, Move
from ..engine.foresight import free_gains, stranding_moves
from ..engine.reckoning import location_points
from ..engine.rules import RULE_KINDS
from ..errors import IllegalMove
from ..i18n import Phrase
from ..render import Scene, board_html, card_face
from ..render.board import BOARD_CSS, stacks_of
from ..render.board.remarks import about_card, about_site
from ..render.board.targets import origin_of
from .browser import Click
from .panel import Dialog, Notice, Panel
from .part import Part


class BoardSource(Protocol):
    """What a board shows and plays on."""

    def scene(self) -> Scene: ...

    def play(self, move: str) -> None: ...

    def why_not(self, move: str) -> IllegalMove | None: ...

    def back_out(self) -> None:
        """Take back the move whose choice is pending."""


class BoardPart(Part):
    styles = (BOARD_CSS,)

    def __init__(self, panel: Panel, source: BoardSource) -> None:
        super().__init__(panel)
        self.source = source
        self.origin = ""  # the location picked to move a token from

    def html(self, aside: str = "", bar: str | None = None) -> Markup:
        scene = self.source.scene()
        live = scene.live and self.panel.dialog is None
        warn_of = frozenset(stranding_moves(scene.view) if live else ())
        return board_html(replace(scene, live=live, warn_of=warn_of, origin=self.origin), aside, bar)

    def bring_into_reach(self, move: Move) -> None:
        """Make sure that there is something to click for a move."""
        self.origin = origin_of(move)

    def do_move(self, click: Click) -> None:
        self.panel.dialog = None
        if self.check_live():
            self.source.play(click.arg)

    def do_gain_all(self, click: Click) -> None:
        if self.check_live():
            for move in free_gains(self.source.scene().view):
                self.source.play(move)

    def do_back_out(self, click: Click) -> None:
        if self.source.scene().can_back_out:
            self.source.back_out()

    def do_why(self, click: Click) -> None:
        if self.check_live() and (refusal := self.source.why_not(click.arg)):
            raise refusal

    def check_live(self) -> bool:
        """Whether the viewer can move now. If not, they are told."""
        scene = self.source.scene()
        if not scene.legal:
            self.panel.tell("refusal.over" if scene.view.is_over else "board.not_now")
        return bool(scene.legal)

    def do_warn(self, click: Click) -> None:
        left = stranding_moves(self.source.scene().view).get(Move(click.arg))
        if left is not None:
            self.panel.ask("board.stranded", {"n": left}, move=click.arg)

    def do_to_hand(self, click: Click) -> None:
        """A crowded table pushes the hand out of the window."""
        self.panel.browser.scroll_to("hand")

    def do_origin(self, click: Click) -> None:
        self.origin = click.arg

    def do_rule(self, click: Click) -> None:
        if click.arg in RULE_KINDS:
            self.panel.notice = Notice([Phrase(f"rule.{click.arg}.text")], rule=click.arg)

    def do_site(self, click: Click) -> None:
        scene = self.source.scene()
        view = scene.view
        site = view.locations.index(view.cards[click.arg])
        tokens, sides = view.tokens[site], view.sides(site)
        counts = [
            Phrase(
                "board.site.your_count" if seat == view.seat else "board.site.count",
                name=scene.names[seat],
                n=n,
            )
            for seat, n in enumerate(tokens)
            if n
        ]
        owner = view.holder(site)
        verdict = (
            Phrase("board.site.nobody")
            if owner is None
            else Phrase(
                "board.site.your_most" if owner == view.seat else "board.site.most", name=scene.names[owner]
            )
        )
        lines = [Phrase("board.site.counts", location=view.cards[click.arg], counts=counts)] if counts else []
        for name, count, side, points in zip(
            scene.names, tokens, sides, location_points(view, site), strict=True
        ):
            if side != count:
                lines.append(Phrase("board.site.side", name=name, n=side))
            if points and view.cards[click.arg].has_scores:
                lines.append(Phrase("board.site.worth", name=name, n=points))
        if owner is not None and (sides != tokens or sides.count(sides[owner]) > 1):
            verdict = Phrase(
                "board.site.yours" if owner == view.seat else "board.site.theirs", name=scene.names[owner]
            )
        self.panel.notice = Notice([*lines, verdict, *about_site(view, site)], rule="location.control")

    def do_read(self, click: Click) -> None:
        card = self.source.scene().view.cards[click.arg]
        self._show_cards(Phrase("board.reading", card=card), [(card, "")], self._reading_notes(card))

    def _reading_notes(self, card: Card) -> list[Phrase]:
        scene = self.source.scene()
        notes = [Phrase("board.about.stationed")] if card.is_stationed else []
        notes += about_card(scene.view, card)
        for seat, player in enumerate(scene.view.players):
            if seat != scene.view.seat and card in (*player.in_play, player.leader):
                notes.append(Phrase("board.about.theirs", name=scene.names[seat]))
            elif (
                card in player.in_play
                and scene.legal
                and (refusal := self.source.why_not(card.activate_move))
            ):
                notes.append(refusal.reason)
        return notes

    def do_discards(self, click: Click) -> None:
        discards = self.source.scene().view.discards
        lines = [] if discards else [Phrase("board.no_discards")]
        self._show_cards(Phrase("board.discard_pile"), [(card, "") for card in reversed(discards)], lines)

    def do_player(self, click: Click) -> None:
        scene, seat = self.source.scene(), int(click.arg)
        player = scene.view.players[seat]
        cards: list[tuple[Card, Phrase | str]] = [] if "leaders" in scene.hide else [(player.leader, "")]
        for stack in stacks_of(player, scene.view.locations, scene.view):
            caption = Phrase("board.stack", ready=stack.ready, n=len(stack.cards))
            if stack.station:
                caption = Phrase("board.stack_at", stack=caption, location=stack.station)
            for remark in about_card(scene.view, stack.cards[0]):
                caption = Phrase("board.stack_with", stack=caption, remark=remark)
            cards.append((stack.cards[0], caption))
        facts = Phrase("board.facts", power=player.power, reserve=player.reserve, hand=player.hand_size)
        self._show_cards(scene.names[seat], cards, [facts])

    def _show_cards(
        self, title: Phrase | str, cards: Sequence[tuple[Card, Phrase | str]], lines: list[Phrase]
    ) -> None:
        def body() -> Markup:
            faces = [
                (card_face(card.design, self.panel.lang, len(cards) == 1), caption) for card, caption in cards
            ]
            return self.render("gallery.html.j2", cards=faces, lines=lines)

        self.panel.dialog = Dialog(title, body)
