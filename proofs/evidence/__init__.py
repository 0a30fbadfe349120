"""The evidence on the built-in claims. Each topic gives its tests and proofs as `CHECKS`, by id."""
