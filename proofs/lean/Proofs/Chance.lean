import Proofs.Sum
/-! # The laws of chance -/
namespace LimitLearn
variable {α ι : Type} {p : α → Rat} {P : List α → Rat} {S : List α} {n N : Nat}
  {E F : List α → Prop} {ε δ : Rat}

theorem likelihood_nonneg (hp : ∀ x, 0 ≤ p x) (xs : List α) : 0 ≤ likelihood p xs := by
  induction xs with
  | nil => simp [likelihood]; decide
  | cons x xs ih => exact Rat.mul_nonneg (hp x) ih

theorem likelihood_mono {q : α → Rat} {xs : List α} (nonneg : ∀ x, 0 ≤ q x)
    (h : ∀ x ∈ xs, q x ≤ p x) : likelihood q xs ≤ likelihood p xs := by
  induction xs with
  | nil => exact Rat.le_refl
  | cons x xs ih =>
    exact mul_le_mul (h x (by simp)) (ih fun y hy => h y (by simp [hy])) (nonneg x)
      (likelihood_nonneg nonneg xs)

theorem likelihood_snoc (xs : List α) (x : α) :
    likelihood p (xs ++ [x]) = likelihood p xs * p x := by
  induction xs <;> grind [likelihood]

theorem IsModel.process (hp : IsModel p) : IsProcess (likelihood p) := by
  refine ⟨⟨likelihood_nonneg hp.nonneg, fun seen S hS => ?_⟩, rfl⟩
  simpa [likelihood_snoc, sum_mul] using
    Rat.mul_le_mul_of_nonneg_left (hp.mass S hS) (likelihood_nonneg hp.nonneg seen)

/-- So the laws for any process apply to independent draws as they stand. -/
instance : Coe (IsModel p) (IsProcess (likelihood p)) := ⟨IsModel.process⟩

theorem IsPredictor.rest (hP : IsPredictor P) (x : α) : IsPredictor fun xs => P (x :: xs) :=
  ⟨fun _ => hP.nonneg _, fun seen => hP.step (x :: seen)⟩

namespace Process

theorem chance_succ : chance P S (n + 1) E =
    sum S fun x => chance (fun xs => P (x :: xs)) S n fun xs => E (x :: xs) := by
  simp only [chance, samples, sum_flatMap, sum_map]

theorem chance_scale (c : Rat) : chance (fun xs => c * P xs) S n E = c * chance P S n E := by
  simp only [chance, ← sum_mul]
  exact sum_congr (by grind)

theorem chance_mono (hP : ∀ xs, 0 ≤ P xs) (h : ∀ xs ∈ samples S n, E xs → F xs) :
    chance P S n E ≤ chance P S n F :=
  sum_le_sum fun xs hxs => by have := hP xs; have := h xs hxs; grind

theorem chance_or (hP : ∀ xs, 0 ≤ P xs) :
    chance P S n (fun xs => E xs ∨ F xs) ≤ chance P S n E + chance P S n F := by
  simp only [chance, ← sum_add]
  exact sum_le_sum fun xs _ => by have := hP xs; grind

theorem chance_le_start (hP : IsPredictor P) (hS : S.Nodup) : chance P S n E ≤ P [] := by
  induction n generalizing P E with
  | zero => have := hP.nonneg []; simp only [chance, samples, sum]; grind
  | succ n ih =>
    exact chance_succ ▸ Rat.le_trans (sum_le_sum fun x _ => ih (hP.rest x)) (hP.step [] S hS)

theorem EverAtMost.mono {M : Nat} (h : EverAtMost P N E ε) (hP : IsProcess P) (later : N ≤ M)
    (rarer : ∀ seen, M ≤ seen.length → F seen → E seen) (looser : ε ≤ δ) : EverAtMost P M F δ :=
  fun S n hS => Rat.le_trans
    (chance_mono hP.nonneg fun _ _ ⟨s, h1, h2, h3⟩ => ⟨s, h1, by omega, rarer s h2 h3⟩)
    (Rat.le_trans (h S n hS) looser)

theorem EverAtMost.or (hP : IsProcess P) (hE : EverAtMost P N E ε) (hF : EverAtMost P N F δ) :
    EverAtMost P N (fun seen => E seen ∨ F seen) (ε + δ) := by
  intro S n hS
  refine Rat.le_trans (chance_mono hP.nonneg ?_) (Rat.le_trans (chance_or hP.nonneg)
    (Rat.le_trans (Rat.add_le_add_right.2 (hE S n hS)) (Rat.add_le_add_left.2 (hF S n hS))))
  rintro xs _ ⟨s, h1, h2, h | h⟩
  · exact .inl ⟨s, h1, h2, h⟩
  · exact .inr ⟨s, h1, h2, h⟩

