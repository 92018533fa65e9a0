"""Formulas as people type them, which is not quite how a file stores them."""

import re

from xlbuild.engine.reading.syntax import PREFIXES, TEXT, Group, Reference, Term, terms


def as_typed(formula: str) -> str:
    """The formula without prefixes such as _xlfn, and with # and @ for what they stand for."""
    parsed = terms(formula)
    if parsed is None:
        return re.sub(f"({TEXT})|{PREFIXES.pattern}", r"\1", formula)
    return "=" * formula.startswith("=") + "".join(map(_typed, parsed))


def _typed(term: Term) -> str:
    if isinstance(term, Reference):
        text = re.sub(r"\[\[#This Row\],\[(\w+)\]\]", r"[@\1]", PREFIXES.sub("", term))
        return text.replace("[[#This Row],", "[@").replace("[#This Row]", "[@]")
    if not isinstance(term, Group):
        return term
    arguments = tuple(("".join(map(_typed, argument)),) for argument in term.arguments)
    if term.name == "ANCHORARRAY":
        return f"{arguments[0][0]}#"
    if term.name == "SINGLE":
        return f"@{arguments[0][0]}"
    return str(Group(PREFIXES.sub("", term.opening), arguments))
