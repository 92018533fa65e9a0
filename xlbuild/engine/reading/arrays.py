"""What Excel makes of a range in an ordinary formula, spelt out for an engine that spills.

A file marks each array formula, and Excel 365 marks every formula that needs it. In any other
formula, a range that stands where one value belongs gives only its cell in the formula's own row
or column. That is *implicit intersection*, which Excel 365 shows as @ and a file calls SINGLE.
formulon's own rules for it differ from Excel's on array constants, LOOKUP, INDEX and IF.
"""

from collections.abc import Iterator
from itertools import chain, repeat

from xlbuild.engine.reading.cells import Area, Cell
from xlbuild.engine.reading.model import Model
from xlbuild.engine.reading.syntax import (
    Formula,
    Group,
    Operator,
    Reference,
    Term,
    Terms,
    calls,
    terms,
    written,
)

# What a function does with each argument. The last letters repeat; see `roles`.
ONE = "1"  # takes one value, but works on each of an array inside SUMPRODUCT and the like
RANGE = "r"  # takes a range whole
ARRAY = "a"  # calculates with arrays even in an ordinary formula
TEST = "t"  # takes one value, even inside SUMPRODUCT
CHOICE = "c"  # may be handed back as it is
UNSURE = "u"  # takes one value or many, by rules that Excel does not document

_ROLES = {
    "1": "ABS BASE BITAND BITLSHIFT BITOR BITRSHIFT BITXOR CEILING CHAR CODE COMBIN CONCATENATE "
    "DECIMAL EVEN EXACT EXP FACT FIND FLOOR INDIRECT INT ISBLANK ISERR ISERROR ISLOGICAL ISNA "
    "ISNONTEXT ISNUMBER ISTEXT LEFT LEN LN LOG LOG10 LOWER MID MOD NOT NUMBERVALUE ODD POWER "
    "PROPER REPLACE REPT RIGHT ROUND ROUNDDOWN ROUNDUP SEARCH SIGN SQRT SUBSTITUTE TEXT TRIM "
    "TRUNC UNICHAR UNICODE UPPER VALUE ADDRESS ISEVEN ISODD QUOTIENT DELTA GESTEP "
    "CEILING.MATH FLOOR.MATH CLEAN MROUND DEC2BIN BIN2DEC",
    "r": "AND AVERAGE COLUMNS CONCAT COUNT COUNTA COUNTBLANK MAX MEDIAN MIN OR PRODUCT ROWS SUM "
    "SUMSQ XOR ROW COLUMN N T AVERAGEA MAXA MINA MODE MODE.SNGL GCD LCM ISREF AREAS STDEV VAR",
    "a": "SUMPRODUCT MMULT MDETERM MINVERSE SUMXMY2 SUMX2MY2 SUMX2PY2 AGGREGATE LAMBDA REDUCE TAKE "
    "DROP EXPAND WRAPROWS WRAPCOLS ARRAYTOTEXT SINGLE ISOMITTED TYPE MODE.MULT",
    "r1": "COUNTIF COUNTIFS LARGE SMALL",
    "r1r": "SUMIF AVERAGEIF",
    "rr1": "SUMIFS AVERAGEIFS MINIFS MAXIFS",
    "r1111": "OFFSET",
    "1rr": "MATCH SUBTOTAL",
    "1r1": "RANK",
    "1aa": "LOOKUP XLOOKUP XMATCH",
    "11rr": "TEXTJOIN",
    "auu": "INDEX",
    "ur11": "VLOOKUP HLOOKUP",
    "tcc": "IF",
    "tc": "IFERROR IFNA",
    "ucc": "CHOOSE",
    "u": "TRANSPOSE IFS SWITCH",
    "c": "LET",
}
ROLES = {name: letters for letters, names in _ROLES.items() for name in names.split()}
# Their ranges must be cells, and cannot be arrays.
NEED_CELLS = {"COUNTIF", "COUNTIFS", "COUNTBLANK", "SUMIF", "SUMIFS", "SUBTOTAL"}
GIVE_ARRAYS = {
    *("BYCOL", "BYROW", "CHOOSECOLS", "CHOOSEROWS", "FILTER", "FREQUENCY", "HSTACK", "MAKEARRAY"),
    *("MAP", "SCAN", "SEQUENCE", "SORT", "SORTBY", "TEXTSPLIT", "TOCOL", "TOROW", "UNIQUE"),
    *("VSTACK", "ANCHORARRAY"),
}
SINCE_SPILLS = GIVE_ARRAYS - {"FREQUENCY"} | {"LET", "LAMBDA", "REDUCE", "XLOOKUP", "XMATCH"}
JOINING = {":", " "}  # operators that make a range of two others


