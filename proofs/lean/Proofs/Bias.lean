import Spec.Approximable
import Spec.Bias
import Proofs.Coarsening
import Proofs.MindChanges
/-! # A learner of coins is a learner of hidden bits that sees only parities -/
namespace LimitLearn
open Draws
variable {G T : Type} {f : Nat → Bool} {m : Nat}

theorem coinBelow_nonneg (f : Nat → Bool) (m : Nat) (side : Bool) : 0 ≤ coinBelow f m side :=
  sum_nonneg fun k => by have := weight_pos (k + 1); grind

theorem coinBelow_succ (side : Bool) :
    coinBelow f (m + 1) side = coinBelow f m side + if f m = side then weight (m + 1) else 0 := by
  simp only [coinBelow, List.range_succ, sum_append, sum, Rat.add_zero]

/-- The digits read so far, and the most that the rest can add, close in on each side's chance. -/
theorem coinBelow_valid (f : Nat → Bool) : Approximable.Valid
    ⟨fun side m => coinBelow f m side, fun side m => coinBelow f m side + weight m⟩ := by
  have nested (side : Bool) {a b : Nat} (later : a ≤ b) : coinBelow f a side ≤ coinBelow f b side ∧
      coinBelow f b side + weight b ≤ coinBelow f a side + weight a := by
    induction later with
    | refl => exact ⟨Rat.le_refl, Rat.le_refl⟩
    | @step b _ ih => have := weight_pos b; rw [coinBelow_succ, weight_succ]; grind
  have total (m : Nat) : coinBelow f m true + coinBelow f m false + weight m = 1 := by
    induction m with
    | zero => simp only [coinBelow, List.range_zero, sum, weight_zero]; grind
    | succ m ih => rw [coinBelow_succ, coinBelow_succ, weight_succ]; cases f m <;> simp <;> grind
  refine ⟨by grind, fun side a b => ?_, fun side m => ?_, fun S m hS => ?_⟩
  · have := nested side (Nat.le_add_right a b); have := nested side (Nat.le_add_left b a)
    have := weight_pos (a + b); grind
  · exact Rat.add_nonneg (coinBelow_nonneg ..) (Rat.le_of_lt (weight_pos m))
  · refine Rat.le_trans (sum_le_of_subset (T := [true, false]) (coinBelow_nonneg f m) hS
      (by simp)) ?_
    have := total m; have := weight_pos m
    simp only [sum]; grind

private theorem parities (g : Bool × Bool → Rat) :
    sum (tossed (outcomes f m)) (fun x => withToss (hiddenBits f) x * g (asFlip x)) =
      sum (tossed [true, false]) fun y => withToss (coinBelow f m) y * g y := by
  have odd (k : Nat) : (outcome f k % 2 == 1) = f k := by cases h : f k <;> simp [outcome, h]
  simp only [sum_tossed, outcomes, sum_map, withToss, hiddenBits_outcome, asFlip, odd, sum]
  induction m with
  | zero => simp only [coinBelow, List.range_zero, sum]; grind
  | succ m ih =>
    simp only [List.range_succ, sum_append, ih, coinBelow_succ, sum]
    cases f m <;> simp <;> grind

private theorem of_flips {E : List (Bool × Bool) → Prop} (h : EventuallyAlwaysOnFlips f E) :
    EventuallyAlways (withToss (hiddenBits f)) fun seen => E (seen.map asFlip) := fun ε hε => by
  have ⟨N, rare⟩ := h ε hε
  refine ⟨N, fun S n hS => ?_⟩
  have nonneg := withToss_nonneg (hiddenBits_nonneg f)
  have ⟨m, beyond⟩ := eventually_all (S := S) (P := fun x m => x.1 / 2 < m)
    fun x _ => ⟨x.1 + 1, by omega⟩
  refine Rat.le_trans (chance_mono nonneg ?_) (Rat.le_trans (chance_map_le (f := asFlip) nonneg
    (withToss_nonneg (coinBelow_nonneg f m)) (fun g hg => ?_) n _)
    (rare m (tossed [true, false]) n (by decide)))
  · exact fun xs _ ⟨seen, begins, late, fails⟩ => ⟨_, begins.map asFlip, by simpa, fails⟩
  · have possible : sum S (fun x => withToss (hiddenBits f) x * g (asFlip x)) =
        sum (S.filter fun x => x.1 = outcome f (x.1 / 2))
          fun x => withToss (hiddenBits f) x * g (asFlip x) := by
      clear hS beyond
      induction S with
      | nil => rfl
      | cons x S ih =>
        rw [sum, ih, List.filter_cons]; split
        · rfl
        · rw [withToss, hiddenBits, if_neg (by simpa using ‹¬ decide _ = true›)]; grind
    rw [← parities, possible]
    refine sum_le_of_subset (fun x => Rat.mul_nonneg (nonneg x) (hg _)) (hS.filter _) fun x hx => ?_
    have ⟨inside, placed⟩ := List.mem_filter.1 hx
    exact mem_tossed.2 (List.mem_map.2 ⟨_, List.mem_range.2 (beyond m m.le_refl x inside),
      (of_decide_eq_true placed).symm⟩)

/-- Their difference is `2^-n`, after `n` listed bits. -/
theorem bias_apart (bits : List Bool) :
    bias (thenAlways bits false) ≠ bias (thenAlways bits true) := fun same => by
  have shared : coinBelow (thenAlways bits true) bits.length true =
      coinBelow (thenAlways bits false) bits.length true :=
    sum_congr fun k hk => by simp [thenAlways, List.mem_range.1 hk]
  have ⟨m, more⟩ : bias (thenAlways bits false)
      (coinBelow (thenAlways bits false) bits.length true) := by
    rw [same]
    refine ⟨bits.length + 1, ?_⟩
    rw [coinBelow_succ, shared, if_pos (by simp [thenAlways])]
    have := weight_pos (bits.length + 1); grind
  have stops (d : Nat) : coinBelow (thenAlways bits false) (bits.length + d) true =
      coinBelow (thenAlways bits false) bits.length true := by
    induction d with
    | zero => rfl
    | succ d ih => rw [← Nat.add_assoc, coinBelow_succ, ih]; simp [thenAlways, Rat.add_zero]
  rw [← stops m] at more
  exact absurd more (Rat.not_lt.2 (sum_le_of_subset
    (fun k => by have := weight_pos (k + 1); grind) List.nodup_range (by simp; omega)))

theorem fails_on_a_bias [DecidableEq G] (learner : Guesser Bool G) (meaning : G → Option Cut) :
    ∃ f, ConstantOrForced learner.onParities f ∧
      ¬ EventuallyAlwaysOnFlips f (learner.Keeps meaning (some (bias f))) :=
  have ⟨f, built, fails⟩ := fails_on_constant_or_forced learner.onParities meaning (some <| bias ·)
    fun bits same => bias_apart bits (Option.some.inj same)
  ⟨f, built, fun settles => fails <| by
    have := of_flips settles
    simp only [Guesser.Keeps, ← List.map_dropLast] at this
    exact this⟩

end LimitLearn
