import Spec.Fit
/-! # The test of fit -/
namespace LimitLearn.Statement

/-! **Support for `fit-test-is-anytime-valid`:** by Ville's inequality all the rivals together ever
reject the true model with chance at most 2^−bits, given its chances of each length or none of them,
and the verdict depends on the counts alone. -/

/-- Ville's inequality. -/
def a_predictor_is_rarely_far_ahead_of_the_truth : Prop :=
  ∀ {α : Type} (p : α → Rat) (Q : List α → Rat) (c : Rat),
    IsModel p → IsPredictor Q → 0 < c →
    EverAtMost p 0 (fun seen => c * likelihood p seen ≤ Q seen) (Q [] / c)

-- Main theorem.
/-- **The test of fit is valid at all times**, with all its rivals, whatever tokens are known. -/
def the_truth_is_rarely_ever_rejected : Prop :=
  ∀ (p : Fit.Sentence → Rat) (known : List Fit.Token) (lengths : List Rat) (bits : Nat),
    IsModel p → Fit.ListsLengths p lengths →
    EverAtMost p 0 (fun seen => Fit.isRejected p known lengths bits seen) (weight bits)

/-- So it is valid for any distribution at all, when nothing is known of its lengths. -/
def a_model_need_list_no_lengths : Prop :=
  ∀ p : Fit.Sentence → Rat, IsModel p → Fit.ListsLengths p []

def the_test_of_fit_needs_only_the_counts : Prop :=
  ∀ (p : Fit.Sentence → Rat) (known : List Fit.Token) (lengths : List Rat) (bits : Nat)
    (xs ys : List Fit.Sentence), IsModel p → xs.Perm ys →
    Fit.isRejected p known lengths bits xs = Fit.isRejected p known lengths bits ys

end LimitLearn.Statement
