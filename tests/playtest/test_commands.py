"""The command line."""

import json
import random
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import evenfall
from evenfall.cards import shipped_cards
from evenfall.cli import main
from evenfall.playtest.sweeps import parse_sweep

from .sets import GIANT, MIXED

QUICK = "--cards cards.csv --bots random --rule pile_per_player=4 --workers 1 --games 12"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cards.csv").write_text(MIXED)
    (tmp_path / "variant.csv").write_text(MIXED + GIANT)
    return tmp_path


def run(capsys, command, options=""):
    status = main(f"{command} {QUICK} {options}".split())
    return status, *capsys.readouterr()


def test_simulate_prints_one_object_and_its_progress_elsewhere(capsys):
    status, out, err = run(capsys, "simulate", "--json --players 3")
    data = json.loads(out)
    assert (status, data["games"]) == (0, 12) and data["decisions"] > 100 and data["seconds"] > 0
    assert [seat["name"] for seat in data["seats"]] == ["0", "1", "2"]
    assert [set(bot) for bot in data["bots"]] == [{"name", "win_rate", "low", "high"}]
    assert "12 of 12 games" in err


def test_compare_changes_cards_and_rules_on_top_of_the_others(capsys):
    data = json.loads(run(capsys, "compare", "--json --variant-cards variant.csv --variant-rule draw=4")[1])
    rounds = next(metric for metric in data["metrics"] if metric["name"] == "rounds")
    assert rounds["verdict"] == "changed" and rounds["low"] < rounds["difference"] < rounds["high"] < 0
    assert (data["rules"], data["variant_rules"]) == ({"pile_per_player": 4}, {"draw": 4})


def test_a_sweep_is_a_form_of_compare(capsys):
    data = json.loads(run(capsys, "compare", "--json --sweep scout.cost=1..3")[1])
    assert [point["at"] for point in data["curves"]["effect"]] == [1, 2, 3]


def test_impact_speaks_persian(capsys):
    assert run(capsys, "impact", "--lang fa")[1].startswith("هر کارت چقدر می‌ارزد؟")


def test_reports_and_extreme_games_are_written(capsys, folder):
    out = run(capsys, "simulate", "--json -o a.csv -o a.HTML -o a.json --extremes games")[1]
    data = json.loads(out)
    assert json.loads((folder / "a.json").read_text()) == data
    assert (folder / "a.csv").read_bytes().startswith(b"\xef\xbb\xbfsection,name")
    assert (folder / "a.HTML").read_text(encoding="utf-8").startswith("<!doctype html>")
    assert len(evenfall.load("games/longest.json").moves) == data["extremes"][0]["value"]


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("simulate", "--games 0", "number of games"),
        ("simulate", "--workers 0", "number of workers"),
        ("simulate", "--players 7", "number of players"),
        ("simulate", "--players 5", "Leaders"),
        ("simulate", "--bots gredy", "Did you mean “greedy”"),
        ("simulate", "--players 3 --bots random,random", "3 players and 2 bots"),
        ("simulate", "--rule hand_limit", "hand_limit=6"),
        ("simulate", "--rule hand_limt=3", "Did you mean “hand_limit”"),
        ("simulate", "--extremes cards.csv", "cards.csv"),
        ("impact", "--cards missing.csv", "missing.csv"),
        ("impact", "-o report.pdf", ".html"),
        ("impact", "-o nowhere/report.csv", "nowhere"),
        ("compare", "", "nothing to compare"),
        ("compare", "--variant-rule draw=x", "draw"),
        ("compare", "--variant-rule extra_locations=9", "Locations"),
        ("compare", "--sweep scout.cost", "qanat.cost=1..5"),
        ("compare", "--sweep draw=1,2 --variant-rule income=1", "not both"),
    ],
)
def test_bad_input_is_named_before_any_game_is_played(capsys, command, options, cause):
    status, out, err = run(capsys, command, options)
    assert (status, out) == (2, "") and cause in err and " of 12" not in err


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")
def test_an_interrupted_run_reports_what_it_has():
    command = [
        sys.executable,
        "-m",
        "evenfall",
        "simulate",
        *QUICK.split(),
        "--games=9999999",
        "--workers=2",
        "--json",
    ]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A suite that runs in the background would hand down an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        next(line for line in process.stderr if not line.startswith("Warning"))
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=60)
    data = json.loads(out)
    assert process.returncode == 130 and not data["complete"] and 0 < data["games"] < 9999999
    assert "stopped early" in err and "Traceback" not in err


