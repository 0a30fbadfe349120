import Spec.Threshold
import Proofs.Samples
import Proofs.Ville
/-!
# A strong law of large numbers, with a rate, for all sentences at once

Let `D` be a sentence's count less its expected count. Up to a horizon `H`, a quartic in `D` is a
supermartingale that starts at `4 H² p`. By Ville's inequality, the sentence's deviation passes
`j / 2` between `2^j` and `2^(j+1)` draws with chance at most `64 p / j²`. These chances have a
finite sum over all `j` and all sentences.
-/
namespace LimitLearn
variable {α : Type} [DecidableEq α] {p : α → Rat}

/-- A bound on the mean of `D⁴` after `r` more draws, for a sentence of probability `q`. -/
private def quartic (q D r : Rat) : Rat := (D ^ 2) ^ 2 + 8 * (r * D ^ 2) + 4 * (r ^ 2 * q)

private theorem le_quartic {q r : Rat} (hq : 0 ≤ q) (hr : 0 ≤ r) (D : Rat) :
    (D ^ 2) ^ 2 ≤ quartic q D r := by
  have := Rat.mul_nonneg hr (sq_nonneg D)
  have := Rat.mul_nonneg (sq_nonneg r) hq
  grind [quartic]

private theorem quartic_step {q r : Rat} (h0 : 0 ≤ q) (h1 : q ≤ 1) (hr : 0 ≤ r) (D : Rat) :
    q * quartic q (D + 1 - q) r + (1 - q) * quartic q (D - q) r ≤ quartic q D (r + 1) := by
  have variance : 0 ≤ q * (1 - q) := Rat.mul_nonneg h0 (by grind)
  have rest : 0 ≤ 1 - q * (1 - q) := by have := sq_nonneg q; grind
  have := Rat.mul_nonneg variance (sq_nonneg (D - (1 - 2 * q)))
  have := Rat.mul_nonneg rest (sq_nonneg D)
  have := Rat.mul_nonneg hr (sq_nonneg q)
  have := sq_nonneg (q * (1 - q))
  have := sq_nonneg q
  unfold quartic; grind

/-- The mean of something that depends only on whether the draw is `y`. -/
private theorem mean_of_two (hp : IsModel p) {S : List α} (hS : S.Nodup) (y : α) {a b : Rat}
    (ha : 0 ≤ a) (hb : 0 ≤ b) :
    sum S (fun x => p x * if x = y then a else b) ≤ p y * a + (1 - p y) * b := by
  have distinct : (y :: S.filter (· ≠ y)).Nodup := List.nodup_cons.2 ⟨by simp, hS.filter _⟩
  refine Rat.le_trans (sum_le_of_subset (T := y :: S.filter (· ≠ y))
    (fun x => Rat.mul_nonneg (hp.nonneg x) (by grind)) hS (by grind)) ?_
  have mass := Rat.mul_le_mul_of_nonneg_left (hp.mass _ distinct) hb
  rw [sum] at mass ⊢
  rw [sum_congr (g := fun x => b * p x) (by grind), sum_mul]
  grind

private def excess (p : α → Rat) (y : α) (seen : List α) : Rat := seen.count y - seen.length * p y

private def potential (p : α → Rat) (y : α) (H : Nat) (seen : List α) : Rat :=
  if seen.length ≤ H then quartic (p y) (excess p y seen) (H - seen.length : Nat) else 0

private theorem potential_predicts (hp : IsModel p) (y : α) (H : Nat) :
    IsPredictor fun seen => likelihood p seen * potential p y H seen := by
  have positive (D : Rat) (r : Nat) : 0 ≤ quartic (p y) D r :=
    Rat.le_trans (sq_nonneg _) (le_quartic (hp.nonneg y) Rat.natCast_nonneg D)
  have nonneg (seen : List α) : 0 ≤ potential p y H seen := by
    unfold potential; split
    · exact positive ..
    · exact Rat.le_refl
  refine ⟨fun _ => Rat.mul_nonneg (likelihood_nonneg hp.nonneg _) (nonneg _), fun seen S hS => ?_⟩
  simp only [likelihood_snoc, Rat.mul_assoc, sum_mul]
  refine Rat.mul_le_mul_of_nonneg_left ?_ (likelihood_nonneg hp.nonneg _)
  by_cases early : seen.length + 1 ≤ H
  · have next (x : α) : potential p y H (seen ++ [x]) =
        if x = y then quartic (p y) (excess p y seen + 1 - p y) (H - (seen.length + 1) : Nat)
        else quartic (p y) (excess p y seen - p y) (H - (seen.length + 1) : Nat) := by
      by_cases h : x = y <;> simp [potential, early, excess, h] <;> congr 1 <;> grind
    simp only [next]
    refine Rat.le_trans (mean_of_two hp hS y (positive ..) (positive ..)) ?_
    rw [potential, if_pos (by omega), show H - seen.length = H - (seen.length + 1) + 1 by omega,
      Rat.natCast_add]
    exact quartic_step (hp.nonneg y) (by simpa [sum, Rat.add_zero] using hp.mass [y] (by simp))
      Rat.natCast_nonneg _
  · rw [sum_congr (g := fun _ => 0) (by simp [potential, early]), sum_const, Rat.mul_zero]
    exact nonneg _

