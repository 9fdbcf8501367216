"""A game and the lines that branch from it. A *ply* is a number of moves made."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple

from ..bots import GreedyBot
from ..drawing import Drawn
from ..engine import CardSet, Move, Rules, start
from ..engine.position import Position, state_from
from ..errors import excerpt, fault, whole_number
from ..files import FilePath, write_bytes
from ..game import Game
from ..i18n import Phrase, clean
from ..match import Match
from .card_changes import changed_cards
from .spot import REFEREE, Knower, Spot, spots_of

if TYPE_CHECKING:
    import networkx

MOST_BRANCHES, MOST_MOVES = 200, 20_000
LONGEST_NAME, LONGEST_NOTE = 60, 2000


class Branch(Drawn):
    """A line from the game's start. It leaves its parent at `fork`, by another move or on an edited table."""

    def __init__(self, number: int, spots: list[Spot], parent: "Branch | None" = None) -> None:
        self.id = number
        self.parent = parent
        self.fork = len(spots) - 1 if parent else 0
        self.is_edited = False
        self.guess: int | None = None  # the seat for which hidden cards were dealt afresh at the fork
        self.spots = spots
        self._name = self._note = ""

    @property
    def name(self) -> str:
        return self._name

    @name.setter
    def name(self, text: str) -> None:
        self._name = clean(_checked_text(text, "name", LONGEST_NAME))

    @property
    def note(self) -> str:
        return self._note

    @note.setter
    def note(self, text: str) -> None:
        self._note = _checked_text(text, "note", LONGEST_NOTE).strip()

    @property
    def end(self) -> int:
        return len(self.spots) - 1

    @property
    def moves(self) -> list[Move]:
        """Its own, from the fork on."""
        return [spot.move for spot in self.spots[self.fork + 1 :] if spot.move]

    def at(self, moment: int | None = None) -> Spot:
        """The table after that many moves, or at the branch's end."""
        return self.spots[self.ply(moment)]

    def ply(self, at: object) -> int:
        return self.end if at is None else whole_number(at, Phrase("whatif.fault.moment"), 0, self.end)

    def owner(self, ply: int) -> "Branch":
        """This branch, or the ancestor that it shares that ply with."""
        branch = self
        while branch.parent and ply < branch.fork + (not branch.is_edited):
            branch = branch.parent
        return branch

    def like(self, spot: Spot) -> int:
        """The ply of this line that is as far into the game as that one."""
        same = [ply for ply, own in enumerate(self.spots) if own.clock == spot.clock]
        if same:
            return same[-1] if spot.is_main_decision else same[0]
        return next((ply for ply, own in enumerate(self.spots) if own.clock > spot.clock), self.end)

    def __repr__(self) -> str:
        start = f"{'edited' if self.is_edited else 'forked'} at {self.fork}" if self.parent else "the game"
        return f"<Branch {self.id}{f' {self.name!r}' if self.name else ''}: {start}, up to {self.end}>"


class Bookmark(NamedTuple):
    """Where a page opens the tree, and with whose knowledge."""

    branch: Branch
    ply: int
    knows: Knower


