import Spec.Prediction
import Proofs.Logarithm
import Proofs.Ville
/-!
# A mixture's summed error is at most the logarithm of its lead over the truth

`v ≤ ln (Q / A)` is written `∀ k, expSeries v k * A ≤ Q`. All that is needed of the exponential is
that it lies above its tangents.
-/
namespace LimitLearn
variable {α : Type} {p : α → Rat} {S : List α} {a b v : Rat}

private theorem series_nonneg (hv : 0 ≤ v) (k : Nat) : 0 ≤ expSeries v k :=
  sum_nonneg (expTerm_nonneg hv)

private theorem series_zero (k : Nat) : expSeries 0 (k + 1) = 1 := by
  induction k with
  | zero => decide +kernel
  | succ k ih => rw [expSeries_succ]; simpa [expTerm, Rat.div_def, Rat.add_zero] using ih

private theorem tangent (ha : 0 ≤ a) (hb : 0 ≤ b) (k : Nat) :
    (1 + a - b) * expSeries b k ≤ expSeries a (k + 1) := by
  have := expSeries_rise ha hb k; have := expSeries_succ b k; have := expTerm_nonneg hb k
  grind

/-- Two tangents, by way of the midpoint. -/
private theorem tangent_sq (ha : 0 ≤ a) (hb : 0 ≤ b) (near : 0 ≤ 1 + (a - b) / 2) (k : Nat) :
    (1 + (a - b) / 2) * ((1 + (a - b) / 2) * expSeries b k) ≤ expSeries a (k + 2) := by
  have middle : 0 ≤ (a + b) / 2 := by grind
  have first := tangent middle hb k
  have second := tangent ha middle (k + 1)
  rw [show 1 + (a + b) / 2 - b = 1 + (a - b) / 2 by grind] at first
  rw [show 1 + a - (a + b) / 2 = 1 + (a - b) / 2 by grind] at second
  exact Rat.le_trans (Rat.mul_le_mul_of_nonneg_left first near) second

/-- One sentence, of true chance `t` and forecast `f`, if the sum `b` were above the logarithm. -/
private theorem sentence_lt {t f loss A Q : Rat} {k : Nat} (ha : 0 ≤ a) (hb : 0 ≤ b) (ht : 0 < t)
    (hA : 0 < A) (hQ : 0 < Q) (within : WithinHellinger loss t f) (above : Q < expSeries b k * A)
    (later : ∀ k, expSeries a k * (A * t) ≤ f * Q) : loss + t * a < b * t + (f - t) := by
  obtain ⟨_, small, square⟩ := within
  have hf : 0 < f := by
    have := later 1; have := Rat.mul_pos hA ht
    exact (Rat.mul_pos_iff_of_pos_right hQ).1 (by simp [expSeries, sum, expTerm] at *; grind)
  apply Classical.byContradiction; intro wrong
  have ⟨s, hs⟩ : ∃ s, s = 1 + (a - b) / 2 := ⟨_, rfl⟩
  have big : t + f - loss ≤ 2 * t * s := by
    rw [show 2 * t * s = 2 * t + t * a - b * t by rw [hs]; grind]; clear hs square; grind
  have squares := Rat.le_trans square (pow_le_pow (by grind) big 2)
  have ratio : f ≤ t * (s * s) := Rat.le_of_mul_le_mul_left (c := 4 * t) (by grind) (by grind)
  have hs0 : 0 ≤ s := Rat.le_of_mul_le_mul_left (c := 2 * t) (by grind) (by grind)
  have steps := Rat.le_trans (Rat.mul_le_mul_of_nonneg_right
    (hs ▸ tangent_sq ha hb (hs ▸ hs0) k) (Rat.le_of_lt (Rat.mul_pos hA ht))) (later (k + 2))
  have := Rat.mul_le_mul_of_nonneg_right ratio (Rat.le_of_lt (Std.lt_trans hQ above))
  have := Rat.mul_lt_mul_of_pos_left above hf
  clear hs big squares square wrong
  grind

private theorem summedLoss_nonneg {loss : List α → α → Rat} (hp : IsModel p)
    (h : ∀ seen x, 0 ≤ loss seen x) (n : Nat) : 0 ≤ summedLoss p S n loss :=
  sum_nonneg fun _ => sum_nonneg fun seen =>
    Rat.mul_nonneg (likelihood_nonneg hp.nonneg _) (sum_nonneg (h seen))

