import Spec.Rivals
import Proofs.Ville
/-! # Sums and products over the groups of a list -/
namespace LimitLearn
variable {α κ : Type} {S xs ys : List α}

theorem likelihood_perm {p : α → Rat} (h : xs.Perm ys) : likelihood p xs = likelihood p ys := by
  induction h <;> grind [likelihood]

private theorem likelihood_congr {p q : α → Rat} (h : ∀ x ∈ xs, p x = q x) :
    likelihood p xs = likelihood q xs := by
  induction xs <;> grind [likelihood]

theorem mem_distinct [DecidableEq α] {x : α} : x ∈ distinct xs ↔ x ∈ xs := by
  induction xs <;> grind [distinct]

theorem nodup_distinct [DecidableEq α] (xs : List α) : (distinct xs).Nodup := by
  induction xs <;> grind [distinct, mem_distinct]

theorem distinct_perm [DecidableEq α] (h : xs.Perm ys) : (distinct xs).Perm (distinct ys) :=
  (List.perm_ext_iff_of_nodup (nodup_distinct _) (nodup_distinct _)).2 fun _ => by
    simp [mem_distinct, h.mem_iff]

variable [DecidableEq κ] {g : α → κ}

theorem sum_by_group {K : List κ} (hK : K.Nodup) (covers : ∀ x ∈ S, g x ∈ K)
    (f : α → Rat) : sum S f = sum K fun c => sum (S.filter (g · = c)) f := by
  induction S with
  | nil => simp [sum, sum_const]
  | cons x S ih =>
    have one : sum K (fun c => if g x = c then f x else 0) = if g x ∈ K then f x else 0 := by
      clear ih covers; induction K <;> grind [sum]
    rw [sum_congr (S := K)
      (g := fun c => (if g x = c then f x else 0) + sum (S.filter (g · = c)) f) fun c _ => by
        by_cases h : g x = c <;> simp [h, sum, Rat.zero_add]]
    rw [sum_add, one, ← ih (by grind)]; grind [sum]

/-- A sum is bounded group by group. -/
theorem sum_grouped {f : α → Rat} {w B : κ → Rat} (hS : S.Nodup) (hw : ∀ c, 0 ≤ w c)
    (bound : ∀ c (T : List α), T.Nodup → (∀ x ∈ T, g x = c) → sum T f ≤ B c) :
    sum S (fun x => w (g x) * f x) ≤ sum (distinct (S.map g)) fun c => w c * B c := by
  rw [sum_by_group (g := g) (nodup_distinct (S.map g)) fun x h =>
    mem_distinct.2 (List.mem_map_of_mem h)]
  refine sum_le_sum fun c _ => ?_
  rw [sum_congr (g := fun x => w c * f x) (by grind), sum_mul]
  exact Rat.mul_le_mul_of_nonneg_left (bound c _ (hS.filter _) (by simp)) (hw c)

/-- Choose a group by a model, and then a member. -/
theorem IsModel.sum_grouped_le {f : α → Rat} {w : κ → Rat} {B : Rat} (hw : IsModel w) (hS : S.Nodup)
    (hB : 0 ≤ B) (bound : ∀ c (T : List α), T.Nodup → (∀ x ∈ T, g x = c) → sum T f ≤ B) :
    sum S (fun x => w (g x) * f x) ≤ B := by
  refine Rat.le_trans (sum_grouped (B := fun _ => B) hS hw.nonneg bound) ?_
  have := Rat.mul_le_mul_of_nonneg_left (hw.mass _ (nodup_distinct (S.map g))) hB
  simpa only [Rat.mul_comm _ B, sum_mul, Rat.mul_one] using this

namespace Fit
variable {f : List α → Rat}

/-- The product over every cell but `c`. -/
def otherCells (g : α → κ) (f : List α → Rat) (xs : List α) (c : κ) : Rat :=
  likelihood (fun c => f (xs.filter (g · = c))) ((distinct (xs.map g)).filter (· ≠ c))

theorem byCell_split (empty : f [] = 1) (xs : List α) (c : κ) :
    byCell g f xs = otherCells g f xs c * f (xs.filter (g · = c)) := by
  have extract (h : κ → Rat) {D : List κ} (once : D.Nodup) :
      likelihood h D = likelihood h (D.filter (· ≠ c)) * if c ∈ D then h c else 1 := by
    induction D <;> grind [likelihood]
  rw [byCell, extract _ (nodup_distinct _), otherCells]
  split
  · rfl
  · next absent =>
    rw [show xs.filter (g · = c) = [] by simpa [mem_distinct] using absent, empty]

theorem byCell_snoc (empty : f [] = 1) (xs : List α) (x : α) :
    byCell g f (xs ++ [x]) = otherCells g f xs (g x) * f (xs.filter (g · = g x) ++ [x]) := by
  have same : otherCells g f (xs ++ [x]) (g x) = otherCells g f xs (g x) := by
    refine (likelihood_perm ?_).trans (likelihood_congr fun c h => ?_)
    · refine (List.perm_ext_iff_of_nodup ((nodup_distinct _).filter _)
        ((nodup_distinct _).filter _)).2 fun c => ?_
      simp only [List.mem_filter, mem_distinct]; grind
    · have : g x ≠ c := by grind
      simp [this]
  rw [byCell_split empty _ (g x), same]; simp

theorem byCell_perm (hf : ∀ {xs ys}, xs.Perm ys → f xs = f ys) (h : xs.Perm ys) :
    byCell g f xs = byCell g f ys :=
  (likelihood_perm (distinct_perm (h.map g))).trans (likelihood_congr fun _ _ => hf (h.filter _))

end LimitLearn.Fit