def roles(function: str) -> Iterator[str]:
    """A function that is not listed is left to the engine."""
    letters = ROLES.get(function, ARRAY)
    return chain(letters, chain.from_iterable(repeat(letters[-2:])))


class Sizes:
    """Tells from its text whether part of one formula gives several values."""

    def __init__(self, model: Model, cell: Cell, formula: Formula) -> None:
        self.model, self.cell, self.formula = model, cell, formula
        self.terms = terms(formula.pattern) or ()
        self.given = {
            str(name[0]).upper(): value
            for group in calls(self.terms)
            if group.name == "LET"
            for name, value in zip(group.arguments[::2], group.arguments[1::2], strict=False)
            if name
        }
        self.named: dict[str, bool] = {}

    def area(self, term: Term) -> Area | None:
        if not isinstance(term, Reference) or term.upper() in self.given:
            return None
        return self.model.area_from(self.formula.reference(term), self.cell)

    def are_many(self, sequence: Terms) -> bool:
        return Operator(":") in sequence or any(map(self.is_many, sequence))

    def is_many(self, term: Term) -> bool:
        if isinstance(term, Reference):
            return area.size > 1 if (area := self.area(term)) else self._name(term)
        if not isinstance(term, Group):
            return False
        name, arguments = term.name, term.arguments
        if term.opening == "{":
            return sum(map(len, arguments)) > 1
        if name in ("ROW", "COLUMN"):
            if len(arguments[0]) == 1 and (area := self.area(arguments[0][0])):
                return (area.height if name == "ROW" else area.width) > 1
            return any(map(self._is_span, arguments[0])) or self.are_many(arguments[0])
        if name in ("", "LET", "N", "T"):
            return self.are_many(arguments[-1])
        used = (a for a, role in zip(arguments, roles(name), strict=False) if role not in "ra")
        return name in GIVE_ARRAYS or self._is_span(term) or any(map(self.are_many, used))

    def _name(self, name: str) -> bool:
        if name not in self.named:
            self.named[name] = False  # A name may stand for itself.
            meaning = self.model.definition(name, self.cell.sheet)
            self.named[name] = self.are_many(
                self.given.get(name.upper()) or terms(f"={meaning}") or ()
            )
        return self.named[name]

    def is_range(self, term: Term) -> bool:
        """Whether a term is several cells, rather than an array of values."""
        if not isinstance(term, Reference):
            return self._is_span(term)
        if term.upper() in self.given:
            return self.is_many(term) and self._is_range(self.given[term.upper()])
        area = self.area(term)
        return bool(area and area.size > 1)

    def _is_range(self, sequence: Terms) -> bool:
        return len(sequence) == 1 and self.is_range(sequence[0])

    def may_span(self, term: Term) -> bool:
        """Whether a term is an INDEX of cells, at one place that is calculated."""
        match term:
            case Group(name="INDEX", arguments=[cells, *places]) if self._is_range(cells):
                is_calculated = not all(written(place).isdecimal() for place in places)
                return is_calculated and not any(map(self.are_many, places))
        return False

    def _is_span(self, term: Term) -> bool:
        match term:
            case Group(name="OFFSET", arguments=[start, _, _, *size]):
                return any(n not in ((), ("1",)) for n in size) if size else self._is_range(start)
            case Group(name="INDIRECT", arguments=[text, *_]):
                return any(isinstance(part, str) and ":" in part[1:] for part in text)
            case Group(name="INDEX", arguments=[cells, *places]):
                return self._is_range(cells) and any(n in ((), ("0",)) for n in places)
        return False


