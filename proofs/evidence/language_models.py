"""Evidence on a language model's losses, and on the estimate of its divergence."""

import cpi
from mdl import Bits
from mdl.rational import as_rational
from proofs.checks.agreement import consequence
from spec.reference import families, information
from spec.reference.families.next_token import NextTokenProgram


def _agrees(draws: int, sentence: cpi.Sentence, width: float) -> bool:
    """Losses by token are as defined, and a narrow estimate holds the divergence."""
    target = cpi.Grammar.from_text("S -> A A A [1]\nA -> 'a' [1/4] | 'b' [3/4]")
    model = cpi.NextTokenProgram(text="def weights(x): return {'a': 2, 'b': 1, None: len(x)}")
    p, q = families.read_model(target.model_dump_json()), NextTokenProgram(text=model.text)
    [losses] = cpi.token_losses(target, model, [sentence])
    impossible = [information.impossible_chance(p, q, sentence[:size]) for size in range(4)]
    found = cpi.estimate_divergence(target, model, draws=draws)
    truth = float(information.divergence(p, q, [*dict(cpi.likeliest_sentences(target, 8))]))
    return (
        [each.impossible for each in losses] == impossible
        and sum(each.bits for each in losses) == -Bits.log2(q.probability(sentence))
        and float(found.low) < truth < float(found.high) < float(found.low) + width
    )


def _has_the_defined_ends(draws: int) -> bool:
    """The ends of an estimate are the reference's, to eight places."""
    source, step = cpi.Diagonal(()), as_rational("1e-8")  # Its 2k costs the model k bits more.
    _, low, high, cap = cpi.estimate_divergence(source, cpi.Geometric(stop="1/2"), draws=draws)
    logs = [int(x) // 2 for (x,) in source.draws(draws, 0)]
    near = [as_rational(str(end)) + side * step for end in (low, high) for side in (-1, 1)]
    out = (any(information.rules_out_divergence(x, logs, cap, k) for k in (1, 2, 3)) for x in near)
    return list(out) == [True, False, False, True]


CHECKS = {
    "calculus-meets-its-definitions": [
        consequence(_agrees, lambda: [(4, ("a", "b", "b"), 20), (8, ("b", "a", "a"), 1e-8)]),
        consequence(_has_the_defined_ends, lambda: [(200,)]),
    ]
}
