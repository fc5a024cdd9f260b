"""Removes what only changes a formula's looks, and gives each thing that remains one spelling.

Afterwards every argument is in braces, digits are joined into numbers, and a subscript precedes a superscript.
"""

import re
from collections.abc import Sequence

from symlb.syntax.sets import with_round_ends
from symlb.syntax.tex import vocabulary as words
from symlb.syntax.tex.lexer import argument, as_typed
from symlb.syntax.tex.words import CONDITION, CONNECTIVE, SMALL_WORDS, mark_on_relation
from symlb.syntax.tokens import BRACKETS, CLOSERS, MAX_NESTING, RELATIONS, TOO_NESTED, Token, Unreadable, outermost

_DIGITS = frozenset("0123456789")
_WORD = re.compile(r"[A-Za-z][A-Za-z0-9-]*")
_JOINED = {
    (r"\mid", r"\mid"): r"\|",
    (":", "="): ":=",
    ("=", ":"): ":=",
    ("<", "="): "<=",
    (">", "="): ">=",
    (".", ".", "."): r"\dots",
}
_NEGATED = {"=": "!=", r"\in": r"\notin"}
_BRACKET_ENDS = words.SIZES | {")", "]"}
_SEPARATORS = (r"\\", "&", r"\quad")
_INFIX = {r"\over": r"\frac", r"\choose": r"\binom"}
_OPERATORS = (*words.OPERATORS, r"\max", r"\min", r"\Pr", r"\mathbb", r"\mathbf", "E")
_LENGTH = re.compile(r"\[\s*-?[0-9.]*\s*(pt|ex|em|mm|cm|in|bp|mu|\\[a-z]*(skip|jot|amount))\s*\]")


def tidy(tokens: Sequence[Token], depth: int = 0) -> list[Token]:
    if tokens and depth > 2 * MAX_NESTING:
        raise Unreadable(tokens[0], TOO_NESTED)
    return with_round_ends(_Tidier([token for token in tokens if token.kind != "comment"], depth).run())


def _braced(token: Token, inner: list[Token]) -> list[Token]:
    return [token.become("{"), *[part for part in inner if part.sign not in _SEPARATORS], token.become("}")]


def _is_one_symbol(tokens: list[Token], following: str) -> bool:
    """Whether braces hold only a decorated letter, as a macro for one leaves them."""
    outside = [token for _, token in outermost(tokens) if token.sign not in ("{", "}", "_", "'")]
    raised = any(token.sign in ("^", "'") for _, token in outermost(tokens))
    outside = [token for token in outside if token.sign != "^"]
    lettered = len(outside) == 1 and (outside[0].kind in ("name", "word") or outside[0].sign in words.ACCENTS)
    return lettered and not (raised and following == "^")


def _is_relation(token: Token) -> bool:
    return token.sign in RELATIONS or token.sign in words.OTHER_RELATIONS


def _is_fenced(tokens: list[Token]) -> bool:
    """Whether braces hold only one bracket or one norm."""
    signs = [token.sign for _, token in outermost(tokens)]
    is_norm = signs[0] == signs[-1] == r"\|" and signs.count(r"\|") == 2
    return is_norm or (len(signs) == 2 and signs[0] in BRACKETS and signs[1] in CLOSERS)


def _scripted(command: Token, sign: str, inner: list[Token]) -> list[Token]:
    return [command.become(sign), *_braced(command, inner)] if inner else []


