"""However games are shared out, each is played once."""

import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import psutil
import pytest

from evenfall import InputError
from evenfall.playtest import cluster, compare, experiments, impact, simulate, train
from evenfall.playtest.workers import usable_cores
from evenfall.stepwise import finish

from .sets import MIXED, QUICK, cards, quickly, timeless


def workers_of(pid=None):
    found = psutil.Process(pid).children()
    return [child for child in found if child.status() != "zombie" and "--process-name" in child.cmdline()]


@pytest.mark.parametrize(
    ("question", "options"), [(simulate, {}), (impact, {}), (compare, {"variant_rules": {"income": 1}})]
)
def test_workers_started_from_a_thread_change_nothing(question, options):
    options = quickly(games=50, bots="greedy,random", **options)
    with ThreadPoolExecutor() as thread:
        shared = thread.submit(question, **options | {"workers": 3}).result()
    assert timeless(shared) == timeless(question(**options))


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "study.py"
    script.write_text(
        "from evenfall.cards import parse_cards\nfrom evenfall.playtest import simulate\n"
        f"print(simulate(games=9, workers=2, bots='random', cards=parse_cards({MIXED!r})).games)\n"
    )
    result = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=60)
    assert (result.stdout, result.stderr) == ("9\n", "")


@pytest.mark.parametrize("workers", [1, 2])
def test_a_cancelled_run_reports_what_it_has(workers):
    cancel, seen = threading.Event(), []

    def progress(done, games):
        seen.append(done)
        if done >= 20:
            cancel.set()

    report = simulate(games=10**6, progress=progress, cancel=cancel, **quickly(workers=workers))
    assert seen == sorted(seen) and 20 <= report.games == seen[-1] < 10**6
    assert not report.complete and "stopped early" in report.text()
    assert f"--games {report.games} " in report.command() and not workers_of()
    assert report.tally == simulate(games=report.games, **quickly()).tally


def test_a_slow_bots_game_is_a_step_for_each_move():
    moves = []

    class Slow:
        def choose(self, view):
            time.sleep(0.03)
            moves.append(view.legal[0])
            return moves[-1]

    assert list(islice(simulate.steps(**quickly(bots=Slow)), 5)) == [None] * 5 and len(moves) == 5
    cancel = threading.Event()
    cancel.set()
    with pytest.raises(InputError, match="stopped before any game"):
        simulate(cancel=cancel, **quickly(bots=Slow))
    assert len(moves) == 6


def test_workers_that_think_for_ever_leave_with_a_killed_parent():
    code = (
        "from evenfall.playtest import simulate\n"
        "class Stuck:\n"
        "    def choose(self, view):\n"
        "        print('thinking', flush=True)\n"
        "        while True: pass\n"
        "simulate(bots=Stuck, workers=2)"
    )
    with subprocess.Popen([sys.executable, "-c", code], stderr=subprocess.PIPE, text=True) as parent:
        assert "thinking" in parent.stderr.readline()
        started = workers_of(parent.pid)
        parent.kill()
        parent.communicate(timeout=60)  # ends once all who share the pipe have gone
    assert len(started) == 2


def test_a_killed_workers_games_are_played_again():
    killed = []

    def progress(done, games):
        if not killed:
            killed.append(workers_of()[0])
            killed[0].kill()

    report = simulate(games=300, progress=progress, **quickly(workers=2))
    assert report.complete and report.tally == simulate(games=300, **quickly()).tally


def test_workers_that_keep_dying_are_named_as_the_cause(monkeypatch):
    monkeypatch.setattr("evenfall.playtest.running.MOST_LOSSES", 1)

    def progress(done, games):
        for worker in workers_of():
            worker.kill()

    report = simulate(games=10**6, progress=progress, **quickly(workers=2))
    assert "workers were lost" in report.text() and "SIGKILL" in report.text()
    assert "stopped early" not in report.text()


