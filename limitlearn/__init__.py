"""The command line and its reports. The mathematics is in `mdl`, `cpi`, `spec` and `proofs`.

The public API is the `__all__` of `limitlearn.restrictions` and `limitlearn.report.plots.learning`.
"""