def test_any_text_is_a_sweep_or_a_refusal():
    rng, read = random.Random(0), 0
    for _ in range(3000):
        try:
            parse_sweep("a=" + "".join(rng.choices(["..", "-", ",", "1", "۲", "²", "=", " ", "9" * 30], k=3)))
            read += 1
        except evenfall.InputError:
            pass
    assert 0 < read < 3000


@pytest.mark.parametrize(
    "command",
    [
        f"simulate {QUICK} -o ./cards.csv",
        f"compare {QUICK} --variant-cards variant.csv -o variant.csv",
        "cards export cards.csv -o cards.csv",
    ],
)
def test_no_output_replaces_a_sheet_that_is_read(capsys, folder, command):
    assert main(command.split()) == 2
    assert "would be lost" in capsys.readouterr().err
    assert [(folder / name).read_text() for name in ("cards.csv", "variant.csv")] == [MIXED, MIXED + GIANT]


def test_warnings_and_faults_say_which_sheet_they_are_about(capsys, folder):
    (folder / "variant.csv").write_text(MIXED.replace("cost", "mana", 1))
    status, out, err = run(capsys, "compare", "--json --variant-cards variant.csv")
    assert status == 0 and json.loads(out)["games"] == 12
    assert "in “variant.csv”: No card has a cost" in err
    (folder / "variant.csv").write_text(MIXED.replace("unit", "unti", 1))
    status, _, err = run(capsys, "compare", "--variant-cards variant.csv")
    assert status == 2 and "“variant.csv” cannot be used" in err and "unti" in err


def test_an_output_that_is_a_folder_is_refused_before_the_run(capsys, folder):
    (folder / "dir.html").mkdir()
    status, _, err = run(capsys, "simulate", "-o dir.html -o b.json")
    assert status == 2 and "“dir.html” is a folder" in err and " of 12" not in err


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a full device")
class TestAFullDisk:
    def test_one_output_that_fails_costs_no_other(self, capsys, folder):
        (folder / "full.csv").symlink_to("/dev/full")
        status, out, err = run(capsys, "simulate", "-o full.csv -o b.json --extremes games")
        assert status == 2 and "“full.csv” cannot be written" in err and "Win rate" in out
        assert (folder / "b.json").exists() and (folder / "games" / "longest.json").exists()

    @pytest.mark.parametrize("command", [f"simulate {QUICK} -o a.json", "cards export", "replay game.json"])
    def test_standard_output_is_named(self, folder, command):
        evenfall.Game().save("game.json")
        with Path("/dev/full").open("w") as full:
            words = [sys.executable, "-m", "evenfall", *command.split()]
            result = subprocess.run(words, stdout=full, stderr=subprocess.PIPE, text=True)
        assert result.returncode == 2 and "Traceback" not in result.stderr
        assert result.stderr.endswith("The output cannot be written: No space left on device.\n")
        assert (folder / "a.json").exists() == ("a.json" in command)


def test_an_extreme_game_that_could_not_be_loaded_is_not_saved(capsys, folder, monkeypatch):
    lengths = {
        game["name"]: game["value"] for game in json.loads(run(capsys, "simulate", "--json")[1])["extremes"]
    }
    monkeypatch.setattr("evenfall.game.saves.MOST_MOVES", lengths["shortest"])
    status, _, err = run(capsys, "simulate", "--extremes games -o a.html")
    assert status == 0 and "“longest” was not saved. The save has more than" in err
    assert (folder / "games" / "shortest.json").exists() and not (folder / "games" / "longest.json").exists()


def test_every_export_names_its_sheets(capsys, folder):
    out = run(capsys, "compare", "--variant-cards variant.csv -o a.csv -o a.html -o a.json")[1]
    for text in (out, *((folder / f"a.{ending}").read_text("utf-8") for ending in ("csv", "html", "json"))):
        assert "“cards.csv” (16 designs" in text and "“variant.csv” (17 designs" in text


def test_our_other_sets_go_by_name_unless_a_file_has_it(capsys, folder):
    designs = len(shipped_cards("example").designs)
    assert f"“example” ({designs} designs" in run(capsys, "impact", "--cards example")[1]
    (folder / "example").write_text(MIXED)
    assert "“example” (16 designs" in run(capsys, "impact", "--cards example")[1]
