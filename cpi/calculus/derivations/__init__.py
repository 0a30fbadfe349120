"""A model's derivations and runs, on which several questions rest."""
