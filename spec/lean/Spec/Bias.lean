import Spec.MindChanges
/-!
# A coin whose bias is a real number

The bias is given by its binary digits `f`, as 0.f(0)f(1)…. Every real from 0 to 1 has such digits.

A chance under it is the limit of those under `coinBelow`, which is argued and not proved.
-/
namespace LimitLearn
variable {G : Type}

/-- What the first `m` digits make sure of each side's chance. The two fall short of 1 by `2^-m`. -/
def coinBelow (f : Nat → Bool) (m : Nat) (side : Bool) : Rat :=
  sum (List.range m) fun k => if f k = side then weight (k + 1) else 0

/-- A real number, as the set of the rationals below it. So 0.0111… and 0.1000… are equal. -/
abbrev Cut := Rat → Prop

/-- The chance of heads. -/
def bias (f : Nat → Bool) : Cut := fun q => ∃ m, q < coinBelow f m true

/-- `EventuallyAlways`, for flips of that coin and the learner's own tosses. An event's chance is
the limit of its chances under `coinBelow`, which rise with `m`. So one bound must serve all `m`. -/
def EventuallyAlwaysOnFlips (f : Nat → Bool) (E : List (Bool × Bool) → Prop) : Prop :=
  ∀ ε : Rat, 0 < ε → ∃ N, ∀ m, EverAtMost (withToss (coinBelow f m)) N (fun seen => ¬ E seen) ε

/-- A draw from `hiddenBits f` is odd with chance 0.f(0)f(1)…, so its parity is a flip. -/
def asFlip (x : Nat × Bool) : Bool × Bool := (x.1 % 2 == 1, x.2)

/-- A learner of coins, shown the parity of each natural. -/
def Guesser.onParities (learner : Guesser Bool G) : Guesser Nat G :=
  fun seen => learner (seen.map asFlip)

end LimitLearn
