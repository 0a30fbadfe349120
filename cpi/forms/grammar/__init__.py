"""Context-free rules: their normal form, their mass, and the inside algorithm."""