def test_a_tally_does_not_grow_with_the_games():
    setup = simulate(games=1, **quickly()).setup
    few, more, whole = (
        finish(experiments.simulation(setup, None, numbers))
        for numbers in (range(60), range(60, 200), range(200))
    )
    assert few.plus(more) == more.plus(few) == whole
    assert few.sums.keys() == whole.sums.keys() and not more.rows and not more.players
    late = range(experiments.MOST_PAIR_GAMES, experiments.MOST_PAIR_GAMES + 6)
    assert not finish(experiments.impact(setup, late)).rows


@pytest.mark.parametrize(("name", "limit"), [("CPU_LIMIT", "2.5"), ("MEM_LIMIT", "800000000")])
def test_jupyterhubs_limits_size_the_pool(tmp_path, monkeypatch, name, limit):
    monkeypatch.setattr("loky.cpu_count", lambda: 8)
    monkeypatch.setenv(name, "plenty")
    assert usable_cores(tmp_path) == 8
    monkeypatch.setenv(name, limit)
    assert usable_cores(tmp_path) == 3
    monkeypatch.setenv(name, "0")
    assert usable_cores(tmp_path) == 1


def test_a_containers_memory_sizes_the_pool(tmp_path, monkeypatch):
    monkeypatch.setattr("loky.cpu_count", lambda: 8)
    (tmp_path / "memory.max").write_text("max")
    assert usable_cores(tmp_path) == 8
    (tmp_path / "memory.max").write_text("600000000")
    assert usable_cores(tmp_path) == 2


def test_a_missing_extra_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"evenfall\[dask\]"):
        simulate(games=1, scheduler="anywhere", **quickly())


class TestCluster:
    @pytest.fixture
    def scheduler(self):
        distributed = pytest.importorskip("distributed")
        options = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None, "protocol": "tcp"}
        with distributed.LocalCluster(n_workers=0, **options) as local:
            yield local

    @pytest.fixture
    def workers(self, scheduler, tmp_path):
        """Processes of their own, in an empty folder."""
        command = [sys.executable, "-m", "distributed.cli.dask_worker", scheduler.scheduler_address]
        command += ["--nthreads=1", "--no-nanny", "--no-dashboard", "--host=127.0.0.1"]
        workers = [subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            scheduler.wait_for_workers(2, timeout=90)
            yield workers
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()

    def test_a_frozen_and_a_killed_worker_lose_and_double_no_game(self, scheduler, workers, monkeypatch):
        monkeypatch.setattr(cluster, "SILENT_SECONDS", 3)
        options = quickly(games=600)
        expected = simulate(**options).tally
        for mishap in (signal.SIGSTOP, signal.SIGKILL):
            struck = []

            def progress(done, games, mishap=mishap, struck=struck):
                if not struck:
                    struck.append(done)
                    workers[0].send_signal(mishap)

            report = simulate(scheduler=scheduler.scheduler_address, progress=progress, **options)
            assert struck[0] < 300 and report.complete and report.tally == expected
            workers[0].send_signal(signal.SIGCONT)
        assert len(scheduler.scheduler.workers) == 1

    def test_a_cluster_trains_the_bot_that_as_many_local_workers_do(self, scheduler, workers):
        options = {"games": 70, "players": 2, "cards": cards(MIXED), "rules": QUICK}
        there, here = train(scheduler=scheduler.scheduler_address, **options), train(workers=2, **options)
        assert there.complete and there.bot.brain.dumps() == here.bot.brain.dumps()

    def test_a_cluster_without_workers_and_a_closed_one_are_named(self, scheduler, monkeypatch):
        monkeypatch.setattr(cluster, "NO_WORKER_SECONDS", 0.1)
        address = scheduler.scheduler_address
        with pytest.raises(InputError, match="no workers"):
            simulate(games=1, scheduler=address, **quickly())
        scheduler.close()
        monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
        with pytest.raises(InputError, match="No Dask scheduler answers"):
            simulate(games=1, scheduler=address, **quickly())
