"""Exact linear algebra."""

from collections.abc import Sequence

from flint import fmpq, fmpq_mat, fmpq_mpoly


def combined(scales: Sequence[fmpq], basis: Sequence[fmpq_mpoly]) -> fmpq_mpoly:
    return sum((scale * member for scale, member in zip(scales, basis, strict=True)), 0 * basis[0])


def least_solution(matrix: fmpq_mat, values: Sequence[fmpq]) -> list[fmpq] | None:
    """The shortest x with matrix·x = values, if there is one. The rows may depend on one another."""
    count = matrix.nrows()
    square = (matrix * matrix.transpose()).tolist()
    reduced, rank = fmpq_mat([[*row, value] for row, value in zip(square, values, strict=True)]).rref()
    weights = [fmpq(0)] * count
    for row in reduced.tolist()[:rank]:
        if (pivot := next(place for place, entry in enumerate(row) if entry)) == count:
            return None
        weights[pivot] = row[-1]
    return list((fmpq_mat([weights]) * matrix).entries())


def squares_of(upper: Sequence[Sequence[fmpq]]) -> list[tuple[fmpq, list[fmpq]]] | None:
    """Weights w and rows r with ∑ w·rᵀr the symmetric matrix of this upper half, if it is positive semidefinite."""
    rest = [
        [entry if place >= index else fmpq(0) for place, entry in enumerate(row)] for index, row in enumerate(upper)
    ]
    found = []
    for index, row in enumerate(rest):
        if (weight := row[index]) > 0:
            found.append((weight, unit := [entry / weight for entry in row]))
            for later in range(index + 1, len(rest)):
                rest[later][later:] = [
                    entry - row[later] * own for entry, own in zip(rest[later][later:], unit[later:], strict=True)
                ]
        elif any(row):
            return None
    return found
