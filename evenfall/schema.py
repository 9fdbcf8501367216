"""Checks the shape and the version of everything that we store, and puts a fault into words.

A shape is any type that msgspec takes: a `TypedDict`, a dataclass, a `Struct`, `list[str]`. msgspec is
imported when it is first needed, so that `import evenfall` stays quick.
"""

import json
import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from .errors import InputError, excerpt, fault, suggestion
from .i18n import Phrase, catalogue

MOST_NESTING = 32

Data = dict[str, Any]
_Shape = TypeVar("_Shape")


@dataclass(frozen=True)
class Format(Generic[_Shape]):
    """A stored object with `kind` and `format` beside the keys of its shape.

    The catalogue's `schema.kind.KIND` names it to the user. Where `has_kind` is false, only `format` is
    stored. `upgrades[n]` turns the data of version n into that of n + 1.
    """

    kind: str
    shape: type[_Shape]
    version: int = 1
    has_kind: bool = True
    upgrades: Mapping[int, Callable[[Data], Data]] = field(default_factory=dict)

    @property
    def name(self) -> Phrase:
        return Phrase(f"schema.kind.{self.kind}")

    def wrap(self, value: _Shape) -> Data:
        head = {"kind": self.kind} if self.has_kind else {}
        return {**head, "format": self.version, **plain(value)}

    def dumps(self, value: _Shape) -> str:
        return json.dumps(self.wrap(value), ensure_ascii=False)

    def loads(self, content: bytes | str) -> _Shape:
        return self.read(self.parse(content))

    def parse(self, content: bytes | str) -> Any:
        """JSON, not yet checked against the shape."""
        try:
            data = json.loads(content.removeprefix("\ufeff") if isinstance(content, str) else content)
            # Half of a surrogate pair is legal JSON, but could be neither shown nor saved again.
            json.dumps(data, ensure_ascii=False).encode()
        except json.JSONDecodeError as error:
            start = error.doc.strip().partition("\n")[0].strip()
            if start.startswith("{"):
                raise fault("schema.cut_short", what=self.name, line=error.lineno, at=error.colno) from None
            key = (
                "empty"
                if not start
                else "other_text"
                if start[:60].replace("\t", " ").isprintable()
                else "not_json"
            )
            raise fault(f"schema.{key}", what=self.name, start=excerpt(start)) from None
        except (ValueError, RecursionError):
            raise fault("schema.not_json", what=self.name) from None
        return data

    def read(self, data: object) -> _Shape:
        """From parsed JSON or TOML of any version up to this one."""
        if not isinstance(data, dict) or (self.has_kind and data.get("kind") != self.kind):
            found = f"schema.kind.{excerpt(data.get('kind'))}" if isinstance(data, dict) else ""
            if found in catalogue("en"):
                raise fault("schema.other_kind", what=self.name, found=Phrase(found))
            raise fault("schema.unknown_kind", what=self.name)
        version = data.get("format")
        if type(version) is not int or version < 1:
            raise self.damaged(Phrase("schema.no_version"))
        self.refuse_newer(version)
        envelope = ("format", "kind") if self.has_kind else ("format",)
        body = {key: value for key, value in data.items() if key not in envelope}
        if _nested_too_deep(body, MOST_NESTING + 1):
            raise self.damaged(Phrase("schema.too_deep", most=MOST_NESTING))
        try:
            for old in range(version, self.version):
                body = self.upgrades[old](body)
            return check(body, self.shape)
        except InputError as error:
            raise self.damaged(error.faults[0]) from None

    def refuse_newer(self, version: int) -> None:
        if version > self.version:
            shown = version if version < 10**9 else excerpt(version)
            raise fault("schema.newer", what=self.name, format=shown, known=self.version)

    def damaged(self, cause: Phrase) -> InputError:
        return fault("schema.damaged", what=self.name, cause=cause)


def plain(value: object) -> Any:
    """As lists, dicts, text and numbers. NumPy's integers become Python's."""
    import msgspec

    def simple(other: Any) -> object:
        return str(other) if isinstance(other, str) else operator.index(other)

    try:
        return msgspec.to_builtins(value, enc_hook=simple)
    except (TypeError, ValueError, RecursionError):
        raise fault("schema.not_data", value=excerpt(value)) from None


