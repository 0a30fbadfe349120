import Spec.MindChanges
/-!
# No computable learner identifies every computable distribution

Each theorem holds for every function as the learner, and gives a distribution that a compiled
program works out from it. That distribution is computable if the learner is.
-/
namespace LimitLearn.Statement

/-! ## The paper's terms: guesses need not halt, and the learner may toss coins -/

/-- **The paper's theorem fails.** The choice of `f` may depend on `meaning`, but the distributions
among which it is chosen do not. -/
def every_learner_fails_on_constant_or_forced_bits : Prop :=
  ∀ {G : Type} [DecidableEq G] (learner : Guesser Nat G) (meaning : G → Option (Nat → Rat)),
    ∃ f, ConstantOrForced learner f ∧ HasMassOne (hiddenBits f) ∧
      ¬ learner.SettlesOn meaning (hiddenBits f)

def forced_bits_change_the_guess_after_every_time : Prop :=
  ∀ {G : Type} [DecidableEq G] (learner : Guesser Nat G) (f : Nat → Bool) (N : Nat),
    (∀ k, forcedBit learner k = some (f k)) → ∃ n later S, N ≤ n ∧ n < later ∧ S.Nodup ∧
      1 / 8 ≤ chance (withToss (hiddenBits f)) S later fun seen =>
        learner (seen.take n) ≠ learner seen

/-- So the learner must be computable for the failure to follow: the computable distributions are
countable. This learner need not be, and the theorem covers rational probabilities. -/
def some_function_settles_on_each_of_countably_many_models : Prop :=
  ∀ {α : Type} [DecidableEq α] (model : Nat → α → Rat), (∀ i, IsModel (model i)) →
    ∃ learner : Guesser α Nat, ∀ i, learner.SettlesOn (fun j => some (model j)) (model i)

/-! ## A deterministic learner whose guesses are total fails even if it may reword its guess -/

def the_diagonal_has_mass_one : Prop :=
  ∀ learner : Learner Nat, HasMassOne (diagonal learner)

/-- The samples within some finite set `S` of sentences already carry that chance. -/
def a_learner_errs_on_its_diagonal_at_every_sample_size : Prop :=
  ∀ (learner : Learner Nat) (n : Nat), 0 < n → ∃ S : List Nat, S.Nodup ∧
    15 / 32 ≤ chance (diagonal learner) S n fun seen => learner seen ≠ diagonal learner

/-- **The diagonal theorem.** -/
def no_learner_identifies_its_diagonal : Prop :=
  ∀ learner : Learner Nat, ¬ Identifies learner (diagonal learner)

/-- How this and the identification theorem can both hold. -/
def a_listed_class_omits_the_diagonal_of_its_mdl_learner : Prop :=
  ∀ (C : Class Nat) (reach i : Nat) (proposed : List Nat → List Nat),
    (∀ i, IsModel (C.model i)) → C.Kraft → C.model i ≠ diagonal (C.mdl reach proposed)

end LimitLearn.Statement