private theorem summedLoss_succ (loss : List α → α → Rat) (n : Nat) : summedLoss p S (n + 1) loss =
    sum S fun x => loss [] x + p x * summedLoss p S n fun seen => loss (x :: seen) := by
  simp only [summedLoss, List.range_succ_eq_map, sum, sum_map, samples, sum_flatMap, likelihood,
    Rat.mul_assoc, sum_add, Rat.one_mul, Rat.add_zero]
  rw [sum_comm]; simp only [sum_mul]

/-- `Q` is the truth at weight `A`, and any other predictor besides. -/
theorem summedLoss_le_log (hp : IsModel p) (hS : S.Nodup) (n : Nat) {Q : List α → Rat} {A : Rat}
    {loss : List α → α → Rat} (hA : 0 < A) (rest : IsPredictor fun s => Q s - A * likelihood p s)
    (within : ∀ seen x, WithinHellinger (loss seen x) (p x) (Q (seen ++ [x]) / Q seen)) (k : Nat) :
    expSeries (summedLoss p S n loss) k * A ≤ Q [] := by
  have start : A ≤ Q [] := by have := rest.nonneg []; simp only [likelihood] at this; grind
  have hQ : 0 < Q [] := by grind
  induction n generalizing Q A loss k with
  | zero =>
    cases k with
    | zero => simpa [expSeries, sum] using Rat.le_of_lt hQ
    | succ k => simpa [summedLoss, sum, series_zero] using start
  | succ n ih =>
    apply Rat.not_lt.1; intro above
    have hW := summedLoss_nonneg (S := S) hp (fun s x => (within s x).1) (n + 1)
    have split := summedLoss_succ (p := p) (S := S) loss n
    generalize summedLoss p S (n + 1) loss = W at *
    have strict (x : α) (hx : 0 < p x) :
        loss [] x + p x * summedLoss p S n (fun s => loss (x :: s)) <
          W * p x + (Q [x] / Q [] - p x) := by
      refine sentence_lt (summedLoss_nonneg hp (fun s y => (within _ y).1) n) hW hx hA hQ
        (within [] x) above fun j => ?_
      have others := rest.rest x
      have first := rest.nonneg [x]
      have := Rat.mul_pos hA hx
      simp only [likelihood, ← Rat.mul_assoc, Rat.mul_one] at others first
      rw [Rat.div_mul_cancel (Rat.ne_of_gt hQ)]
      exact ih (Q := fun s => Q (x :: s)) this others (fun s => within (x :: s)) j
        (by grind) (by grind)
    have weak (x : α) (_ : x ∈ S) :
        loss [] x + p x * summedLoss p S n (fun s => loss (x :: s)) ≤
          W * p x + (Q [x] / Q [] - p x) := by
      by_cases zero : p x = 0
      · simpa [zero, Rat.add_zero, Rat.zero_add, Rat.sub_eq_add_neg] using (within [] x).2.1
      · exact Rat.le_of_lt (strict x (by have := hp.nonneg x; grind))
    -- The forecasts sum to at most `1 - (1 - sum S p) * c`, where `c` is the truth's share.
    have ⟨c, hc⟩ : ∃ c, c = A / Q [] := ⟨_, rfl⟩
    have total : sum S (fun x => W * p x + (Q [x] / Q [] - p x)) ≤
        W * sum S p + (1 - sum S p) * (1 - c) := by
      have step := Rat.mul_le_mul_of_nonneg_left (rest.step [] S hS)
        (Rat.le_of_lt (Rat.inv_pos.2 hQ))
      have one := Rat.inv_mul_cancel _ (Rat.ne_of_gt hQ)
      rw [sum_congr (g := fun x => (W - 1 + c) * p x +
        (Q [])⁻¹ * (Q ([] ++ [x]) - A * likelihood p ([] ++ [x])))
        fun x _ => by simp only [hc, likelihood, List.nil_append, Rat.div_def]; grind,
        sum_add, sum_mul, sum_mul]
      rw [Rat.div_def] at hc; rw [likelihood] at step
      clear ih strict weak split above within
      grind
    have large : 1 - c < W := by
      apply Rat.not_le.1; intro low
      have one := series_zero k ▸ tangent Rat.le_refl hW k
      have := Rat.mul_le_mul_of_nonneg_right (show c ≤ 1 + 0 - W by grind) (series_nonneg hW k)
      have := Rat.mul_le_mul_of_nonneg_left (Rat.le_trans this one) (Rat.le_of_lt hQ)
      rw [← Rat.mul_assoc, Rat.mul_comm (Q []), hc, Rat.div_mul_cancel (Rat.ne_of_gt hQ)] at this
      exact Rat.not_le.2 above (by simpa [Rat.mul_comm] using this)
    have mass := hp.mass S hS
    by_cases some : ∃ x ∈ S, 0 < p x
    · have ⟨x, hx, possible⟩ := some
      have below := Std.lt_of_lt_of_le (sum_lt_sum weak hx (strict x possible)) total
      rw [← split] at below
      have := Rat.mul_nonneg (a := 1 - sum S p) (b := W - (1 - c))
        ((Rat.le_iff_sub_nonneg ..).1 mass) ((Rat.le_iff_sub_nonneg ..).1 (Rat.le_of_lt large))
      clear ih strict weak split above within total hc
      grind
    · have below := Rat.le_trans (sum_le_sum weak) total
      rw [← split, sum_congr (f := p) (g := fun _ => 0) fun x hx => Rat.le_antisymm
        (Rat.not_lt.1 fun h => some ⟨x, hx, h⟩) (hp.nonneg x), sum_const] at below
      clear ih strict weak split above within total hc
      grind

