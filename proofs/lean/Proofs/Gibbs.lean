import Spec.MeanLength
import Spec.Urns
import Proofs.Acquisition
import Proofs.Chance
import Proofs.Families
import Proofs.Weights
/-! # Gibbs's inequality, from that of the arithmetic and geometric means -/
namespace LimitLearn
variable {α : Type} {p q : α → Rat} {sample : List α}

private theorem tangent {a m : Rat} (ha : 0 ≤ a) (hm : 0 ≤ m) (n : Nat) :
    ((n + 1) * a - n * m) * m ^ n ≤ a ^ (n + 1) := by
  induction n with
  | zero => simp; grind
  | succ n ih =>
    have := Rat.mul_le_mul_of_nonneg_right ih ha
    have := Rat.mul_nonneg (Rat.mul_nonneg (Rat.natCast_nonneg (a := n + 1)) (sq_nonneg (a - m)))
      (Rat.pow_nonneg (n := n) hm)
    rw [Rat.pow_succ a, Rat.pow_succ m]
    rw [Rat.natCast_add] at *
    grind

private theorem product_le_mean_pow {r : α → Rat} (nonneg : ∀ x, 0 ≤ r x) (xs : List α) {a : Rat}
    (ha : 0 ≤ a) (mean : sum xs r ≤ xs.length * a) : likelihood r xs ≤ a ^ xs.length := by
  induction xs generalizing a with
  | nil => simp [likelihood]
  | cons x xs ih =>
    have hm := div_nonneg (sum_nonneg (S := xs) nonneg) (Rat.natCast_nonneg (a := xs.length))
    have rest : sum xs r = xs.length * (sum xs r / xs.length) := by
      cases xs with
      | nil => simp [sum]
      | cons _ ys =>
        rw [Rat.mul_comm, Rat.div_mul_cancel (Rat.ne_of_gt (Rat.natCast_pos.2 (by simp)))]
    generalize sum xs r / xs.length = m at *
    refine Rat.le_trans (mul_le_mul ?_ (ih hm (by grind)) (nonneg x) (likelihood_nonneg nonneg xs))
      (tangent ha hm xs.length)
    simp only [sum, List.length_cons, Rat.natCast_add] at mean
    grind

private theorem likelihood_mul (f g : α → Rat) (xs : List α) :
    likelihood (fun x => f x * g x) xs = likelihood f xs * likelihood g xs := by
  induction xs <;> grind [likelihood]

private theorem likelihood_pos (h : ∀ x ∈ sample, 0 < p x) : 0 < likelihood p sample := by
  induction sample with
  | nil => exact (by decide : (0 : Rat) < 1)
  | cons x xs ih => exact Rat.mul_pos (h x (by simp)) (ih fun y hy => h y (by simp [hy]))

private theorem likelihood_strict (nonneg : ∀ x, 0 ≤ q x) (le : ∀ x, q x ≤ p x)
    (positive : ∀ x ∈ sample, 0 < p x) {x : α} (hx : x ∈ sample) (lt : q x < p x) :
    likelihood q sample < likelihood p sample := by
  induction sample with
  | nil => cases hx
  | cons y ys ih =>
    have rest (z) (hz : z ∈ ys) := positive z (by simp [hz])
    rcases List.mem_cons.1 hx with rfl | later
    · exact Std.lt_of_le_of_lt
        (Rat.mul_le_mul_of_nonneg_left (likelihood_mono nonneg fun z _ => le z) (nonneg x))
        (Rat.mul_lt_mul_of_pos_right lt (likelihood_pos rest))
    · exact Std.lt_of_le_of_lt (Rat.mul_le_mul_of_nonneg_right (le y) (likelihood_nonneg nonneg ys))
        (Rat.mul_lt_mul_of_pos_left (ih rest later) (positive y (by simp)))

variable [DecidableEq α]

private theorem InProportion.length_pos (h : InProportion p sample) : (0 : Rat) < sample.length :=
  Rat.natCast_pos.2 (List.length_pos_iff.2 h.1)

private theorem InProportion.pos (h : InProportion p sample) (x : α) (hx : x ∈ sample) : 0 < p x :=
  (Rat.mul_pos_iff_of_pos_left h.length_pos).1
    (h.2 x ▸ Rat.natCast_pos.2 (List.count_pos_iff.2 hx))

