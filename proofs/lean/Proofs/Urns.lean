import Spec.Urns
import Proofs.Groups
/-! # The urns are valid at all times -/
namespace LimitLearn
variable {α : Type} [DecidableEq α] {p : α → Rat} {a : Rat}

private theorem sum_indicator {S : List α} (hS : S.Nodup) (y : α) :
    sum S (fun x => if y = x then 1 else 0) = if y ∈ S then 1 else 0 := by
  induction S <;> grind [sum]

private theorem sum_count {S : List α} (hS : S.Nodup) (seen : List α) :
    sum S (fun x => seen.count x) ≤ seen.length := by
  induction seen with
  | nil => simp [sum_const]
  | cons y seen ih =>
    rw [sum_congr (g := fun x => seen.count x + if y = x then 1 else 0) fun x _ => by
      by_cases h : y = x <;> simp [h, Rat.add_zero]]
    rw [sum_add, sum_indicator hS, List.length_cons, Rat.natCast_add]; grind

theorem frequency_eq_zero {xs : List α} {x : α} (h : x ∉ xs) : frequency xs x = 0 := by
  simp [frequency, List.count_eq_zero_of_not_mem h, Rat.div_def]

theorem frequency_isModel (xs : List α) : IsModel (frequency xs) := by
  refine ⟨fun _ => div_nonneg Rat.natCast_nonneg Rat.natCast_nonneg, fun S hS => ?_⟩
  have := Rat.mul_le_mul_of_nonneg_left (sum_count hS xs)
    (div_nonneg (a := 1) (by decide) (Rat.natCast_nonneg (a := xs.length)))
  rw [sum_congr (g := fun x => 1 / xs.length * (xs.count x : Rat)) (by grind [frequency]), sum_mul]
  exact Rat.le_trans this (div_mul_le (by decide) _)

theorem urn_isModel (hp : IsModel p) (ha : 0 < a) (seen : List α) : IsModel (urn p a seen) := by
  have total : 0 < seen.length + a := by have := @Rat.natCast_nonneg seen.length; grind
  refine ⟨fun x => div_nonneg (Rat.add_nonneg Rat.natCast_nonneg
    (Rat.mul_nonneg (Rat.le_of_lt ha) (hp.nonneg x))) (Rat.le_of_lt total), fun S hS => ?_⟩
  rw [sum_congr (g := fun x => (seen.length + a)⁻¹ * (seen.count x + a * p x))
    fun x _ => by rw [urn, Rat.div_def, Rat.mul_comm]]
  rw [sum_mul, sum_add, sum_mul, Rat.mul_comm, ← Rat.div_def, div_le_iff total]
  have := sum_count hS seen
  have := Rat.mul_le_mul_of_nonneg_left (hp.mass S hS) (Rat.le_of_lt ha)
  grind

theorem urnLikelihood_snoc (seen xs : List α) (x : α) :
    urnLikelihood p a seen (xs ++ [x]) = urnLikelihood p a seen xs * urn p a (seen ++ xs) x := by
  induction xs generalizing seen <;> simp_all [urnLikelihood, Rat.mul_assoc]

theorem urn_predictor (hp : IsModel p) (ha : 0 < a) : IsPredictor (urnLikelihood p a []) := by
  have nonneg (xs seen : List α) : 0 ≤ urnLikelihood p a seen xs := by
    induction xs generalizing seen with
    | nil => simp [urnLikelihood]; decide
    | cons x xs ih => exact Rat.mul_nonneg ((urn_isModel hp ha seen).nonneg x) (ih _)
  refine ⟨(nonneg · _), fun seen S hS => ?_⟩
  simpa [urnLikelihood_snoc, sum_mul] using
    Rat.mul_le_mul_of_nonneg_left ((urn_isModel hp ha seen).mass S hS) (nonneg seen [])

omit [DecidableEq α] in
theorem likelihood_eq_zero {xs : List α} {x : α} (hx : x ∈ xs) (h : p x = 0) :
    likelihood p xs = 0 := by
  induction xs <;> grind [likelihood]

theorem urns_are_valid (hp : IsModel p) (bits : Nat) :
    EverAtMost p 0 (fun seen => urnsReject p bits seen) (weight bits) := by
  have urns (j : Nat) := urn_predictor (a := 4 ^ j) hp (Rat.pow_pos (by decide))
  have mixed := IsPredictor.mixture urns (List.range 16)
  have positive : (0 : Rat) < 2 ^ (bits + 4) := Rat.pow_pos (by decide)
  refine (ville hp mixed positive).mono hp (Nat.le_refl _) (fun seen _ rejected => ?_) ?_
  · simp only [urnsReject, Bool.or_eq_true, List.any_eq_true, decide_eq_true_eq] at rejected
    obtain ⟨x, hx, zero⟩ | ⟨j, hj, ahead⟩ := rejected
    · simpa [likelihood_eq_zero hx zero] using mixed.nonneg seen
    · exact Rat.le_trans ahead (le_sum (fun j => (urns j).nonneg seen) hj)
  · rw [div_le_iff positive, pow_add, ← Rat.mul_assoc, weight_mul_pow]
    simp only [urnLikelihood]; decide +kernel

private theorem urnLikelihood_seen {s t : List α} (h : s.Perm t) (xs : List α) :
    urnLikelihood p a s xs = urnLikelihood p a t xs := by
  induction xs generalizing s t with
  | nil => rfl
  | cons x xs ih => simp only [urnLikelihood, urn, h.count_eq, h.length_eq, ih (h.append_right _)]

theorem urnLikelihood_perm {xs ys : List α} (h : xs.Perm ys) (seen : List α) :
    urnLikelihood p a seen xs = urnLikelihood p a seen ys := by
  induction h generalizing seen with
  | nil => rfl
  | cons x _ ih => simp only [urnLikelihood, ih]
  | trans _ _ ih₁ ih₂ => rw [ih₁, ih₂]
  | swap x y xs =>
    by_cases same : x = y
    · rw [same]
    have swapped : (seen ++ [y] ++ [x]).Perm (seen ++ [x] ++ [y]) := by
      simpa using (List.Perm.swap x y []).append_left seen
    simp only [urnLikelihood, urnLikelihood_seen swapped]
    simp [urn, same, Ne.symm same, Rat.div_def]; grind

theorem urns_ignore_order {xs ys : List α} (h : xs.Perm ys) (bits : Nat) :
    urnsReject p bits xs = urnsReject p bits ys := by
  simp only [urnsReject, likelihood_perm h, urnLikelihood_perm h, h.any_eq]

end LimitLearn
