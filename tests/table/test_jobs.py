import threading

import pytest

from evenfall.panels.jobs import Jobs


def test_a_newer_job_drops_the_older_ones_result():
    jobs, release, results = Jobs(), threading.Event(), []
    jobs.start("think", lambda job: release.wait() and "stale", results.append)
    stale = jobs.get("think")
    jobs.start("think", lambda job: "fresh", results.append)
    release.set()
    stale.wait(None)
    jobs.collect(None)
    assert (results, stale.cancelled, bool(jobs)) == (["fresh"], True, False)


def test_a_stopped_job_still_reports_what_it_has():
    def count(job):
        while not job.cancelled:
            job.progress = "some"
        return job.progress

    jobs, results = Jobs(), []
    jobs.start("count", count, results.append)
    while jobs.get("count").progress is None:
        jobs.collect(0.01)
    jobs.stop("count")
    jobs.collect(None)
    assert results == ["some"]


def test_a_jobs_error_comes_out_where_it_is_collected():
    jobs = Jobs()
    jobs.start("fail", lambda job: 1 / 0, print)
    with pytest.raises(ZeroDivisionError):
        jobs.collect(None)


def test_steps_are_closed_when_stopped_and_give_their_last_result():
    def forever():
        try:
            yield "first"
            while True:
                yield None
        finally:
            results.append("closed")

    jobs, results = Jobs(), []
    jobs.start("steps", forever(), results.append)
    while jobs.get("steps").progress is None:
        jobs.collect(0.01)
    jobs.stop("steps")
    jobs.collect(None)
    assert results == ["closed", "first"]
