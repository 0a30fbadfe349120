import Spec.Threshold
import Proofs.Sum
/-! # `ln n` lies between `⌊log2 n⌋ / 2` and `√(2n)` -/
namespace LimitLearn
variable {a b v : Rat} {n : Nat}

private theorem expTerm_succ (v : Rat) (i : Nat) :
    expTerm v (i + 1) * (i + 1) = expTerm v i * v := by
  have := @Rat.natCast_nonneg i
  rw [expTerm, Rat.div_mul_cancel (by grind)]

theorem expTerm_nonneg (hv : 0 ≤ v) : ∀ i, 0 ≤ expTerm v i
  | 0 => by simp [expTerm]; decide
  | i + 1 => div_nonneg (Rat.mul_nonneg (expTerm_nonneg hv i) hv)
    (by have := @Rat.natCast_nonneg i; grind)

theorem expSeries_succ (v : Rat) (k : Nat) :
    expSeries v (k + 1) = expSeries v k + expTerm v k := by
  simp [expSeries, List.range_succ, sum_append, sum, Rat.add_zero]

/-- The mean value inequality, for one term. -/
private theorem expTerm_rise (ha : 0 ≤ a) (hb : 0 ≤ b) (i : Nat) :
    expTerm b (i + 1) - expTerm a (i + 1) ≤ (b - a) * expTerm b i := by
  induction i with
  | zero => simp [expTerm]; grind
  | succ i ih =>
    have h := Rat.le_trans (Rat.mul_le_mul_of_nonneg_left ih ha) (c := b * ((b - a) * expTerm b i))
      (by have := Rat.mul_nonneg (sq_nonneg (b - a)) (expTerm_nonneg hb i); grind)
    have ea := expTerm_succ a (i + 1)
    have eb := expTerm_succ b (i + 1)
    have e := expTerm_succ b i
    simp only [Rat.natCast_add, Rat.natCast_ofNat] at ea eb
    refine Rat.le_of_mul_le_mul_right (c := i + 1 + 1) ?_ (by have := @Rat.natCast_nonneg i; grind)
    have left : (expTerm b (i + 1 + 1) - expTerm a (i + 1 + 1)) * (i + 1 + 1) =
        (b - a) * expTerm b (i + 1) + a * (expTerm b (i + 1) - expTerm a (i + 1)) := by grind
    have right : (b - a) * expTerm b (i + 1) * (i + 1 + 1) =
        (b - a) * expTerm b (i + 1) + b * ((b - a) * expTerm b i) := by grind
    rw [left, right]; exact Rat.add_le_add_left.2 h

/-- The series lies above its tangent at `b`. -/
theorem expSeries_rise (ha : 0 ≤ a) (hb : 0 ≤ b) (k : Nat) :
    expSeries b (k + 1) - expSeries a (k + 1) ≤ (b - a) * expSeries b k := by
  induction k with
  | zero => simp [expSeries, sum, expTerm]; grind
  | succ k ih =>
    have := expTerm_rise ha hb k
    rw [expSeries_succ b (k + 1), expSeries_succ a (k + 1)]
    rw [expSeries_succ b k] at ih ⊢
    grind

/-- Each half added to `v` at most doubles `e^v`. -/
private theorem expSeries_le (k j : Nat) (hv : 0 ≤ v) (small : v ≤ j / 2) :
    expSeries v (k + 1) ≤ 2 ^ j := by
  induction j generalizing v with
  | zero =>
    obtain rfl : v = 0 := by simp at small; grind
    induction k with
    | zero => decide +kernel
    | succ k ih => rw [expSeries_succ]; simpa [expTerm, Rat.div_def, Rat.add_zero] using ih
  | succ j ih =>
    have ⟨a, ha, near, earlier⟩ : ∃ a : Rat, 0 ≤ a ∧ v - a ≤ 1 / 2 ∧ a ≤ j / 2 := by
      have := @Rat.natCast_nonneg j
      rw [Rat.natCast_add] at small
      exact ⟨max 0 (v - 1 / 2), by grind⟩
    have := Rat.le_trans (expSeries_rise ha hv k)
      (Rat.mul_le_mul_of_nonneg_right near (sum_nonneg (expTerm_nonneg hv)))
    have := ih ha earlier
    have := expSeries_succ v k
    have := expTerm_nonneg hv k
    rw [Rat.pow_succ]; grind

theorem atMostLn_of_le (positive : 0 < n) (hv : 0 ≤ v) (small : v ≤ n.log2 / 2) :
    atMostLn v n := by
  simp only [atMostLn, decide_eq_true_eq]
  intro k
  have power : (2 : Rat) ^ n.log2 ≤ n := by
    simpa using Rat.natCast_le_natCast.2 (Nat.log2_self_le (Nat.ne_of_gt positive))
  have := Rat.le_trans (expSeries_le k n.log2 hv small) power
  have := expSeries_succ v k
  have := expTerm_nonneg hv k
  grind

theorem sq_le_of_atMostLn (hv : 0 ≤ v) (small : atMostLn v n) : v * v ≤ 2 * n := by
  simp only [atMostLn, decide_eq_true_eq] at small
  have := small 3
  simp [expSeries, List.range_succ, sum, expTerm] at this
  grind

end LimitLearn
