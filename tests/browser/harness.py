"""A real server and a real Chromium, for tests, benchmarks and screenshots."""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.parse import urlencode, urlsplit

import psutil
from playwright.sync_api import expect, sync_playwright

LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 390, "height": 844}
PATIENCE_MS = int(os.environ.get("EVENFALL_PATIENCE_MS", 60_000))
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
ANSWERED = "document.querySelector('.ef') && !document.querySelector('[data-busy]')"

expect.set_options(timeout=PATIENCE_MS)


def find_chromium():
    """The whole browser spends over a second on each window's address bar, so the shell comes first."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, (os.environ.get("EVENFALL_CHROMIUM", ""), *names))), None)


@contextmanager
def running(command, **options):
    """Yields the process, and stops it afterwards."""
    process = subprocess.Popen(command, text=True, **options)
    try:
        yield process
    finally:
        process.terminate()
        try:
            process.wait(30)
        except subprocess.TimeoutExpired:
            process.kill()
        if process.stdout:
            process.stdout.close()


@contextmanager
def served(evenfall=(sys.executable, "-m", "evenfall"), port=0, **options):
    """Yields the address of `evenfall serve`."""
    command = [*evenfall, "serve", "--port", str(port), "--no-browser"]
    with running(command, stdout=subprocess.PIPE, **options) as server:
        yield re.search(r"http://\S+/", server.stdout.readline())[0]


def server_at(url):
    """The process that `served` started for this address."""
    port = urlsplit(url).port
    servers = [child for child in psutil.Process().children() if child.status() != psutil.STATUS_ZOMBIE]
    return next(one for one in servers if any(link.laddr.port == port for link in one.net_connections()))


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        yield browser
        browser.close()


class Visitor:
    """One person's browser tab. `problems` collects script errors and requests to outside hosts."""

    def __init__(self, browser, url, size=LAPTOP, locale="en-GB", context=None):
        self.url = url
        self.problems = []
        self.context = context or browser.new_context(viewport=size, locale=locale)
        self.context.set_default_timeout(PATIENCE_MS)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.page.on("request", self._check_host)

    def _check_host(self, request):
        address = urlsplit(request.url)
        if address.scheme in ("http", "https") and address.hostname not in ("127.0.0.1", "localhost"):
            self.problems.append(f"asked {request.url}")

    def open(self, page, **query):
        """A page of `notebooks/` by its name, or any notebook by its path."""
        path = page if page.endswith(".ipynb") else f"notebooks/{page}.ipynb"
        self.page.goto(f"{self.url}voila/render/{path}?{urlencode(query)}")
        return self.wait()

    def wait(self):
        """Until a panel is drawn and every click has been answered."""
        # By the clock, since asking at every frame makes the browser draw them all.
        self.page.wait_for_function(ANSWERED, polling=10)
        return self

    def click(self, selector):
        self.page.locator(selector).first.click()
        return self.wait()

    def double_click(self, selector):
        """The page answers between the two clicks, which are a tenth of a second apart on any machine."""
        target = self.page.locator(selector).first
        target.click(trial=True)
        box, began = target.bounding_box(), time.time()
        mouse = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left"}
        session = self.context.new_cdp_session(self.page)
        for count in (1, 2):
            for kind in ("mousePressed", "mouseReleased"):
                click = {"type": kind, "clickCount": count, "timestamp": began + count / 10}
                session.send("Input.dispatchMouseEvent", mouse | click)
            self.wait()
        return self

    @contextmanager
    def next_page(self):
        """Waits afterwards until another page has taken this one's place, however many tries that took."""
        self.page.evaluate("window.isOld = true")
        yield
        self.page.wait_for_function("!window.isOld")
        self.wait()

    def follow(self, selector):
        with self.next_page():
            self.page.locator(selector).first.click()
        return self

    def kernel_id(self):
        return self.page.evaluate("JSON.parse(document.getElementById('jupyter-config-data').text).kernelId")

    def reload(self):
        self.page.reload()
        return self.wait()

    def text(self, selector="main"):
        return self.page.locator(selector).first.inner_text()

    def count(self, selector):
        return self.page.locator(selector).count()

    def moves(self):
        return self.page.eval_on_selector_all("[data-move]", "all => all.map(one => one.dataset.move)")

    def upload(self, selector, *paths):
        stamp = "[...document.querySelectorAll('.ef')].map(panel => panel.dataset.stamp).join()"
        before = self.page.evaluate(stamp)
        self.page.locator(selector).first.set_input_files(paths)
        self.page.wait_for_function(f"before => {stamp} !== before", arg=before)
        return self.wait()

    def download(self, selector):
        with self.page.expect_download() as download:
            self.click(selector)
        return download.value.path()

    def overflows(self):
        return self.page.evaluate(
            "document.documentElement.scrollWidth > document.documentElement.clientWidth"
        )

    def close(self):
        # Leaving the page is what stops its kernel.
        for page in self.context.pages:
            page.goto("about:blank")
        self.context.close()
