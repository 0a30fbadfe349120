import Proofs.Rational
/-! # Finite sums -/
namespace LimitLearn
variable {α β : Type} {S T : List α} {f g : α → Rat}

theorem sum_le_sum (h : ∀ x ∈ S, f x ≤ g x) : sum S f ≤ sum S g := by
  induction S <;> grind [sum]

theorem sum_lt_sum (h : ∀ x ∈ S, f x ≤ g x) {x : α} (hx : x ∈ S) (lt : f x < g x) :
    sum S f < sum S g := by
  induction S with
  | nil => cases hx
  | cons y S ih => have := sum_le_sum (S := S) fun x hx => h x (by simp [hx]); grind [sum]

theorem sum_congr (h : ∀ x ∈ S, f x = g x) : sum S f = sum S g := by
  induction S <;> grind [sum]

theorem sum_perm (h : S.Perm T) : sum S f = sum T f := by
  induction h <;> grind [sum]

theorem sum_const (S : List α) (c : Rat) : sum S (fun _ => c) = S.length * c := by
  induction S <;> simp [sum] <;> grind

theorem sum_nonneg (h : ∀ x, 0 ≤ f x) : 0 ≤ sum S f := by
  induction S <;> grind [sum]

theorem sum_add : sum S (fun x => f x + g x) = sum S f + sum S g := by
  induction S <;> grind [sum]

theorem sum_mul (c : Rat) : sum S (fun x => c * f x) = c * sum S f := by
  induction S <;> grind [sum]

theorem sum_append : sum (S ++ T) f = sum S f + sum T f := by
  induction S <;> grind [sum]

theorem sum_map (k : β → α) (L : List β) : sum (L.map k) f = sum L fun y => f (k y) := by
  induction L <;> grind [sum]

theorem sum_flatMap (k : β → List α) (L : List β) :
    sum (L.flatMap k) f = sum L fun y => sum (k y) f := by
  induction L <;> simp_all [sum, sum_append]

theorem sum_comm (L : List β) (k : α → β → Rat) :
    sum S (fun x => sum L (k x)) = sum L fun y => sum S (k · y) := by
  induction S <;> simp_all [sum, sum_const, sum_add]

theorem le_sum (h : ∀ x, 0 ≤ f x) {x : α} (hx : x ∈ S) : f x ≤ sum S f := by
  induction S with
  | nil => cases hx
  | cons y S ih => have := sum_nonneg (S := S) h; grind [sum]

theorem sum_le_of_subset (h : ∀ x, 0 ≤ f x) (hS : S.Nodup) (sub : ∀ x ∈ S, x ∈ T) :
    sum S f ≤ sum T f := by
  induction S generalizing T with
  | nil => exact sum_nonneg h
  | cons x S ih =>
    obtain ⟨A, B, rfl⟩ := List.append_of_mem (sub x (by simp))
    have := @ih (A ++ B) (by grind) (by grind)
    grind [sum, sum_append]

/-- Finitely many things that each hold from some point on all hold from some point on. -/
theorem eventually_all {P : α → Nat → Prop} (h : ∀ x ∈ S, ∃ N, ∀ n, N ≤ n → P x n) :
    ∃ N, ∀ n, N ≤ n → ∀ x ∈ S, P x n := by
  induction S with
  | nil => simp
  | cons x S ih =>
    have ⟨A, _⟩ := h x (by simp)
    have ⟨B, _⟩ := ih fun y hy => h y (by simp [hy])
    exact ⟨A + B, by grind⟩

/-- A series with bounded partial sums has tails as light as you like. -/
theorem exists_light_tail {w : Nat → Rat} (bounded : ∀ n, sum (List.range n) w ≤ 1) {δ : Rat}
    (hδ : 0 < δ) : ∃ K, ∀ n, sum (List.range n) w ≤ sum (List.range K) w + δ := by
  apply Classical.byContradiction; intro heavy
  simp only [not_exists, Classical.not_forall] at heavy
  have grows (m : Nat) : ∃ K, m * δ ≤ sum (List.range K) w := by
    induction m with
    | zero => exact ⟨0, by simp [sum]⟩
    | succ m ih =>
      have ⟨K, _⟩ := ih
      have ⟨n, _⟩ := heavy K
      exact ⟨n, by rw [Rat.natCast_add]; grind⟩
  have ⟨K, hK⟩ := grows (2 / δ).ceil.toNat
  have := Rat.le_trans (Rat.le_trans (le_ceil_mul 2 hδ) hK) (bounded K)
  exact absurd this (by decide)

end LimitLearn
