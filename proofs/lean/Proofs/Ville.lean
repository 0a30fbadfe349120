import Proofs.Chance
/-! # Ville's inequality -/
namespace LimitLearn
variable {α : Type} {P Q : List α → Rat}

private theorem ville_scaled (hP : IsPredictor P) {S : List α} (hS : S.Nodup) (n : Nat)
    (hQ : IsPredictor Q) {c : Rat} (hc : 0 ≤ c) :
    c * Process.chance P S n (fun xs => ∃ seen, seen <+: xs ∧ c * P seen ≤ Q seen) ≤ Q [] := by
  induction n generalizing P Q with
  | zero => have := hQ.nonneg []; simp [Process.chance, samples, sum]; split <;> grind
  | succ n ih =>
    by_cases ahead : c * P [] ≤ Q []
    · exact Rat.le_trans (Rat.mul_le_mul_of_nonneg_left (Process.chance_le_start hP hS) hc) ahead
    -- Not ahead yet: each first draw leaves a smaller problem of the same kind.
    rw [Process.chance_succ, ← sum_mul]
    refine Rat.le_trans (sum_le_sum fun x _ => ?_) (hQ.step [] S hS)
    refine Rat.le_trans (Rat.mul_le_mul_of_nonneg_left
      (Process.chance_mono (hP.rest x).nonneg ?_) hc) (ih (hP.rest x) (hQ.rest x))
    rintro xs _ ⟨_ | ⟨y, seen⟩, begins, h⟩
    · exact absurd h ahead
    · obtain ⟨rfl, continues⟩ := List.cons_prefix_cons.1 begins
      exact ⟨seen, continues, h⟩

theorem ville (hP : IsProcess P) (hQ : IsPredictor Q) {c : Rat} (hc : 0 < c) :
    Process.EverAtMost P 0 (fun seen => c * P seen ≤ Q seen) (Q [] / c) := by
  intro S n hS
  rw [le_div_iff hc, Rat.mul_comm]
  simpa using ville_scaled hP.toIsPredictor hS n hQ (Rat.le_of_lt hc)

theorem IsPredictor.scale (hQ : IsPredictor Q) {c : Rat} (hc : 0 ≤ c) :
    IsPredictor fun seen => c * Q seen :=
  ⟨fun seen => Rat.mul_nonneg hc (hQ.nonneg seen), fun seen S hS => by
    rw [sum_mul]; exact Rat.mul_le_mul_of_nonneg_left (hQ.step seen S hS) hc⟩

/-- What has no chance does not happen. -/
theorem IsProcess.possible (hP : IsProcess P) : Process.EventuallyAlways P (P · ≠ 0) := fun _ hε =>
  ⟨0, (ville hP (hP.scale Rat.le_refl) hε).mono hP (Nat.le_refl _) (by simp +contextual) (by grind)⟩

theorem IsPredictor.mixture {Q : Nat → List α → Rat} (h : ∀ i, IsPredictor (Q i)) (L : List Nat) :
    IsPredictor fun seen => sum L (Q · seen) :=
  ⟨fun seen => sum_nonneg fun i => (h i).nonneg seen, fun seen S hS => by
    rw [sum_comm]; exact sum_le_sum fun i _ => (h i).step seen S hS⟩

end LimitLearn
