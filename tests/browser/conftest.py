import os

import pytest

from .harness import Visitor, chromium, find_chromium, served


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        reason = "No browser: install Chromium, or name one in EVENFALL_CHROMIUM."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def url(browser, tmp_path_factory):
    with served(env=os.environ | {"EVENFALL_DATA": str(tmp_path_factory.mktemp("data"))}) as url:
        yield url


@pytest.fixture
def visitor(browser, url):
    """Makes visitors: `visitor(size=PHONE, locale="fa-IR").open("play", players=2)`."""
    visitors = []

    def arrive(url=url, **options):
        visitors.append(Visitor(browser, url, **options))
        return visitors[-1]

    yield arrive
    problems = [problem for guest in visitors for problem in guest.problems]
    for guest in visitors:
        guest.close()
    assert problems == []
