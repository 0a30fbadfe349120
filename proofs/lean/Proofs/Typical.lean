import Spec.Ergodic
import Proofs.Mean
import Proofs.Samples
import Proofs.Ville
/-! # If every block has a uniform frequency in some sequence, those form an ergodic source -/
namespace LimitLearn.Averages
variable {x y : Nat → Bool} {P : List Bool → Rat} {a b n : Nat} {w : List Bool}

open Classical in
noncomputable def ind (p : Prop) : Rat := if p then 1 else 0

theorem ind_two (p : Prop) : ind p = 0 ∨ ind p = 1 := by grind [ind]

theorem ind_nonneg (p : Prop) : 0 ≤ ind p := by grind [ind]

theorem window_length : (window x a n).length = n := by simp [window]

theorem window_congr (h : ∀ i < n, x (a + i) = y (b + i)) : window x a n = window y b n :=
  List.ext_getElem (by simp [window]) fun i hi _ => by
    simpa [window] using h i (by simpa [window] using hi)

theorem frequency_map {α : Type} [DecidableEq α] (k : Nat → α) (n : Nat) (w : α) :
    frequency ((List.range n).map k) w = sum (List.range n) (fun i => ind (k i = w)) / n := by
  have count (S : List Nat) : ((S.map k).count w : Rat) = sum S fun i => ind (k i = w) := by
    induction S with
    | nil => rfl
    | cons i S ih =>
      rw [sum, ← ih]; by_cases h : k i = w <;> simp [h, ind, Rat.add_comm, Rat.add_zero]
  simp [frequency, ← count]

/-- Each block has its chance under `P` as its frequency in `x`. -/
def Typical (x : Nat → Bool) (P : List Bool → Rat) : Prop :=
  ∀ w, Mean (fun a => ind (window x a w.length = w)) (P w)

theorem Typical.nonneg (h : Typical x P) (w : List Bool) : 0 ≤ P w :=
  (Mean.const 0).le (h w) fun _ => ind_nonneg _

theorem Typical.endless (h : Typical x P) (w : List Bool) :
    P (w ++ [true]) + P (w ++ [false]) = P w :=
  ((h _).add (h _)).unique (h w) fun a => by
    have snoc : window x a (w.length + 1) = window x a w.length ++ [x (a + w.length)] := by
      simp [window, List.range'_concat]
    cases hx : x (a + w.length) <;> simp [snoc, hx, ind, Rat.add_zero, Rat.zero_add]

theorem window_succ : window x a (n + 1) = x a :: window x (a + 1) n := rfl

theorem Typical.stationary (h : Typical x P) (w : List Bool) :
    P (true :: w) + P (false :: w) = P w :=
  ((h _).add (h _)).unique (h w).shift fun a => by
    cases hx : x a <;> simp [window_succ, hx, ind, Rat.add_zero, Rat.zero_add]

theorem Typical.process (h : Typical x P) : IsProcess P := by
  refine ⟨⟨h.nonneg, fun w S hS => ?_⟩, (h []).unique (.const 1) (by simp [window, ind])⟩
  refine Rat.le_trans (sum_le_of_subset (T := [true, false]) (fun _ => h.nonneg _) hS (by simp)) ?_
  simp [sum, Rat.add_zero, h.endless]

/-- What is true of every long window is eventually always true. -/
theorem Typical.eventually (h : Typical x P) {E : List Bool → Prop} {N : Nat}
    (sure : ∀ a n, N ≤ n → E (window x a n)) : Process.EventuallyAlways P E :=
  h.process.possible.imp_from h.process N fun w late possible =>
    Classical.byContradiction fun fails => possible <| (h w).unique (.const 0) fun a =>
      if_neg fun same : window x a w.length = w => fails (same ▸ sure a _ late)

theorem stretches_window (size : Nat) : stretches size (window x a n) =
    (List.range (n + 1 - size)).map fun i => window x (a + i) size := by
  rw [stretches, window_length]
  refine List.map_congr_left fun i hi => List.ext_getElem ?_ fun j _ _ => ?_
  · simp [window] at hi ⊢; omega
  · simp [window, Nat.add_assoc]

theorem Typical.ergodic (h : Typical x P) : IsErgodic P := by
  refine ⟨h.process, h.endless, h.stationary, fun w ε hε => ?_⟩
  have ⟨N, near⟩ := (h w).near hε
  refine h.eventually (N := N + w.length) fun a n late => ?_
  simpa only [stretches_window, frequency_map, run_eq] using near a (n + 1 - w.length) (by omega)

private theorem sum_samples (w : List Bool) (f : List Bool → Rat) :
    sum (samples [true, false] w.length) (fun v => f v * ind (w = v)) = f w := by
  induction w generalizing f with
  | nil => simp [samples, sum, ind, Rat.add_zero]
  | cons side w ih =>
    have no : ind False = 0 := if_neg id
    simp only [List.length, samples, sum_flatMap, sum_map]
    cases side <;> simp [sum, ih, no, sum_const, Rat.add_zero, Rat.zero_add]

/-- An event's chance is its frequency among the windows. -/
theorem Typical.chance (h : Typical x P) (n : Nat) (E : List Bool → Prop) :
    Mean (fun a => ind (E (window x a n))) (Process.chance P [true, false] n E) := by
  refine (Mean.sum (S := samples [true, false] n) fun w _ => (h w).scale (ind (E w))).congr
    (fun a => ?_) (sum_congr (by grind [ind]))
  rw [← sum_samples (window x a n) fun w => ind (E w), window_length]
  exact sum_congr fun w hw => by rw [(mem_samples_iff.1 hw).1]

end LimitLearn.Averages
