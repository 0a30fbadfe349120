"""Finding the weights of a model whose structure is known, for every family.

Weights are one flat array, beside an array `rows` that numbers the choice that each belongs to.
The weights of a row sum to 1.
"""
