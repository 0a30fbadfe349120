"""Check the manual's Python and the examples that it imports with `mypy --strict`, as a user would.

Run `python -m tests.client_types`. A user has none of this project's settings, so pydantic's plugin
is off. Only the examples' own functions may go without annotations.
"""

import doctest
import re
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.test_docs import BLOCK, PAGES, ROOT

_SETTINGS = f"""[mypy]
strict = True
follow_imports = silent
mypy_path = {ROOT}
cache_dir = {ROOT / ".mypy_cache/client"}
disable_error_code = no-untyped-def, no-untyped-call
[mypy-nltk.*,pynini.*,pywrapfst.*]
ignore_missing_imports = True
"""


def script_of(text):
    """A page's examples, each on the line where it stands in the page."""
    lines = [""] * len(text.splitlines())
    for block in BLOCK.finditer(text):
        first = text.count("\n", 0, block.start(2))
        pieces = [(e.lineno, e.source) for e in doctest.DocTestParser().get_examples(block[2])]
        for offset, code in pieces or [(0, block[2])] * (block[1] in ("python", "py")):
            lines[first + offset : first + offset + code.count("\n")] = code.splitlines()
    return "\n".join(lines)


def main():
    from mypy import api

    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "mypy.ini").write_text(_SETTINGS)
        for page in PAGES:
            script = folder / f"{page.stem.replace('-', '_')}_md.py"
            script.write_text(script_of(page.read_text("utf-8")), "utf-8")
            for module in re.findall(r"^from examples\.(\w+)", script.read_text("utf-8"), re.M):
                shutil.copy(ROOT / f"examples/{module}.py", folder)
        report, errors, status = api.run(["--config-file", str(folder / "mypy.ini"), name])
    print(report + errors, end="")
    return status


if __name__ == "__main__":
    sys.exit(main())
