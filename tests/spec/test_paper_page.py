"""The table of passages leaves out nothing of the paper's, and reads Lean rightly."""

import pytest

from docs.generate.passages import named_in, passages_page, position
from spec import CLAIMS, reference


def test_every_claim_of_the_paper_and_every_public_definition_is_on_the_page():
    page = passages_page()
    ids = [id for id, claim in CLAIMS.items() if claim.origin != "ours"]
    names = [f"spec.reference.{name}" for name in reference.__all__]
    assert [name for name in ids + names if f"`{name}`" not in page] == []


def test_a_row_has_only_the_main_theorems_and_their_definitions():
    [row] = (line for line in passages_page().splitlines() if "`ergodic-is-enough`" in line)
    assert "counterexample: [`no_learner_finds_the_bias_of_every_ergodic_source`]" in row
    assert "`IsErgodic`" in row
    assert "every_cycle_is_ergodic" not in row


def test_bound_variables_and_ambiguous_methods_are_no_definitions():
    defined = "Class", "Class.mdl", "Class.code", "Model.code", "Reader.map", "bias", "coin"
    code = "∀ (C : Class α) (bias : Rat), C.mdl (coin bias) = C.code.map id"
    assert named_in(code, defined) == ["Class", "Class.mdl", "coin"]


def test_claims_stand_in_the_papers_order():
    ids = "text-is-not-enough", "stronger-than-gold", "three-factors", "reported-p-values"
    claims = [CLAIMS[id] for id in ids]
    assert sorted(claims[1::2] + claims[::2], key=position) == claims
    with pytest.raises(ValueError, match="unpack"):
        position(claims[0].model_copy(update={"place": "The appendix"}))
