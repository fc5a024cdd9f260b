"""Plain syntax: `0 < x <= 1/2`, `log(1 + x) ≥ x − x²/2`. The text is parsed, never run."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NoReturn

from symlb.kernel.terms import Term, variable
from symlb.language.counting import factorial
from symlb.language.notation import E, If, indicator, pi, sqrt
from symlb.syntax import functions, names
from symlb.syntax.arithmetic import END, EXTREMES, Arithmetic, combined, indices
from symlb.syntax.functions import logarithm, quotient, raised, remainder
from symlb.syntax.sets import with_round_ends
from symlb.syntax.statements import Statements
from symlb.syntax.tokens import BRACKETS, CLOSERS, MEMBERSHIPS, RELATIONS, Source, Token, Unreadable, outermost, split

_SPELLINGS = {
    "<=": "<= ≤ ⩽ ≦",
    ">=": ">= ≥ ⩾ ≧",
    "=": "== =",
    "!=": "!= ≠ <>",
    "-": "- − – ‐ ‑",
    "*": "* · × ⋅ ∙ ∗",
    "/": "/ ÷ ∕ ⁄",
    "^": "** ^ ˆ",
    "|": "| ∣",
    r"\land": "&& & ∧ ;",
    r"\lor": "∨",
    r"\lnot": "¬",
    r"\in": "∈",
    r"\notin": "∉",
    r"\infty": "∞",
    r"\forall": "∀",
    r"\cup": "∪",
    r"\cap": "∩",
    r"\setminus": "∖",
    r"\pm": "±",
    r"\dots": "... …",
    r"\{": "{",
    r"\}": "}",
    r"\lfloor": "⌊",
    r"\rfloor": "⌋",
    r"\lceil": "⌈",
    r"\rceil": "⌉",
    **{sign: sign for sign in "<>+()[],√!%:"},
}
SIGNS = {spelling: sign for sign, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_WORDS = {"and": r"\land", "or": r"\lor", "not": r"\lnot", "in": r"\in"}
_PREMISE = "the premise of an implication goes in a given"
_ADVICE = {
    "=<": "write <=",
    "=>": f"write >= for `at least`; {_PREMISE}",
    **dict.fromkeys(["==>", "->", "⇒", "⟹"], _PREMISE),
    "<<": "`much less than` has no exact meaning: write <= with a constant",
    ">>": "`much greater than` has no exact meaning: write >= with a constant",
    "≈": "`approximately` has no exact meaning: write abs(a - b) <= 0.001",
    "//": "write floor(a/b)",
    "\\": "LaTeX goes between dollar signs, in single quotes for the shell: '$x^2 \\ge 0$'",
    "$": "LaTeX starts and ends with a dollar sign, in single quotes for the shell: '$x^2 \\ge 0$'",
    "!!": "a double factorial is not in the language; for the factorial of a factorial write (n!)!",
    ".": "a point belongs in a number; write a function by its bare name, as in log(x)",
}
_TOKEN = re.compile(
    r"(?P<space>[\s\u200b-\u200d\u2060\u2061\ufeff]+|\.\s*\Z)"
    r"|(?P<number>(?:[0-9]+(?:_[0-9]{3})*(?:\.(?!\.)[0-9]*)?|\.[0-9]+)(?:[eE][-+−]?[0-9]+)?)"
    rf"|(?P<raised>[{names.RAISED}]+)|(?P<fraction>[{names.FRACTIONS}])"
    r"|(?P<outside>not\s+in\b)"
    r"|(?P<without>\\(?=\s*[{(\[]\s*[-+0-9]))"
    rf"|(?P<name>{names.PLAIN_NAME})"
    r'|(?P<quoted>"(?:[^"]|"")+")'
    rf"|(?P<sign>{'|'.join(map(re.escape, sorted([*SIGNS, *_ADVICE], key=len, reverse=True)))}|.)",
    re.DOTALL,
)
# These are variables, except after a finished expression, where no variable can stand.
_INFIX = {
    **dict.fromkeys(
        ["for", "forall", "when", "whenever", "where", "given", "with", "assuming", "provided"], r"\forall"
    ),
    **{word: word for word in ("if", "then", "else")},
    "mod": r"\bmod",
    "union": r"\cup",
}
_WORD_ADVICE = {
    "implies": _PREMISE,
    **dict.fromkeys(["iff", "unless"], "state each direction as a claim, with its premise as a given"),
    **dict.fromkeys(["exists", "some"], "a claim is about all values of its variables: give the value that you mean"),
    **dict.fromkeys(
        ["is", "such", "as", "since", "because", "by"], "leave the words out, and state a condition as a given"
    ),
}
_SERIES = {"Sum": True, "sum": True, "Product": False, "product": False, "prod": False}
_OPENERS = ("(", "[", r"\{")
_BEFORE_SETS = (*MEMBERSHIPS, r"\cup", r"\cap", r"\setminus")
_CONSTANTS = {"e": E, "E": E, "pi": pi, "π": pi}


def tokenize(source: Source) -> list[Token]:
    tokens: list[Token] = []
    previous = None
    for match in _TOKEN.finditer(source.text):
        token = Token(match[0], "symbol", source, match.start(), spaced=previous == "space")
        if previous == "raised" and SIGNS.get(token.text) == "^":
            raise Unreadable(token, "a power of a power is ambiguous: write (a^b)^c or a^(b^c)")
        tokens += _tokens(token, match.lastgroup)
        previous = match.lastgroup
    tokens = with_round_ends(_with_keywords(tokens))
    # These are variables anywhere but at the end of an interval.
    for position, token in enumerate(tokens):
        if token.kind == "name" and token.text in ("inf", "oo", "infinity"):
            before = [earlier.sign for earlier in tokens[max(position - 3, 0) : position]]
            closes = [later.sign for later in tokens[position + 1 : position + 2]] in ([")"], ["]"])
            if (before[1:] in (["(", "-"], ["[", "-"]) and before[0] in _BEFORE_SETS) or (
                closes and "," in before[-2:] and _in_interval(tokens, position)
            ):
                tokens[position] = token.become(r"\infty")
    return tokens


def _in_interval(tokens: list[Token], position: int) -> bool:
    depth = 0
    for earlier in range(position, 0, -1):
        depth += (tokens[earlier].sign in (")", "]")) - (tokens[earlier].sign in ("(", "["))
        if depth < 0:
            return tokens[earlier - 1].sign in _BEFORE_SETS
    return False


def _with_keywords(tokens: list[Token]) -> list[Token]:
    found: list[Token] = []
    for token, later in zip(tokens, [*tokens[1:], None], strict=False):
        word, before = token.text.lower() if token.kind == "name" else "", found[-1].sign if found else ","
        is_followed = later is not None and later.sign in ("", "(")
        if word in ("all", "any", "every", "each") and before == r"\forall" and is_followed:
            continue
        is_after_operand = before in ("", *CLOSERS, "!", r"\infty") or (before == "|" and is_followed)
        opens = before in (",", ":") and (word == "else" or (is_followed and word != "mod"))
        is_keyword = word in _INFIX and later is not None and (is_after_operand or opens)
        found.append(token.become(_INFIX[word]) if is_keyword else token)
    return found


def _tokens(token: Token, group: str | None) -> Iterator[Token]:
    text = token.text
    if group == "number":
        yield token.become(text.replace("_", "").replace("−", "-"), "number")
    elif group in ("raised", "fraction"):
        inner = tokenize(Source(token.source.name, unicodedata.normalize("NFKC", text)))
        yield from map(token.become, "^(" if group == "raised" else "(")
        yield from (token.become(part.text, part.kind) for part in inner)
        yield token.become(")")
    elif group in ("outside", "without"):
        yield token.become(r"\notin" if group == "outside" else r"\setminus")
    elif group == "quoted" and text.isprintable():
        yield token.become(text[1:-1].replace('""', '"'), "quoted")
    elif text in _WORDS or text in SIGNS:
        yield token.become(_WORDS.get(text) or SIGNS[text])
    elif text in ("ℝ", "ℤ", "ℕ"):
        yield token
    elif group == "name" and (name := names.normal_name(text)).rstrip("'").isidentifier():
        yield token.become(name, "name")
    elif group != "space":
        raise Unreadable(token, _ADVICE.get(text, f"{text} is not a sign of the language"))


def _unknown_function(name: str) -> str:
    """Why a well-known function is not read."""
    if name.lower() in functions.TRIGONOMETRY:
        return functions.NO_TRIGONOMETRY
    if names.spelled(name) in ("gamma", "Gamma", "loggamma", "gammaln", "lgamma"):
        return f"{functions.NO_GAMMA}; for a product with a variable {name}, put * between them"
    return f"{name} takes its arguments in brackets: write {name}(…)" if name in functions.FUNCTIONS else ""


class PlainParser(Arithmetic):
    def product(self) -> Term:
        start = self.position
        term, dividing = self.signed(), False
        while sign := self.take("*", "/", "%"):
            start, dividing = self.position, sign.text == "/"
            if sign.text == "%" and not self.starts_operand():
                self.refuse("write a percentage as a decimal, such as 0.05", sign)
            right = self.signed()
            term = quotient(term, right) if dividing else term * right if sign.text == "*" else remainder(term, right)
        if self.starts_operand():
            self._refuse_juxtaposition(start, dividing)
        return term

    def starts_operand(self) -> bool:
        sign = self.next.sign
        return not sign or sign in BRACKETS or sign == "√" or (sign == "|" and not self.inside_bars)

    def _starts_condition(self) -> bool:
        is_apart = self.next.sign == "(" and self.next.spaced
        return is_apart and any(token.sign in (*RELATIONS, *MEMBERSHIPS) for token in self.enclosed())

    def _refuse_juxtaposition(self, start: int, dividing: bool) -> NoReturn:
        second, text = self.next, self.next.source.text
        if second.kind == self.ahead(-1).kind == "number":
            self.refuse("two numbers stand side by side: put a sign between them, or close the gap")
        if self._starts_condition():
            self.refuse("this may be a condition: write `for` before it, with no brackets, or state it as a given")
        for word in (second, self.ahead(-1)):
            if word.kind == "name" and (advice := _WORD_ADVICE.get(word.text.lower()) or _unknown_function(word.text)):
                self.refuse(advice, word)
        if second.kind == "name" and second.spaced and second.text.lower() in (*_INFIX, "integer", "real", "positive"):
            self.refuse(f"the word {second.text} is not read here: state the condition as a given")
        end = self.partner.get(self.position + (self.ahead(1).sign == "(" and second.kind == "name"), self.position)
        stop = self.tokens[end + 1].start if self.tokens[end + 1].sign != END else len(text)
        left, right = text[self.tokens[start].start : second.start].strip(), text[second.start : stop].strip()
        rewrite = f"…/({left}*{right}) or …/{left}*{right}" if dividing else f"{left}*{right}"
        self.refuse(f"a product needs its sign: write {rewrite}")

    def power(self) -> Term:
        base = self._atom()
        if self.take("!"):
            base = factorial(base)
        if not self.take("^"):
            return base
        with self.nested(self.inside_bars):
            return raised(base, self.signed())

    def _atom(self) -> Term:
        token = self.next
        if token.text == "1" and self.ahead(1).sign == r"\{":
            self.advance()
            return indicator(Statements(self, given=False).bracketed())
        if token.kind == "number":
            return self.number()
        if token.sign == "(" and any(part.sign == "if" for _, part in outermost(self.enclosed())):
            return self._choice()
        if token.kind == "quoted":
            return variable(self.advance().text)
        if token.kind == "name":
            return self._named(self.advance())
        if token.sign in BRACKETS or token.sign == "|":
            return self.bracketed()
        if self.take("√"):
            with self.nested(self.inside_bars):
                root = sqrt(self._atom())
            if self.next.sign in ("^", "!"):
                self.refuse("√x^2 is ambiguous: write sqrt(x^2) or sqrt(x)^2")
            return root
        return self.unexpected("a number, a name or a bracket")

    def _choice(self) -> Term:
        """(a if condition, else b), with the comma or without."""
        self.advance()
        with self.nested(inside_bars=False):
            then = self.sum()
            self.expect("if")
            condition = Statements(self, given=False).formula()
            self.expect("else")
            otherwise = self.sum()
        self.expect(")")
        return If(condition, then, otherwise)

    def _named(self, token: Token) -> Term:
        name = token.text
        if self.next.sign in _OPENERS and (value := self._call(token)) is not None:
            return value
        if name in names.FUNCTION_WORDS:
            self.refuse(
                f"{name} takes its argument in brackets: write {name}(x), and {name}(x)^2 for its square", token
            )
        if self.next.sign == "(" and not self._starts_condition():
            self.refuse(
                _unknown_function(name)
                or f"{name} is not a function that symlb knows: for a product write {name}*(…), "
                f"and for a function's value declare it with --function {name}",
                token,
            )
        if name in _CONSTANTS and names.spelled(name) not in self.scope.declared:
            return _CONSTANTS[name]
        return self.scope.typed(name)

    def _call(self, token: Token) -> Term | None:
        name, start = names.spelled(token.text), self.position - 1
        word = name.lower().replace("log_", "log")
        if name in self.scope.functions:
            return self._quantity(start)
        if name in _SERIES:
            return self._series(start, _SERIES[name])
        if word == "indicator":
            return indicator(Statements(self, given=False).bracketed())
        count = len(split(self.enclosed(), ","))
        if word in EXTREMES:
            if count < 2:
                self.refuse(f"{token.text} takes the numbers that it compares: write {token.text}(a, b)", token)
            return EXTREMES[word](*self.arguments())
        if word == "log" and count == 2:
            return logarithm(*self.arguments())
        function = functions.function_named(name.replace("log_", "log"))
        return function and self.applied(token, function)

    def _quantity(self, start: int) -> Term:
        """The opaque value of the name at a position, at the bracket that follows it."""
        self.position = self.partner[start + 1] + 1
        tokens = self.tokens[start : self.position]
        if any(self.scope.index(token.text.rpartition("_")[2]) is not None for token in tokens):
            self.refuse("a function of a sum's index is not read: write the terms out", tokens[0])
        text = "".join(" " * token.sign.startswith("\\") + token.text for token in tokens)
        return self.scope.quantity(text, [token.text for token in tokens if token.kind == "name"])

    def _series(self, start: int, is_sum: bool) -> Term:
        """Sum(term, (i, first, last)), as SymPy prints it."""
        term, *limits = split(self.enclosed(), ",")
        parts = split(limits[0][1:-1], ",") if term and len(limits) == 1 else []
        if len(parts) != 3 or not all(parts) or [token.kind for token in parts[0]] != ["name"]:
            self.refuse(f"write {self.tokens[start].text}(term, (i, first, last))", self.tokens[start])
        if (values := indices(*map(self.whole_number, parts[1:]))) is None:
            return self._quantity(start)
        self.position = self.partner[self.position] + 1
        return combined(self.written_out(term, parts[0][0].text, values), is_sum)

    def unexpected(self, wanted: str) -> NoReturn:
        token, shown = self.next, {sign: spellings.split()[0] for sign, spellings in _SPELLINGS.items()}
        if token.sign == END:
            self.refuse(f"the text ends here, and {shown.get(wanted, wanted)} should follow")
        if token.sign in RELATIONS and wanted in (")", "]"):
            self.refuse("a comparison is not a number: close the bracket before it")
        self.refuse(f"expected {shown.get(wanted, wanted)} here, not {shown.get(token.sign, token.text)}")
