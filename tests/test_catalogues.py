"""The English and Persian catalogues say the same things."""

import tomllib
from collections import defaultdict
from pathlib import Path
from string import Formatter

import pytest

from evenfall import i18n
from evenfall.i18n import LANGUAGES, catalogue
from evenfall.i18n.catalogue import _flatten
from evenfall.text.voice import PERSON_SLOTS, PLACE_SLOTS

FOLDER = Path(i18n.__file__).parent
VOICED = {
    key
    for name in ("verbs", "abilities")
    for key, _ in _flatten(tomllib.loads((FOLDER / "en" / f"{name}.toml").read_text(encoding="utf-8")), "")
}


def forms(entry):
    return {"other": entry} if isinstance(entry, str) else entry


def placeholders(text, is_voiced):
    """But for the grammar of a voice, of which each language takes what it needs."""
    names = {name for _, name, _, _ in Formatter().parse(text) if name is not None}
    return names - {*PERSON_SLOTS, *PLACE_SLOTS} if is_voiced else names


def test_both_have_the_same_keys():
    assert set(catalogue("en")) ^ set(catalogue("fa")) == set()


def test_both_have_the_same_placeholders_in_every_form():
    """A form for one number, such as `zero`, may leave that number out."""
    differing = []
    for key in sorted(catalogue("en").keys() & catalogue("fa").keys()):
        entries = [forms(catalogue(lang)[key]) for lang in LANGUAGES]
        given = placeholders(entries[0]["other"], key in VOICED)
        for form, optional in (("other", set()), ("zero", {"n"}), ("one", {"n"})):
            english, persian = (
                placeholders(entry.get(form, entry["other"]), key in VOICED) - optional for entry in entries
            )
            if english != persian or english - given:
                differing.append((key, form))
    assert differing == []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_table_with_an_other_entry_holds_only_plural_forms(lang):
    """Otherwise its entries could not be looked up as keys."""
    odd = [key for key, entry in catalogue(lang).items() if set(forms(entry)) - {"zero", "one", "other"}]
    assert odd == []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_key_is_defined_in_two_files(lang):
    files = defaultdict(list)
    for path in (FOLDER / lang).glob("*.toml"):
        for key, _ in _flatten(tomllib.loads(path.read_text(encoding="utf-8")), ""):
            files[key].append(path.name)
    assert files and {key: names for key, names in files.items() if len(names) > 1} == {}
