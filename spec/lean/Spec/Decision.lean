import Spec.Witness
/-! # Choosing one of two models. Mirrors `cpi.necessary_draws` and `mdl.occurrences_to_retreat`. -/
namespace LimitLearn
variable {α : Type}

/-- A learner that may toss coins: the chance that it says yes, after the draws so far. -/
def IsDecision (yes : List α → Rat) : Prop := ∀ seen, 0 ≤ yes seen ∧ yes seen ≤ 1

/-- The chance that `n` draws from `p` all lie in `S`, and that the learner then says yes. -/
def chanceOfYes (p : α → Rat) (S : List α) (n : Nat) (yes : List α → Rat) : Rat :=
  sum (samples S n) fun seen => likelihood p seen * yes seen

/-- How alike two models are on the sentences `T`: at most their affinity `Σ √(pq)`. -/
def overlap (p q : α → Rat) (T : List α) : Rat :=
  sum T fun x => 4 * p x * q x * (p x + q x) / ((p x + q x) ^ 2 + 4 * p x * q x)

/-- Le Cam's bound rules out `n` draws. `cpi.necessary_draws` is the first `n` that it does not. -/
def tooFewDraws (p q : α → Rat) (T : List α) (risk : Rat) (n : Nat) : Bool :=
  risk < 1 / 2 ∧ 4 * risk * (1 - risk) < (overlap p q T ^ n) ^ 2

/-- `n` allowed forms in a row. The old grammar is `coin q`, whose `true` is the forbidden form, and
the new one is `coin 0`. -/
def allowedForms (n : Nat) : List Bool := List.replicate n false

/-- The new grammar, with its extra `cost` (written `2^bits`), codes the forms no less briefly. -/
def MdlRetreats (cost q : Rat) (seen : List Bool) : Prop :=
  cost * likelihood (coin q) seen ≤ likelihood (coin 0) seen

end LimitLearn