class Tree(Drawn):
    def __init__(self, game: Game | Match) -> None:
        if not isinstance(game, Game | Match):
            raise fault("whatif.fault.not_a_game", value=excerpt(game))
        self.match = Match.of(game.copy()) if isinstance(game, Game) else replace(game, game=game.game.copy())
        if (length := len(self.match.game.moves)) > MOST_MOVES:
            raise fault("whatif.fault.long_game", n=length, most=MOST_MOVES)
        self.root = Branch(0, spots_of(self.match.game))
        self._branches = [self.root]
        self.bookmark: Bookmark | None = None
        self._ids = count(1)
        self._moves = self.root.end

    @property
    def branches(self) -> list[Branch]:
        """Oldest first."""
        return self._branches[:]

    @property
    def graph(self) -> "networkx.DiGraph[int]":
        """The branch ids as a networkx tree. Each node also has its `Branch`, as `branch`."""
        from .graphs import DiGraph

        graph = DiGraph()
        for b in self._branches:
            graph.add_node(
                b.id, branch=b, name=b.name, note=b.note, moves=",".join(b.moves), edited=b.is_edited
            )
            if b.parent:
                graph.add_edge(b.parent.id, b.id, at=b.fork)
        return graph

    def children(self, branch: Branch) -> list[Branch]:
        return [child for child in self._branches if child.parent is branch]

    def play(
        self, branch: Branch, move: Move | str, at: int | None = None, knows: Knower = REFEREE
    ) -> Branch:
        """Returns the branch that has this move at that ply: an old one, a longer one or a new one.

        While the game is unfinished, a seat's `knows` has the hidden cards dealt afresh for the new branch.
        """
        ply = self._own(branch).ply(at)
        guess = self._guess(branch.at(ply), knows)
        if ply < branch.end and branch.at(ply + 1).move == move and not self._edit_at(branch, ply + 1):
            return branch
        spot = branch.at(ply) if guess is None else branch.at(ply).guessed(guess)
        after = spot.after(move)
        owner = branch.owner(ply)
        for child in self.children(owner):
            is_alike = (child.fork, child.guess, child.is_edited) == (ply, guess, False)
            if is_alike and child.moves[:1] == [after.move]:
                return child
        if ply < owner.end and owner.at(ply + 1).move == after.move:
            return owner
        self._check_room()
        if ply < owner.end or owner is self.root or guess is not None:
            owner = self.sprout(owner, ply, guess)
        self.grow(owner, after)
        return owner

    def play_on(self, branch: Branch, at: int | None = None, knows: Knower = REFEREE) -> tuple[Branch, int]:
        """A bot plays to the end of the turn, or for the others until the seat that `knows` must decide."""
        ply, bot = self._own(branch).ply(at), GreedyBot()
        first = branch.at(ply)
        waits = knows not in (REFEREE, first.to_move)
        while (seat := (spot := branch.at(ply)).to_move) is not None:
            if seat == knows if waits else spot.clock[0] > first.clock[0]:
                break
            guess = self._guess(spot, knows)
            move = bot.choose((spot if guess is None else spot.guessed(guess)).view(seat))
            branch, ply = self.play(branch, move, ply, knows), ply + 1
        return branch, ply

    def edit(
        self,
        branch: Branch,
        at: int | None = None,
        *,
        position: Position | None = None,
        rules: Rules | None = None,
        cards: Mapping[str, Mapping[str, Any]] | None = None,
        told: Iterable[str] | None = None,
    ) -> Branch:
        """A new branch on a changed table. `cards` gives designs a new `cost` or `points`, by id."""
        ply = self._own(branch).ply(at)
        spot = edited(branch.at(ply), position, rules, cards, told)
        child = self.sprout(branch.owner(ply), ply)
        child.is_edited, child.spots[ply] = True, spot
        return child

    def can_amend(self, branch: Branch) -> bool:
        """Its table is edited, and nothing has been built on it yet."""
        return branch.is_edited and branch.end == branch.fork and not self.children(branch)

    def delete(self, branch: Branch) -> None:
        """With every branch that grew from it."""
        if self._own(branch) is self.root:
            raise fault("whatif.fault.delete_root")
        for child in self.children(branch):
            self.delete(child)
        self._branches.remove(branch)
        self._moves -= len(branch.moves)
        if self.bookmark and self.bookmark.branch is branch:
            self.bookmark = None

    def take_back(self, branch: Branch, ply: int) -> None:
        """Forget a branch's own moves after that ply, unless something has been built on them."""
        is_bare = all(child.fork <= ply for child in self.children(branch))
        if branch.parent and is_bare and branch.owner(ply) is branch:
            self._moves -= branch.end - ply
            del branch.spots[ply + 1 :]
        elif (
            branch.parent and ply == branch.fork and not (self.children(branch) or branch.name or branch.note)
        ):
            self.delete(branch)

    def game(self, branch: Branch, at: int | None = None) -> Game:
        """A game to play on from that ply. Its history goes back to the last edit or guess."""
        ply = self._own(branch).ply(at)
        line = branch.owner(ply)
        while line.parent and not line.is_edited and line.guess is None:
            line = line.parent
        if line is self.root:
            game, first = self.match.game.copy(), 0
            for _ in game.moves:
                game.undo()
        else:
            starts = range(line.fork + (not line.is_edited), ply + 1)
            first = next((start for start in starts if branch.at(start).is_main_decision), ply)
            spot = branch.at(first)
            game = Game.from_position(spot.position(), spot.state.cards, spot.state.rules, spot.state.salt)
        for spot in branch.spots[first + 1 : ply + 1]:
            game.play(spot.move or "")
        return game

    def save(self, path: FilePath) -> None:
        from .tree_file import encode

        write_bytes(path, encode(self).encode())

    def sprout(self, parent: Branch, ply: int, guess: int | None = None) -> Branch:
        if len(self._branches) >= MOST_BRANCHES:
            raise fault("whatif.fault.too_many_branches", most=MOST_BRANCHES)
        child = Branch(next(self._ids), parent.spots[: ply + 1], parent)
        child.guess = guess
        self._branches.append(child)
        return child

    def grow(self, branch: Branch, spot: Spot) -> None:
        self._check_room()
        self._moves += 1
        branch.spots.append(spot)

    def _check_room(self) -> None:
        if self._moves >= MOST_MOVES:
            raise fault("whatif.fault.too_many_moves", most=MOST_MOVES)

    def _guess(self, spot: Spot, knows: Knower) -> int | None:
        knower = spot.knower(knows)
        is_secret = not self.match.game.is_over and spot.guessed_for != knower
        return knower if isinstance(knower, int) and is_secret else None

    def _edit_at(self, branch: Branch, ply: int) -> bool:
        owner = branch.owner(ply)
        return owner.is_edited and owner.fork == ply

    def _own(self, branch: Branch) -> Branch:
        if branch not in self.branches:
            raise fault("whatif.fault.foreign_branch", value=excerpt(branch))
        return branch

    def __repr__(self) -> str:
        return f"<Tree: {len(self._branches)} branches>"


def edited(
    spot: Spot,
    position: Position | None = None,
    rules: Rules | None = None,
    cards: Mapping[str, Mapping[str, Any]] | None = None,
    told: Iterable[str] | None = None,
) -> Spot:
    """The same ply on a changed table, or an `InputError` that says what is impossible about it."""
    if not spot.is_main_decision:
        raise fault("whatif.fault.not_main")
    if not isinstance(rules, Rules | None):
        raise fault("input.not_rules", value=excerpt(rules))
    old = spot.state
    card_set: CardSet = changed_cards(old.cards, cards or {})
    state = state_from(
        spot.position() if position is None else position, card_set, rules or old.rules, old.salt
    )
    if len(state.players) != len(old.players):
        raise fault("whatif.fault.unlike_tables")
    start(state)
    known = list(spot.told if told is None else told)
    for card_id in known:
        if not isinstance(card_id, str) or card_id not in card_set.by_id:
            raise fault("position.unknown_card", path="told", card=excerpt(card_id))
    return replace(spot, state=state, told=frozenset(known))


def _checked_text(text: object, what: str, longest: int) -> str:
    if not isinstance(text, str) or len(text) > longest:
        raise fault(f"whatif.fault.long_{what}", most=longest)
    # Half of a surrogate pair could not be saved.
    return text.encode(errors="replace").decode()
