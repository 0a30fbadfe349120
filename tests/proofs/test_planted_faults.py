"""Each fault is planted in the shipped code, and must change a verdict and the exit status."""

import json
import random
from fractions import Fraction

import pytest

import cpi
import mdl
from cpi import comparison, judge, learners
from cpi.calculus.prefixes.edits import EditedPrefixes
from cpi.families.program import running
from cpi.fit.verdict import FitTest
from cpi.forms.edits.channel import Channel
from cpi.forms.grammar import rules as rules_form
from cpi.forms.machine import Machine
from cpi.order.record import Order
from cpi.source import Die
from mdl import judgments
from mdl.codes import BitReader, BitWriter
from mdl.judgments.ratings import scores
from mdl.judgments.stimuli import design
from mdl.kernel import index_width
from proofs import audit, paper_dossiers
from spec import CLAIMS
from spec.claims import identification

grammar_cost, crossover, needed = mdl.grammar_cost, mdl.crossover, mdl.occurrences_needed
roll_many, probabilities = Die.roll_many, Machine.probabilities
latin_square, p_value = design.latin_square, judgments.correlation_p_value


def wrap(patch, owner, name, wrapper):
    """Replace a function by `wrapper(function, *arguments)`."""
    sound = getattr(owner, name)
    patch(owner, name, lambda *arguments, **options: wrapper(sound, *arguments, **options))


def edits_fall_in_one_place_too_few(patch):
    def among_tokens(sound, self, beginning, steps, extra=0):
        return sound(self, beginning, steps, 0 if beginning else extra)

    wrap(patch, EditedPrefixes, "_per_place", among_tokens)


