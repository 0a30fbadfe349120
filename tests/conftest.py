import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from limitlearn.cli import cli
from mdl import InputError

ROOT = Path(__file__).resolve().parents[1]


@pytest.fixture(scope="session")
def refusal():
    """The whole message of the `InputError` that a call must raise."""

    def message(function, *arguments, **options):
        with pytest.raises(InputError) as caught:
            function(*arguments, **options)
        return str(caught.value)

    return message


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)


def commands(page):
    """Those of a page's blocks, and of the scripts that it links to, in order."""
    found = re.findall(r"```sh\n(.*?)```|\]\(\.\./([\w/]+\.sh)\)", page, re.DOTALL)
    text = "".join(block or (ROOT / script).read_text("utf-8") for block, script in found)
    return [line for line in text.replace("\\\n", "").splitlines() if not line.startswith("#")]


@pytest.fixture
def follow(run, tmp_path, monkeypatch):
    """Run a page's commands in a scratch folder. Gives the page and each command's output."""
    monkeypatch.chdir(tmp_path)

    def run_page(name):
        page = (ROOT / "docs" / name).read_text(encoding="utf-8")
        outputs = []
        for line in commands(page):
            program, *arguments = shlex.split(line)
            if arguments[0] == "parse":
                # Parsing takes minutes, so its options are only checked, and one sentence stands
                # in. The page's figures come from saved counts.
                parse = cli.get_command(None, "parse")
                options = parse.make_context("parse", arguments[1:], **cli.context_settings).params
                Path(options["out"]).mkdir(parents=True)
                shutil.copy(ROOT / "tests/released/files/gift.conllu", options["out"])
            elif program == "limitlearn":
                result = run(*arguments)
                assert result.exit_code == 0, result.output
                outputs.append(result.stdout)
            elif shutil.which(program):
                subprocess.run(line, shell=True, check=True)
            else:
                pytest.skip(f"{program} is not installed")
        shown = set(map(str.rstrip, "".join(blocks(page, "text")).splitlines()))
        assert shown - set(map(str.rstrip, "".join(outputs).splitlines())) == set()
        return page, outputs

    return run_page
