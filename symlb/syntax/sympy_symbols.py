"""SymPy's symbols: their names, and their assumptions, each of which is either a hypothesis or refused."""

from collections.abc import Callable, Iterable
from typing import Any

import sympy
from sympy.core.function import AppliedUndef

from symlb.errors import InputError
from symlb.kernel.terms import Term
from symlb.language.notation import Eq, Ne, integer

# In the order of preference: one that follows from those before it is left unsaid.
PROPERTIES: dict[str, Callable[[Term], Term]] = {
    "zero": lambda value: Eq(value, 0),
    "integer": integer,
    "even": lambda value: integer(value / 2),
    "odd": lambda value: integer((value - 1) / 2),
    "positive": lambda value: value > 0,
    "negative": lambda value: value < 0,
    "nonnegative": lambda value: value >= 0,
    "nonpositive": lambda value: value <= 0,
    "nonzero": lambda value: Ne(value, 0),
    "noninteger": lambda value: ~integer(value),
}
_TELLING = ("prime", "composite", "irrational", "transcendental", "rational", "algebraic")


def name_of(symbol: Any) -> str:
    """x, and A_0 or A_{k+1} for A[0] and A[k + 1]."""
    if not isinstance(symbol, sympy.Indexed):
        return str(symbol.name)
    index = ",".join(map(str, symbol.indices)).replace(" ", "")
    return f"{symbol.base.name}_{index if index.isalnum() else '{' + index + '}'}"


def _known(symbol: Any) -> dict[str, bool]:
    facts = symbol.func.default_assumptions if isinstance(symbol, AppliedUndef) else symbol.assumptions0
    return {word: bool(value) for word, value in facts.items() if value is not None}


def _implied(stated: dict[str, bool]) -> dict[str, bool]:
    return _known(sympy.Symbol("x", real=True, **stated))


def assumptions(symbol: Any, name: Term) -> list[Term]:
    """What a symbol was declared to be, as hypotheses about a variable. One with no assumption is a real number.

    >>> from symlb.language.notation import real
    >>> assumptions(sympy.Symbol("n", integer=True, positive=True), real("n"))
    [n ∈ ℤ, n > 0]
    """
    known = {"integer": True} if isinstance(symbol, sympy.Idx) else _known(symbol)
    if isinstance(symbol, sympy.Idx) and symbol.lower is not None:
        raise InputError(f"the range of the index {symbol} is not read: use an integer symbol, with givens")
    wider = [word for word in ("extended_real", "complex") if known.get(word)]
    if known.get("real") is False or (wider and not known.get("real")):
        raise InputError(f"the assumptions on {symbol} let it be complex or infinite: make it with real=True")
    stated: dict[str, bool] = {}
    for value in (True, False):
        for word in PROPERTIES:
            if word not in _implied(stated) and _implied_by(known).get(word) is value:
                stated[word] = value
    if lost := [word for word, value in known.items() if _implied(stated).get(word) != value]:
        word = next((word for word in _TELLING if word in lost and known[word]), min(lost))
        raise InputError(
            f"the assumption {word}={known[word]} on {symbol} cannot be stated here: variables are real or integer"
        )
    return [PROPERTIES[word](name) if value else ~PROPERTIES[word](name) for word, value in stated.items()]


def _implied_by(known: dict[str, bool]) -> dict[str, bool]:
    return _implied({word: value for word, value in known.items() if word != "real"})


def _symbols(expressions: Iterable[Any]) -> set[Any]:
    found = {symbol for one in expressions if isinstance(one, sympy.Basic) for symbol in one.free_symbols}
    return {symbol for symbol in found if isinstance(symbol, sympy.Symbol | sympy.Indexed)}


def check_names(expressions: Iterable[Any]) -> None:
    names = [name_of(symbol) for symbol in _symbols(expressions)]
    if twice := sorted(name for name in set(names) if names.count(name) > 1):
        raise InputError(f"two different SymPy symbols are called {twice[0]}: make it once, with its assumptions")


def lost_given(expressions: list[Any], are_all: bool) -> str:
    """Why a counterexample may break a given that has become True, as p > 0 does for a positive p.

    Nothing is lost if the symbol is in another statement, since it brings its assumptions there.
    """
    is_brought = are_all and all(_known(symbol).keys() - {"commutative"} for symbol in _symbols(expressions))
    if is_brought or not any(expression is sympy.true for expression in expressions):
        return ""
    return (
        "SymPy turned a given into True before symlb saw it, from its symbols' assumptions, and the claim fails "
        'without it: give it as text, such as "p > 0"'
    )
