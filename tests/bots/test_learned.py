import json
import zlib

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from evenfall import Game, InputError, Rules
from evenfall.bots import HardBot, LearnedBot, SearchBot, make_bot
from evenfall.bots.learning import lessons
from evenfall.bots.learning.brain import fingerprint
from evenfall.bots.learning.network import Network, as_array, described
from evenfall.bots.learning.reading import Reader, layout_for
from evenfall.cards import shipped_cards
from evenfall.engine import CardSet
from evenfall.engine.rules import SHORT_GAME_PILE

from ..engine import chance
from .tables import CARDS, SHORT, choice, played, table

LEARNED = LearnedBot()


def views(game, seed, every=7, most=12):
    """Some of the decisions of a game that is played at random."""
    for ply, now in zip(range(every * most), chance.decisions(game, seed), strict=False):
        if not ply % every and not now.is_over:
            yield now.view(now.to_move)


def rows_of(cards, seed):
    rows, sure = bytearray(), []
    for view in views(Game(3, seed, cards, SHORT), seed):
        Reader(layout_for(cards), view.sample(0), view.actor).after(view.legal, rows, sure)
    return as_array(rows, len(sure))


@pytest.mark.parametrize("players", range(2, 7))
def test_the_shipped_weights_were_trained_on_the_shipped_cards(players):
    """After a change to the set, train again: docs/bots.md has the command."""
    assert LEARNED.knows(shipped_cards(), players, Rules(pile_per_player=SHORT_GAME_PILE))
    assert LEARNED.knows(shipped_cards(), players)


def test_a_new_name_is_the_same_game_but_a_new_cost_or_rule_is_not():
    first, *others = shipped_cards().designs
    assert LEARNED.knows(CardSet([*others, first._replace(id="renamed")]))
    assert not LEARNED.knows(CardSet([first._replace(points=first.points + 1), *others]))
    assert not LEARNED.knows(shipped_cards(), rules=Rules(income=1))


def test_a_sets_fingerprint_never_changes():
    """Users' trained bots hold it."""
    assert [fingerprint(shipped_cards(name)) for name in ("first", "example")] == [
        "08d8302003bb637b",
        "057c0e923d861ac4",
    ]


@pytest.mark.parametrize("mistake", [lambda: HardBot(judge=5), lambda: LEARNED.knows("first")])
def test_a_wrong_kind_of_argument_is_named(mistake):
    with pytest.raises(InputError, match="is not a"):
        mistake()


def test_it_beats_greedy():
    games = [
        (played(["learned", "greedy"][:: 1 - 2 * seat], seed, cards=shipped_cards()), seat)
        for seed in range(40)
        for seat in (0, 1)
    ]
    assert sum(game.winners() == [seat] for game, seat in games) > 44


@pytest.mark.parametrize("name", ["learned", "hard"])
def test_it_takes_the_last_location_with_cards_that_it_has_never_met(name):
    assert choice(name, table(power=9, sites={"peak": (1, 1)}, turns_left=0)) == "place peak"


@pytest.mark.parametrize("seed", [*range(3), *range(chance.NESTED, chance.NESTED + 12)])
def test_it_rates_every_move_of_every_form(seed):
    for view in views(chance.random_game(seed), seed):
        rated = LEARNED.rate(view)
        assert set(rated) == set(view.legal) and next(iter(rated)) == LEARNED.choose(view)
        assert sum(LEARNED.brain.appraise(view.sample(0))) == pytest.approx(1)


@pytest.mark.parametrize("name", ["evenfall", "first"])
def test_a_seats_judgement_of_a_table_ignores_what_is_hidden_from_it(name):
    for view in views(Game(3, 4, shipped_cards(name)), 4):
        assert len({LEARNED.brain.outlook(view.sample(guess)).leads()[view.actor] for guess in range(4)}) == 1


def test_sums_are_exact_so_their_order_cannot_matter():
    """One row at a time and all at once take different paths through the linear algebra library."""
    cards = shipped_cards("example")
    rows, network = rows_of(cards, 1), LEARNED.brain.ready_for(cards)[0]
    singly = [network.run(rows[row : row + 1]).leads[0] for row in range(len(rows))]
    assert network.run(rows).leads.tolist() == singly
    wide = {name: matrix.astype(np.longdouble) for name, matrix in network.matrices.items()}
    done = network.run(rows)
    assert (done.inputs.astype(np.longdouble) @ wide["first"])[:, :8].clip(0).tolist() == done.first[
        :, :8
    ].tolist()
    assert (done.second.astype(np.longdouble) @ wide["prices"].T).tolist() == done.prices.tolist()


