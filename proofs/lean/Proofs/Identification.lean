import Proofs.Choice
import Proofs.Rival
/-! # The error bound, and identification in the limit -/
namespace LimitLearn
variable {α : Type} {C : Class α} {truth : Nat} {rivals : List Nat} {others : Rat}
  {P : List α → Rat} {Q : Nat → List α → Rat} {bits : Nat → Nat} {c : Rat}

open Classical in
/-- All but the `exempt` processes mix into one predictor, to which Ville's inequality applies. -/
private theorem others_within_their_weight (hP : IsProcess P) (hQ : ∀ i, IsProcess (Q i))
    (hc : 0 < c) {exempt : Nat → Prop}
    (light : ∀ n, sum (List.range n) (fun i => if exempt i then 0 else weight (bits i)) ≤ others) :
    Process.EverAtMost P 0 (fun seen => ∃ i, ¬ exempt i ∧ c * P seen ≤ weight (bits i) * Q i seen)
      (others / c) := by
  refine .countable hP fun K => ?_
  let w i := if exempt i then 0 else weight (bits i)
  have each (i : Nat) := (hQ i).scale (c := w i) (by have := weight_pos (bits i); grind)
  refine (ville hP (.mixture each (List.range K)) hc).mono hP (Nat.le_refl _) ?_ ?_
  · intro seen _ ⟨i, listed, other, level⟩
    refine Rat.le_trans ?_ (le_sum (fun i => (each i).nonneg seen) (List.mem_range.2 listed))
    simpa only [w, if_neg other] using level
  · simp only [(hQ _).start, Rat.mul_one, Rat.div_def]
    exact Rat.mul_le_mul_of_nonneg_right (light K) (Rat.le_of_lt (Rat.inv_pos.2 hc))

theorem contested_within_bound (models : ∀ i, IsModel (C.model i)) {T : Nat → List α}
    (distinct : ∀ i, (T i).Nodup) (light : C.OthersWeigh truth rivals others) (finest N : Nat) :
    EverAtMost (C.model truth) N (C.Contested truth)
      (C.errorBound truth rivals T others finest N) := by
  have hp := models truth
  have far := (others_within_their_weight hp.process (models · |>.process)
    (weight_pos (C.bits truth)) (exempt := fun i => i ∈ rivals ∨ C.model i = C.model truth)
    (bits := C.bits) fun n => Rat.le_trans (sum_le_sum (by grind)) (light n)).mono hp N.zero_le
    (fun _ _ h => h) Rat.le_refl
  have near := Process.EverAtMost.any hp.process (fun i =>
    rival_within_its_share hp (models i) (distinct i) finest (C.bits truth) (C.bits i) N) rivals
  refine ((far.or hp near).min_one hp).mono hp (Nat.le_refl _) ?_ Rat.le_refl
  intro seen _ ⟨i, wrong, level⟩
  by_cases h : i ∈ rivals
  · exact .inr ⟨i, h, level⟩
  · exact .inl ⟨i, by simp [h, wrong], level⟩

/-- If each wrong process falls behind then all do together, since finitely many of them hold
nearly all the weight. -/
theorem all_fall_behind (hP : IsProcess P) (hQ : ∀ i, IsProcess (Q i)) (kraft : Kraft bits)
    (hc : 0 < c) {wrong : Nat → Prop} (each : ∀ i, wrong i →
      Process.EventuallyAlways P fun seen => weight (bits i) * Q i seen < c * P seen) :
    Process.EventuallyAlways P fun seen =>
      ∀ i, wrong i → weight (bits i) * Q i seen < c * P seen := by
  classical
  intro ε hε
  have half : 0 < ε / 2 := by grind
  have ⟨K, tail⟩ := exists_light_tail kraft (Rat.mul_pos half hc)
  have far := others_within_their_weight hP hQ hc (exempt := (· < K)) (bits := bits)
    (others := ε / 2 * c) fun n => by
      have nonneg (i : Nat) := Rat.le_of_lt (weight_pos (bits i))
      refine Rat.le_trans (sum_le_of_subset (T := List.range (K + n)) (by grind) List.nodup_range
        (by grind)) ?_
      have tail := tail (K + n)
      rw [List.range_add, sum_append] at tail ⊢
      rw [sum_congr (S := List.range K) (g := fun _ => 0) (by grind), sum_const, Rat.mul_zero,
        Rat.zero_add]
      exact Rat.le_trans (sum_le_sum fun i _ => by grind) (Rat.add_le_add_left.1 tail)
  have ⟨N, near⟩ := Process.EventuallyAlways.all hP (L := (List.range K).filter (wrong ·))
    (fun i hi => each i (by grind)) _ half
  refine ⟨N, (near.or hP (far.mono hP N.zero_le (fun _ _ h => h) Rat.le_refl)).mono hP
    (Nat.le_refl _) (fun seen _ h => ?_) (by grind)⟩
  simp only [Classical.not_forall] at h ⊢
  have ⟨i, wrong, level⟩ := h
  by_cases i < K
  · exact .inl ⟨i, by grind, level⟩
  · exact .inr ⟨i, ‹_›, Rat.not_lt.1 level⟩

theorem eventually_uncontested (models : ∀ i, IsModel (C.model i)) (kraft : C.Kraft) (truth : Nat) :
    EventuallyAlways (C.model truth) fun seen => ¬ C.Contested truth seen := by
  have hP := (models truth).process
  refine (all_fall_behind hP (models · |>.process) kraft (weight_pos (C.bits truth))
    (wrong := (C.model · ≠ C.model truth)) fun i wrong => ?_).imp_from hP 0
    fun seen _ behind ⟨i, wrong, level⟩ => Rat.not_lt.2 level (behind i wrong)
  have ⟨x, differ⟩ := Classical.not_forall.1 (mt funext wrong.symm)
  exact rival_falls_behind (models truth) (models i) differ _ _

end LimitLearn
