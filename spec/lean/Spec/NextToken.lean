import Spec.Families
/-! # Next-token rules, and the distribution that one gives -/
namespace LimitLearn
variable {τ : Type} [DecidableEq τ]

/-- From the tokens so far to the weights of what comes next. `none` is the end of the sentence. -/
abbrev NextToken (τ : Type) := List τ → Table (Option τ)

/-- Each weight over their sum. A step fails, and gives nothing, if one is negative or all are 0. -/
def NextToken.step (rule : NextToken τ) (before : List τ) : Table (Option τ) :=
  let weights := (rule before).weights
  if weights.any (· < 0) then [] else
    ((rule before).filter (0 < ·.2)).map fun (next, weight) => (next, weight / sum weights id)

/-- The chance that a draw goes on from `before` with just these tokens, and then ends. -/
def NextToken.probability (rule : NextToken τ) (before : List τ) : List τ → Rat
  | [] => (rule.step before).probability none
  | token :: rest =>
    (rule.step before).probability token * rule.probability (before ++ [token]) rest

end LimitLearn
