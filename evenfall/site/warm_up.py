"""A spare kernel does ahead of time what a page would do first."""

import gc
from importlib import import_module

from ..cards import shipped_cards
from ..i18n import LANGUAGES, say
from ..render.markup import keep_compiled_templates


def warm_up() -> None:
    # All of this stays for good, so the collector need not look at it: now, later or at exit.
    gc.disable()
    try:
        for name in ("networkx", "..panels.cards", "..panels.playtest", "..panels.learn", "..panels.whatif"):
            import_module(name, __package__)
        import_module("..teach.reference", __package__).rules()
        shipped_cards()
        for lang in LANGUAGES:
            say(lang, "site.name")
            keep_compiled_templates(lang)
    finally:
        gc.freeze()
        gc.enable()
