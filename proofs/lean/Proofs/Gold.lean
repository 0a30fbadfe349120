import Spec.Gold
import Proofs.Coins
import Proofs.Families
import Proofs.Urns
/-! # A text that a learner never settles on, and the models of `goldClass` -/
namespace LimitLearn.Gold
variable {α : Type} {learner : List α → Language α}

theorem map_range_getD (xs : List α) (x : α) (extra : Nat) :
    (List.range (xs.length + extra)).map (xs.getD · x) = xs ++ List.replicate extra x :=
  List.ext_getElem (by simp) fun i _ _ => by grind

theorem ofText_getD (xs : List α) (x : α) : Language.ofText (xs.getD · x) = (· ∈ xs ++ [x]) := by
  refine funext fun y => propext ⟨fun ⟨i, h⟩ => by grind, fun h => ?_⟩
  obtain h | h := List.mem_append.1 h
  · have ⟨i, _, _⟩ := List.getElem_of_mem h
    exact ⟨i, by grind⟩
  · exact ⟨xs.length, by grind⟩

/-- Repeats each sentence of the listing, once more than `wait` says. -/
def told (listing : Nat → α) (wait : List α → α → Nat) : Nat → List α
  | 0 => []
  | k + 1 => let xs := told listing wait k
    xs ++ List.replicate (wait xs (listing k) + 1) (listing k)

variable {listing : Nat → α} {wait : List α → α → Nat}

theorem told_length (k : Nat) : k ≤ (told listing wait k).length := by
  induction k <;> simp [told]; omega

theorem told_prefix {j k : Nat} (h : j ≤ k) : told listing wait j <+: told listing wait k := by
  induction h with
  | refl => exact List.prefix_refl _
  | step _ ih => exact ih.trans (List.prefix_append ..)

theorem mem_told {k : Nat} {x : α} : x ∈ told listing wait k ↔ ∃ i < k, listing i = x := by
  induction k <;> simp [told, *, Nat.exists_lt_succ_right, eq_comm]

theorem exists_text (listing : Nat → α) (wait : List α → α → Nat) : ∃ text : Nat → α,
    Language.ofText text = .ofText listing ∧
      ∀ k, (List.range (told listing wait k).length).map text = told listing wait k := by
  let text (i : Nat) := (told listing wait (i + 1))[i]'(told_length _)
  have begins (k : Nat) :
      (List.range (told listing wait k).length).map text = told listing wait k :=
    List.ext_getElem (by simp) fun i _ hi => by
      rw [List.getElem_map, List.getElem_range]
      exact (Nat.le_total (i + 1) k).elim (fun h => (told_prefix h).getElem _)
        fun h => ((told_prefix h).getElem hi).symm
  refine ⟨text, funext fun x => propext ⟨?_, fun ⟨k, h⟩ => ?_⟩, begins⟩
  · rintro ⟨i, rfl⟩
    exact (mem_told.1 (List.getElem_mem _)).imp fun _ => And.right
  · exact (List.mem_map.1 (begins (k + 1) ▸ mem_told.2 ⟨k, k.lt_succ_self, h⟩)).imp
      fun _ => And.right

/-- A learner of the finite parts can be brought to guess each, on one text for the whole. -/
theorem exists_misleading_text (infinite : ¬ (Language.ofText listing).IsFinite)
    (parts : ∀ text, (Language.ofText text).IsFinite → (∀ i, Language.ofText listing (text i)) →
      LearnsFromText learner text) :
    ∃ text, ¬ LearnsFromText learner text ∧ Language.ofText text = .ofText listing := by
  have settles (xs : List α) (x : α) : ∃ n, (∀ y ∈ xs ++ [x], Language.ofText listing y) →
      (learner (xs ++ List.replicate (n + 1) x)).IsFinite := by
    by_cases inside : ∀ y ∈ xs ++ [x], Language.ofText listing y
    · have ⟨N, h⟩ := parts (xs.getD · x) ⟨_, ofText_getD xs x⟩ fun i => inside _ (by grind)
      exact ⟨N, fun _ => ⟨xs ++ [x], by rw [← map_range_getD, h _ (by omega), ofText_getD]⟩⟩
    · exact ⟨0, (absurd · inside)⟩
  have ⟨text, whole, begins⟩ := exists_text listing fun xs x => (settles xs x).choose
  refine ⟨text, fun ⟨N, right⟩ => infinite ?_, whole⟩
  rw [← whole, ← right _ (Nat.le_of_succ_le (told_length (N + 1))), begins]
  refine (settles _ _).choose_spec fun y hy => ?_
  obtain h | h := List.mem_append.1 hy
  · exact (mem_told.1 h).imp fun _ => And.right
  · exact ⟨N, (List.mem_singleton.1 h).symm⟩

