import pytest


@pytest.fixture(scope="session")
def expected_verdicts():
    """What a sound library earns. Only the tests hold this: the audit computes its own."""
    groups = {
        "holds": """
            real-bias-is-out-of-reach
            identifies-listed-class threshold-learner-converges
            identifies-approximable-class sample-size-bound
            fit-test-is-anytime-valid learner-can-generate rational-bias-is-identifiable
            distribution-gives-language families-are-distributions model-codes-decode
            calculus-meets-its-definitions
            search-keeps-the-shortest fit-test-has-power ceiling-code-is-prefix-free
            ceiling-code-within-one-bit occurrences-needed-is-least
            learnability-differs-from-frequency reported-p-values score-cancels-additive-effects
            chains-are-as-defined intervals-are-sound
            latin-square-is-balanced markov-chain-is-identified independence-test-is-anytime-valid
            text-is-not-enough identifies-every-total-program
            overgeneralisation-is-bounded sample-size-lower-bound
        """,
        "conditional": """
            standard-models-are-computable accurate-models-code-shorter mdl-equals-map
            simple-then-accurate three-factors fewer-symbols-halve-years ranking-ignores-symbols
            dependence-washes-out clean-model-survives-noise stronger-than-gold
            ideal-learner-is-an-upper-bound
        """,
        "refuted": """
            identifies-every-computable ceiling-code-is-optimal ceiling-mdl-identifies
            computable-bias-is-identifiable ergodic-is-enough
        """,
        "undetermined": "learnability-beats-frequency",
        "unchecked": "stimuli-are-well-formed",
    }
    return {claim: verdict for verdict, claims in groups.items() for claim in claims.split()}
