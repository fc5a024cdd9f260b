"""The LaTeX grammar, with what the kinds of notation share."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import ClassVar, Self

from symlb.kernel.sorts import REAL, Sort
from symlb.kernel.terms import Num, Term, Var, subterms, variable
from symlb.language.notation import natural
from symlb.language.sequences import index_form
from symlb.syntax.arithmetic import END
from symlb.syntax.objects.names import Names, World
from symlb.syntax.tex.formulas import Formulas
from symlb.syntax.tex.symbols import CALL_BRACKETS
from symlb.syntax.tokens import Token

_LONGEST_HEAD = 10
_USUAL_COUNTS = frozenset("dkmnKMNT")


def letter(tokens: Sequence[Token]) -> str | None:
    """The name, if the tokens are one letter."""
    return tokens[0].text.removeprefix("\\") if len(tokens) == 1 and tokens[0].kind == "name" else None


def is_linear(term: Term, point: Var) -> bool:
    """Is it a combination, with numbers for weights, of values at the point? Vectors and laws combine only so."""
    moving = [arg for arg in term.args if point in arg.free]
    if term.op is None:
        return term.args[-1:] == (point,) and len(moving) == 1
    if term.op == "sum":
        return is_linear(term.args[1](variable("#term", term.args[1].sort.args[0])), point)
    wanted = {"+": term.args, "-": term.args, "neg": term.args, "/": term.args[:1], "*": moving[:1]}.get(term.op, ())
    return bool(moving) and list(wanted) == moving and all(is_linear(arg, point) for arg in moving)


def _is_multiple(term: Term) -> bool:
    return term.op == "*" and any(isinstance(factor, Num) for factor in term.args)


class Parser(Formulas):
    kinds: ClassVar[Sequence[Callable[["Parser"], Term | None]]] = ()
    scope: Names

    @property
    def world(self) -> World:
        return self.scope.world

    def atom(self) -> Term:
        start = self.position
        for kind in self.kinds:
            if (term := kind(self)) is not None:
                return term
            self.position = start
        return super().atom()

    def head(self) -> str:
        """Pass what comes before the next bracket, and give it with no braces: D_KL for D_{\\mathrm{KL}}(P‖Q)."""
        for steps in range(1, _LONGEST_HEAD):
            if self.ahead(steps).sign in CALL_BRACKETS:
                tokens, self.position = self.tokens[self.position : self.position + steps], self.position + steps
                return "".join(token.text for token in tokens if token.sign not in ("{", "}"))
        return ""

    def script(self, sign: str) -> list[Token]:
        return self.skip_bracket() if self.take(sign) else []

    def inner(self, tokens: Sequence[Token]) -> Self:
        if not tokens:
            self.refuse("something is missing here")
        self.unfold(len(tokens))
        return self._apart(tokens, self.scope)

    def value_of(self, tokens: Sequence[Token]) -> Term:
        inner = self.inner(tokens)
        term = inner.sum()
        if inner.next.sign != END:
            inner.unexpected("a sign such as +")
        return term

    @contextmanager
    def binding(self, name: str, sort: Sort = REAL) -> Iterator[Var]:
        """A new variable, for which the letter stands meanwhile."""
        outer, bound = self.scope, variable(f"#{name}{self._nesting}", sort)
        self.scope = outer.within({name: bound})
        try:
            with self.nested(self.inside_bars):
                yield bound
        finally:
            self.scope = outer

    def counted(self, count: Term, least: int = 0) -> Term:
        """A number of terms or draws. Its letters are thereby natural numbers."""
        count = index_form(count)
        names = sorted((name for name in count.free if not name.name.startswith("#")), key=lambda name: name.name)
        is_sum = all(part.op in (None, "+", "-", "neg") or _is_multiple(part) for part in subterms(count))
        if not is_sum and (others := {name.name for name in names} - _USUAL_COUNTS - self.world.declared.integers):
            self.refuse(f"{min(others)} is in a limit, but may not be a whole number: if it is one, declare it")
        self.world.limits.update(name.name for name in names)
        self.world.counts += map(natural, names)
        self.world.counts += [count >= least] if least and count in names else []
        if isinstance(count, Num) and count.value < least:
            self.refuse("this range is empty")
        return count