theorem deviation_nonneg (p : α → Rat) (seen : List α) (y : α) : 0 ≤ deviation p seen y :=
  Rat.mul_nonneg Rat.natCast_nonneg (sq_nonneg _)

private theorem excess_sq {seen : List α} (drawn : seen.length ≠ 0) (y : α) :
    excess p y seen ^ 2 = seen.length * deviation p seen y := by
  have : (seen.length : Rat) ≠ 0 := by simpa using drawn
  unfold excess deviation; grind

/-- The deviation of `y` passes half the logarithm of the number of draws. -/
def Strays (p : α → Rat) (y : α) (seen : List α) : Prop :=
  (seen.length.log2 : Rat) / 2 < deviation p seen y

private theorem strays_in_block (hp : IsModel p) (y : α) {j : Nat} (positive : 0 < j) :
    EverAtMost p 0 (fun seen => seen.length.log2 = j ∧ Strays p y seen) (64 * p y / j ^ 2) := by
  have hj : (0 : Rat) < j := Rat.natCast_pos.2 positive
  have hB : (0 : Rat) < (2 ^ j : Nat) := Rat.natCast_pos.2 (Nat.two_pow_pos j)
  have level := Rat.mul_pos hB (div_pos hj (b := 2) (by decide))
  refine (ville hp (potential_predicts hp y (2 * 2 ^ j)) (Rat.pow_pos (n := 2) level)).mono hp
    (Nat.le_refl _) ?_ ?_
  · intro seen _ ⟨block, strays⟩
    have drawn : seen.length ≠ 0 := fun h => by simp [h] at block; omega
    have ⟨low, high⟩ := (Nat.log2_eq_iff drawn).1 block
    rw [Rat.mul_comm, potential, if_pos (by omega)]
    refine Rat.mul_le_mul_of_nonneg_left ?_ (likelihood_nonneg hp.nonneg _)
    refine Rat.le_trans (pow_le_pow (Rat.le_of_lt level) ?_ 2)
      (le_quartic (hp.nonneg y) Rat.natCast_nonneg _)
    rw [excess_sq drawn]
    exact mul_le_mul (Rat.natCast_le_natCast.2 low) (Rat.le_of_lt (block ▸ strays))
      (Rat.le_of_lt hB) (by grind)
  · have start : potential p y (2 * 2 ^ j) [] = 16 * ((2 ^ j : Nat) : Rat) ^ 2 * p y := by
      simp [potential, quartic, excess, -Rat.natCast_pow]; grind
    rw [start, likelihood, div_le_iff (Rat.pow_pos level)]
    generalize ((2 ^ j : Nat) : Rat) = B
    have : (j : Rat) ≠ 0 := Rat.ne_of_gt hj
    generalize (j : Rat) = J at this
    apply Std.le_of_eq; grind

