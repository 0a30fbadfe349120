import Spec.Chain
import Spec.Independence
/-! # Sentences that depend on one another -/
namespace LimitLearn.Statement

/-! **Support for `independence-test-is-anytime-valid`:** by Gibbs's and Ville's inequalities all
the rivals together ever reject independent draws with chance at most 2^−bits, however sentences are
sorted into classes in advance. -/

-- Main theorem.
/-- **The test of independence is valid at all times**, whatever its views and its opening. -/
def independent_draws_are_rarely_ever_called_dependent : Prop :=
  ∀ {α : Type} (p : α → Rat) (views : List (α → Nat)) (opening bits : Nat), IsModel p →
    EverAtMost p 0 (Independence.isRejected views opening bits ·) (weight bits)

/-! **Support for `markov-chain-is-identified`:** in any list of chains with Kraft weights that has
the source's transitions, MDL has them exactly from some draw on for ever, with chance as near 1 as
you like. -/

-- Main theorem.
def mdl_identifies_the_transitions_of_an_irreducible_chain : Prop :=
  ∀ {α : Type} (C : Chains α) (source : Chain α) (T : List α) (reach : Nat)
    (proposed : List α → List Nat), source.Valid → source.Irreducible T → C.Lists source T →
    Process.EventuallyAlways source.likelihood fun seen =>
      ∀ x ∈ T, (C.mdl reach proposed seen).after x = source.after x

/-! **Support for `dependence-washes-out`:** on a finite irreducible chain, from some draw on for
ever, MDL's chain has the source's stationary distribution and no other, with chance as near 1 as
you like. -/

-- Main theorem.
/-- The guessed chain is taken on the sentences seen. -/
def the_guessed_chain_gives_the_stationary_distribution : Prop :=
  ∀ {α : Type} [DecidableEq α] (C : Chains α) (source : Chain α) (T : List α) (reach : Nat)
    (proposed : List α → List Nat) (p : α → Rat),
    source.Valid → source.Irreducible T → C.Lists source T → source.Stationary T p →
    Process.EventuallyAlways source.likelihood fun seen =>
      ∀ q, (C.mdl reach proposed seen).Stationary seen q ↔ q = p

/-! **Exception to `dependence-washes-out`:** no learner finds the single sentences both of a source
that picks one of two for ever, and of a source that has only the first. -/

/-- Each single sentence of `oneTopic` is a fair coin. -/
def no_learner_sees_past_a_topic_picked_for_ever : Prop :=
  oneTopic.Valid ∧ oneTopic.Stationary [true, false] oneTopic.start ∧
  ∀ learner : Learner Bool, Identifies learner (coin 1) →
    ¬ Process.EventuallyAlways oneTopic.likelihood fun seen => learner seen = oneTopic.start

end LimitLearn.Statement
