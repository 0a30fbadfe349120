import Spec.Chain
import Proofs.Chance
/-! # A finite irreducible chain comes back to each sentence as often as you like -/
namespace LimitLearn
open Process
variable {α : Type} {c : Chain α} {T : List α} {N : Nat} {E : List α → Prop} {x y : α}

theorem Chain.Valid.from (hc : c.Valid) (x : α) : (c.from x).Valid := ⟨hc.after x, hc.after⟩

theorem Chain.Valid.process (hc : c.Valid) : IsProcess c.likelihood := by
  refine ⟨⟨fun seen => ?_, fun seen S hS => ?_⟩, rfl⟩ <;> induction seen generalizing c with
  | nil => first
    | exact (by decide : (0 : Rat) ≤ 1)
    | simpa [Chain.likelihood] using hc.start.mass S hS
  | cons x xs ih => first
    | exact Rat.mul_nonneg (hc.start.nonneg x) (ih (hc.from x))
    | simpa [Chain.likelihood, sum_mul] using
        Rat.mul_le_mul_of_nonneg_left (ih (hc.from x)) (hc.start.nonneg x)

/-- A chance is the mean, over the first draw, of the chance that is then left. -/
private theorem first_draw (hc : c.Valid) {left : α → Rat} {ε : Rat}
    (rest : ∀ y, 0 < c.start y →
      Process.EverAtMost (c.from y).likelihood N (fun seen => E (y :: seen)) (left y))
    (mean : ∀ S : List α, S.Nodup → sum S (fun y => left y * c.start y) ≤ ε) :
    Process.EverAtMost c.likelihood (N + 1) E ε := by
  rintro S (_ | n) hS
  · simpa [Process.chance, samples, sum, Rat.add_zero] using mean [] .nil
  rw [Process.chance_succ]
  refine Rat.le_trans (sum_le_sum fun y _ => ?_) (mean S hS)
  simp only [Chain.likelihood, chance_scale, Rat.mul_comm (left y)]
  by_cases never : c.start y = 0
  · simp [never]
  have nonneg := hc.start.nonneg y
  refine Rat.mul_le_mul_of_nonneg_left (Rat.le_trans
    (Process.chance_mono (hc.from y).process.nonneg ?_) (rest y (by grind) S n hS)) nonneg
  rintro xs _ ⟨_ | ⟨z, seen⟩, begins, late, h⟩
  · cases late
  · obtain ⟨rfl, continues⟩ := List.cons_prefix_cons.1 begins
    exact ⟨seen, continues, Nat.le_of_succ_le_succ late, h⟩

variable [DecidableEq α]

/-- With chance at most `ε`, the `N` draws after `y` hold `x` fewer than `K` times. -/
private def Few (c : Chain α) (x y : α) (N K : Nat) (ε : Rat) : Prop :=
  Process.EverAtMost (c.from y).likelihood N (·.count x < K) ε

/-- If the next draw `z` leaves a chance lower by `d`, that lowers the mean in proportion. -/
private theorem few_step (hc : c.Valid) (hT : c.Irreducible T) (hy : y ∈ T) {z : α} {m K : Nat}
    {a d : Rat} (later : m ≤ N) (hd : 0 ≤ d) (all : ∀ y ∈ T, Few c x y m K a)
    (lower : Process.EverAtMost (c.from z).likelihood N (fun s => (z :: s).count x < K) (a - d)) :
    Few c x y (N + 1) K (a - d * c.after y z) := by
  have nonneg : 0 ≤ a - d := by simpa [Process.chance, samples, sum] using lower [] 1 .nil
  refine first_draw (hc.from y) (left := fun w => if w = z then a - d else a) (fun w hw => ?_)
    fun S hS => ?_
  · split
    · next same => exact same ▸ lower
    · exact (all w (hT.stays y hy w hw)).mono (hc.from w).process later (by grind) Rat.le_refl
  · have split : sum S (fun w => (if w = z then a - d else a) * c.after y w) =
        (if z ∈ S then (a - d) * c.after y z else 0) + a * sum (S.filter (· ≠ z)) (c.after y) := by
      induction S <;> grind [sum]
    have mass := Rat.mul_le_mul_of_nonneg_left
      ((hc.after y).mass (z :: S.filter (· ≠ z)) (by grind)) (show 0 ≤ a by grind)
    have := Rat.mul_nonneg nonneg ((hc.after y).nonneg z)
    rw [sum] at mass
    simp only [Chain.from, split]
    generalize sum (S.filter _) (c.after y) = rest at mass ⊢
    split <;> grind

