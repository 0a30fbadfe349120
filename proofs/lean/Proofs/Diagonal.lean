import Spec.Diagonal
import Proofs.Samples
/-! # The diagonal has mass 1, and its learner errs on it at every sample size -/
namespace LimitLearn
variable {f g : Nat → Bool} {m : Nat}

theorem outcome_half (f : Nat → Bool) (k : Nat) : outcome f k / 2 = k := by
  have := (f k).toNat_le; unfold outcome; omega

theorem hiddenBits_outcome (f : Nat → Bool) (k : Nat) :
    hiddenBits f (outcome f k) = weight (k + 1) := by simp [hiddenBits, outcome_half]

private theorem hiddenBits_even (f : Nat → Bool) (m : Nat) :
    hiddenBits f (2 * m) = if f m then 0 else weight (m + 1) := by
  cases h : f m <;> simp [hiddenBits, outcome, h]

theorem hiddenBits_nonneg (f : Nat → Bool) (x : Nat) : 0 ≤ hiddenBits f x := by
  have := weight_pos (x / 2 + 1); grind [hiddenBits]

theorem outcomes_nodup (f : Nat → Bool) (m : Nat) : (outcomes f m).Nodup :=
  List.Pairwise.map _ (fun a b differ same => differ (by
    rw [← outcome_half f a, same, outcome_half])) List.nodup_range

theorem outcomes_mass (f : Nat → Bool) (m : Nat) :
    sum (outcomes f m) (hiddenBits f) = 1 - weight m := by
  simp only [outcomes, sum_map, hiddenBits_outcome]
  induction m with
  | zero => simp [sum, weight_zero]; grind
  | succ m ih => rw [List.range_succ, sum_append, ih]; simp only [sum, weight_succ]; grind

theorem hiddenBits_mass (f : Nat → Bool) : HasMassOne (hiddenBits f) := by
  refine ⟨⟨hiddenBits_nonneg f, fun S hS => ?_⟩, fun ε hε => ?_⟩
  · have ⟨m, beyond⟩ := eventually_all (S := S) (P := fun x m => x / 2 < m)
      fun x _ => ⟨x + 1, by omega⟩
    have possible : sum S (hiddenBits f) =
        sum (S.filter fun x => x = outcome f (x / 2)) (hiddenBits f) := by
      clear hS beyond; induction S <;> grind [sum, hiddenBits]
    have := sum_le_of_subset (T := outcomes f m) (hiddenBits_nonneg f)
      (hS.filter fun x => x = outcome f (x / 2)) fun x hx => by
        have ⟨inside, placed⟩ := List.mem_filter.1 hx
        exact List.mem_map.2 ⟨x / 2, List.mem_range.2 (beyond m (Nat.le_refl _) x inside),
          (of_decide_eq_true placed).symm⟩
    rw [outcomes_mass] at this
    have := weight_pos m
    grind
  · have ⟨m, small⟩ := exists_small_weight 1 hε
    exact ⟨outcomes f m, outcomes_nodup f m, by rw [outcomes_mass]; grind⟩

/-- By Bernoulli's inequality, `n` draws rarely reach position `n + 4`. -/
private theorem rarely_reached (n : Nat) : 15 / 16 ≤ (1 - weight (n + 4)) ^ n := by
  have far : weight (n + 4) = weight n / 16 := by simp only [weight_succ]; grind
  have := weight_antitone n.zero_le
  have := weight_zero
  refine Rat.le_trans ?_ (bernoulli (by grind) n)
  have := Rat.mul_le_mul_of_nonneg_left (bernoulli (a := 2) (by grind) n)
    (Rat.le_of_lt (weight_pos n))
  have := weight_mul_pow n
  have := weight_pos n
  rw [far]; generalize (n : Rat) = draws at *; grind

theorem outcomes_congr (agree : ∀ k, k < m → f k = g k) : outcomes f m = outcomes g m :=
  List.map_congr_left fun k hk => by simp [outcome, agree k (List.mem_range.1 hk)]

theorem hiddenBits_congr (agree : ∀ k, k < m → f k = g k) (x : Nat) (hx : x ∈ outcomes g m) :
    hiddenBits f x = hiddenBits g x := by
  obtain ⟨k, hk, rfl⟩ := List.mem_map.1 hx
  simp only [hiddenBits, outcome_half]
  simp [outcome, agree k (List.mem_range.1 hk)]