private theorem inverse_squares {c : Rat} (hc : 0 ≤ c) {J : Nat} (positive : 0 < J) (K : Nat) :
    sum (List.range K) (fun i => c / ((J + i + 1 : Nat) : Rat) ^ 2) ≤ c / J := by
  have telescopes : sum (List.range K) (fun i => c / ((J + i + 1 : Nat) : Rat) ^ 2) +
      c / (J + K : Nat) ≤ c / J := by
    induction K with
    | zero => simp [sum, Rat.zero_add]
    | succ K ih =>
      have step (x : Rat) (hx : 0 < x) : c / (x + 1) ^ 2 + c / (x + 1) ≤ c / x := by
        have e : c / x = c / (x + 1) ^ 2 + c / (x + 1) + c / x / (x + 1) ^ 2 := by
          have : x ≠ 0 := by grind
          have : x + 1 ≠ 0 := by grind
          grind
        have := div_nonneg (div_nonneg hc (Rat.le_of_lt hx)) (sq_nonneg (x + 1))
        rw [e]; simpa [Rat.add_zero] using Rat.add_le_add_left.2 this
      refine Rat.le_trans ?_ ih
      rw [List.range_succ, sum_append, Rat.add_assoc, ← Nat.add_assoc]
      refine Rat.add_le_add_left.2 ?_
      simpa [sum, Rat.add_zero] using step (J + K : Nat) (Rat.natCast_pos.2 (by omega))
  refine Rat.le_trans ?_ telescopes
  simpa [Rat.add_zero] using Rat.add_le_add_left.2 (div_nonneg hc (@Rat.natCast_nonneg (J + K)))

private theorem strays_late (hp : IsModel p) (y : α) {J : Nat} (positive : 0 < J) :
    EverAtMost p (2 ^ (J + 1)) (Strays p y) (64 / J * p y) := by
  have blocks : EverAtMost p 0
      (fun seen => ∃ i, seen.length.log2 = J + i + 1 ∧ Strays p y seen) (64 * p y / J) :=
    .countable hp fun K =>
      (Process.EverAtMost.any hp.process (fun i => strays_in_block hp y (J + i).succ_pos)
        (List.range K)).mono hp
        (Nat.le_refl _) (fun _ _ ⟨i, below, h⟩ => ⟨i, List.mem_range.2 below, h⟩)
        (inverse_squares (Rat.mul_nonneg (by decide) (hp.nonneg y)) positive K)
  refine blocks.mono hp (Nat.zero_le _) (fun seen late strays => ?_) (by grind)
  have := (Nat.le_log2 (by have := Nat.two_pow_pos (J + 1); omega)).2 late
  exact ⟨seen.length.log2 - (J + 1), by omega, strays⟩

private theorem exists_late_block {ε : Rat} (hε : 0 < ε) :
    ∃ J : Nat, 0 < J ∧ (64 : Rat) / J ≤ ε := by
  refine ⟨(64 / ε).ceil.toNat + 1, Nat.succ_pos _, ?_⟩
  rw [div_le_iff (Rat.natCast_pos.2 (Nat.succ_pos _)), Nat.succ_eq_add_one, Rat.natCast_add]
  have := le_ceil_mul 64 hε
  grind

/-- The strong law for one sentence, seen or not. The time is the same for every model. -/
theorem settles_uniformly (y : α) {ε : Rat} (hε : 0 < ε) :
    ∃ N, ∀ p : α → Rat, IsModel p → EverAtMost p N (fun seen => ¬ ¬ Strays p y seen) ε := by
  have ⟨J, positive, small⟩ := exists_late_block hε
  refine ⟨_, fun p hp => (strays_late hp y positive).mono hp (Nat.le_refl _) (by simp) ?_⟩
  simpa using mul_le_mul small (d := 1) (by simpa [sum, Rat.add_zero] using hp.mass [y] (by simp))
    (div_nonneg (by decide) Rat.natCast_nonneg) (hp.nonneg y)

/-- The same for all the sentences seen. -/
theorem all_settle_uniformly {ε : Rat} (hε : 0 < ε) : ∃ N, ∀ p : α → Rat, IsModel p →
    EverAtMost p N (fun seen => ¬ ∀ y ∈ seen, ¬ Strays p y seen) ε := by
  have ⟨J, positive, small⟩ := exists_late_block hε
  exact ⟨_, fun p hp => (EverAtMost.any_seen hp (div_nonneg (by decide) Rat.natCast_nonneg)
    (strays_late hp · positive)).mono hp (Nat.le_refl _) (by simp) small⟩

theorem eventually_settles (hp : IsModel p) (y : α) :
    EventuallyAlways p fun seen => ¬ Strays p y seen :=
  fun _ hε => (settles_uniformly y hε).imp fun _ h => h p hp

theorem eventually_all_settle (hp : IsModel p) :
    EventuallyAlways p fun seen => ∀ y ∈ seen, ¬ Strays p y seen :=
  fun _ hε => (all_settle_uniformly hε).imp fun _ h => h p hp

end LimitLearn
