"""Registering a family is all that it takes to have it audited."""

from fractions import Fraction
from typing import Literal

import pytest

from cpi import Model, coding
from examples.run import Run as Example
from proofs import audit, paper_dossiers

CLAIMS = "families-are-distributions", "model-codes-decode", "learner-can-generate"


class Run(Model):
    """The example's family and code, with no form: it only scores and draws."""

    family: Literal["run"] = "run"
    token: str
    most: int

    def evaluate(self, sentences):
        runs = [(self.token,) * length for length in range(self.most + 1)]
        return [Fraction(sentence in runs, len(runs)) for sentence in sentences]

    def mass(self):
        return Fraction(1)

    def draw(self, source):
        return (self.token,) * source.below(self.most + 1)

    vocabulary, write_code, __str__ = Example.vocabulary, Example.write_code, Example.__str__
    read_code = vars(Example)["read_code"]


class TooMuchMass(Run):
    def evaluate(self, sentences):
        return super().evaluate([sentence[1:] for sentence in sentences])


class Forgetful(Run):
    def write_code(self, writer, alphabet):
        writer.index(alphabet[self.token], len(alphabet))
        writer.natural(min(self.most, 2))


class NeverLongest(Run):
    def draw(self, source):
        return (self.token,) * source.below(self.most or 1)


class Unreadable(Run):
    @classmethod
    def read_code(cls, reader, alphabet):
        raise ValueError("no bits will do")


def audited(monkeypatch, family, claim):
    monkeypatch.setattr(coding, "_FAMILIES", dict(coding.families()))
    coding.register_families([family])
    return audit(paper_dossiers()[claim])


@pytest.mark.parametrize("claim", CLAIMS)
def test_a_sound_family_passes_and_its_missing_definition_is_named(monkeypatch, claim):
    result = audited(monkeypatch, Run, claim)
    assert result.verdict == "holds"
    assert any("of run, which has no reference definition" in e.detail for e in result.evidence)


@pytest.mark.parametrize(
    ("family", "claim"), list(zip([TooMuchMass, Forgetful, NeverLongest], CLAIMS, strict=True))
)
def test_a_broken_family_is_caught(monkeypatch, family, claim):
    result = audited(monkeypatch, family, claim)
    assert result.verdict == "refuted"
    assert any("family: run" in (e.witness or "") for e in result.evidence)


def test_a_family_of_which_no_model_can_be_made_is_not_passed_over(monkeypatch):
    result = audited(monkeypatch, Unreadable, "model-codes-decode")
    assert result.verdict == "unchecked"
    assert any("no run could be tried" in e.detail for e in result.evidence)