private theorem InProportion.zero (h : InProportion p sample) {x : α} (hx : x ∉ sample) :
    p x = 0 := by
  have := h.2 x; have := h.length_pos
  rw [List.count_eq_zero_of_not_mem hx] at *
  grind

private theorem InProportion.nonneg (h : InProportion p sample) (x : α) : 0 ≤ p x := by
  have := h.pos x; have := @h.zero; grind

/-- A sum over the sample is a mean under `p`. -/
private theorem InProportion.sum_eq (h : InProportion p sample) {S : List α} (hS : S.Nodup)
    (all : ∀ x ∈ sample, x ∈ S) (f : α → Rat) :
    sum sample f = sample.length * sum S fun x => p x * f x := by
  have counted (xs : List α) (all : ∀ x ∈ xs, x ∈ S) :
      sum xs f = sum S fun x => xs.count x * f x := by
    induction xs with
    | nil => simp [sum, sum_zero]
    | cons y ys ih =>
      have here := sum_ite_eq hS y (f y)
      rw [if_pos (all y (by simp))] at here
      rw [sum, ih fun x hx => all x (by simp [hx]), ← here, ← sum_add]
      exact sum_congr fun x _ => by by_cases y = x <;> simp [*] <;> grind
  simp only [counted sample all, h.2, Rat.mul_assoc, sum_mul]

private theorem gibbs (h : InProportion p sample) (model : IsModel q) :
    likelihood q sample ≤ likelihood p sample := by
  have ⟨S, hS, same⟩ := exists_distinct sample
  have cancel (x) (hx : x ∈ sample) : p x * (q x / p x) = q x := by have := h.pos x hx; grind
  have ratio := product_le_mean_pow (fun x => div_nonneg (model.nonneg x) (h.nonneg x)) sample
    (a := 1) (by decide) <| by
      rw [h.sum_eq hS fun x => (same x).2, sum_congr fun x hx => cancel x ((same x).1 hx)]
      exact Rat.mul_le_mul_of_nonneg_left (model.mass S hS) Rat.natCast_nonneg
  have one (n : Nat) : (1 : Rat) ^ n = 1 := by induction n <;> grind
  have := Rat.mul_le_mul_of_nonneg_left ratio (likelihood_nonneg h.nonneg sample)
  rw [← likelihood_mul, one, Rat.mul_one] at this
  exact Rat.le_trans (likelihood_mono model.nonneg fun x hx => by grind) this

theorem frequency_is_likeliest (model : IsModel q) (xs : List α) :
    0 < likelihood (frequency xs) xs ∧ likelihood q xs ≤ likelihood (frequency xs) xs := by
  by_cases empty : xs = []
  · subst empty; exact ⟨(by decide : (0 : Rat) < 1), Rat.le_refl⟩
  have : (0 : Rat) < xs.length := Rat.natCast_pos.2 (List.length_pos_iff.2 empty)
  have h : InProportion (frequency xs) xs := ⟨empty, by grind [frequency]⟩
  exact ⟨likelihood_pos h.pos, gibbs h model⟩

private theorem InProportion.total (h : InProportion p sample) {S : List α} (hS : S.Nodup)
    (all : ∀ x ∈ sample, x ∈ S) : sum S p = 1 := by
  have whole : sample.length = sample.length * sum S p := by
    simpa only [sum_const, Rat.mul_one] using h.sum_eq hS all fun _ => 1
  rw [← Rat.mul_div_cancel (a := sum S p) (Rat.ne_of_gt h.length_pos), Rat.mul_comm, ← whole]
  have := h.length_pos
  grind

private theorem InProportion.isModel (h : InProportion p sample) : IsModel p :=
  ⟨h.nonneg, fun S hS => have ⟨_, hT, same⟩ := exists_distinct (S ++ sample)
    h.total hT (by grind) ▸ sum_le_of_subset h.nonneg hS (by grind)⟩

