"""The parts that earlier releases' workbooks lack.

Several things show each part, so a workbook that has lost one of them is not taken for an old one.
Its checks then ask for the lost name, and say that it is missing.
"""

from xlbuild.engine.reading.model import Model


def has_expert(model: Model) -> bool:
    return _has_any(model, ("ExpertTable", "OnTable"), "Expert") or has_review(model)


def has_review(model: Model) -> bool:
    """The live game's commands came with it."""
    return _has_any(model, ("Review", "TurningPoint", "Advice"), "Review")


def _has_any(model: Model, names: tuple[str, ...], sheet: str) -> bool:
    return sheet in model.sheets or any(map(model.has, names))
