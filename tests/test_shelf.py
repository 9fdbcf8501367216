"""The one shelf: nothing that a user made is lost to a reload, Back, a second tab or another address."""

import json
from pathlib import Path

import pytest
from markupsafe import Markup

from evenfall import InputError
from evenfall.panels.work import MyWork
from evenfall.parts.browser import Upload
from evenfall.parts.panel import Panel
from evenfall.parts.shelf import Slot, entries_in

from .stores import Tab

HERE = Path(__file__).parent


class Pad(Panel):
    page = "play"

    def __init__(self, kind="game"):
        super().__init__()
        self.slot, self.text = Slot(self, kind), ""
        self.put_together(self.slot)

    def opened(self, visit):
        self.text = self.slot.own.content() if self.slot.own else ""

    def body(self):
        return Markup()

    def do_write(self, click):
        self.text += click.arg
        self.slot.put(self.text, self.text[:5], lasting="untouched" not in click.fields)

    def do_new(self, click):
        self.text = ""
        self.slot.start()

    def do_resume(self, click):
        self.slot.fetch(click.arg, self._resume)

    def _resume(self, entry):
        self.text = entry.content()
        self.slot.start(entry)


def texts(tab):
    return sorted(entry.text for entry in entries_in(tab.kept))


def written(*pieces, tab=None, **address):
    tab = tab or Tab()
    tab.open(Pad(), **address)
    for piece in pieces:
        tab.do("write", piece)
    return tab


def test_a_reload_and_back_find_the_work_and_its_place_and_leave_no_copy():
    tab = written("a🔥", "b", seed=1)
    tab.panel.slot.set_place({"ply": 3})
    tab.carry_out()
    written("other", tab=tab, seed=2)
    assert tab.open(Pad(), seed=1, lang="fa").slot.place == {"ply": 3}
    tab.do("write", "c")
    assert texts(tab) == ["a🔥bc", "other"]


def test_nothing_is_pushed_out_and_untouched_work_is_not_listed():
    tab = written()
    for number in range(30):
        tab.do("new")
        tab.do("write", number, {"untouched": ""} if number % 3 == 2 else {})
    assert len(texts(tab)) == 20
    assert tab.open(Pad()).text == "29"


def test_two_tabs_that_change_one_entry_keep_a_version_each():
    first = written("a")
    second = first.another()
    (key,) = first.kept
    assert second.open(Pad()).slot.entries[0].text is None
    second.do("resume", key)
    first.do("write", "1")
    second.do("write", "2")
    assert texts(first) == ["a1", "a2"]
    assert first.open(Pad()).text == "a1" and second.open(Pad()).text == "a2"


def test_a_tab_follows_work_that_another_has_carried_on():
    first = written("a")
    written("b", tab=first.another(), shelf=next(iter(first.kept)))
    assert texts(first) == ["ab"] and first.open(Pad()).text == "ab"


def test_only_what_changed_is_sent():
    pad = written("x" * 20_000).panel
    pad.act("write", "y")
    assert len(json.dumps(pad.browser.requests)) < 400


@pytest.mark.parametrize(
    ("kind", "sample"),
    [("game", "table/browser-format-1.json"), ("tree", "explore/trees/browser-format-1.json")],
)
def test_what_the_first_release_kept_is_on_the_shelf(kind, sample):
    held = json.loads((HERE / sample).read_text(encoding="utf-8"))
    tab = Tab(held["kept"], held["tab"])
    text = tab.open(Pad(kind)).text
    assert json.loads(text)["format"] == 1
    tab.do("write", " ")
    assert texts(tab) == [text + " "] and tab.open(Pad(kind)).text == text + " "


def test_a_newer_entry_says_so_and_stays():
    tab = Tab({"shelf.game.1.a": '{"format": 2}\nlater'})
    assert "newer version" in tab.open(MyWork()).html
    with pytest.raises(InputError, match="newer version"):
        entries_in(tab.kept)[0].content()
    written("now", tab=tab)
    assert tab.kept["shelf.game.1.a"].endswith("later")


def test_an_entry_keeps_the_name_that_its_user_gave_until_they_delete_it():
    tab = written("a")
    manager = tab.another()
    manager.open(MyWork())
    assert "&lt;b&gt;Mine" in manager.do("rename", next(iter(tab.kept)), {"title": "<b>Mine"}).html
    tab.come_back()
    tab.do("write", "b")
    (entry,) = entries_in(tab.kept)
    assert (entry.name("fa"), entry.text) == ("<b>Mine", "ab")
    assert "cannot be undone" in manager.do("ask_delete", entry.key).html and tab.kept
    manager.do("delete", entry.key)
    assert not tab.kept


def test_work_from_another_address_is_added_to_what_is_here():
    def file(tab):
        return [
            Upload(
                "work.json", json.dumps({"kind": "evenfall-work", "format": 1, "items": tab.kept}).encode()
            )
        ]

    there, here = written("a"), written("mine")
    there.kept |= {"learn.done.x": "1", "cards.draft": '{"name": "theirs"}'}
    here.kept["cards.draft"] = '{"name": "ours"}'
    older = file(there)
    there.do("write", "b")
    here.open(MyWork())
    here.do("bring", files=file(there))
    assert texts(here) == ["ab", "mine", '{"name": "ours"}', '{"name": "theirs"}']
    here.do("bring", files=older)
    assert (
        texts(here) == ["ab", "mine", '{"name": "ours"}', '{"name": "theirs"}']
        and "learn.done.x" in here.kept
    )
    assert "is not a file of all" in here.do("bring", files=[Upload("x", b"{}")]).html
