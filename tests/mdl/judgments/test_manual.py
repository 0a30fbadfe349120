"""The manual's commands run, and print what it says that they print."""

import csv
import re
from collections import Counter
from pathlib import Path
from statistics import correlation

import pytest

ROOT = Path(__file__).resolve().parents[3]
EXAMPLES = ROOT / "docs/worked-examples.md"
SAVED_COUNTS = sorted(ROOT.glob("examples/*/counts.csv"))
A_SENTENCE = ROOT / "tests/released/files/gift.conllu"


def flowed(page):
    return " ".join(page.split())


def test_the_study_goes_from_stimuli_to_figure(follow, capsys):
    page, outputs = follow("experiment.md")
    assert outputs[-1].startswith("These ratings are simulated")
    assert Path("figure.png").read_bytes().startswith(b"\x89PNG")
    assert "Williams" in Path("report.html").read_text(encoding="utf-8")
    assert len(list(Path("lists").iterdir())) == 200
    exec(page.split("```python")[1].split("```")[0], {})
    assert "2 learnability entrenchment 0." in capsys.readouterr().out


def read_rows(path):
    return list(csv.DictReader(Path(path).read_text(encoding="utf-8").splitlines()))


@pytest.mark.parametrize("counts", SAVED_COUNTS, ids=lambda path: path.parent.name)
def test_the_saved_counts_are_of_todays_patterns(run, counts, tmp_path):
    """If this fails, count again as the page says, and update its figures."""
    run("count", A_SENTENCE, "--construction", counts.parent / "verbs", "--out", tmp_path / "c.csv")
    saved, fresh = (
        [(row["construction"], row["patterns"]) for row in read_rows(path)]
        for path in (counts, tmp_path / "c.csv")
    )
    assert saved == fresh


def assert_rates_are_shown(counts, page):
    rows = read_rows(counts)
    for c, d in {(int(row["c"]), int(row["d"])) for row in rows}:
        assert f"| {c:,} | {d:,} | {c / (c + d):.2f} |".replace(" 0.", " .") in page
    assert f"{int(rows[0]['words']):,} words" in page


def test_the_page_gives_the_saved_counts_of_the_intransitives(run, tmp_path):
    counts, page = ROOT / "examples/intransitives/counts.csv", flowed(EXAMPLES.read_text("utf-8"))
    rates = [f"{int(r['c']) / (int(r['c']) + int(r['d'])):.2f}"[1:] for r in read_rows(counts)]
    assert f"q from {min(rates)} to {max(rates)}" in page
    assert f"{int(read_rows(counts)[0]['words']):,} words" in page
    run("learnability", "--counts", counts, "--predictions", tmp_path / "p.csv")
    reasons = Counter(row["reason"].partition(":")[0] for row in read_rows(tmp_path / "p.csv"))
    assert f"Of the {reasons.total()} verbs, {reasons['b = 0']} never occur without" in page
    assert f"and {reasons['no restriction']} take an object" in page
    assert f"That leaves {reasons['']}." in page
    kept = {row["construction"] for row in read_rows(tmp_path / "p.csv") if not row["reason"]}
    rare = [r for r in read_rows(counts) if r["construction"] in kept and int(r["b"]) <= 2]
    assert f"{len(rare)} of the verbs were seen in frame b only once or twice" in page


def test_the_worked_examples_give_their_figures(follow, run, shared):
    Path("data").symlink_to(shared / "data")
    Path("examples").symlink_to(ROOT / "examples")
    page, outputs = follow(EXAMPLES.name)
    page = flowed(page)

    command = re.search(r"limitlearn (power --r) 0.67 (.*?)`", page)
    stated = re.findall(r"(\d+%) for (?:the paper's |its )?(\.\d+)", page)
    assert len(stated) == 3
    for power, r in stated:
        printed = run(*command.expand(rf"\1 0{r} \2").split()).stdout
        assert re.search(rf"^ +21 +{power}$", printed, re.MULTILINE)
    reliability = re.search(r"^all +106 +\.\d+ +(\.\d+)$", "".join(outputs), re.MULTILINE)
    assert f"reliability of {reliability[1]}," in page
    assert_rates_are_shown("dais-counts.csv", page)
    seen = [row["b"] for row in read_rows("dais-counts.csv")]
    assert f"{seen.count('0')} never occur in it" in page
    assert f"{seen.count('1')} occur once" in page
    verbs = [row for row in read_rows("scores.csv") if row["learnability"]]
    for cell in "mean_a", "mean_b":
        r = correlation(*([float(row[name]) for row in verbs] for name in ("learnability", cell)))
        assert f"at {r:.2f} with `{cell}`".replace("0.", ".").replace("-", "−") in page
    assert {"learnability", "verb_frequency", "z"} < set(read_rows("trials.csv")[0])
