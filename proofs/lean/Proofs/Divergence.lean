import Spec.MeanLength
import Proofs.Rational
/-! # A model's divergence and its mean ideal length differ by the truth's entropy -/
namespace LimitLearn
variable {α : Type} {p q r : α → Rat} {xs : List α}

private theorem ratio_mul (h : ∀ x ∈ xs, 0 < p x ∧ 0 < q x) :
    0 < divergenceRatio p q xs ∧ 0 < likelihood q xs ∧
      divergenceRatio p q xs * likelihood q xs = likelihood p xs := by
  induction xs with
  | nil => simp only [divergenceRatio, likelihood]; decide +kernel
  | cons x xs ih =>
    have ⟨hp, hq⟩ := h x (by simp)
    have ⟨ratio, model, product⟩ := ih fun y hy => h y (by simp [hy])
    refine ⟨Rat.mul_pos (div_pos hp hq) ratio, Rat.mul_pos hq model, ?_⟩
    have := Rat.div_mul_cancel (a := p x) (Rat.ne_of_gt hq)
    simp only [divergenceRatio, likelihood] at product ⊢; grind

theorem divergenceRatio_lt_iff (h : ∀ x ∈ xs, 0 < p x ∧ 0 < q x ∧ 0 < r x) :
    divergenceRatio p q xs < divergenceRatio p r xs ↔ likelihood r xs < likelihood q xs := by
  have ⟨_, model, first⟩ := ratio_mul fun x hx => ⟨(h x hx).1, (h x hx).2.1⟩
  have ⟨ratio, _, second⟩ := ratio_mul fun x hx => ⟨(h x hx).1, (h x hx).2.2⟩
  rw [← Rat.mul_lt_mul_right model, first, ← second, Rat.mul_lt_mul_left ratio]

end LimitLearn
