import Spec.Neighbours
import Proofs.Shares
/-! # Tilting the odds within pairs gives a rival, whatever the edit and the descriptions -/
namespace LimitLearn.Fit
variable {α : Type} {p : α → Rat} {σ : α → α} {d : α → List Nat} {t : Rat}

private theorem gain_nonneg (hp : IsModel p) (ht : 0 < t) (x : α) : 0 ≤ gain p σ d t x := by
  have favour (y : α) : 0 ≤ if d (σ y) < d y then t else 1 := by grind
  exact div_nonneg (Rat.mul_nonneg (favour _) (Rat.add_nonneg (hp.nonneg _) (hp.nonneg _)))
    (Rat.add_nonneg (Rat.mul_nonneg (favour _) (hp.nonneg _))
      (Rat.mul_nonneg (favour _) (hp.nonneg _)))

private theorem pair_keeps_its_mass (hp : IsModel p) (back : ∀ x, σ (σ x) = x) (x : α) :
    p x * gain p σ d t x + p (σ x) * gain p σ d t (σ x) ≤ p x + p (σ x) := by
  have key (a b P Q : Rat) (h : 0 ≤ P + Q) :
      P * (a * (P + Q) / (a * P + b * Q)) + Q * (b * (Q + P) / (b * Q + a * P)) ≤ P + Q := by
    rw [Rat.add_comm (b * Q), Rat.add_comm Q]
    by_cases zero : a * P + b * Q = 0
    · simpa [zero, Rat.div_def, Rat.add_zero] using h
    · have : P * (a * (P + Q) / (a * P + b * Q)) + Q * (b * (P + Q) / (a * P + b * Q)) = P + Q := by
        grind
      rw [this]; exact Rat.le_refl
  simp only [gain, back]
  exact key _ _ _ _ (Rat.add_nonneg (hp.nonneg _) (hp.nonneg _))

private theorem pairCell_other (back : ∀ x, σ (σ x) = x) (x : α) :
    pairCell σ d (σ x) = pairCell σ d x := by
  have := @List.lt_asymm Nat _ _ (d x) (d (σ x))
  have : ¬ d (σ x) < d x → ¬ d x < d (σ x) → d x = d (σ x) := List.le_antisymm
  simp only [pairCell, back]; grind

variable [DecidableEq α]

/-- What no pair gains, no set of sentences gains. -/
private theorem sum_le_of_pairs (hp : IsModel p) (back : ∀ x, σ (σ x) = x) {F : α → Rat} {c : Rat}
    (hF : ∀ x, 0 ≤ F x) (hc : 0 ≤ c) (pairs : ∀ x, F x + F (σ x) ≤ c * (p x + p (σ x)))
    {S : List α} (hS : S.Nodup) : sum S F ≤ c := by
  let T := distinct (S ++ S.map σ)
  have hT : T.Nodup := nodup_distinct _
  have mem (x : α) (h : x ∈ S) : x ∈ T ∧ σ x ∈ T := by simp only [T, mem_distinct]; grind
  have direct := sum_le_of_subset (T := T) hF hS fun x h => (mem x h).1
  have mirrored := sum_le_of_subset (T := T.map σ) hF hS fun x h =>
    List.mem_map.2 ⟨σ x, (mem x h).2, back x⟩
  have total := sum_le_sum (S := T) fun x _ => pairs x
  have mass := Rat.mul_le_mul_of_nonneg_left (hp.mass T hT) hc
  have image := Rat.mul_le_mul_of_nonneg_left (hp.mass (T.map σ) (hT.map σ (by grind))) hc
  simp only [sum_add, sum_mul, sum_map] at total mirrored image
  grind

private theorem tilted_isRival (hp : IsModel p) (back : ∀ x, σ (σ x) = x)
    {prior : List (Rat × Rat)} (positive : ∀ t ∈ prior, 0 < t.1 ∧ 0 ≤ t.2)
    (whole : sum prior (·.2) = 1) : IsRival (tilted p σ d prior) := by
  let M (alike : List α) := sum prior fun t => t.2 * likelihood (gain p σ d t.1) alike
  have empty : M [] = 1 := by simpa [M, likelihood] using whole
  have term (alike : List α) (t) (h : t ∈ prior) : 0 ≤ t.2 * likelihood (gain p σ d t.1) alike :=
    Rat.mul_nonneg (positive t h).2 (likelihood_nonneg (gain_nonneg hp (positive t h).1) _)
  have hM (alike : List α) : 0 ≤ M alike := by
    simpa [sum_const] using sum_le_sum (f := fun _ => 0) (term alike)
  have nonneg (seen : List α) : 0 ≤ tilted p σ d prior seen :=
    Rat.mul_nonneg (likelihood_nonneg hp.nonneg _) (likelihood_nonneg (fun _ => hM _) _)
  have cell (alike : List α) (x : α) :
      p x * M (alike ++ [x]) + p (σ x) * M (alike ++ [σ x]) ≤ (p x + p (σ x)) * M alike := by
    simp only [M, ← sum_mul, ← sum_add, likelihood_snoc]
    refine sum_le_sum fun t h => ?_
    have := Rat.mul_le_mul_of_nonneg_left (pair_keeps_its_mass (d := d) (t := t.1) hp back x)
      (term alike t h)
    grind
  have unfolded (xs : List α) :
    tilted p σ d prior xs = likelihood p xs * byCell (pairCell σ d) M xs := rfl
  refine ⟨⟨nonneg, fun seen S hS => ?_⟩, Rat.mul_one 1, fun h => ?_⟩
  · refine sum_le_of_pairs hp back (fun _ => nonneg _) (nonneg _) (fun x => ?_) hS
    have rest : 0 ≤ likelihood p seen * otherCells (pairCell σ d) M seen (pairCell σ d x) :=
      Rat.mul_nonneg (likelihood_nonneg hp.nonneg _) (likelihood_nonneg (fun _ => hM _) _)
    have := Rat.mul_le_mul_of_nonneg_left
      (cell (seen.filter (pairCell σ d · = pairCell σ d x)) x) rest
    simp only [unfolded, likelihood_snoc, byCell_snoc empty, pairCell_other back]
    rw [byCell_split empty seen (pairCell σ d x)]
    grind
  · rw [unfolded, unfolded, likelihood_perm h,
      byCell_perm (fun h => by simp only [M, likelihood_perm h]) h]

private theorem neighbour_back (edit : α → α × Nat) (x : α) :
    neighbour edit (neighbour edit x) = x := by
  by_cases h : edit (edit x).1 = (x, (edit x).2) <;> simp [neighbour, h]

theorem neighbourRivals_are_rivals {p : Sentence → Rat} (hp : IsModel p) (swap : Swap)
    (thinning : Nat) : ∀ Q ∈ neighbourRivals p swap thinning, IsRival Q := by
  have priors : ∀ doubt ∈ [1 / 2, 1 / 128],
      (∀ t ∈ tilts doubt, 0 < t.1 ∧ 0 ≤ t.2) ∧ sum (tilts doubt) (·.2) = 1 := by decide +kernel
  simp only [neighbourRivals, List.mem_flatMap, List.mem_map]
  rintro _ ⟨_, _, doubt, member, rfl⟩
  exact tilted_isRival hp (neighbour_back _) (priors doubt member).1 (priors doubt member).2

end LimitLearn.Fit