def floor_length(numerator, denominator):
    return (denominator // numerator).bit_length() - 1


def floor_for_ceiling(patch):
    patch("mdl.kernel.code_length", floor_length)


def one_bit_too_many(patch):
    patch("mdl.kernel.code_length", lambda n, d: ((d - 1) // n).bit_length() + 1)


def modulo_bias(patch):
    patch(cpi.Source, "below", lambda source, bound: source.bits(index_width(bound)) % bound)


def biased_batched_draws(patch):
    patch(Die, "roll_many", lambda die, source, n, faces: roll_many(die, source, n, faces[::-1]))


def learner_never_moves(patch):
    patch(cpi.Learner, "guess", lambda learner, sample: learner.models.first(1)[0].model)


def threshold_never_narrows(patch):
    patch(learners, "_ln_bounds", lambda n, attempt: (n, n, 25))


def bound_too_hopeful(patch):
    bound = identification.error_bound
    patch(identification, "error_bound", lambda *arguments: bound(*arguments) / 1000)


def fit_test_too_eager(patch):
    patch(FitTest, "rejects", lambda test, bits=10: test._sample.size > 3)


def fit_test_never_rejects(patch):
    patch("cpi.fit.verdict.FitTest.rejects", lambda test, bits=10: False)


def fit_test_sees_only_repeats(patch):
    for rivals in "by_lengths", "by_contexts", "by_neighbours":
        patch(f"cpi.fit.verdict.FitTest.{rivals}", lambda test, number: iter(()))


def rival_overbets(patch):
    patch("cpi.fit.sentences._WHOLE_SHARE", Fraction(1))


def adversary_never_flips(patch):
    wrap(patch, cpi.UnboundedDiagonal, "bit", lambda sound, target, at: 0 * sound(target, at))


def forward_loses_weight(patch):
    patch(Machine, "probabilities", lambda m, xs: [p * 99 / 100 for p in probabilities(m, xs)])


def mass_is_assumed(patch):
    patch(cpi.Grammar, "mass", lambda grammar: Fraction(1))


def codes_are_confused(patch):
    data_bits = mdl.data_bits
    patch(mdl, "data_bits", lambda observations, code: data_bits(observations))


def ties_go_to_the_later(patch):
    patch(mdl, "cheapest", lambda costs: max(k for k, c in enumerate(costs) if c == min(costs)))


def crossover_one_late(patch):
    patch(mdl, "crossover", lambda *arguments: crossover(*arguments) + 1)


def one_occurrence_too_many(patch):
    patch(mdl, "occurrences_needed", lambda cost, saving: needed(cost, saving) + 1)


def years_multiply(patch):
    patch(mdl, "years_needed", lambda occurrences, per_year: occurrences * per_year)


def symbols_are_ignored(patch):
    def cost(*counts, total_symbols, **options):
        return grammar_cost(*counts, **options)

    patch(mdl, "grammar_cost", cost)


def one_sided_p(patch):
    patch(judgments, "correlation_p_value", lambda r, n: p_value(r, n) / 2)


def predictors_taken_as_independent(patch):
    williams = judgments.williams_test
    patch(judgments, "williams_test", lambda a, b, between, n: williams(a, b, 0, n))


def one_condition_for_all(patch):
    patch(design, "latin_square", lambda stimuli: latin_square(stimuli)[:1] * 4)


def unary_rules_lose_their_weight(patch):
    def normal_form(sound, table, empty):
        def weight(head, body, own):
            unary = len(body) == 1 and isinstance(body[0], int) and body[0] > head
            return Fraction(1) if unary and len(table) == 3 else own

        rows = enumerate(table)
        return sound([{b: weight(h, b, w) for b, w in row.items()} for h, row in rows], empty)

    wrap(patch, rules_form, "normal_form", normal_form)


def empty_rules_are_ignored(patch):
    def without(sound, table, empty):
        return sound([{b: w for b, w in row.items() if b} for row in table], [0] * len(empty))

    wrap(patch, rules_form, "normal_form", without)


def traps_are_ignored(patch):
    patch(Machine, "mass", Fraction(1))


def mixtures_take_their_first_part(patch):
    patch(cpi.Mixture, "evaluate", lambda m, xs: m.components[0][1].evaluate(xs))


def geometrics_count_from_one(patch):
    wrap(patch, cpi.Geometric, "evaluate", lambda f, m, xs: [p * (1 - m.stop) for p in f(m, xs)])


def stopping_is_always_sure(patch):
    patch(cpi.StoppingProgram, "mass", lambda model: Fraction(1))


def grammar_code_has_no_weights(patch):
    """Both directions agree, so every code still decodes to some grammar."""

    def write(sound, model, writer, alphabet):
        writer.distribution = lambda weights: None
        sound(model, writer, alphabet)
        del writer.distribution

    def read(sound, reader, alphabet):
        reader.distribution = lambda size: (Fraction(1, size),) * size
        try:
            return sound(reader, alphabet)
        finally:
            del reader.distribution

    wrap(patch, cpi.Grammar, "write_code", write)
    wrap(patch, cpi.Grammar, "read_code", read)


def flags_are_inverted(patch):
    """The code is as good as before, but it is not the released one."""
    wrap(patch, BitWriter, "flag", lambda sound, writer, value: sound(writer, not value))
    wrap(patch, BitReader, "flag", lambda sound, reader: not sound(reader))
    wrap(patch, BitReader, "gamma", gamma_by_sound_flags)


def gamma_by_sound_flags(sound, reader):
    reader.flag = lambda: reader.index(2) == 1
    try:
        return sound(reader)
    finally:
        del reader.flag


def drawing_backwards(family):
    def plant(patch):
        wrap(patch, family, "draw", lambda sound, model, source: sound(model, source)[::-1])

    plant.__name__ = f"{family.__name__}_draws_backwards"
    return plant


def dice_ignore_their_weights(patch):
    patch(Die, "roll", lambda die, source: source.below(len(die._cumulative)))


def grammars_favour_short_draws(patch):
    wrap(patch, cpi.Grammar, "draw", lambda sound, m, s: min(sound(m, s), sound(m, s), key=len))


def programs_draw_one_too_many(patch):
    wrap(patch, running, "draw_geometric", lambda sound, stop, source: sound(stop, source) + 1)


def seeds_are_ignored(patch):
    patch(cpi.Source, "bits", lambda source, width: random.getrandbits(width))


def judge_gives_ties_to_the_later(patch):
    def leading(sound, totals, data, places):
        return [len(totals) - 1 - k for k in sound(totals[::-1], data[::-1], places)]

    wrap(patch, judge, "leading", leading)


def judge_ignores_model_bits(patch):
    wrap(patch, judge, "leading", lambda sound, totals, data, places: sound(data, data, places))


def threshold_is_a_little_wide(patch):
    wrap(patch, learners, "_ln_bounds", lambda sound, n, attempt: sound(n + n // 8, attempt))


def enumeration_skips_a_family(patch):
    def all_models(sound, tokens):
        models = (c.model for c in sound(tokens) if c.model.family != "automaton")
        return cpi.ModelClass(models, cpi.encode_model)

    wrap(patch, cpi, "all_models", all_models)


def overtaking_comes_late(patch):
    def changes(sound, *arguments):
        return [change._replace(draws=change.draws + 1) for change in sound(*arguments)]

    wrap(patch, comparison, "_changes", changes)


def q_is_upside_down(patch):
    wrap(patch, mdl, "expected_rate", lambda sound, c, d, *smoothing: sound(d, c, *smoothing))


def saving_is_halved(patch):
    wrap(patch, mdl, "saving", lambda sound, *arguments: sound(*arguments) / 2)


def a_year_is_twice_as_long(patch):
    wrap(patch, mdl, "occurrences_per_year", lambda sound, *arguments: 2 * sound(*arguments))


def learnability_has_the_wrong_sign(patch):
    patch(mdl, "learnability", mdl.Bits.log2)


def score_adds_the_control(patch):
    patch(scores, "SIGNS", {**scores.SIGNS, "c": 1, "d": -1})


def stationary_is_the_first_row(patch):
    patch(cpi.MarkovChain, "stationary", lambda chain: chain.rows[0][1])


def transitions_run_backwards(patch):
    def backwards(sound, order):
        return {pair[::-1]: count for pair, count in sound(order).items()}

    wrap(patch, Order, "transitions", backwards)


def first_sentence_is_free(patch):
    wrap(patch, cpi.MarkovChain, "data_bits", lambda sound, *run: sound(*run) - 2)


def independence_rivals_pay_no_share(patch):
    patch("cpi.order.classes._SHARE", Fraction(1))


def far_rivals_pay_no_share(patch):
    patch("cpi.order.history._SHARE", Fraction(1))


def common_draws_vouch_for_all(patch):
    wrap(patch, FitTest, "tested", lambda sound, test: Fraction(sound(test) > 0))


def everything_is_dependent(patch):
    patch(cpi.IndependenceTest, "rejects", lambda test, bits=10: True)


def edits_explain_nothing(patch):
    patch(Channel, "edited", lambda channel, sentences: [Fraction(0)] * len(sentences))


FAULTS = [
    ("dependence-washes-out", stationary_is_the_first_row, "unchecked"),
    ("markov-chain-is-identified", transitions_run_backwards, "unchecked"),
    ("markov-chain-is-identified", first_sentence_is_free, "unchecked"),
    ("independence-test-is-anytime-valid", independence_rivals_pay_no_share, "unchecked"),
    ("independence-test-is-anytime-valid", far_rivals_pay_no_share, "unchecked"),
    ("fit-test-is-anytime-valid", common_draws_vouch_for_all, "refuted"),
    ("independence-test-is-anytime-valid", everything_is_dependent, "unchecked"),
    ("clean-model-survives-noise", edits_explain_nothing, "unchecked"),
    ("families-are-distributions", edits_fall_in_one_place_too_few, "unchecked"),
    ("families-are-distributions", unary_rules_lose_their_weight, "refuted"),
    ("families-are-distributions", empty_rules_are_ignored, "refuted"),
    ("families-are-distributions", forward_loses_weight, "refuted"),
    ("families-are-distributions", traps_are_ignored, "refuted"),
    ("families-are-distributions", mixtures_take_their_first_part, "refuted"),
    ("families-are-distributions", geometrics_count_from_one, "refuted"),
    ("families-are-distributions", stopping_is_always_sure, "refuted"),
    ("model-codes-decode", grammar_code_has_no_weights, "unchecked"),
    ("model-codes-decode", flags_are_inverted, "unchecked"),
    *(
        ("learner-can-generate", drawing_backwards(family), "refuted")
        for family in (cpi.Grammar, cpi.Automaton, cpi.NGram, cpi.HiddenMarkov, cpi.Program)
    ),
    ("learner-can-generate", dice_ignore_their_weights, "refuted"),
    ("learner-can-generate", grammars_favour_short_draws, "refuted"),
    ("learner-can-generate", programs_draw_one_too_many, "refuted"),
    ("learner-can-generate", seeds_are_ignored, "refuted"),
    ("search-keeps-the-shortest", judge_gives_ties_to_the_later, "refuted"),
    ("search-keeps-the-shortest", judge_ignores_model_bits, "refuted"),
    ("search-keeps-the-shortest", threshold_is_a_little_wide, "refuted"),
    ("search-keeps-the-shortest", enumeration_skips_a_family, "refuted"),
    ("search-keeps-the-shortest", overtaking_comes_late, "refuted"),
    ("three-factors", q_is_upside_down, "unchecked"),
    ("three-factors", saving_is_halved, "unchecked"),
    ("three-factors", a_year_is_twice_as_long, "unchecked"),
    ("learnability-differs-from-frequency", learnability_has_the_wrong_sign, "unchecked"),
    ("score-cancels-additive-effects", score_adds_the_control, "refuted"),
    ("distribution-gives-language", learner_never_moves, "refuted"),
    ("identifies-every-computable", adversary_never_flips, "unchecked"),
    ("identifies-listed-class", learner_never_moves, "unchecked"),
    ("threshold-learner-converges", learner_never_moves, "unchecked"),
    ("threshold-learner-converges", threshold_never_narrows, "unchecked"),
    ("sample-size-bound", bound_too_hopeful, "refuted"),
    ("fit-test-is-anytime-valid", fit_test_too_eager, "refuted"),
    ("fit-test-is-anytime-valid", rival_overbets, "refuted"),
    ("fit-test-has-power", fit_test_never_rejects, "unchecked"),
    ("fit-test-has-power", fit_test_sees_only_repeats, "unchecked"),
    ("learner-can-generate", modulo_bias, "refuted"),
    ("learner-can-generate", biased_batched_draws, "refuted"),
    ("standard-models-are-computable", forward_loses_weight, "refuted"),
    ("standard-models-are-computable", mass_is_assumed, "unchecked"),
    ("rational-bias-is-identifiable", learner_never_moves, "unchecked"),
    ("ceiling-code-is-prefix-free", floor_for_ceiling, "unchecked"),
    ("ceiling-code-within-one-bit", floor_for_ceiling, "unchecked"),
    ("ceiling-code-within-one-bit", one_bit_too_many, "unchecked"),
    ("ceiling-code-is-optimal", floor_for_ceiling, "unchecked"),
    ("accurate-models-code-shorter", codes_are_confused, "unchecked"),
    ("ceiling-mdl-identifies", codes_are_confused, "unchecked"),
    ("mdl-equals-map", ties_go_to_the_later, "unchecked"),
    ("simple-then-accurate", crossover_one_late, "unchecked"),
    ("occurrences-needed-is-least", one_occurrence_too_many, "unchecked"),
    ("three-factors", years_multiply, "unchecked"),
    ("fewer-symbols-halve-years", symbols_are_ignored, "unchecked"),
    ("ranking-ignores-symbols", symbols_are_ignored, "unchecked"),
    ("reported-p-values", one_sided_p, "refuted"),
    ("learnability-beats-frequency", predictors_taken_as_independent, "unchecked"),
    ("latin-square-is-balanced", one_condition_for_all, "refuted"),
]


@pytest.mark.parametrize(("claim", "plant", "verdict"), FAULTS)
def test_a_fault_changes_the_verdict(run, monkeypatch, expected_verdicts, claim, plant, verdict):
    plant(monkeypatch.setattr)
    result = run("audit", "--claim", claim, "--json")
    (found,) = json.loads(result.stdout)["claims"]
    assert result.exit_code == 1
    assert found["verdict"] == verdict != expected_verdicts[claim]
    failures = [item for item in found["evidence"] if item["outcome"] == "failed"]
    assert any("stopped by" not in item["detail"] for item in failures), "it only crashed"


def test_every_claim_about_the_code_has_a_planted_fault():
    assert {claim for claim, _, _ in FAULTS} == set(CLAIMS) - {"stimuli-are-well-formed"}


def test_nothing_is_remembered_from_one_audit_to_the_next(monkeypatch):
    dossier = paper_dossiers()["ceiling-code-is-optimal"]
    before = audit(dossier)
    with monkeypatch.context() as planted:
        floor_for_ceiling(planted.setattr)
        assert audit(dossier).verdict != before.verdict
    assert audit(dossier) == before


def test_a_report_is_still_written_and_shows_the_failure(run, monkeypatch, tmp_path):
    crossover_one_late(monkeypatch.setattr)
    result = run("audit", "--claim", "simple-then-accurate", "--html", tmp_path / "audit.html")
    page = (tmp_path / "audit.html").read_text(encoding="utf-8")
    assert result.exit_code == 1
    assert 'class="label failed"' in page
    assert "<img" not in page
