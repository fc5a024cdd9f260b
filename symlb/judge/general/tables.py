"""Small joint tables of random variables, made so that many have the independences that a claim about entropy assumes.

Each variable is a random function of some earlier ones and of a coin of its own. Floating point sifts them.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import log
from random import Random

from flint import arb

from symlb.analysis.laws import applications
from symlb.kernel.terms import Term
from symlb.language.information import variables_of
from symlb.prover.points.balls import Program
from symlb.prover.scalars import Scalars

_TRIES, _MOST_ROWS = 1500, 8
_COINS = ((1,), (1, 1), (1, 1), (1, 2), (1, 3), (1, 1, 1))
_MARGIN = 1e-9
Table = dict[tuple[int, ...], Fraction]  # the chance of each row of values


def _table(width: int, random: Random) -> Table:
    rows: Table = {(): Fraction(1)}
    for made in range(width):
        parents, coin = random.sample(range(made), min(made, random.choice((0, 1, 1, 2, 2, 3)))), random.choice(_COINS)
        values, longer = {}, Counter[tuple[int, ...]]()  # type: ignore[var-annotated]
        span, is_sum = random.choice((2, 2, 2, 3, 4)), random.random() < 0.4
        for row, chance in rows.items():
            for side, weight in enumerate(coin):
                inputs = (*[row[parent] for parent in parents], side)
                value = values.setdefault(inputs, sum(inputs) % span if is_sum else random.randrange(span))
                longer[(*row, value)] += chance * weight / sum(coin)  # type: ignore[assignment]
        rows = dict(longer)  # type: ignore[arg-type]
    order = random.sample(range(width), width)
    return dict(sorted((tuple(row[place] for place in order), chance) for row, chance in rows.items()))


def _cells(table: Table, columns: Sequence[int]) -> list[Fraction]:
    """For each row, the chance of its values in these columns."""
    keys = [tuple(row[column] for column in columns) for row in table]
    totals: dict[tuple[int, ...], Fraction] = {}
    for key, chance in zip(keys, table.values(), strict=True):
        totals[key] = totals.get(key, 0) + chance
    return [totals[key] for key in keys]


def promising(formula: Term, given: Sequence[Term], variables: Sequence[Term], to_refute: bool) -> Iterator[Table]:
    """Tables with a column for each variable, smallest first, without those that plainly are not what is wanted."""
    relations = [
        arg for part in applications(formula, *given) if part.op in ("entropy", "separated") for arg in part.args[2:]
    ]
    listed = {relation: variables_of(relation) for relation in relations if not relation.loose}
    columns = {
        one: [variables.index(name) for name in names]
        for one, names in listed.items()
        if names is not None and set(names) <= set(variables)
    }
    chains = [one.args[2:] for one in given if one.op == "separated" and set(one.args[2:]) <= set(columns)]
    scalars = Scalars([formula])
    is_plain = to_refute and scalars.scalar(formula).free <= set(scalars.meanings)
    is_plain &= all(part.op == "entropy" and part.args[2] in columns for part in scalars.meanings.values())
    sides = Program(*scalars.scalar(formula).args) if is_plain and formula.op in ("<=", ">=", "=", "<", ">") else None
    random = Random(0)
    tables = {
        tuple(table.items()): table
        for table in (_table(len(variables), random) for _ in range(_TRIES if to_refute else _TRIES // 10))
    }
    for table in sorted((one for one in tables.values() if 1 < len(one) <= _MOST_ROWS), key=len):
        cells = [[_cells(table, columns[relation]) for relation in chain] for chain in chains]
        if any(xz * yz != z * xyz for each in cells for xz, yz, z, xyz in zip(*each, strict=True)):
            continue
        if sides:
            point = {name: arb(_entropy(table, columns[part.args[2]])) for name, part in scalars.meanings.items()}
            left, right = map(float, sides.all(point))
            if not {"<": left - right, ">": right - left, "=": abs(left - right)}[str(formula.op)[0]] > _MARGIN:
                continue
        yield table


def _entropy(table: Table, columns: Sequence[int]) -> float:
    return -sum(float(chance) * log(cell) for chance, cell in zip(table.values(), _cells(table, columns), strict=True))
