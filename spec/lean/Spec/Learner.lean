import Spec.Chance
/-!
# Identification, MDL and its error bound. Mirrors `cpi.MDLLearner` and `cpi/bound.py`.

The theorems take an infinite list, and we argue that they cover a finite one. Add a bit to every
code, which changes no guess, and spend the freed weight on copies of the truth that the learner
never compares. For the threshold learner, pad the list with copies of its first model.
-/
namespace LimitLearn
variable {α : Type}

/-- From the draws so far to a guess, which gives each sentence a probability. -/
abbrev Learner (α : Type) := List α → α → Rat

/-- On draws from `p`, the guess is exactly `p` from some time on for ever. -/
def Identifies (learner : Learner α) (p : α → Rat) : Prop :=
  EventuallyAlways p fun seen => learner seen = p

/-- An infinite list of models, each with the length of its code. -/
structure Class (α : Type) where
  model : Nat → α → Rat
  bits : Nat → Nat

/-- Kraft's inequality, for all the models together. -/
def Kraft (bits : Nat → Nat) : Prop := ∀ n, sum (List.range n) (fun i => weight (bits i)) ≤ 1

def Class.Kraft (C : Class α) : Prop := LimitLearn.Kraft C.bits

/-- `2^-(model bits + ideal data bits)`: the shorter the two-part code, the greater the score. -/
def Class.score (C : Class α) (seen : List α) (i : Nat) : Rat :=
  weight (C.bits i) * likelihood (C.model i) seen

/-- The entry of greatest score. A tie goes to the earlier one. -/
def best (score : Nat → Rat) : List Nat → Option Nat
  | [] => none
  | i :: rest =>
    match best score rest with
    | none => some i
    | some j => if score j ≤ score i then some i else some j

/-- The MDL learner's guess among a pool of models. -/
def Class.guess (C : Class α) (pool : List Nat) (seen : List α) : Option Nat :=
  best (C.score seen) pool

/-- The models that `cpi.MDLLearner` lists after `draws` draws, before any that are proposed. -/
def listed (reach draws : Nat) : List Nat := List.range (reach + draws.sqrt)

/-- `cpi.MDLLearner`, whose proposers may add any models to its pool. -/
def Class.mdl (C : Class α) (reach : Nat) (proposed : List α → List Nat) : Learner α := fun seen =>
  C.model ((C.guess (listed reach seen.length ++ proposed seen) seen).getD 0)

/-- The guess is exactly the distribution of model `truth`, though perhaps under another index. -/
def Class.Right (C : Class α) (truth : Nat) (pool : List Nat) (seen : List α) : Prop :=
  ∃ i, C.guess pool seen = some i ∧ C.model i = C.model truth

/-- Some model of the whole class is wrong, yet codes the sample as briefly as the truth does. -/
def Class.Contested (C : Class α) (truth : Nat) (seen : List α) : Prop :=
  ∃ i, C.model i ≠ C.model truth ∧ C.score seen truth ≤ C.score seen i

/-- How far apart two models are on the sentences `T`: at most their squared Hellinger distance. -/
def gap (p q : α → Rat) (T : List α) : Rat :=
  sum T fun x => (p x - q x) ^ 2 / (4 * (p x + q x))

/-- Draws that suffice to halve the chance of a rival at that gap. -/
def halfLife (gap : Rat) : Nat := (3 / 4 / gap).ceil.toNat

/-- One rival's share of the bound. Subtraction stops at 0, and halving at `2^-finest`. -/
def share (finest truthBits rivalBits : Nat) (gap : Rat) (draws : Nat) : Rat :=
  weight (min finest (rivalBits / 2 + draws / halfLife gap - (truthBits + 1) / 2))

/-- The bound on any error from `draws` draws on. Rival `i` is compared on the sentences `T i`. -/
def Class.errorBound (C : Class α) (truth : Nat) (rivals : List Nat) (T : Nat → List α)
    (others : Rat) (finest draws : Nat) : Rat :=
  min 1 <| others / weight (C.bits truth) + sum rivals fun i =>
    share finest (C.bits truth) (C.bits i) (gap (C.model truth) (C.model i) (T i)) draws

open Classical in
/-- The wrong models that are not among `rivals` weigh at most `others` in all. -/
def Class.OthersWeigh (C : Class α) (truth : Nat) (rivals : List Nat) (others : Rat) : Prop :=
  ∀ n, sum (List.range n)
    (fun i => if i ∈ rivals ∨ C.model i = C.model truth then 0 else weight (C.bits i)) ≤ others

end LimitLearn
