"""networkx graphs that can be written as GraphML or JSON, which take only text, numbers and truth values."""

from typing import Any

import networkx


class Attributes(dict[str, Any]):
    """A richer value can be looked up like any other, but is not listed, so no writer meets it."""

    def __init__(self, **values: Any) -> None:
        super().__init__()
        self._unlisted: dict[str, Any] = {}
        self.update(values)

    def __setitem__(self, key: str, value: Any) -> None:
        self._unlisted.pop(key, None)
        if type(value) in (str, int, float, bool):
            super().__setitem__(key, value)
        else:
            self.pop(key, None)
            self._unlisted[key] = value

    def __missing__(self, key: str) -> Any:
        return self._unlisted[key]

    def __contains__(self, key: object) -> bool:
        return super().__contains__(key) or key in self._unlisted

    def get(self, key: str, default: Any = None, /) -> Any:
        return self[key] if key in self else default  # noqa: SIM401

    def update(self, other: Any = (), /, **values: Any) -> None:
        for key, value in {**dict(other), **getattr(other, "_unlisted", {}), **values}.items():
            self[key] = value

    def copy(self) -> "Attributes":
        return Attributes(**self, **self._unlisted)

    def __reduce__(self) -> tuple[Any, ...]:
        return Attributes, (), None, None, iter({**self, **self._unlisted}.items())


class Graph(networkx.Graph):  # type: ignore[type-arg]
    graph_attr_dict_factory = node_attr_dict_factory = Attributes

    def copy(self, as_view: bool = False) -> Any:
        twin = super().copy(as_view)
        for node, attributes in self.nodes.items():
            twin.nodes[node].update(attributes)
        return twin


class DiGraph(Graph, networkx.DiGraph):  # type: ignore[type-arg]
    pass