theorem EverAtMost.min_one (hP : IsProcess P) (h : EverAtMost P N E ε) :
    EverAtMost P N E (min 1 ε) := by
  rw [Rat.min_def]; split
  · exact fun _ _ hS => hP.start ▸ chance_le_start hP.toIsPredictor hS
  · exact h

/-- The union bound. -/
theorem EverAtMost.any (hP : IsProcess P) {E : ι → List α → Prop} {ε : ι → Rat}
    (h : ∀ i, EverAtMost P N (E i) (ε i)) (L : List ι) :
    EverAtMost P N (fun seen => ∃ i ∈ L, E i seen) (sum L ε) := by
  induction L with
  | nil => intro S n _; simp [chance, sum_const, sum]
  | cons i L ih => exact ((h i).or hP ih).mono hP (Nat.le_refl _) (by simp) Rat.le_refl

/-- Continuity: finitely many samples can meet only finitely many of the events first. -/
theorem EverAtMost.countable (hP : IsProcess P) {E : Nat → List α → Prop}
    (h : ∀ K, EverAtMost P N (fun seen => ∃ i, i < K ∧ E i seen) ε) :
    EverAtMost P N (fun seen => ∃ i, E i seen) ε := by
  intro S n hS
  have ⟨K, hK⟩ := eventually_all (S := samples S n)
    (P := fun xs K => (∃ s, s <+: xs ∧ N ≤ s.length ∧ ∃ i, E i s) →
      ∃ s, s <+: xs ∧ N ≤ s.length ∧ ∃ i, i < K ∧ E i s) fun xs _ => by
    by_cases met : ∃ s, s <+: xs ∧ N ≤ s.length ∧ ∃ i, E i s
    · have ⟨s, h1, h2, i, h3⟩ := met
      exact ⟨i + 1, fun K hK _ => ⟨s, h1, h2, i, hK, h3⟩⟩
    · exact ⟨0, fun _ _ h => absurd h met⟩
  exact Rat.le_trans (chance_mono hP.nonneg (hK K (Nat.le_refl _))) (h K S n hS)

theorem EventuallyAlways.imp₂ {G : List α → Prop} (hP : IsProcess P) (hE : EventuallyAlways P E)
    (hF : EventuallyAlways P F) (h : ∀ seen, E seen → F seen → G seen) : EventuallyAlways P G := by
  intro ε hε
  have ⟨A, hA⟩ := hE (ε / 2) (by grind)
  have ⟨B, hB⟩ := hF (ε / 2) (by grind)
  have hA := hA.mono hP (Nat.le_add_right A B) (fun _ _ h => h) Rat.le_refl
  have hB := hB.mono hP (Nat.le_add_left B A) (fun _ _ h => h) Rat.le_refl
  exact ⟨A + B, (hA.or hP hB).mono hP (Nat.le_refl _) (by grind) (by grind)⟩

theorem EventuallyAlways.of_sure (h : ∀ seen, N ≤ seen.length → E seen) :
    EventuallyAlways P E := by
  refine fun ε hε => ⟨N, fun S n _ => ?_⟩
  rw [chance, sum_congr (g := fun _ => 0) (by grind), sum_const]; grind

theorem EventuallyAlways.imp_from (hP : IsProcess P) (hE : EventuallyAlways P E) (N : Nat)
    (h : ∀ seen, N ≤ seen.length → E seen → F seen) : EventuallyAlways P F :=
  (EventuallyAlways.of_sure (N := N) fun _ late => late).imp₂ hP hE h

theorem EventuallyAlways.all (hP : IsProcess P) {E : ι → List α → Prop} {L : List ι}
    (h : ∀ i ∈ L, EventuallyAlways P (E i)) : EventuallyAlways P fun seen => ∀ i ∈ L, E i seen := by
  induction L with
  | nil => exact .of_sure (N := 0) (by simp)
  | cons i L ih => exact (ih fun j hj => h j (by simp [hj])).imp₂ hP (h i (by simp)) (by grind)

end Process

theorem chance_succ :
    chance p S (n + 1) E = sum S fun x => p x * chance p S n fun xs => E (x :: xs) := by
  simp only [chance, Process.chance_succ, likelihood, Process.chance_scale]

theorem chance_mono (hp : ∀ x, 0 ≤ p x) (h : ∀ xs ∈ samples S n, E xs → F xs) :
    chance p S n E ≤ chance p S n F := Process.chance_mono (likelihood_nonneg hp) h

theorem chance_true : chance p S n (fun _ => True) = sum S p ^ n := by
  induction n with
  | zero => simp [chance, Process.chance, samples, sum, likelihood, Rat.add_zero]
  | succ n ih => rw [chance_succ, ih, Rat.pow_succ, ← sum_mul]; simp [Rat.mul_comm]

end LimitLearn