class _Tidier:
    def __init__(self, tokens: Sequence[Token], depth: int) -> None:
        self._tokens, self._depth, self._position = tokens, depth, 0
        self._done: list[Token] = []

    def run(self) -> list[Token]:
        over = None
        while self._position < len(self._tokens):
            token = self._tokens[self._position]
            self._position += 1
            if token.text in _INFIX and over is None:
                over = len(self._done), token
            else:
                self._done += self._read(token)
        if over is None:
            return self._done
        cut, token = over
        return [token.become(_INFIX[token.text]), *_braced(token, self._done[:cut]), *_braced(token, self._done[cut:])]

    def _peek(self, steps: int = 0) -> str:
        position = self._position + steps
        return self._tokens[position].text if position < len(self._tokens) else ""

    def _skip(self, text: str) -> bool:
        found = self._peek() == text
        self._position += found
        return found

    def _argument(self) -> Sequence[Token]:
        inner, self._position = argument(self._tokens, self._position)
        return inner

    def _optional(self) -> Sequence[Token]:
        if self._peek() != "[":
            return []
        start = self._position
        while not self._skip("]"):
            if not self._peek():
                raise Unreadable(self._tokens[start], "this bracket is never closed: add ]")
            self._position += 1
        return self._tokens[start + 1 : self._position - 1]

    def _inner(self, tokens: Sequence[Token]) -> list[Token]:
        return tidy(tokens, self._depth + 1)

    def _read(self, token: Token) -> list[Token]:
        if token.kind == "quoted":  # what stands for a macro that could not be expanded
            raise Unreadable(token, token.text)
        text = words.SYNONYMS.get(token.text, token.text)
        if (text in _DIGITS or text == ".") and (number := self._number(token)):
            return [number]
        if (len(text) == 1 and text.isascii() and text.isalpha()) or text in words.LETTERS:
            return [token.become(text, "name")]
        if text == "{":
            return self._group(token)
        if text == "}":
            raise Unreadable(token, "this brace closes nothing: remove it, or add {")
        if text == "^" and self._takes_label():
            return []
        if text in words.TAKES_ARGUMENTS:
            return self._with_arguments(token.become(text))
        if text in words.TEXTS or text in words.WORD_FONTS or text in words.LETTER_FONTS:
            self._skip("*")
            return self._in_font(token, text, self._argument())
        if (kept := self._decoration(token, text)) is not None:
            return kept
        for signs, sign in _JOINED.items():
            if signs == (text, *[self._peek(steps) for steps in range(len(signs) - 1)]):
                self._position += len(signs) - 1
                return [token.become(sign)]
        if text == "|" and self._parts_arguments():
            self._position += 1
            return [token.become(r"\|")]
        if text == r"\not":
            negated = self._inner(self._argument())
            known = _NEGATED.get("".join(part.sign for part in negated))
            return [token.become(known)] if known else [token, *_scripted(token, "^", negated)]
        if text in words.STACKED:
            return self._stacked(token)
        if text == r"\xrightarrow":
            marks = [*self._optional(), token.become(","), *self._argument()]
            return [token.become(r"\to"), *_scripted(token, "^", self._inner(marks))]
        if text == r"\substack":
            return [part.become(",") if part.sign == r"\\" else part for part in self._inner(self._argument())]
        if text == "!" and token.spaced and self._peek() == "=":
            raise Unreadable(token, r"in LaTeX, != is a factorial and an equals sign: write \ne")
        return [token.become(text)]

    def _takes_label(self) -> bool:
        r"""Pass the label in \mathop{=}^{(a)}."""
        if not self._done or self._done[-1].sign not in RELATIONS or self._peek() != "{":
            return False
        label, end = argument(self._tokens, self._position)
        if sign := mark_on_relation(label, self._done[-1].sign):
            self._done[-1], self._position = self._done[-1].become(sign), end
        return sign is not None

    def _stacked(self, command: Token) -> list[Token]:
        """A mark over or under something. Only a label on a relation is decoration."""
        typed, base = self._argument(), self._math_argument()
        if len(base) == 1 and base[0].sign in RELATIONS and (sign := mark_on_relation(typed, base[0].sign)):
            return [base[0].become(sign)]
        mark, script = self._inner(typed), "_" if command.text == r"\underset" else "^"
        if base and _is_relation(base[0]):
            return [command.become(r"\overset"), *_scripted(command, "^", [*mark, *base])]
        if [part.sign for part in mark] == [r"\circ"] and script == "^":
            return [command.become(r"\mathring"), *_braced(command, base)]
        if base and (base[0].kind == "word" or base[0].text.startswith(_OPERATORS)):
            scripted = _scripted(command, script, mark)
            return (
                [base[0], *scripted, *base[1:]]
                if script == "_" and base[1:2] and base[1].sign == "^"
                else base + scripted
            )
        raise Unreadable(command, f"{command.text} is read only on a relation or an operator: write a subscript")

    def _parts_arguments(self) -> bool:
        """Whether this bar and the next are the only ones in their round bracket, as in KL(P||Q)."""
        if self._peek() != "|":
            return False
        before = (token.sign for token in reversed(self._done) if token.sign in ("(", "|", r"\|"))
        after = (self._tokens[at].text for at in range(self._position + 1, len(self._tokens)))
        return next(before, "") == "(" and next((text for text in after if text in (")", "|")), "") == ")"

    def _digits(self) -> str:
        """Take the digits that come next, with no space before any of them."""
        start = self._position
        while self._peek() in _DIGITS and not self._tokens[self._position].spaced:
            self._position += 1
        return as_typed(self._tokens[start : self._position])

    def _number(self, first: Token) -> Token | None:
        if first.text == ".":
            return first.become(f".{digits}", "number") if (digits := self._digits()) else None
        groups, commas = [first.text + self._digits()], False
        while gap := 1 if self._peek() == r"\," else 3 * ([self._peek(steps) for steps in range(3)] == list("{,}")):
            self._position += gap
            groups.append(self._digits())
            if not groups[-1] or (gap == 1 and len(groups[-1]) != 3):
                self._position -= gap + len(groups.pop())
                break
            commas |= gap > 1
        text = "".join(groups)
        thousands = len(groups[0]) <= 3 and text[0] != "0" and all(len(group) == 3 for group in groups[1:])
        # 1{,}125 is a decimal in much of the world, but nobody ends a decimal with zeros.
        if groups[1:] and not (thousands and (not commas or groups[2:] or text.endswith("00") or self._peek() == ".")):
            raise Unreadable(first, f"this may be a decimal comma: write {'.'.join(groups[:2])} or {text.lstrip('0')}")
        if self._peek() == "." and self._peek(1) in _DIGITS and not self._tokens[self._position + 1].spaced:
            self._position += 1
            text += "." + self._digits()
        return first.become(text, "number")

    def _group(self, token: Token) -> list[Token]:
        self._position -= 1
        inner = self._argument()
        if inner and inner[0].text in words.OLD_FONTS:
            return self._in_font(token, words.OLD_FONTS[inner[0].text], inner[1:])
        return self._grouped(token, self._inner(inner))

    def _grouped(self, token: Token, inner: list[Token]) -> list[Token]:
        before = self._done[-1] if self._done else token.become(",")
        # After an unknown command the braces may hold its argument, and a relation in that is no link.
        is_free = before.sign in (*_SEPARATORS, ",", "(", "[") or before.kind == "prose"
        goes_on = bool(inner) and _is_relation(inner[0]) and not before.sign[1:].isalpha()
        related = any(_is_relation(part) for _, part in outermost(inner)) and (is_free or goes_on)
        fills_bracket = self._done[-1:] and self._done[-1].sign in ("(", "[") and self._peek() in _BRACKET_ENDS
        if len(inner) <= 1 or related or fills_bracket or _is_fenced(inner) or _is_one_symbol(inner, self._peek()):
            return inner
        return _braced(token, inner)

    def _with_arguments(self, command: Token) -> list[Token]:
        found = [command]
        if command.text == r"\sqrt" and (index := self._optional()):
            found += [command.become("["), *self._inner(index), command.become("]")]
        for _ in range(words.TAKES_ARGUMENTS[command.text]):
            start = self._position
            found += _braced(command, self._math_argument())
        if command.text in "^_" and len(found) == 3:  # as a macro's empty optional argument leaves it
            return []
        if command.text in words.ACCENTS and [token.sign for _, token in outermost(found[2:-1])] == ["", "_", "{", "}"]:
            return [*found[:3], found[-1], *found[3:-1]]  # a bar over X_n is that over X
        if self._tokens[start].text.isdigit():
            self._refuse_more_digits(command, start)
        if command.text == "_":
            return self._before_superscript(found)
        return found

    def _math_argument(self) -> list[Token]:
        first = self._peek()
        if len(first) > 1 and first not in words.LETTERS:
            # A command brings its own arguments along, as in x^\frac12 or \hat\mathcal{R}.
            if self._depth > 2 * MAX_NESTING:
                raise Unreadable(self._tokens[self._position], TOO_NESTED)
            self._position, self._depth = self._position + 1, self._depth + 1
            inner = self._read(self._tokens[self._position - 1])
            self._depth -= 1
            return inner
        given = self._argument()
        if given and given[0].text in words.OLD_FONTS:
            return self._in_font(given[0], words.OLD_FONTS[given[0].text], given[1:])
        return self._inner(given)

    def _refuse_more_digits(self, command: Token, start: int) -> None:
        end = start + 1
        while end < len(self._tokens) and self._tokens[end].text in "0123456789." and not self._tokens[end].spaced:
            end += 1
        digits = as_typed(self._tokens[start:end]).rstrip(".")
        if len(digits) > 1:
            lead = r"\frac{…}" if command.text == r"\frac" else command.text
            lead = self._done[-1].text + lead if lead in "^_" and self._done else lead
            rewrites = rf"{lead}{{{digits}}} or {lead}{{{digits[0]}}} \cdot {digits[1:]}"
            raise Unreadable(
                self._tokens[start], f"{lead}{digits} is ambiguous, as TeX takes one digit: write {rewrites}"
            )

    def _before_superscript(self, subscript: list[Token]) -> list[Token]:
        start, depth = len(self._done), 0
        if start and self._done[-1].sign == "}":
            for position in range(start - 1, 0, -1):
                depth += (self._done[position].sign == "}") - (self._done[position].sign == "{")
                if not depth:
                    start = position - 1 if self._done[position - 1].sign == "^" else start
                    break
        while start and self._done[start - 1].sign == "'":
            start -= 1
        self._done[start:start] = subscript
        return []

    def _in_font(self, token: Token, font: str, inner: Sequence[Token]) -> list[Token]:
        if font in words.LETTER_FONTS:
            font = words.LETTER_FONTS[font]
            letters = self._inner(inner)
            if len(letters) > 1 and all(letter.kind == "name" and len(letter.text) == 1 for letter in letters):
                return [token.become("".join(letter.text for letter in letters), "word")]
            lettered = [part.kind in ("name", "number") for part in letters]
            return [
                part.become(f"{font}{{{part.text}}}", "name") if is_letter else part
                for part, is_letter in zip(letters, lettered, strict=True)
            ]
        bare = [
            part for part in inner if part.text not in ("{", "}", r"\,", r"\!", *words.OLD_FONTS, *words.WORD_FONTS)
        ]
        text = as_typed(bare) if font in words.TEXTS else as_typed(bare).replace(" ", "")
        padded = font in words.TEXTS and bool(inner) and inner[0].spaced
        if _WORD.fullmatch(text) and not padded and not SMALL_WORDS.fullmatch(text):
            command = words.SYNONYMS.get("\\" + text, "\\" + text)
            if text == "ln" or ("\\" + text in words.FUNCTIONS or text in ("Pr", "lg", "sup", "inf")):
                return [token.become(command)]
            if text == "mod":
                return [token.become(r"\mod")]
            return [token.become(text, "name" if font == r"\mathit" else "word")]
        if font in words.TEXTS or SMALL_WORDS.match(as_typed(bare).strip("\\ ~")):
            return self._prose(token, inner)
        return self._grouped(token, self._inner(inner))

    def _prose(self, token: Token, inner: Sequence[Token]) -> list[Token]:
        """Words, and any $mathematics$ among them that is a condition or a further statement."""
        runs: list[list[Token]] = [[]]
        for part in inner:
            if part.text in ("$", r"\(", r"\)"):
                runs.append([])
            else:
                runs[-1].append(part.become("") if part.text in words.WIDE_SPACES else part)
        lead = as_typed(runs[0]).strip(" .,;:")
        if lead and not (CONDITION.match(lead) or CONNECTIVE.match(lead)):
            return [token.become(as_typed(inner), "prose")]
        found = []
        for position, run in enumerate(runs):
            text = as_typed(run)
            if position % 2:
                found += self._inner(run)
            elif text.strip(" .,;:"):
                found += [token.become(",")] * (text[0] in ",;") + [token.become(text.strip(" .,;:"), "prose")]
            elif "," in text:
                found += [token.become(",")] + [token.become(r"\quad")] * (len(runs) == 1)
        return found

    def _decoration(self, token: Token, text: str) -> list[Token] | None:
        """What is left of a command that only changes the looks, or None for any other."""
        if text in words.SILENT:
            return []
        if text in words.WIDE_SPACES:
            return [token.become(r"\quad")] if self._peek() in words.WIDE_SPACES else []
        if text in words.SIZES:
            return self._sized(token, text)
        if text in words.DROPPED_WITH_ARGUMENT or text in (r"\hspace", r"\intertext", r"\shortintertext"):
            self._skip("*")
            self._optional()
            dropped = as_typed(self._argument())
            if text == r"\tag" and CONDITION.match(dropped):
                return [token.become(r"\quad"), token.become(f"({dropped})", "prose")]
            return [token.become(r"\quad" if text == r"\hspace" else r"\\")] * (text not in words.DROPPED_WITH_ARGUMENT)
        if text in words.WRAPPERS:
            return self._unwrapped(token)
        if text in words.REFERENCES:
            self._optional()
            return [token.become(f"({as_typed(self._argument())})", "prose")]
        if text in (r"\eqno", r"\leqno"):
            self._position = len(self._tokens)
            return []
        if text == r"\\":
            self._skip("*")
            if _LENGTH.match(as_typed(self._tokens[self._position : self._position + 24])):
                self._optional()
            return [token.become(text)]
        if text in (r"\begin", r"\end"):
            return self._environment(token)
        return None

    def _unwrapped(self, command: Token) -> list[Token]:
        if command.text.endswith(("color", "smash")):
            self._optional()
        if command.text.endswith("color"):
            self._argument()
        if not command.text.endswith("brace"):
            return self._math_argument()
        inner = self._inner(self._argument())
        if self._skip("_" if command.text == r"\underbrace" else "^"):
            if self._peek() in words.TEXTS or self._peek() in words.WORD_FONTS:
                self._position += 1
            self._argument()
        return self._grouped(command, inner)

    def _sized(self, token: Token, size: str) -> list[Token]:
        if self._skip("."):
            return []
        bracket = words.SYNONYMS.get(self._peek(), self._peek())
        side = "l" if size.endswith(("left", "l")) else "r" if size.endswith(("right", "r")) else ""
        if bracket == "|" and (side or size.endswith(("middle", "m"))):
            self._position += 1
            return [token.become(rf"\{side}vert" if side else r"\mid")]
        if bracket in ("<", ">") and side:
            self._position += 1
            return [token.become(rf"\{side}angle")]
        return []

    def _environment(self, token: Token) -> list[Token]:
        name = as_typed(self._argument()).rstrip("*")
        if name.endswith(("cases", "matrix")) and token.text == r"\begin":
            return self._unread(token.become(r"\cases" if name.endswith("cases") else r"\matrix"))
        if name == "array" and token.text == r"\begin" and (self._done or self._depth):
            raise Unreadable(token, r"an array inside a formula is not read: write \binom{n}{k}, or use aligned")
        if name not in words.LAYOUTS:
            raise Unreadable(token, f"the environment {name} is not read: state each case as a formula of its own")
        if token.text == r"\begin":
            if name == "empheq" or (self._peek(1) in ("t", "b", "c") and self._peek(2) == "]"):
                self._optional()
            for _ in range(words.LAYOUTS[name]):
                self._argument()
        return []

    def _unread(self, token: Token) -> list[Token]:
        """An environment as a command with one argument, which is not looked into."""
        start, depth = self._position, 1
        while depth:
            if not (text := self._peek()):
                raise Unreadable(token, r"this environment is never closed: add its \end")
            depth += (text == r"\begin") - (text == r"\end")
            self._position += 1
        inner = as_typed(self._tokens[start : self._position - 1])
        self._argument()
        return [token, *_braced(token, [token.become(inner, "prose")])]
