import Spec.Chance
/-! # Facts about rationals that core Lean lacks -/
namespace LimitLearn
variable {a b c d : Rat}

theorem mul_le_mul (hab : a ≤ b) (hcd : c ≤ d) (ha : 0 ≤ a) (hc : 0 ≤ c) : a * c ≤ b * d :=
  Rat.le_trans (Rat.mul_le_mul_of_nonneg_right hab hc)
    (Rat.mul_le_mul_of_nonneg_left hcd (Rat.le_trans ha hab))

theorem le_div_iff (hc : 0 < c) : a ≤ b / c ↔ a * c ≤ b := by
  rw [← Rat.not_lt, Rat.div_lt_iff hc, Rat.not_lt]

theorem div_le_iff (hc : 0 < c) : a / c ≤ b ↔ a ≤ b * c := by
  rw [← Rat.not_lt, Rat.lt_div_iff hc, Rat.not_lt]

theorem div_pos (ha : 0 < a) (hb : 0 < b) : 0 < a / b := (Rat.lt_div_iff hb).2 (by grind)

theorem div_nonneg (ha : 0 ≤ a) (hb : 0 ≤ b) : 0 ≤ a / b := by
  by_cases h : b = 0
  · simp [h, Rat.div_def]
  · exact (le_div_iff (by grind)).2 (by grind)

theorem div_mul_le (ha : 0 ≤ a) (b : Rat) : a / b * b ≤ a := by
  by_cases none : b = 0
  · simpa [none] using ha
  · rw [Rat.div_mul_cancel none]; exact Rat.le_refl

theorem sq_nonneg (a : Rat) : 0 ≤ a ^ 2 := Lean.Grind.OrderedRing.sq_nonneg

theorem le_of_sq_le (h : a * a ≤ b * b) (hb : 0 ≤ b) : a ≤ b := by
  apply Classical.byContradiction; intro hn
  have := @Rat.mul_pos (a - b) (a + b) (by grind) (by grind)
  grind

theorem pow_add (a : Rat) (m n : Nat) : a ^ (m + n) = a ^ m * a ^ n := by grind

theorem mul_pow (a b : Rat) (n : Nat) : (a * b) ^ n = a ^ n * b ^ n := by
  induction n <;> grind

theorem pow_le_pow (ha : 0 ≤ a) (hab : a ≤ b) (n : Nat) : a ^ n ≤ b ^ n := by
  induction n with
  | zero => simp
  | succ n ih => simpa only [Rat.pow_succ] using mul_le_mul ih hab (Rat.pow_nonneg ha) ha

theorem pow_antitone (h0 : 0 ≤ a) (h1 : a ≤ 1) {m n : Nat} (h : m ≤ n) : a ^ n ≤ a ^ m := by
  induction h with
  | refl => exact Rat.le_refl
  | step _ ih =>
    refine Rat.le_trans ?_ ih
    simpa [Rat.pow_succ] using Rat.mul_le_mul_of_nonneg_left h1 (Rat.pow_nonneg h0)

theorem pow_monotone (h1 : 1 ≤ a) {m n : Nat} (h : m ≤ n) : a ^ m ≤ a ^ n := by
  induction h with
  | refl => exact Rat.le_refl
  | step _ ih =>
    refine Rat.le_trans ih ?_
    simpa [Rat.pow_succ] using Rat.mul_le_mul_of_nonneg_left h1 (@Rat.pow_nonneg a _ (by grind))

theorem bernoulli (ha : 0 ≤ a) (n : Nat) : 1 + n * (a - 1) ≤ a ^ n := by
  induction n with
  | zero => simp; grind
  | succ n ih =>
    have := Rat.mul_le_mul_of_nonneg_right ih ha
    have := Rat.mul_nonneg (Rat.natCast_nonneg (a := n)) (sq_nonneg (a - 1))
    rw [Rat.pow_succ, Rat.natCast_add]; grind

theorem le_ceil_toNat (a : Rat) : a ≤ (a.ceil.toNat : Rat) :=
  Rat.le_trans Rat.le_ceil (Rat.intCast_le_intCast.2 (Int.self_le_toNat _))

theorem le_ceil_mul (a : Rat) (hb : 0 < b) : a ≤ (a / b).ceil.toNat * b :=
  (div_le_iff hb).1 (le_ceil_toNat _)

theorem weight_pos (n : Nat) : 0 < weight n := Rat.pow_pos (by grind)

theorem weight_zero : weight 0 = 1 := Rat.pow_zero _

theorem weight_succ (n : Nat) : weight (n + 1) = weight n / 2 := by grind [weight]

theorem weight_add (m n : Nat) : weight (m + n) = weight m * weight n := pow_add ..

theorem weight_antitone {m n : Nat} (h : m ≤ n) : weight n ≤ weight m :=
  pow_antitone (by grind) (by grind) h

theorem weight_mul_pow (n : Nat) : weight n * 2 ^ n = 1 := by
  induction n <;> grind [weight_zero, weight_succ]

theorem exists_small_weight (a : Rat) (hb : 0 < b) : ∃ n, a * weight n ≤ b := by
  have ⟨n, hn⟩ : ∃ n : Nat, a ≤ n * b := ⟨_, le_ceil_mul a hb⟩
  have := Rat.mul_le_mul_of_nonneg_right (bernoulli (a := 2) (by grind) n) (Rat.le_of_lt hb)
  have := @Rat.mul_le_mul_of_nonneg_right a (2 ^ n * b) _ (by grind) (Rat.le_of_lt (weight_pos n))
  have e : 2 ^ n * b * weight n = b := by have := weight_mul_pow n; grind
  exact ⟨n, e ▸ this⟩

theorem exists_small_pow (h0 : 0 ≤ a) (h1 : a < 1) (hb : 0 < b) : ∃ n : Nat, a ^ n ≤ b := by
  have falls (n : Nat) : a ^ n * (1 + n * (1 - a)) ≤ 1 := by
    induction n with
    | zero => simp; grind
    | succ n ih =>
      have := Rat.mul_nonneg (Rat.pow_nonneg (n := n) h0)
        (Rat.mul_nonneg (Rat.natCast_nonneg (a := n + 1)) (sq_nonneg (1 - a)))
      rw [Rat.pow_succ]; rw [Rat.natCast_add] at *; grind
  have ⟨n, hn⟩ : ∃ n : Nat, 1 ≤ n * (b * (1 - a)) := ⟨_, le_ceil_mul 1 (Rat.mul_pos hb (by grind))⟩
  have := Rat.mul_le_mul_of_nonneg_left hn (Rat.pow_nonneg (n := n) h0)
  have := Rat.mul_le_mul_of_nonneg_left (falls n) (Rat.le_of_lt hb)
  have := Rat.mul_nonneg (Rat.le_of_lt hb) (Rat.pow_nonneg (n := n) h0)
  exact ⟨n, by grind⟩

end LimitLearn
