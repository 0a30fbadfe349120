import Spec.MindChanges
/-!
# No computable learner identifies every computable distribution

Where a theorem speaks of computing, a guess is a natural, such as the number of a program. Its
`meaning` is arbitrary, so the theorem covers every programming language for the guesses.
-/
namespace LimitLearn.Statement

/-! **Counterexample to `identifies-every-computable`:** any computable learner, even one that
tosses coins and guesses programs that need not halt, fails on a computable distribution; if it is
deterministic and its guesses are total, it is wrong with chance at least 15/32 after each draw from
its diagonal, which one fixed algorithm computes by calling it; yet with rational probabilities, a
computable learner does for any computable list, and some function for them all. -/

-- The paper's terms: guesses need not halt, and the learner may toss coins.

-- Main theorem.
/-- **The paper's theorem fails.** -/
def every_computable_learner_fails_on_a_computable_distribution : Prop :=
  ∀ (learner : Guesser Nat Nat) (meaning : Nat → Option (Nat → Rat)),
    Computable (.tossed .nat) .nat learner →
    ∃ p, Computable .nat .rat p ∧ HasMassOne p ∧ ¬ learner.SettlesOn meaning p

/-- Here the learner is any function, so it may be written in any language. -/
def every_learner_fails_on_a_distribution_computable_from_it : Prop :=
  ∀ (learner : Guesser Nat Nat) (meaning : Nat → Option (Nat → Rat)),
    ∃ p, ComputableFrom (.tossed .nat) .nat learner .nat .rat p ∧ HasMassOne p ∧
      ¬ learner.SettlesOn meaning p

/-- What that distribution is. The choice of `f` may depend on `meaning`, but the distributions
among which it is chosen do not. -/
def every_learner_fails_on_constant_or_forced_bits : Prop :=
  ∀ {G : Type} [DecidableEq G] (learner : Guesser Nat G) (meaning : G → Option (Nat → Rat)),
    ∃ f, ConstantOrForced learner f ∧ HasMassOne (hiddenBits f) ∧
      ¬ learner.SettlesOn meaning (hiddenBits f)

/-- It runs for ever just where `forcedBit` does. -/
def one_algorithm_computes_every_learners_forced_bits : Prop :=
  ∃ A : Algorithm (.tossed .nat) .nat .nat .bool, ∀ (learner : Guesser Nat Nat) (k : Nat),
    A.run (fun seen => some (learner seen)) k = forcedBit learner k

def forced_bits_change_the_guess_after_every_time : Prop :=
  ∀ {G : Type} [DecidableEq G] (learner : Guesser Nat G) (f : Nat → Bool) (N : Nat),
    (∀ k, forcedBit learner k = some (f k)) → ∃ n later S, N ≤ n ∧ n < later ∧ S.Nodup ∧
      1 / 8 ≤ chance (withToss (hiddenBits f)) S later fun seen =>
        learner (seen.take n) ≠ learner seen

-- A smaller class, or a learner that is no algorithm, escapes.

/-- **What survives**, in the same terms. One algorithm gives all the models' probabilities. -/
def a_computable_learner_settles_on_each_model_of_a_computable_list : Prop :=
  ∀ model : Nat → Nat → Rat, (∀ i, IsModel (model i)) →
    Computable (.pair .nat .nat) .rat model.uncurry →
    ∃ learner : Guesser Nat Nat, Computable (.tossed .nat) .nat learner ∧
      ∀ i, learner.SettlesOn (fun j => some (model j)) (model i)

/-- That learner is not computable. As everywhere in this file, the probabilities are rational. -/
def some_function_settles_on_every_computable_distribution : Prop :=
  ∃ (learner : Guesser Nat Nat) (meaning : Nat → Option (Nat → Rat)),
    ∀ p, IsModel p → Computable .nat .rat p → learner.SettlesOn meaning p

-- A deterministic learner whose guesses are total fails even if it may reword its guess.

def the_diagonal_has_mass_one : Prop :=
  ∀ learner : Learner Nat, HasMassOne (diagonal learner)

/-- A call hands the learner a sample and a sentence, and gets the guessed probability. -/
def one_algorithm_computes_every_learners_diagonal : Prop :=
  ∃ A : Algorithm (.pair (.list .nat) .nat) .rat .nat .rat, ∀ learner : Learner Nat,
    A.Computes learner.uncurry (diagonal learner)

def the_diagonal_of_a_computable_learner_is_computable : Prop :=
  ∀ learner : Learner Nat, Computable (.pair (.list .nat) .nat) .rat learner.uncurry →
    Computable .nat .rat (diagonal learner)

/-- The samples within some finite set `S` of sentences already carry that chance. -/
def a_learner_errs_on_its_diagonal_at_every_sample_size : Prop :=
  ∀ (learner : Learner Nat) (n : Nat), 0 < n → ∃ S : List Nat, S.Nodup ∧
    15 / 32 ≤ chance (diagonal learner) S n fun seen => learner seen ≠ diagonal learner

-- Main theorem.
/-- **The diagonal theorem.** -/
def no_learner_identifies_its_diagonal : Prop :=
  ∀ learner : Learner Nat, ¬ Identifies learner (diagonal learner)

/-- How this and the identification theorem can both hold. -/
def a_listed_class_omits_the_diagonal_of_its_mdl_learner : Prop :=
  ∀ (C : Class Nat) (reach i : Nat) (proposed : List Nat → List Nat),
    (∀ i, IsModel (C.model i)) → C.Kraft → C.model i ≠ diagonal (C.mdl reach proposed)

end LimitLearn.Statement