theorem Class.summedLoss_le {C : Class α} {size truth : Nat} {loss : List α → α → Rat}
    (models : ∀ i, IsModel (C.model i))
    (kraft : sum (List.range size) (fun i => weight (C.bits i)) ≤ 1) (listed : truth < size)
    (hS : S.Nodup)
    (within : ∀ seen x, WithinHellinger (loss seen x) (C.model truth x) (C.forecast size seen x))
    (n : Nat) : atMostLn (summedLoss (C.model truth) S n loss) (2 ^ C.bits truth) := by
  simp only [atMostLn, decide_eq_true_eq]
  intro k
  have others := IsPredictor.mixture (fun i => (models i).process.toIsPredictor.scale
    (Rat.le_of_lt (weight_pos (C.bits i)))) ((List.range size).erase truth)
  have apart (s : List α) :
      sum (List.range size) (C.score s) - weight (C.bits truth) * likelihood (C.model truth) s =
        sum ((List.range size).erase truth) (C.score s) := by
    rw [sum_perm (List.perm_cons_erase (List.mem_range.2 listed)), sum, Class.score]; grind
  have bound := summedLoss_le_log (Q := fun s => sum (List.range size) (C.score s)) (models truth)
    hS n (weight_pos (C.bits truth)) (by simp only [apart]; exact others) within k
  rw [sum_congr (f := C.score []) (g := fun i => weight (C.bits i)) fun _ _ => Rat.mul_one _]
    at bound
  have := Rat.mul_le_mul_of_nonneg_right (Rat.le_trans bound kraft)
    (Rat.pow_nonneg (a := 2) (n := C.bits truth) (by decide))
  simpa [Rat.mul_assoc, weight_mul_pow] using this

theorem Class.impossible_within {C : Class α} (models : ∀ i, IsModel (C.model i))
    (size truth : Nat) (seen : List α) (x : α) :
    WithinHellinger (if C.model truth x = 0 then C.forecast size seen x else 0) (C.model truth x)
      (C.forecast size seen x) := by
  have mixed (s : List α) : 0 ≤ sum (List.range size) (C.score s) := sum_nonneg fun i =>
    Rat.mul_nonneg (Rat.le_of_lt (weight_pos _)) (likelihood_nonneg (models i).nonneg s)
  have : 0 ≤ C.forecast size seen x := div_nonneg (mixed _) (mixed _)
  have := (models truth).nonneg x
  have := sq_nonneg (C.model truth x - C.forecast size seen x)
  unfold WithinHellinger; split
  next zero => simpa [zero, Rat.zero_add] using ⟨‹_›, sq_nonneg _⟩
  next => grind