def check(value: object, shape: type[_Shape], path: str = "") -> _Shape:
    """The value in that shape, or an `InputError` that names the part at fault, below `path`."""
    import msgspec

    try:
        return msgspec.convert(value, shape)
    except UnicodeError:
        raise fault("schema.not_data", value=excerpt(value)) from None
    except msgspec.ValidationError as error:
        if isinstance(error.__cause__, InputError):  # from the shape's own `__post_init__`
            raise error.__cause__ from None
        place = re.search(r"`\$([\w.\[\]-]*)`$", str(error))
        steps = re.findall(r"[\w-]+", place[1].partition("[...]")[0]) if place else []
        raise InputError(_cause(value, msgspec.inspect.type_info(shape), steps, path)) from None


def _cause(value: Any, wanted: Any, steps: list[str], path: str) -> Phrase:
    """Follows msgspec's path down the value and its type together."""
    for step in steps:
        wanted = _option_for(value, wanted)
        if hasattr(wanted, "fields") and isinstance(value, Mapping):
            wanted = next(part.type for part in wanted.fields if part.encode_name == step)
            value, path = value[step], f"{path}.{step}".lstrip(".")
        elif step.isdecimal() and isinstance(value, list | tuple):
            wanted = getattr(wanted, "item_type", None) or _item_types(wanted)[int(step)]
            value, path = value[int(step)], f"{path}[{step}]"
    record = _option_for(value, wanted)
    if hasattr(record, "fields") and isinstance(value, Mapping):
        known, prefix = [part.encode_name for part in record.fields], f"{path}." * bool(path)
        for key in value if getattr(record, "forbid_unknown_fields", False) else ():
            if key not in known:
                return Phrase("schema.unknown", path=prefix + excerpt(key), hint=suggestion(key, known))
        for part in record.fields:
            if part.required and part.encode_name not in value:
                return Phrase("schema.missing", path=prefix + part.encode_name)
    if isinstance(value, str) and hasattr(wanted, "values"):
        hint = suggestion(value, map(str, wanted.values))
        return Phrase("schema.not_among", path=path, value=excerpt(value), hint=hint)
    return Phrase("schema.wrong", path=path or "…", wanted=_in_words(wanted), value=excerpt(value))


def _item_types(row: Any) -> list[Any]:
    return [part.type for part in row.fields] if hasattr(row, "fields") else list(row.item_types)


def _option_for(value: object, wanted: Any) -> Any:
    """Of a union, the one type that a list or a table can have."""
    kind = "table" if isinstance(value, Mapping) else "list"
    options = [getattr(option, "type", option) for option in getattr(wanted, "types", [wanted])]
    return next((option for option in options if _kind_of(option) == kind), wanted)


def _kind_of(wanted: Any) -> str:
    name = type(wanted).__name__.removesuffix("Type").lower()
    if name in ("int", "float", "str", "bool", "none", "literal", "union", "any"):
        return name
    return "table" if name in ("dict", "typeddict", "dataclass", "struct") else "list"


def _in_words(wanted: Any) -> Phrase:
    wanted = getattr(wanted, "type", wanted)  # past any annotation that is not a limit
    kind = _kind_of(wanted)
    if kind == "union":
        first, *others = map(_in_words, wanted.types)
        return Phrase("schema.type.either", first=first, others=others)
    if kind == "literal":
        return Phrase("schema.type.literal", words=list(map(str, wanted.values)))
    words = Phrase(f"schema.type.{kind}")
    if (item := getattr(wanted, "value_type", None)) and _kind_of(item) != "any":
        words = Phrase("schema.type.each", whole=words, item=_in_words(item))
    unit, limits = ("", ("ge", "le")) if kind in ("int", "float") else (kind, ("min_length", "max_length"))
    least, most = (getattr(wanted, limit, None) for limit in limits)
    if least is None and most is None:
        return words
    bounds = "at_most" if least is None else "at_least" if most is None else "between"
    span = Phrase(f"schema.range.{bounds}", least=least, most=most)
    return Phrase(f"schema.range.{unit or 'number'}", whole=words, span=span)


def _nested_too_deep(value: object, room: int) -> bool:
    """What is nested nearly to Python's limit can be read, but then neither shown nor saved again."""
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return not room or any(_nested_too_deep(item, room - 1) for item in items)
