"""The traits that the widgets share, and how they follow a game."""

from typing import Any

import traitlets

from ..engine import View
from ..errors import excerpt, fault, suggestion, whole_number
from ..game import Game
from ..game.game import game_from, record_of, watch
from ..i18n import LANGUAGES, Phrase

_MOST_PLIES = 10**9


class OnGame(traitlets.HasTraits):
    """`ply` is the number of moves shown. It follows the game for as long as it shows the latest."""

    game = traitlets.Instance(Game)
    ply = traitlets.Int().tag(sync=True)
    lang = traitlets.Unicode("en")
    _played = 0  # the game's moves when it was last looked at

    def _take(self, game: Game, traits: dict[str, Any]) -> None:
        if not isinstance(game, Game):
            raise fault("widget.not_a_game", value=excerpt(game))
        self.game = game
        for name, value in traits.items():
            if not self.has_trait(name):
                hint = suggestion(name, [known for known in self.trait_names() if known[0] != "_"])
                raise fault("widget.no_trait", widget=type(self).__name__, name=excerpt(name), hint=hint)
            setattr(self, name, value)

    def _moved(self) -> None:
        """Called after each move and undo, whoever made it."""
        was_latest, self._played = self.ply >= self._played, len(self.game.moves)
        self.ply = self._played if was_latest else self.ply

    @traitlets.observe("game")
    def _follow_game(self, change: traitlets.Bunch) -> None:
        watch(self.game, self._moved)
        self._played = 0
        self._moved()

    @traitlets.validate("ply")
    def _checked_ply(self, proposal: traitlets.Bunch) -> int:
        return min(whole_number(proposal.value, "ply", 0, _MOST_PLIES), len(self.game.moves))

    @traitlets.validate("lang")
    def _checked_lang(self, proposal: traitlets.Bunch) -> str:
        if proposal.value not in LANGUAGES:
            lang = proposal.value
            raise fault("site.no_language", lang=excerpt(lang), hint=suggestion(lang, LANGUAGES))
        return str(proposal.value)

    def _view(self, seat: int | None) -> View:
        record = record_of(self.game)
        is_latest = self.ply >= len(record.moves)
        game = self.game if is_latest else game_from(record._replace(moves=record.moves[: self.ply]))
        return game.view(seat if seat is None or seat < game.players else None)

    def _summary(self) -> str:
        return f"move {self.ply} of {len(self.game.moves)}"


class FromSeat(OnGame):
    """`seat` is whose hand is shown, or None for nobody's. Until it is set, it follows whoever is to move."""

    seat = traitlets.Int(0, allow_none=True)
    _follows_mover = True
    _is_following = False

    def _moved(self) -> None:
        super()._moved()
        self._follow_mover()

    @traitlets.observe("ply")
    def _follow_mover(self, change: object = None) -> None:
        if self._follows_mover or (self.seat or 0) >= self.game.players:
            self._is_following = True
            self.seat = self._view(None).actor

    @traitlets.validate("seat")
    def _checked_seat(self, proposal: traitlets.Bunch) -> int | None:
        seat = proposal.value
        seat = None if seat is None else whole_number(seat, Phrase("input.seat"), 0, self.game.players - 1)
        self._follows_mover, self._is_following = self._follows_mover and self._is_following, False
        return seat

    def _summary(self) -> str:
        return f"{super()._summary()}, {'no hand' if self.seat is None else f'seat {self.seat}'}"