private theorem reads_only_below (learner : Learner Nat) (agree : ∀ k, k < m → f k = g k) :
    mostlyGuessesZero learner f m = mostlyGuessesZero learner g m := by
  have same := outcomes_congr agree
  have each := hiddenBits_congr agree
  have all (xs) (h : xs ∈ samples (outcomes g m) (m - 4)) :
      likelihood (hiddenBits f) xs = likelihood (hiddenBits g) xs := by
    have inside := (mem_samples_iff.1 h).2
    clear h; induction xs <;> grind [likelihood]
  simp only [mostlyGuessesZero, same]
  rw [sum_congr all, sum_congr (f := fun seen =>
    if learner seen (2 * m) = weight (m + 1) then likelihood (hiddenBits f) seen else 0)
    fun xs h => by rw [all xs h]]

/-- The bits of `diagonal`. -/
private def bit (learner : Learner Nat) (k : Nat) : Bool :=
  (diagonalBits learner (k + 1)).getD k false

private theorem diagonalBits_eq (learner : Learner Nat) (m : Nat) :
    diagonalBits learner m = (List.range m).map (bit learner) := by
  induction m with
  | zero => rfl
  | succ m ih =>
    have : (diagonalBits learner m).length = m := by simp [ih]
    rw [List.range_succ, List.map_append, ← ih]
    simp [bit, diagonalBits, this]

private theorem bit_eq (learner : Learner Nat) (late : 5 ≤ m) :
    bit learner m = mostlyGuessesZero learner (bit learner) m := by
  rw [← reads_only_below learner (f := ((diagonalBits learner m).getD · false))
    fun k hk => by simp [diagonalBits_eq, hk]]
  have : (diagonalBits learner m).length = m := by simp [diagonalBits_eq]
  simp [bit, diagonalBits, this, late]

/-- Whichever way a bit contradicts the learner, half the chance below it is on wrong guesses. -/
private theorem wrong_on_half (learner : Learner Nat) (set : f m = mostlyGuessesZero learner f m) :
    sum (samples (outcomes f m) (m - 4)) (likelihood (hiddenBits f)) / 2 ≤
      chance (hiddenBits f) (outcomes f m) (m - 4) (learner · ≠ hiddenBits f) := by
  have nonneg := likelihood_nonneg (hiddenBits_nonneg f)
  have even := hiddenBits_even f m
  have := weight_pos (m + 1)
  cases h : f m <;> rw [h] at set even
  · have rarely := of_decide_eq_false set.symm
    have : sum (samples (outcomes f m) (m - 4)) (likelihood (hiddenBits f)) ≤
        sum (samples (outcomes f m) (m - 4)) (fun seen =>
          if learner seen (2 * m) = weight (m + 1) then likelihood (hiddenBits f) seen else 0) +
        chance (hiddenBits f) (outcomes f m) (m - 4) (learner · ≠ hiddenBits f) := by
      rw [chance, Process.chance, ← sum_add]
      exact sum_le_sum fun xs _ => by
        have := nonneg xs
        by_cases right : learner xs = hiddenBits f <;> simp [right, even] <;> grind
    grind
  · refine Rat.le_trans (of_decide_eq_true set.symm) (sum_le_sum fun xs _ => ?_)
    have := nonneg xs
    by_cases right : learner xs = hiddenBits f <;> simp [right, even] <;> grind

theorem diagonal_defeats (learner : Learner Nat) (n : Nat) (positive : 0 < n) :
    ∃ S : List Nat, S.Nodup ∧
      15 / 32 ≤ chance (diagonal learner) S n (learner · ≠ diagonal learner) := by
  refine ⟨outcomes (bit learner) (n + 4), outcomes_nodup .., Rat.le_trans ?_
    (wrong_on_half learner (bit_eq learner (m := n + 4) (by omega)))⟩
  have total := chance_true (p := hiddenBits (bit learner)) (S := outcomes (bit learner) (n + 4))
    (n := n)
  simp only [chance, Process.chance, if_true, outcomes_mass] at total
  have := total ▸ rarely_reached n
  exact (le_div_iff (by decide)).2 (Rat.le_trans (by decide +kernel) this)

theorem diagonal_is_not_identified (learner : Learner Nat) :
    ¬ Identifies learner (diagonal learner) := fun identifies => by
  have ⟨N, rare⟩ := identifies (1 / 4) (by grind)
  have ⟨S, distinct, often⟩ := diagonal_defeats learner (N + 1) N.succ_pos
  refine absurd (Rat.le_trans often (Rat.le_trans (chance_mono (hiddenBits_nonneg _) ?_)
    (rare S (N + 1) distinct))) (by decide +kernel)
  exact fun xs h wrong => ⟨xs, List.prefix_refl _, by simp [(mem_samples_iff.1 h).1], wrong⟩

end LimitLearn
