"""Whether two models are one distribution."""