def test_the_gradients_are_the_slopes_of_the_error(monkeypatch):
    monkeypatch.setattr(Network, "_rounded", lambda network, values: values)
    monkeypatch.setattr(lessons, "_LARGEST_ERROR", 1e9)
    weights, rows = lessons.knowing(lessons.untrained(1), [CARDS], 1), rows_of(CARDS, 2)
    designs, random = described(CARDS, weights.traits), np.random.default_rng(0)
    batch = lessons.Lessons(rows, random.normal(size=len(rows)), random.random(len(rows)))

    def loss(matrices):
        network = Network(matrices, designs)
        done = network.run(rows)
        doubts = lessons._DOUBT_WEIGHT * (network.doubts(done) - batch.surprises) ** 2
        return np.mean((done.leads - batch.leads) ** 2 + doubts) / 2

    for name, slope in lessons.gradients(weights.matrices, designs, batch).items():
        nudge = 1e-7 * random.normal(size=slope.shape)
        up, down = (loss(weights.matrices | {name: weights.matrices[name] + n}) for n in (nudge, -nudge))
        assert (up - down) / 2e-7 == pytest.approx((slope * nudge).sum() / 1e-7, rel=1e-3), name


def test_hard_looks_ahead_where_its_judge_knows_the_cards_and_searches_elsewhere():
    game, bot, differs = Game(2, 3, rules=SHORT), HardBot(1, 2000), 0
    while not game.is_over:
        view = game.view(game.to_move)
        game.play(move := bot.choose(view))
        differs += move != LEARNED.choose(view)
    assert 0 < differs < len(game.moves) / 3
    for view in views(Game(2, 3, CARDS, SHORT), 3, most=4):
        assert bot.choose(view) == SearchBot(1, 2000).choose(view)


def test_hard_thinks_on_one_thread_and_gives_the_others_back(monkeypatch):
    def threads():
        return {pool["num_threads"] for pool in threadpool_info() if "numpy" in pool["filepath"]}

    seen, run = set(), Network.run
    monkeypatch.setattr(Network, "run", lambda *given: seen.update(threads()) or run(*given))
    with threadpool_limits(2):
        for view in views(Game(2, 3, rules=SHORT), 3, most=3):
            HardBot(1, 200).choose(view)
        assert (seen, threads()) == ({1}, {2})


@pytest.fixture(scope="module")
def text():
    return LEARNED.brain.dumps()


class TestFile:
    def test_a_file_serves_as_a_name_and_plays_alike(self, tmp_path):
        LEARNED.save(path := tmp_path / "mine.json")
        assert make_bot(path).trained_on == LEARNED.trained_on
        assert played([str(path), "greedy"], 1).moves == played(["learned", "greedy"], 1).moves

    def test_an_editor_may_indent_it_and_save_it_in_another_encoding(self, text):
        resaved = json.dumps(json.loads(text), indent=1).replace("\n", "\r\n").encode("utf-8-sig")
        assert LearnedBot.from_text(resaved).brain.dumps() == text

    @pytest.mark.parametrize(
        ("damage", "cause"),
        [
            (lambda data: data.update(format=2), "[Uu]pdate"),
            (lambda data: data.update(kind="evenfall-game"), "saved Evenfall game, not a trained bot"),
            (lambda data: data.pop("trained_on"), "trained_on"),
            (lambda data: data["weights"]["stake"].update({"0": [12345]}), "checksum"),
            (lambda data: data["weights"]["stake"].update({"0": [10**30]}), "weights"),
            (lambda data: data["weights"]["stake"].update({"0": ["1"]}), "weights"),
        ],
    )
    def test_damage_is_named(self, text, damage, cause):
        damage(data := json.loads(text))
        with pytest.raises(InputError, match=cause):
            LearnedBot.from_text(json.dumps(data))

    @pytest.mark.parametrize("length", [0, 5000])
    def test_a_file_that_was_cut_short_is_refused(self, text, length):
        with pytest.raises(InputError, match="trained bot"):
            LearnedBot.from_text(text[:length])

    def test_an_input_that_it_lacks_counts_for_nothing_but_a_layer_must_be_there(self, text):
        def with_checksum(data):
            packed = json.dumps(data["weights"], sort_keys=True, separators=(",", ":"))
            return json.dumps(data | {"checksum": zlib.crc32(packed.encode())})

        data = json.loads(text)
        del data["weights"]["first"]["playing"]
        assert not LearnedBot.from_text(with_checksum(data)).brain.weights.matrices["first"][0].any()
        del data["weights"]["second"]
        with pytest.raises(InputError, match="“second” are missing"):
            LearnedBot.from_text(with_checksum(data))


@pytest.mark.parametrize(("pile", "games"), [(SHORT_GAME_PILE, 1600), (None, 400)], ids=["short", "full"])
def test_a_favourite_wins_about_as_often_as_it_is_told_when_another_bot_plays(pile, games):
    told, won, rules = [], [], Rules(pile_per_player=pile)
    for seed in range(games):
        game, bot, turn, favourites = Game(2, seed, rules=rules), make_bot("greedy"), None, []
        while not game.is_over:
            view = game.view(game.to_move)
            if view.turn != turn and view.turns_left is None:
                turn, chances = view.turn, LEARNED.brain.appraise(view.sample(seed))
                favourites += [(seat, chance) for seat, chance in enumerate(chances) if 0.6 < chance < 0.9]
            game.play(bot.choose(view))
        told += [chance for _, chance in favourites]
        won += [(seat in game.winners()) / len(game.winners()) for seat, _ in favourites]
    assert np.mean(won) == pytest.approx(np.mean(told), abs=0.05)
