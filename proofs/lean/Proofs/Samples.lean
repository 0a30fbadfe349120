import Proofs.Chance
/-! # What a sample holds, and the union over its sentences -/
namespace LimitLearn
variable {α : Type} {p : α → Rat} {S xs : List α} {n N : Nat}

theorem mem_samples_iff : xs ∈ samples S n ↔ xs.length = n ∧ ∀ x ∈ xs, x ∈ S := by
  induction n generalizing xs with
  | zero => cases xs <;> simp [samples]
  | succ n ih => cases xs <;> simp [samples, ih] <;> grind

/-- If the draws go on for ever, what is eventually always true is not plainly false. -/
theorem never_eventually (hp : IsModel p) (hS : S.Nodup) (full : sum S p = 1) :
    ¬ EventuallyAlways p fun _ => False := fun h => by
  have ⟨N, rare⟩ := h (1 / 2) (by grind)
  have sure := Rat.le_trans (chance_mono (E := fun _ => True) hp.nonneg
    fun xs h _ => ⟨xs, List.prefix_refl _, Nat.le_of_eq (mem_samples_iff.1 h).1.symm, id⟩)
    (rare S N hS)
  rw [chance_true, full] at sure
  exact absurd (Rat.le_trans (pow_monotone Rat.le_refl N.zero_le) sure) (by decide +kernel)

/-- The union bound over the sentences seen, if each is at fault in proportion to its chance. -/
theorem EverAtMost.any_seen (hp : IsModel p) {E : α → List α → Prop} {c : Rat} (hc : 0 ≤ c)
    (h : ∀ y, EverAtMost p N (E y) (c * p y)) :
    EverAtMost p N (fun seen => ∃ y ∈ seen, E y seen) c := by
  intro S n hS
  have listed := sum_mul (S := S) c ▸ Process.EverAtMost.any hp.process h S
  refine Rat.le_trans (chance_mono hp.nonneg ?_) (Rat.le_trans (listed S n hS)
    (by simpa using Rat.mul_le_mul_of_nonneg_left (hp.mass S hS) hc))
  intro xs drawn ⟨seen, begins, late, y, hy, fault⟩
  exact ⟨seen, begins, late, y, (mem_samples_iff.1 drawn).2 y (begins.subset hy), fault⟩

end LimitLearn
