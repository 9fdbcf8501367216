import pytest

from evenfall.cli import main
from evenfall.match import Match, Seat

from ..engine.tables import play, seat, table, unit


@pytest.fixture
def save(tmp_path):
    def write(*moves, **layout):
        game = play(table([unit("spy")], seat(2), **layout), *moves)
        notes = [{"moment": 1, "seat": 0, "text": "dear\x1b[2J"}]
        path = tmp_path / "game.json"
        path.write_text(
            Match(game, [Seat("سارا", None, 0), Seat("Bo", None, 1)], notes).to_save(), encoding="utf-8"
        )
        return str(path)

    return write


def test_replay_tells_every_move_and_the_score(save, capsys):
    assert main(["replay", save("place ford", "end", turns_left=0), "--lang", "fa"]) == 0
    told = capsys.readouterr().out
    assert "۱. place ford" in told
    assert "سارا یک مهره روی «گدار» گذاشت." in told
    assert "سارا برنده شد" in told
    assert "dear" in told and "\x1b" not in told


def test_an_unfinished_game_keeps_its_secrets(save, capsys):
    assert main(["replay", save("end", pile="spy pebble")]) == 0
    told = capsys.readouterr().out
    assert "Bo drew a card." in told
    assert "The game is not over: Bo is to move." in told


def test_a_missing_file_is_named(tmp_path, capsys):
    assert main(["replay", str(tmp_path / "gone.json")]) == 2
    assert "gone.json" in capsys.readouterr().err


@pytest.mark.parametrize("content", ["hello", "{}"])
def test_a_file_that_is_no_save_is_named(content, tmp_path, capsys):
    (tmp_path / "notes.json").write_text(content)
    assert main(["replay", str(tmp_path / "notes.json")]) == 2
    told = capsys.readouterr().err
    assert "notes.json" in told and "not a saved Evenfall game" in told
