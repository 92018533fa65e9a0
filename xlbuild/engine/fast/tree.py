"""A formula as formualizer parses it: a tree with the operators in their order."""

from functools import lru_cache
from typing import Any, TypeAlias

import formualizer

from xlbuild.engine.reading.syntax import bare

Node: TypeAlias = dict[str, Any]  # a parsed formula, or a part of one


@lru_cache(maxsize=20_000)
def parse(formula: str) -> Node:
    """A very deep or broken formula gives a node of the type "Unparsed"."""
    try:
        node: Node = formualizer.parse(formula).to_dict()
    except (formualizer.ParserError, formualizer.TokenizerError):
        return {"node_type": "Unparsed"}
    return node


def children(node: Node) -> list[Node]:
    if "left" in node:
        return [node["left"], node["right"]]
    return [node["operand"]] if "operand" in node else node.get("args", [])


def function_name(node: Node) -> str:
    return bare(node["name"]) if node["node_type"] == "Function" else ""
