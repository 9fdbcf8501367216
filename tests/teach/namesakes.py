"""A card of a lesson, puzzle or scenario may bear a shipped card's name only if it is that card.

After a change to the shipped set, `python -m tests.teach.namesakes` gives those that now differ their names
from `practice_names.csv`. Their ids stay, so saved progress and links still work.
"""

import csv
import io
import json
import re
from pathlib import Path

from evenfall.cards import shipped_cards
from evenfall.explore import scenarios
from evenfall.teach import load_exercise
from evenfall.teach.course import exercise_files

with Path(__file__).with_name("practice_names.csv").open(encoding="utf-8") as file:
    PRACTICE_NAMES = {row["id"]: row for row in csv.DictReader(file)}
SCENARIO_FILES = sorted(Path(scenarios.__file__).parent.glob("*.json"))


def cards_in(path):
    if path.suffix == ".toml":
        return load_exercise(path).cards
    return scenarios.scenario(path.stem).root.at(0).state.cards


def false_namesakes(cards):
    def rules_of(design):
        return design.type, design.cost, design.points, design.ability

    return [
        design
        for design in cards.designs
        for shipped in shipped_cards().designs
        if (design.name_en == shipped.name_en or design.name_fa == shipped.name_fa)
        and rules_of(design) != rules_of(shipped)
    ]


def rename(path, designs):
    text, ids = path.read_text(encoding="utf-8"), {design.id for design in designs}

    def renamed(row):
        # The flavour text is about the card that had the name.
        unflavoured = {column: "" for column in row if column.startswith("flavour")}
        return row | PRACTICE_NAMES[row["id"]] | unflavoured if row["id"] in ids else row

    if path.suffix == ".json":
        tree = json.loads(text)
        tree["game"]["cards"] = list(map(renamed, tree["game"]["cards"]))
        return json.dumps(tree, ensure_ascii=False) + "\n"
    before, sheet, after = text.split("'''")
    rows, sheet = list(csv.DictReader(io.StringIO(sheet.strip()))), io.StringIO()
    writer = csv.DictWriter(sheet, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(map(renamed, rows))
    names = {
        design.name(lang): PRACTICE_NAMES[design.id][f"name_{lang}"]
        for design in designs
        for lang in ("en", "fa")
    }
    old_name = re.compile(rf"\b({'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})\b")
    before, after = (old_name.sub(lambda found: names[found[0]], prose) for prose in (before, after))
    return f"{before}'''\n{sheet.getvalue()}'''{after}"


if __name__ == "__main__":
    for path in [*exercise_files().values(), *SCENARIO_FILES]:
        if designs := false_namesakes(cards_in(path)):
            path.write_text(rename(path, designs), encoding="utf-8")
            print(f"{path.name}: renamed {len(designs)}. Read its sentences again.")
