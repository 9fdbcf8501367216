"""A spare kernel imports this, to do ahead of time what a page would do first."""

import networkx  # noqa: F401

from ..cards import shipped_cards
from ..i18n import LANGUAGES, say
from ..panels import cardpage, lab, learn, whatif  # noqa: F401
from ..render.markup import keep_compiled_templates
from ..teach import reference

shipped_cards()
reference.rules()
for lang in LANGUAGES:
    say(lang, "site.name")
    keep_compiled_templates(lang)
