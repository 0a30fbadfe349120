import Spec.Acquisition
import Spec.Decision
import Spec.Prediction
import Spec.Threshold
/-! # How badly a mixture can predict, and how soon any learner can decide -/
namespace LimitLearn.Statement

/-! **Support for `overgeneralisation-is-bounded`:** for any number of the models of a class that
obeys Kraft's inequality, the summed chance of impossible sentences is at most bits · ln 2, and so
is any sum of rational losses within the squared Hellinger error of their mixture, or of all the
longer ones. -/

/-- That error is irrational, hence the losses below it. The bound does not depend on `size`. -/
def a_mixtures_summed_hellinger_error_is_bounded : Prop :=
  ∀ {α : Type} (C : Class α) (size truth draws : Nat) (S : List α) (loss : List α → α → Rat),
    (∀ i, IsModel (C.model i)) → sum (List.range size) (fun i => weight (C.bits i)) ≤ 1 →
    truth < size → S.Nodup →
    (∀ seen x, WithinHellinger (loss seen x) (C.model truth x) (C.forecast size seen x)) →
    atMostLn (summedLoss (C.model truth) S draws loss) (2 ^ C.bits truth)

/-- The whole list's forecast is the limit over `size`, so a loss below its error is below theirs
from some size on. At an impossible sentence, that error is the forecast itself. -/
def the_whole_lists_summed_hellinger_error_is_bounded : Prop :=
  ∀ {α : Type} (C : Class α) (truth draws : Nat) (S : List α) (loss : List α → α → Rat),
    (∀ i, IsModel (C.model i)) → C.Kraft → S.Nodup →
    (∀ seen x, ∃ N, ∀ size, N ≤ size →
      WithinHellinger (loss seen x) (C.model truth x) (C.forecast size seen x)) →
    atMostLn (summedLoss (C.model truth) S draws loss) (2 ^ C.bits truth)

-- Main theorem.
/-- **The bound on overgeneralisation:** at most `bits · ln 2`, and so at most the rounded bound. -/
def a_mixtures_overgeneralisation_is_bounded : Prop :=
  ∀ {α : Type} (C : Class α) (size truth draws : Nat) (S : List α),
    (∀ i, IsModel (C.model i)) → sum (List.range size) (fun i => weight (C.bits i)) ≤ 1 →
    truth < size → S.Nodup →
    atMostLn (C.overgeneralisation size truth S draws) (2 ^ C.bits truth) ∧
    C.overgeneralisation size truth S draws ≤ overgeneralisationBound (C.bits truth)

/-! **Support for `sample-size-lower-bound`:** with fewer draws than the bound, any learner errs too
often on one of the two models. -/

-- Main theorem.
/-- **Le Cam's bound.** `namesP` is the chance that the learner names `p`. It fails to when `p`
draws, or does when `q` draws, with chance above `risk`. -/
def with_too_few_draws_every_learner_confuses_two_models : Prop :=
  ∀ {α : Type} (p q : α → Rat) (T : List α) (risk : Rat) (n : Nat) (namesP : List α → Rat),
    IsModel p → IsModel q → T.Nodup → IsDecision namesP → tooFewDraws p q T risk n →
    risk < chanceOfYes p T n (1 - namesP ·) ∨ risk < chanceOfYes q T n namesP

/-- The same, in the terms of the error bound. -/
def no_learner_settles_on_both_models_in_too_few_draws : Prop :=
  ∀ {α : Type} (p q : α → Rat) (T : List α) (risk : Rat) (n : Nat) (learner : Learner α),
    IsModel p → IsModel q → p ≠ q → T.Nodup → tooFewDraws p q T risk n →
    ¬ (EverAtMost p n (learner · ≠ p) risk ∧ EverAtMost q n (learner · ≠ q) risk)

/-! **Support for `ideal-learner-is-an-upper-bound`:** a learner that wrongly retreats with chance
at most 2^−cost needs the formula's occurrences, even if it tosses coins, and MDL is such a learner
and needs no more. -/

-- Main theorem.
/-- **The learnability formula is a lower bound.** Under the old grammar, the learner has retreated
after `n` forms with chance at most `1 / cost`. To retreat for sure under the new one, it needs the
formula's occurrences. To retreat with a lower chance, it needs those of a cost lower by as much. -/
def a_cautious_learner_needs_the_formulas_occurrences : Prop :=
  ∀ (cost q : Rat) (n : Nat) (retreats : List Bool → Rat),
    0 < cost → 0 < q → q < 1 → IsDecision retreats →
    chanceOfYes (coin q) [true, false] n retreats ≤ 1 / cost →
    occurrencesNeeded (cost * retreats (allowedForms n)) (1 / (1 - q)) ≤ n

/-- MDL is that cautious for all time, and needs no more. -/
def mdl_is_cautious_and_retreats_at_the_formulas_occurrences : Prop :=
  ∀ (cost q : Rat), 0 < cost → 0 < q → q < 1 →
    EverAtMost (coin q) 0 (MdlRetreats cost q) (1 / cost) ∧
    ∀ n, (MdlRetreats cost q (allowedForms n) ↔ occurrencesNeeded cost (1 / (1 - q)) ≤ n)

/-! **Exception to `ideal-learner-is-an-upper-bound`:** a learner with another prior retreats after
2 occurrences where the formula needs 10. -/

-- Main theorem.
/-- Where the formula charges 10 bits, a learner that charges 2 is faster. If the old grammar is
true, it still comes back to it for good. -/
def a_learner_with_another_prior_retreats_sooner : Prop :=
  occurrencesNeeded (2 ^ 10) (1 / (1 - 1 / 2)) = 10 ∧ MdlRetreats (2 ^ 2) (1 / 2) (allowedForms 2) ∧
  EventuallyAlways (coin (1 / 2)) (¬ MdlRetreats (2 ^ 2) (1 / 2) ·)

end LimitLearn.Statement
