import Spec.Learner
/-! # The learner's choice -/
namespace LimitLearn
variable {α : Type} {score : Nat → Rat} {pool : List Nat}

theorem best_eq_none : best score pool = none ↔ pool = [] := by
  cases pool <;> grind [best]

theorem best_is_first_maximum {i : Nat} (h : best score pool = some i) :
    ∃ before after, pool = before ++ i :: after ∧
      (∀ j ∈ before, score j < score i) ∧ ∀ j ∈ after, score j ≤ score i := by
  induction pool generalizing i with
  | nil => cases h
  | cons k rest ih =>
    cases e : best score rest with
    | none => exact ⟨[], [], by simpa [best, best_eq_none.1 e] using h, by simp, by simp⟩
    | some j =>
      have ⟨A, B, split, hA, hB⟩ := ih e
      simp only [best, e] at h
      split at h <;> cases h
      · exact ⟨[], rest, rfl, by simp, by grind⟩
      · exact ⟨k :: A, B, by simp [split], by grind, hB⟩

theorem best_beats {j : Nat} (held : j ∈ pool) :
    ∃ i, best score pool = some i ∧ score j ≤ score i := by
  cases e : best score pool with
  | none => simp [best_eq_none.1 e] at held
  | some i => have ⟨A, B, split, hA, hB⟩ := best_is_first_maximum e; exact ⟨i, rfl, by grind⟩

theorem right_of_uncontested {C : Class α} {truth : Nat} {seen : List α} (held : truth ∈ pool)
    (clear : ¬ C.Contested truth seen) : C.Right truth pool seen :=
  have ⟨i, guessed, level⟩ := best_beats (score := C.score seen) held
  ⟨i, guessed, Classical.byContradiction fun wrong => clear ⟨i, wrong, level⟩⟩

theorem mem_listed {i draws : Nat} (reach : Nat) (h : (i + 1) * (i + 1) ≤ draws) :
    i ∈ listed reach draws := by
  have := Nat.mul_self_lt_mul_self_iff.1 (Nat.lt_of_le_of_lt h (Nat.lt_succ_sqrt draws))
  exact List.mem_range.2 (by omega)

end LimitLearn
