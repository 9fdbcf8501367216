"""However games are shared out, each is played once."""

import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor

import pytest

from evenfall import InputError
from evenfall.playtest import cluster, compare, impact, simulate
from evenfall.playtest.jobs import MOST_PAIR_GAMES, ImpactJob, SimulateJob
from evenfall.playtest.pool import ProcessPool, usable_cores

from .sets import MIXED, quickly, timeless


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
    assert sum(seat.value for seat in report.section("seat")) == pytest.approx(1)


def test_a_dead_worker_is_an_error_and_not_a_hang():
    with ProcessPool(1) as pool:
        os.kill(pool.submit(os.getpid).result(), signal.SIGTERM)
        with pytest.raises(BrokenExecutor):
            pool.submit(os.getpid).result()


def test_a_workers_error_reaches_the_caller():
    with ProcessPool(1) as pool, pytest.raises(ZeroDivisionError):
        pool.submit(divmod, 1, 0).result()


def test_a_tally_does_not_grow_with_the_games():
    setup = simulate(games=1, **quickly()).setup
    few, more = SimulateJob(setup)(range(60)), SimulateJob(setup)(range(60, 200))
    assert few.plus(more) == more.plus(few) == SimulateJob(setup)(range(200))
    assert few.sums.keys() == few.plus(more).sums.keys() and not more.rows
    assert not ImpactJob(setup)(range(MOST_PAIR_GAMES, MOST_PAIR_GAMES + 6)).rows


@pytest.mark.parametrize(("name", "limit"), [("cpu.max", "50000 100000"), ("memory.max", "300000000")])
def test_a_containers_limits_size_the_pool(tmp_path, name, limit):
    unlimited = usable_cores(tmp_path)
    (tmp_path / name).write_text("max 100000" if name == "cpu.max" else "max")
    assert usable_cores(tmp_path) == unlimited
    (tmp_path / name).write_text(limit)
    assert usable_cores(tmp_path) == 1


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

    def test_a_worker_killed_in_mid_run_loses_and_doubles_no_game(self, scheduler, workers):
        killed_at = []

        def progress(done, games):
            if done > 100 and not killed_at:
                killed_at.append((done, len(scheduler.scheduler.workers)))
                workers[0].kill()

        options = quickly(games=1500)
        report = simulate(scheduler=scheduler.scheduler_address, progress=progress, **options)
        assert killed_at[0][0] < 1000 and killed_at[0][1] == 2 and len(scheduler.scheduler.workers) == 1
        assert report.complete and report.tally == simulate(**options).tally

    def test_a_cluster_without_workers_and_a_closed_one_are_named(self, scheduler, monkeypatch):
        monkeypatch.setattr(cluster, "NO_WORKER_SECONDS", 0.1)
        address = scheduler.scheduler_address
        with pytest.raises(InputError, match="no workers"):
            simulate(games=1, scheduler=address, **quickly())
        scheduler.close()
        monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
        with pytest.raises(InputError, match="No Dask scheduler answers"):
            simulate(games=1, scheduler=address, **quickly())
