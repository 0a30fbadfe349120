"""The families of models, from their classes' docstrings and the examples in them."""

import ast
import doctest
import inspect
import sys

from cpi import Model
from cpi.families import FAMILIES
from docs.generate.bit_codes import bit_codes_section
from docs.generate.shipped import table

_OPENING = """# Families

A family's fields are the same in Python and in [JSON](files.md#models). [Models](models.md) says
how to use them. This page is generated from their classes by `python -m docs.generate`."""


def families_page() -> str:
    rows = map(_row, FAMILIES)
    fields = table("Family | Class | Meaning | Example of its fields", rows)
    return f"{_OPENING}\n\n{fields}\n\n{bit_codes_section()}\n"


def _row(family: type[Model]) -> tuple[str, ...]:
    example = first_example(family)
    cells = (
        f"`{example.family}`",
        f"`cpi.{family.__name__}`",
        " ".join(inspect.getdoc(family).split("\n\n")[0].split()),
        f"`{example.model_dump_json(exclude={'family'})}`",
    )
    return tuple(cell.replace("|", r"\|") for cell in cells)


def first_example(family: type[Model]) -> Model:
    """The first model of the family that its docstring builds."""
    names = dict(vars(sys.modules[family.__module__]))
    for example in doctest.DocTestParser().get_examples(family.__doc__ or ""):
        for node in ast.walk(ast.parse(example.source)):
            match node:
                case ast.Call(func=ast.Name(id=name) | ast.Attribute(value=ast.Name(id=name))):
                    if name == family.__name__:
                        return eval(ast.unparse(node), names)
        exec(example.source, names)
    raise ValueError(f"the docstring of {family.__name__} builds no model: give it an example")
