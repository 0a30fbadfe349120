import json
import re
import sys
from pathlib import Path

import pytest

MANUAL = Path(__file__).resolve().parents[2] / "docs" / "tutorial-audit.md"
IMPORTS = "from proofs import *\nfrom spec import *\n"
EVEN = 'Claim(id="even", statement="All are even.", predicate=lambda n: n % 2 == 0)'


@pytest.fixture
def audit_file(run, tmp_path):
    def audit(source, *options):
        (tmp_path / "claims.py").write_text(source, encoding="utf-8")
        return run("audit", tmp_path / "claims.py", *options)

    return audit


def test_the_manuals_example(audit_file, tmp_path):
    (example,) = re.findall(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    result = audit_file(example)
    assert result.exit_code == 0
    assert re.search(r"conditional +Two independent .*\n +\[lengths-add\] tested\n", result.stdout)
    assert [path.name for path in tmp_path.iterdir()] == ["claims.py"]


def test_a_false_claim_fails_and_shows_its_counterexample(audit_file):
    result = audit_file(f'{IMPORTS}DOSSIERS = [Dossier({EVEN}, [exhaustive("", lambda: [(3,)])])]')
    assert result.exit_code == 1
    assert "refuted" in result.stdout
    assert "Witness: n = 3" in result.stdout


def test_a_crashed_check_does_not_exit_as_a_verdict(audit_file):
    result = audit_file(f'{IMPORTS}DOSSIERS = [Dossier({EVEN}, [witness("", (None,))])]')
    assert result.exit_code == 3
    assert "stopped by TypeError" in result.stdout
    assert "a check of even crashed" in result.stderr


def test_an_unchecked_claim_says_why(audit_file):
    few = "simulation('', lambda seed: (0,), runs=3, chance=0)"
    source = f"{IMPORTS}DOSSIERS = [Dossier({EVEN}, [{few}])]"
    assert "leaves open a miss rate of 1/2" in " ".join(audit_file(source).stdout.split())
    (claim,) = json.loads(audit_file(source, "--json").stdout)["claims"]
    assert (claim["basis"], claim["why_unchecked"]) == (None, "inconclusive")


def test_what_the_file_prints_stays_out_of_the_results(audit_file):
    result = audit_file(f'{IMPORTS}print("hello")\nDOSSIERS = [Dossier({EVEN}, [])]', "--json")
    assert json.loads(result.stdout)["claims"][0]["verdict"] == "unchecked"
    assert "hello" in result.stderr


def test_the_file_may_import_its_neighbours_and_define_dataclasses(audit_file, tmp_path):
    (tmp_path / "neighbour_of_claims.py").write_text(f"{IMPORTS}claim = {EVEN}")
    path = list(sys.path)
    result = audit_file(
        f"{IMPORTS}import dataclasses, neighbour_of_claims\n"
        "@dataclasses.dataclass\nclass Point:\n    x: 'int'\n"
        "DOSSIERS = [Dossier(neighbour_of_claims.claim, [witness('one', (Point(1).x,))])]"
    )
    assert (result.exit_code, sys.path) == (0, path)


def test_a_users_text_stays_text(audit_file, tmp_path):
    text = "<script>alert(1)</script> [bold]"
    claim = f'Claim(id="simple-then-accurate", statement="{text}", predicate=lambda x: False)'
    source = f'{IMPORTS}DOSSIERS = [Dossier({claim}, [witness("{text}", ("{text}",))])]'
    result = audit_file(source, "--claim", "simple-then-accurate", "--html", tmp_path / "a.html")
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert result.stdout.count(text) == 3
    assert page.count("&lt;script&gt;") == page.count("alert(1)") > 0
    assert not re.search("<script|<img|Hsu", page)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", "claims.py: the file lists no claims"),
        ("DOSSIERS = [1]", "entry 1 of DOSSIERS is not a Dossier"),
        ("x = (", "claims.py, line 3: this is not Python"),
        ("def f():\n    return 1 / 0\nf()", "line 4: it raised ZeroDivisionError"),
        ("raise SystemExit(0)", "line 3: it raised SystemExit"),
        ('Claim(id="A b", statement="", predicate=bool)', "line 3: key 'id'"),
        ('Claim(id="a", statement="")', "line 3: key 'predicate'"),
        ("Dossier(1, [])", "line 3: 1 is not a claim"),
        (f"Dossier({EVEN}, [bool])", "line 3: the checks of even are not a list of checks"),
        (f"DOSSIERS = [Dossier({EVEN}, [])] * 2", "two claims have the id even"),
        ("simulation('', tuple, runs=5, chance=0.1)", "line 3: chance is the float"),
        ("exhaustive('', [(1,)])", "line 3: cases is not a function"),
        ("generated('', [(1,)])", "line 3: cases is not a Hypothesis strategy"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(audit_file, source, message):
    result = audit_file(IMPORTS + source)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
