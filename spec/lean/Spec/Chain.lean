import Spec.Learner
import Spec.Urns
import Spec.Witness
/-! # Markov chains over sentences, and MDL among them. Mirrors `cpi.MarkovChain`. -/
namespace LimitLearn
variable {α : Type}

/-- The chances of the first sentence, and of the sentence after each. -/
structure Chain (α : Type) where
  start : α → Rat
  after : α → α → Rat

structure Chain.Valid (c : Chain α) : Prop where
  start : IsModel c.start
  after : ∀ x, IsModel (c.after x)

/-- The chain as it goes on from `x`. -/
def Chain.from (c : Chain α) (x : α) : Chain α := ⟨c.after x, c.after⟩

/-- The chance that the draws begin so. -/
def Chain.likelihood (c : Chain α) : List α → Rat
  | [] => 1
  | x :: xs => c.start x * (c.from x).likelihood xs

/-- After `x`, sooner or later, `y` can come. -/
inductive Chain.Reaches (c : Chain α) : α → α → Prop where
  | next {x y} : 0 < c.after x y → c.Reaches x y
  | later {x z y} : 0 < c.after x z → c.Reaches z y → c.Reaches x y

/-- The chain keeps to the finitely many sentences `T`, and each can lead to each. It may cycle. -/
structure Chain.Irreducible (c : Chain α) (T : List α) : Prop where
  starts : ∀ x, 0 < c.start x → x ∈ T
  stays : ∀ x ∈ T, ∀ y, 0 < c.after x y → y ∈ T
  reaches : ∀ x ∈ T, ∀ y ∈ T, c.Reaches x y

/-- `p` is a distribution on the sentences `T`, and a step of the chain leaves it as it is. -/
structure Chain.Stationary [DecidableEq α] (c : Chain α) (T : List α) (p : α → Rat) : Prop where
  nonneg : ∀ x, 0 ≤ p x
  outside : ∀ x, x ∉ T → p x = 0
  mass : sum (distinct T) p = 1
  step : ∀ y, sum (distinct T) (fun x => p x * c.after x y) = p y

/-- An infinite list of chains, each with the length of its code. -/
structure Chains (α : Type) where
  chain : Nat → Chain α
  bits : Nat → Nat

/-- `2^-(model bits + ideal data bits)`. -/
def Chains.score (C : Chains α) (seen : List α) (i : Nat) : Rat :=
  weight (C.bits i) * (C.chain i).likelihood seen

/-- The chain with the shortest two-part code, among those listed so far and those proposed. -/
def Chains.mdl (C : Chains α) (reach : Nat) (proposed : List α → List Nat) (seen : List α) :
    Chain α :=
  C.chain ((best (C.score seen) (listed reach seen.length ++ proposed seen)).getD 0)

/-- The list is a code for chains, and one of them has the source's transitions among `T`. That
one need not know the chances of the first sentence, but must allow it. -/
structure Chains.Lists (C : Chains α) (source : Chain α) (T : List α) : Prop where
  valid : ∀ i, (C.chain i).Valid
  kraft : Kraft C.bits
  truth : ∃ i, ∀ x ∈ T, (C.chain i).after x = source.after x ∧
    (0 < source.start x → 0 < (C.chain i).start x)

/-- A fair coin picks one of two sentences, which is then repeated for ever. -/
def oneTopic : Chain Bool := ⟨coin (1 / 2), fun topic => coin (if topic then 1 else 0)⟩

end LimitLearn