/-- Finitely many losses are summed, so one size serves for them all. -/
theorem Class.summedLoss_le_of_limit {C : Class α} {truth : Nat} {loss : List α → α → Rat}
    (models : ∀ i, IsModel (C.model i)) (kraft : C.Kraft) (hS : S.Nodup)
    (within : ∀ seen x, ∃ N, ∀ size, N ≤ size →
      WithinHellinger (loss seen x) (C.model truth x) (C.forecast size seen x))
    (n : Nat) : atMostLn (summedLoss (C.model truth) S n loss) (2 ^ C.bits truth) := by
  classical
  let pasts := (List.range n).flatMap (samples S)
  have ⟨N, large⟩ := eventually_all (S := pasts) fun seen _ =>
    eventually_all (S := S) fun x _ => within seen x
  let size := N + truth + 1
  let counted seen x := if seen ∈ pasts ∧ x ∈ S then loss seen x
    else if C.model truth x = 0 then C.forecast size seen x else 0
  have same : summedLoss (C.model truth) S n loss = summedLoss (C.model truth) S n counted :=
    sum_congr fun time early => sum_congr fun seen drawn => congrArg _ <| sum_congr fun x hx =>
      (if_pos ⟨List.mem_flatMap.2 ⟨time, early, drawn⟩, hx⟩).symm
  refine same ▸ Class.summedLoss_le models (kraft size) (by omega) hS (fun seen x => ?_) n
  by_cases h : seen ∈ pasts ∧ x ∈ S
  · simpa only [counted, if_pos h] using large size (by omega) seen h.1 x h.2
  · simpa only [counted, if_neg h] using Class.impossible_within models size truth seen x

private theorem compound (ha : 0 ≤ a) (n : Nat) : (1 + a) ^ n ≤ expSeries (n * a) (n + 1) := by
  induction n with
  | zero => simp [series_zero]
  | succ n ih =>
    refine Rat.le_trans ?_ (tangent (Rat.mul_nonneg Rat.natCast_nonneg ha)
      (Rat.mul_nonneg (Rat.natCast_nonneg (a := n)) ha) (n + 1))
    have := Rat.mul_le_mul_of_nonneg_left ih (c := 1 + a) (by grind)
    rw [Rat.pow_succ, Rat.natCast_add]; grind

/-- `ln 2 ≤ 0.6932`, because 5,000 steps of a 5,000th of it compound to more than 2. -/
theorem le_overgeneralisationBound {bits : Nat} (h : atMostLn v (2 ^ bits)) :
    v ≤ overgeneralisationBound bits := by
  have ⟨steps, a, ha, whole, doubles⟩ : ∃ (steps : Nat) (a : Rat),
      0 ≤ a ∧ steps * a = 6932 / 10000 ∧ 2 ≤ (1 + a) ^ steps :=
    ⟨5000, 6932 / 10000 / 5000, by decide +kernel⟩
  have power (n : Nat) : (1 + a) ^ (n * steps) = ((1 + a) ^ steps) ^ n := by
    induction n with
    | zero => simp
    | succ n ih => rw [Nat.succ_mul, pow_add, ih, Rat.pow_succ]
  have reached := Rat.le_trans (power bits ▸ pow_le_pow (by decide) doubles bits)
    (compound ha (bits * steps))
  rw [Rat.natCast_mul, Rat.mul_assoc, whole, ← overgeneralisationBound] at reached
  have nonneg : 0 ≤ overgeneralisationBound bits :=
    Rat.mul_nonneg Rat.natCast_nonneg (by decide +kernel)
  simp only [atMostLn, decide_eq_true_eq, Rat.natCast_pow, Rat.natCast_ofNat] at h
  clear power doubles whole
  apply Rat.not_lt.1; intro above
  have := Rat.le_trans (Rat.mul_le_mul_of_nonneg_left reached (by grind))
    (Rat.le_trans (tangent (a := v) (by grind) nonneg _) (h _))
  have := Rat.le_of_mul_le_mul_right (b := 1) (by simpa using this) (Rat.pow_pos (by decide))
  grind

end LimitLearn
