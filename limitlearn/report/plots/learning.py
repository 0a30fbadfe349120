"""The learning curves that `proofs.check_learner` found."""

from limitlearn.report.plots.figures import BLUE, GREEN, GREY, ORANGE, drawing, save_figure
from mdl.errors import InputError
from mdl.files.text import StrPath
from proofs import Result

__all__ = ["save_learning_curves"]


def save_learning_curves(path: StrPath, *results: Result) -> None:
    """A panel for each learner and target: how far each guess was from it, beside MDL's."""
    found = [(r.claim.id, curve) for r in results for item in r.evidence for curve in item.curves]
    if not found:
        raise InputError("there is no learning curve to plot", "call check_learner")
    with drawing(8, 1 + 2 * len(found)) as figure:
        for place, (id, (target, learner, mdl, necessary, sufficient)) in enumerate(found, 1):
            axes = figure.add_subplot(len(found), 1, place)
            for label, looks, colour, size in ("MDL", mdl, ORANGE, 9), (id, learner, BLUE, 5):
                distances = [float("nan" if d is None else d) for d in looks.values()]
                axes.plot(list(looks), distances, "o-", c=colour, ms=size, label=label)
            for name, n, shade in ("necessary", necessary, GREY), ("sufficient", sufficient, GREEN):
                if n:
                    axes.axvline(n, color=shade, linestyle="--", label=f"{name} draws")
            axes.set_yscale("symlog", linthresh=0.001)
            axes.set(xscale="log", xlabel="draws", ylabel="total variation ≥", ylim=(-0.0004, 1.5))
            axes.legend(frameon=False, fontsize=8, loc="center left", bbox_to_anchor=(1, 0.5))
            axes.set_title(target, fontsize=9)
        figure.supxlabel("MDL is given the targets. A finite run proves nothing about a limit.")
        save_figure(figure, path)