private theorem halves (n : Nat) : sum (List.range n) (fun x => weight (x + 1)) = 1 - weight n := by
  induction n with
  | zero => simp only [List.range_zero, sum, weight_zero]; grind
  | succ n ih => rw [List.range_succ, sum_append, ih]; simp only [sum, weight_succ]; grind

private theorem halves_massOne : HasMassOne fun x => weight (x + 1) := by
  have nonneg (x : Nat) := Rat.le_of_lt (weight_pos (x + 1))
  refine ⟨⟨nonneg, fun S hS => ?_⟩, fun ε hε => ?_⟩
  · have ⟨n, below⟩ := eventually_all (S := S) (P := (· < ·)) fun x _ => ⟨x + 1, fun _ h => h⟩
    have := sum_le_of_subset nonneg hS fun x hx => List.mem_range.2 (below n (Nat.le_refl _) x hx)
    rw [halves] at this
    have := weight_pos n; grind
  · have ⟨n, _⟩ := exists_small_weight 1 hε
    exact ⟨List.range n, List.nodup_range, by rw [halves]; grind⟩

private theorem uniform_massOne {S : List Nat} (hS : S.Nodup) (pos : 0 < S.length) :
    HasMassOne (frequency S) := by
  refine ⟨frequency_isModel S, fun ε _ => ⟨S, hS, ?_⟩⟩
  rw [sum_congr (g := fun _ => 1 / S.length) fun x hx => by simp [frequency, hS.count, hx],
    sum_const, Rat.mul_comm, Rat.div_mul_cancel (Rat.ne_of_gt (Rat.natCast_pos.2 pos))]
  grind

theorem models (i : Nat) : IsModel (goldClass.model i) := by
  simp only [goldClass]; split
  · exact halves_massOne.1
  · exact frequency_isModel _

theorem kraft : goldClass.Kraft := rationalCoins_kraft

theorem lists_the_naturals :
    Language.ofModel (goldClass.model 0) = (fun _ => True) ∧ HasMassOne (goldClass.model 0) :=
  ⟨funext fun _ => eq_true (weight_pos _), halves_massOne⟩

theorem lists_each_finite_set {S : List Nat} {x : Nat} (hx : x ∈ S) :
    ∃ i, Language.ofModel (goldClass.model i) = (· ∈ S) ∧ HasMassOne (goldClass.model i) := by
  have ⟨i, bits⟩ : ∃ i : Nat, ∀ y, i.testBit y ↔ y ∈ S := by
    clear hx
    induction S with
    | nil => exact ⟨0, by simp⟩
    | cons z S ih =>
      have ⟨i, h⟩ := ih
      exact ⟨2 ^ z ||| i, fun y => by simp [Nat.testBit_two_pow, h, eq_comm (a := z)]⟩
  have below {y : Nat} (h : y ∈ S) : y < i :=
    Nat.lt_of_lt_of_le Nat.lt_two_pow_self (Nat.ge_two_pow_of_testBit ((bits y).2 h))
  have mem (y : Nat) : y ∈ (List.range i).filter i.testBit ↔ y ∈ S := by
    simpa [bits] using below
  have pos := List.length_pos_of_mem ((mem x).2 hx)
  refine ⟨i, ?_⟩
  rw [show goldClass.model i = _ from if_neg (Nat.ne_zero_of_lt (below hx))]
  refine ⟨funext fun y => propext ⟨fun h => (mem y).1 ?_, fun h => ?_⟩,
    uniform_massOne (List.nodup_range.filter _) pos⟩
  · exact Classical.byContradiction fun out => Rat.ne_of_gt h (frequency_eq_zero out)
  · exact div_pos (Rat.natCast_pos.2 (List.count_pos_iff.2 ((mem y).2 h))) (Rat.natCast_pos.2 pos)

theorem naturals_infinite : ¬ (Language.ofText fun i : Nat => i).IsFinite := fun ⟨S, all⟩ =>
  have ⟨n, below⟩ := eventually_all (S := S) (P := (· < ·)) fun x _ => ⟨x + 1, fun _ h => h⟩
  Nat.lt_irrefl n (below n (Nat.le_refl _) n (cast (congrFun all n) ⟨n, rfl⟩))

end LimitLearn.Gold
