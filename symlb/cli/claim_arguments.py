"""The arguments that `prove` and `best` share."""

import argparse
import re

_FORMULA = re.compile(r"(?!--[a-z][a-z]+=)-.*[<>=≤≥≠∈⩽⩾]", re.DOTALL)


def add_claim_arguments(parser: argparse.ArgumentParser, timeout: float) -> None:
    # argparse would take "-x<=1" for an option, and has no public way to be told otherwise.
    as_option = parser._parse_optional
    parser._parse_optional = lambda word: None if _FORMULA.match(word) else as_option(word)  # type: ignore[method-assign,assignment]
    parser.add_argument("--given", action="append", default=[], metavar="H", help="a hypothesis, such as '0 < x <= 1'")
    parser.add_argument("--integer", action="append", default=[], metavar="NAME", help="a variable that is an integer")
    parser.add_argument("--real", action="append", default=[], metavar="NAME", help="read e, E or pi as a variable")
    parser.add_argument("--function", action="append", default=[], metavar="NAME", help="read NAME(x) as a value")
    parser.add_argument("--random", action="append", default=[], metavar="NAME", help="a real random variable")
    parser.add_argument("--law", action="append", default=[], metavar="NAME", help="a distribution")
    parser.add_argument("--vector", action="append", default=[], metavar="NAME", help="a real vector")
    parser.add_argument("--hellinger", type=int, choices=(1, 2), help="H² is this many times 1 − affinity")
    parser.add_argument(
        "--timeout", type=float, default=timeout, metavar="SECONDS", help="the time limit (default: %(default)s)"
    )
    parser.add_argument("--json", action="store_true", help="print JSON and nothing else")
