"""Making and saving matplotlib figures, in one style and without a display."""

import base64
import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import matplotlib
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import LogFormatter, NullFormatter

from mdl.errors import InputError
from mdl.files.text import StrPath, write_atomically

BLUE, ORANGE, GREEN, GREY = "#0072b2", "#d55e00", "#009e73", "#6b7280"
_UNDATED = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}
"""Each format, with the metadata that gives the same figure the same bytes."""


@contextmanager
def _style() -> Iterator[None]:
    with matplotlib.rc_context({"text.parse_math": False, "svg.hashsalt": "limitlearn"}):
        matplotlib.rc("axes.spines", top=False, right=False)
        yield


@contextmanager
def drawing(width: float, height: float) -> Iterator[Figure]:
    """A figure of this size in inches. Within the block, ``$`` in a label is plain text."""
    with _style():
        # With a canvas, text is measured by one renderer, not a new one each time.
        yield FigureCanvasAgg(Figure(figsize=(width, height), layout="constrained")).figure


def shortened(label: str, longest: int) -> str:
    """The label, cut with an ellipsis if it is too long."""
    return label if len(label) <= longest else label[: longest - 1] + "…"


@_style()
def _render(figure: Figure, kind: str) -> bytes:
    for axis in (axis for axes in figure.axes for axis in (axes.xaxis, axes.yaxis)):
        # The default labels of a log axis are written as mathematics, which is turned off.
        if isinstance(axis.get_major_formatter(), LogFormatter):
            axis.set_major_formatter("{x:,.6g}")
            axis.set_minor_formatter(NullFormatter())
    buffer = io.BytesIO()
    figure.savefig(buffer, format=kind, dpi=150, metadata=_UNDATED[kind])
    return buffer.getvalue()


def data_uri(figure: Figure) -> str:
    """The figure as the ``src`` of an HTML image."""
    return "data:image/svg+xml;base64," + base64.b64encode(_render(figure, "svg")).decode()


def image_format(path: StrPath) -> str:
    """The format that a file name asks for. Call it early to refuse a bad name before long work."""
    kind = Path(path).suffix.lower().removeprefix(".")
    if kind not in _UNDATED:
        raise InputError("the name gives no image format", "end it in .png, .svg or .pdf", path)
    return kind


def save_figure(figure: Figure, path: StrPath) -> None:
    """Save as PNG, SVG or PDF, by the file's ending."""
    write_atomically(path, _render(figure, image_format(path)))
