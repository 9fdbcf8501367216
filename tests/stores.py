"""A browser's stores without a browser: does what `store.js` does with a panel's requests."""

import json

from evenfall.parts.browser import Visit


class Tab:
    """`Tab().open(Table(), players=2)`. A reload is `open` again, and `another()` is a second tab."""

    def __init__(self, kept=None, tab=None):
        self.kept, self.tab = {} if kept is None else kept, dict(tab or {})
        self.panel, self.address, self.sent, self.wanted = None, {}, {}, set()

    def another(self):
        return Tab(self.kept)

    def open(self, panel, **address):
        self.panel, self.address = panel, {name: str(value) for name, value in address.items()}
        self.sent, self.wanted = {}, set()
        panel.open_at(self._visit())
        return self.carry_out()

    def do(self, action, arg="", fields=None, files=()):
        self.panel.act(action, arg, fields, files)
        return self.carry_out()

    def come_back(self):
        """The visitor turns to this tab again, after another has changed the store."""
        self.panel.look_again(self._visit())
        return self.carry_out()

    def carry_out(self):
        """Gives the panel. Its requests that are not for the stores stay in `panel.browser.requests`."""
        panel = self.panel
        panel.settle()
        assert not (panel.notice and panel.notice.kind == "error"), panel.notice.lines[0].say("en")
        requests, panel.browser.requests = panel.browser.requests, []
        for request in requests:
            getattr(self, f"_{request['do']}", panel.browser.requests.append)(request)
        return self.come_back() if any(request["do"] == "look" for request in requests) else panel

    def _visit(self):
        others = [text for key, text in (self.kept | self.tab).items() if not key.startswith("shelf.")]
        mentions = " ".join([*self.address.values(), *self.wanted, *others])

        def cut(store):
            return {
                key: text.partition("\n")[0]
                if key.startswith("shelf.") and key.split(".")[2] not in mentions
                else text
                for key, text in store.items()
            }

        handed = self.kept.get(f"handoff.{self.address.get('at')}")
        return Visit(self.address, cut(self.kept), cut(self.tab), handed=handed)

    def _keep(self, request):
        store = self.tab if request["tab"] else self.kept
        store.pop(request["key"], None)
        if request["text"] is not None:
            store[request["key"]] = request["text"]

    def _shelve(self, request):
        key, old = request["key"], self.sent.get(request["key"], b"") if request["was"] else b""
        assert len(old) == 2 * request["was"]
        middle = request["middle"].encode("utf-16-le")
        self.sent[key] = old[: 2 * request["start"]] + middle + old[len(old) - 2 * request["end"] :]
        self.tab.pop(key, None)
        self._keep(request | {"text": f"{request['head']}\n{self.sent[key].decode('utf-16-le')}"})
        for older, beginning in request["replaces"].items():
            self.tab.pop(older, None)
            if not request["tab"] and self.kept.get(older, "").startswith(beginning):
                self.kept.pop(older, None)

    def _retitle(self, request):
        head, _, text = self.kept[request["key"]].partition("\n")
        self.kept[request["key"]] = f"{json.dumps(json.loads(head) | {'title': request['title']})}\n{text}"

    def _look(self, request):
        self.wanted.add(request["id"])