class Intersector:
    """Puts SINGLE into one ordinary formula wherever Excel would, and notes why."""

    def __init__(self, sizes: Sizes) -> None:
        self.sizes = sizes
        self.reasons: list[str] = []
        self.is_sure = True
        self.result = self._sequence(sizes.terms, wants_one=True, in_array=False)
        called = {group.name for group in calls(sizes.terms)}
        if called & SINCE_SPILLS:  # Excel would have marked it, so a library wrote it.
            if self.sizes.are_many(self.result):
                self.reasons.append("gives several values")
            self.is_sure &= not self.reasons

    def _sequence(self, sequence: Terms, wants_one: bool, in_array: bool) -> Terms:
        operators = {term for term in sequence if isinstance(term, Operator)}
        if operators & JOINING and operators <= JOINING:
            joined = tuple(self._term(term, False, in_array) for term in sequence)
            return (self._single(Group("(", (joined,))),) if wants_one and not in_array else joined
        wants_one |= bool(operators - {","})
        return tuple(self._term(term, wants_one, in_array) for term in _joined(sequence))

    def _term(self, term: Term, wants_one: bool, in_array: bool) -> Term:
        is_numbering = isinstance(term, Group) and term.name in ("ROW", "COLUMN")
        is_cut = not in_array and (
            self.sizes.is_many(term) if is_numbering else wants_one and self.sizes.is_range(term)
        )
        # A place that works out as 0 makes INDEX give a whole row or column. That is no slip.
        may_be_cut = wants_one and not in_array and self.sizes.may_span(term)
        if isinstance(term, Group) and term.opening != "{":
            term = self._group(term, wants_one, in_array)
        return self._single(term) if is_cut else single((term,)) if may_be_cut else term

    def _single(self, term: Term) -> Term:
        self.reasons.append("has a range where one value belongs")
        return single((term,))

    def _group(self, group: Group, wants_one: bool, in_array: bool) -> Group:
        arguments = []
        for argument, role in zip(group.arguments, roles(group.name), strict=False):
            before = len(self.reasons)
            if not group.name:
                argument = self._sequence(argument, wants_one, in_array)
            elif role in (ONE, RANGE, ARRAY):
                argument = self._sequence(argument, role == ONE, in_array or role == ARRAY)
            else:
                is_handed_on = role == CHOICE and (in_array or not wants_one or group.name == "LET")
                argument = self._sequence(argument, not is_handed_on, in_array=False)
                if role == UNSURE and self._is_place_list(group, argument):
                    argument = (self._single(Group("(", (argument,))),)
                if len(self.reasons) > before and (in_array or role == UNSURE):
                    self.reasons.insert(0, f"has {group.name} over a range")
                    self.is_sure &= role == TEST or (role == CHOICE and before > 0)
            arguments.append(argument)
        if not in_array and self._is_unlisted(group) and any(map(self.sizes.are_many, arguments)):
            self.reasons.append(f"gives {group.name} a range")
            self.is_sure = False
        return Group(group.opening, tuple(arguments))

    def _is_unlisted(self, group: Group) -> bool:
        """Whether a call is of a function of Excel's, of whose arguments nothing is known here."""
        sizes, name = self.sizes, group.name
        is_own = "_xlpm." in group.opening or sizes.model.definition(name, sizes.cell.sheet)
        return bool(name) and name not in ROLES and name not in GIVE_ARRAYS and not is_own

    def _is_place_list(self, group: Group, argument: Terms) -> bool:
        """A lookup of several things at once, without N(…) or T(…), which makes that work."""
        is_forced = any(isinstance(term, Group) and term.name in ("N", "T") for term in argument)
        is_lookup = group.name in ("INDEX", "VLOOKUP", "HLOOKUP")
        return is_lookup and not is_forced and self.sizes.are_many(argument)


def single(sequence: Terms) -> Group:
    return Group("_xlfn.SINGLE(", (sequence,))


def _joined(sequence: Terms) -> list[Term]:
    """The terms, with brackets that make each range such as A1:INDEX(…) one operand."""
    joined: list[Term] = []
    for term in sequence:
        if joined and isinstance(joined[-1], Operator) and joined[-1] in JOINING:
            joined[-2:] = [Group("(", ((*joined[-2:], term),))]
        else:
            joined.append(term)
    return joined