/-- `n` more draws close the part `2^-n` of the gap between the chances for `K + 1` and `K`. -/
private theorem few_shrinks (hc : c.Valid) (hT : c.Irreducible T) (hy : y ∈ T)
    (path : c.Reaches y x) : ∃ N, ∀ n, N ≤ n → ∀ m K (a b : Rat), 0 ≤ b →
      (∀ y ∈ T, Few c x y m K a) → (∀ y ∈ T, Few c x y m (K + 1) (a + b)) →
      Few c x y (m + n) (K + 1) (a + b - b * weight n) := by
  induction path with
  | @next y x step =>
    have ⟨k, small⟩ := exists_small_weight 1 step
    refine ⟨k + 1, fun n late m K a b hb fewer all => ?_⟩
    refine (few_step hc hT hy (z := x) (Nat.le_refl m) hb all ((fewer x (hT.stays y hy x step)).mono
      (hc.from x).process (Nat.le_refl m) (by simp) (by grind))).mono (hc.from y).process (by omega)
      (fun _ _ h => h) ?_
    have := Rat.mul_le_mul_of_nonneg_left (Rat.le_trans (weight_antitone (show k ≤ n by omega))
      (Rat.one_mul (weight k) ▸ small)) hb
    grind
  | @later y z x step _ ih =>
    have ⟨k, small⟩ := exists_small_weight 1 step
    have ⟨N, ih⟩ := ih (hT.stays y hy z step)
    refine ⟨N + k + 1, fun n late m K a b hb fewer all => ?_⟩
    have hd := Rat.mul_nonneg hb (Rat.le_of_lt (weight_pos N))
    refine (few_step hc hT hy (z := z) (Nat.le_add_right m N) hd all
      ((ih N (Nat.le_refl _) m K a b hb fewer all).mono (hc.from z).process (Nat.le_refl _)
        (by grind) Rat.le_refl)).mono (hc.from y).process (by omega) (fun _ _ h => h) ?_
    have := Rat.mul_le_mul_of_nonneg_left (weight_antitone (show N + k ≤ n by omega)) hb
    have := Rat.mul_le_mul_of_nonneg_left small hd
    rw [weight_add] at *; grind

private theorem few_vanishes (hc : c.Valid) (hT : c.Irreducible T) (hx : x ∈ T) (K : Nat) {ε : Rat}
    (hε : 0 < ε) : ∃ m, ∀ y ∈ T, Few c x y m K ε := by
  induction K generalizing ε with
  | zero => exact ⟨0, fun y _ S n _ => by simp [Process.chance, sum_const]; grind⟩
  | succ K ih =>
    have half : 0 < ε / 2 := by grind
    have ⟨m, fewer⟩ := ih half
    have ⟨n, shrinks⟩ := eventually_all fun y hy => few_shrinks hc hT hy (hT.reaches y hy x hx)
    have ratio : 0 ≤ 1 - weight n := by have := weight_antitone n.zero_le; grind [weight_zero]
    have rounds (j : Nat) :
        ∀ y ∈ T, Few c x y (m + j * n) (K + 1) (ε / 2 + (1 - weight n) ^ j) := by
      induction j with
      | zero =>
        exact fun y _ S _ hS => Rat.le_trans
          (chance_le_start (hc.from y).process.toIsPredictor hS) (by grind [Chain.likelihood])
      | succ j ih =>
        intro y hy
        exact (shrinks n (Nat.le_refl _) y hy _ K _ _ (Rat.pow_nonneg ratio) (fun y hy =>
          (fewer y hy).mono (hc.from y).process (Nat.le_add_right ..) (fun _ _ h => h) Rat.le_refl)
          ih).mono (hc.from y).process (by grind) (fun _ _ h => h) (by rw [Rat.pow_succ]; grind)
    have ⟨j, small⟩ := exists_small_pow ratio (by have := weight_pos n; grind) half
    exact ⟨_, fun y hy => (rounds j y hy).mono (hc.from y).process (Nat.le_refl _) (fun _ _ h => h)
      (by grind)⟩

theorem Chain.recurs (hc : c.Valid) (hT : c.Irreducible T) (hx : x ∈ T) (K : Nat) :
    Process.EventuallyAlways c.likelihood (K ≤ ·.count x) := fun ε hε =>
  have ⟨m, few⟩ := few_vanishes hc hT hx K hε
  ⟨m + 1, first_draw hc (left := fun _ => ε)
    (fun y hy => (few y (hT.starts y hy)).mono (hc.from y).process (Nat.le_refl _) (by grind)
      Rat.le_refl)
    fun S hS => by
      simpa [sum_mul] using Rat.mul_le_mul_of_nonneg_left (hc.start.mass S hS) (Rat.le_of_lt hε)⟩

end LimitLearn
