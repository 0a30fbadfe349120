import Spec.MindChanges
import Proofs.Samples
/-! # Draws with tosses, and guesses that stop changing -/
namespace LimitLearn
variable {α G : Type} {p q : α → Rat} {S T : List α} {n N : Nat} {E F : List α → Prop}

theorem mem_tossed {x : α × Bool} : x ∈ tossed S ↔ x.1 ∈ S := by
  obtain ⟨x, _ | _⟩ := x <;> simp [tossed]

theorem tossed_nodup (hS : S.Nodup) : (tossed S).Nodup := by
  induction S with
  | nil => exact List.nodup_nil
  | cons x S ih =>
    show ((x, false) :: (x, true) :: tossed S).Nodup
    simp_all [mem_tossed]

theorem sum_tossed (g : α × Bool → Rat) :
    sum (tossed S) g = sum S fun x => g (x, false) + g (x, true) := by
  simp only [tossed, sum_flatMap, sum, Rat.add_zero]

theorem tossed_mass : sum (tossed S) (withToss p) = sum S p :=
  sum_tossed _ ▸ sum_congr (by grind [withToss])

theorem withToss_nonneg (hp : ∀ x, 0 ≤ p x) (x : α × Bool) : 0 ≤ withToss p x := by
  have := hp x.1; grind [withToss]

theorem IsModel.withToss (hp : IsModel p) : IsModel (withToss p) := by
  refine ⟨withToss_nonneg hp.nonneg, fun L hL => ?_⟩
  have ⟨S, hS, covers⟩ : ∃ S : List α, S.Nodup ∧ ∀ x ∈ L, x.1 ∈ S := by
    clear hL
    induction L with
    | nil => exact ⟨[], by simp⟩
    | cons x L ih =>
      have ⟨S, _, _⟩ := ih
      by_cases x.1 ∈ S
      · exact ⟨S, by grind⟩
      · exact ⟨x.1 :: S, by grind⟩
  exact Rat.le_trans (sum_le_of_subset (withToss_nonneg hp.nonneg) hL fun x hx =>
    mem_tossed.2 (covers x hx)) (by rw [tossed_mass]; exact hp.mass S hS)

namespace Draws

theorem chance_nonneg (hp : ∀ x, 0 ≤ p x) : 0 ≤ chance p S n E :=
  sum_nonneg fun xs => by have := likelihood_nonneg hp xs; grind

/-- More sentences, with greater probabilities, give an event more chance. -/
theorem chance_le_chance (hp : ∀ x, 0 ≤ p x) (hq : ∀ x, 0 ≤ q x) (hS : S.Nodup)
    (le : ∀ x ∈ S, x ∈ T ∧ p x ≤ q x) : chance p S n E ≤ chance q T n E := by
  induction n generalizing E with
  | zero => exact Rat.le_refl
  | succ n ih =>
    rw [chance_succ, chance_succ]
    exact Rat.le_trans (sum_le_sum fun x hx => mul_le_mul (le x hx).2 ih (hp x) (chance_nonneg hp))
      (sum_le_of_subset (fun x => Rat.mul_nonneg (hq x) (chance_nonneg hq)) hS fun x hx =>
        (le x hx).1)

/-- The later draws need only stay in `S`. -/
theorem chance_take (k : Nat) :
    chance p S (k + n) (fun xs => E (xs.take n)) = sum S p ^ k * chance p S n E := by
  induction n generalizing E with
  | zero =>
    by_cases h : E []
    · simp only [List.take_zero, h, Nat.add_zero, chance_true]
      simp [chance, Process.chance, samples, sum, likelihood, h, Rat.add_zero]
    · simp [chance, Process.chance, samples, sum, h, sum_const, Rat.add_zero]
  | succ n ih =>
    rw [← Nat.add_assoc, chance_succ, chance_succ, ← sum_mul]
    refine sum_congr fun x _ => ?_
    simp only [List.take_succ_cons, ih (E := fun xs => E (x :: xs))]
    grind

theorem chance_le_add {D : List α → Prop} (hp : ∀ x, 0 ≤ p x)
    (h : ∀ xs ∈ samples S n, D xs → E xs ∨ F xs) :
    chance p S n D ≤ chance p S n E + chance p S n F :=
  Rat.le_trans (chance_mono hp h) (Process.chance_or (likelihood_nonneg hp))

end Draws

/-- A guess that is the same from `N` draws on is kept from `N + 1` draws on. -/
theorem keeps_of_always {M : Type} {learner : Guesser α G} {guess : G} {p : α × Bool → Rat}
    (meaning : G → M) (hp : ∀ x, 0 ≤ p x) {ε : Rat}
    (h : EverAtMost p N (fun seen => ¬ learner seen = guess) ε) :
    EverAtMost p (N + 1) (fun seen => ¬ learner.Keeps meaning (meaning guess) seen) ε := by
  refine fun S n hS => Rat.le_trans (chance_mono hp ?_) (h S n hS)
  intro xs _ ⟨seen, begins, late, changes⟩
  by_cases now : learner seen = guess
  · exact ⟨seen.dropLast, (List.dropLast_prefix _).trans begins, by simp; omega,
      fun before => changes ⟨by rw [now], by rw [now, before]⟩⟩
  · exact ⟨seen, begins, by omega, now⟩

/-- If each guess from `N` draws on repeats the one before, the last is the one after `n ≥ N`. -/
theorem same_guess {learner : List α → G} {xs : List α} (late : N ≤ n)
    (kept : ∀ seen, seen <+: xs → N ≤ seen.length → learner seen = learner seen.dropLast) :
    learner (xs.take n) = learner xs := by
  have steps (d : Nat) : learner (xs.take n) = learner (xs.take (n + d)) := by
    induction d with
    | zero => rfl
    | succ d ih =>
      by_cases inside : n + (d + 1) ≤ xs.length
      · rw [kept (xs.take (n + (d + 1))) (List.take_prefix ..) (by simp; omega), ih,
          List.dropLast_eq_take, List.take_take, List.length_take]
        congr 2; omega
      · rw [ih, List.take_of_length_le (by omega), List.take_of_length_le (by omega)]
  rw [steps xs.length, List.take_of_length_le (by omega)]

end LimitLearn