/-- The model halfway between the two would beat the truth, if the other one tied with it. -/
theorem gibbs_strict (h : InProportion p sample) (model : IsModel q) (differ : q ≠ p) :
    likelihood q sample < likelihood p sample := by
  have ⟨x, hx, apart⟩ : ∃ x ∈ sample, q x ≠ p x := by
    refine Classical.byContradiction fun agree => differ (funext fun x => ?_)
    have ⟨S, hS, same⟩ := exists_distinct sample
    have full : sum S q = 1 := h.total hS (by grind) ▸ sum_congr (by grind)
    have := model.mass (x :: S); have := model.nonneg x; have := @h.zero _ _ _ _ x
    grind [sum]
  let mid (x : α) : Rat := 1 / 2 * (p x + q x)
  have midway : IsModel mid := ⟨fun x => by have := h.nonneg x; have := model.nonneg x; grind,
    fun S hS => by
      have := h.isModel.mass S hS; have := model.mass S hS
      simp only [mid, sum_mul, sum_add]; grind⟩
  have positive (x) (hx : x ∈ sample) : 0 < mid x := by
    have := h.pos x hx; have := model.nonneg x; grind
  have square : 0 < (q x - p x) ^ 2 := by
    have := @Rat.mul_pos (q x - p x) (q x - p x); have := @Rat.mul_pos (p x - q x) (p x - q x)
    grind
  have strict := likelihood_strict (p := fun x => mid x * mid x)
    (fun x => Rat.mul_nonneg (h.nonneg x) (model.nonneg x))
    (fun x => by have := sq_nonneg (q x - p x); grind)
    (fun x hx => Rat.mul_pos (positive x hx) (positive x hx)) hx (by grind)
  rw [likelihood_mul, likelihood_mul] at strict
  have nonneg := likelihood_nonneg midway.nonneg sample
  exact (Rat.mul_lt_mul_left (likelihood_pos h.pos)).1 <|
    Std.lt_of_lt_of_le strict (mul_le_mul (gibbs h midway) (gibbs h midway) nonneg nonneg)

theorem exists_inProportion {table : Table α} (h : IsDistribution table.weights) :
    ∃ sample, InProportion table.probability sample := by
  let times := numeratorOver (commonDenominator table.weights)
  have length : (table.flatMap fun e => List.replicate (times e.2) e.1).length =
      commonDenominator table.weights := by
    simpa [Table.weights, Function.comp_def, times] using numerators_sum h
  have counted (x : α) (t : Table α) :
      ((t.flatMap fun e => List.replicate (times e.2) e.1).count x : Rat) =
        sum t fun e => if e.1 = x then times e.2 else 0 := by
    induction t with
    | nil => rfl
    | cons e t ih =>
      by_cases same : e.1 = x <;> simp [sum, List.count_replicate, same, ih, Rat.zero_add]
  refine ⟨_, List.length_pos_iff.1 (length ▸ commonDenominator_pos _), fun x => ?_⟩
  rw [counted, length, Table.probability, ← sum_mul]
  refine sum_congr fun e he => ?_
  have mem : e.2 ∈ table.weights := List.mem_map_of_mem he
  have := numerator_cast mem (Rat.le_of_lt (h.1 _ mem))
  grind

theorem truth_overtakes (h : InProportion p sample) (model : IsModel q) (differ : q ≠ p)
    (possible : ∀ x ∈ sample, 0 < q x) {cheap dear : Nat} (cheaper : cheap < dear) :
    ∃ N, 0 < N ∧ crossover (.ofModel cheap q sample) (.ofModel dear p sample) = some N ∧
      ∀ n, (Grammar.ofModel dear p sample).total n ≤ (Grammar.ofModel cheap q sample).total n ↔
        N ≤ n := by
  have hp := likelihood_pos h.pos
  have hq := likelihood_pos possible
  have faster : 1 / likelihood p sample < 1 / likelihood q sample := by
    rw [Rat.div_lt_iff hp, Rat.div_def, Rat.one_mul, Rat.mul_comm, ← Rat.div_def, Rat.lt_div_iff hq,
      Rat.one_mul]
    exact gibbs_strict h model differ
  have ⟨N, found⟩ : ∃ N, crossover (.ofModel cheap q sample) (.ofModel dear p sample) = some N :=
    ⟨_, if_pos faster⟩
  have exact := crossover_exact (Rat.pow_pos (by decide)) (div_pos (by decide) hp) found
  refine ⟨N, Nat.lt_of_not_le (mt (exact 0).2 (Rat.not_le.2 ?_)), found, exact⟩
  simpa [Grammar.total, Grammar.ofModel] using Rat.natCast_lt_natCast.2 <|
    Nat.pow_lt_pow_right (a := 2) (by decide)
      (Nat.mul_lt_mul_of_pos_right cheaper (List.length_pos_iff.2 h.1))

end LimitLearn
