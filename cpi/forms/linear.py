"""The exact solution of (I − M)x = b."""

from collections.abc import Iterable, Sequence

from flint import fmpq, fmpq_mat


def identity_minus(size: int, entries: Iterable[tuple[int, int, fmpq]]) -> fmpq_mat:
    """I − M, from the (row, column, value) of M's entries. Those at one place add up."""
    matrix = fmpq_mat(size, size)
    for place in range(size):
        matrix[place, place] = 1
    for row, column, value in entries:
        matrix[row, column] -= value
    return matrix


def solve(matrix: fmpq_mat, vector: Sequence[fmpq]) -> list[fmpq]:
    """The x with matrix · x = vector. A singular matrix raises `ZeroDivisionError`."""
    return list(matrix.solve(fmpq_mat(len(vector), 1, list(vector))).entries())
