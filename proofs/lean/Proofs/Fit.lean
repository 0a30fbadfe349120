import Spec.Fit
import Proofs.Coarsening
import Proofs.Contexts
import Proofs.Neighbours
/-! # The whole test of fit is valid at all times, and ignores the order of the draws -/
namespace LimitLearn.Fit
variable {p : Sentence → Rat} {lengths : List Rat}

theorem lists_no_lengths (hp : IsModel p) : ListsLengths p [] := by
  have sure : lengthMass [] = uniform [0] := funext fun n => by
    cases n with
    | zero => decide +kernel
    | succ n => simp [lengthMass, uniform]
  refine ⟨sure ▸ uniform_isModel _, fun n S hS all => ?_⟩
  cases S with
  | nil => exact sure ▸ (uniform_isModel _).nonneg n
  | cons x S =>
    obtain rfl : 0 = n := by simpa using all x (by simp)
    exact Rat.le_trans (hp.mass _ hS) (by decide +kernel)

theorem is_valid (hp : IsModel p) (known : List Token) (listed : ListsLengths p lengths)
    (bits : Nat) :
    EverAtMost p 0 (fun seen => isRejected p known lengths bits seen) (weight bits) := by
  let thinning (seen : List Sentence) := (distinct seen).length / 4096
  have whole := urns_are_valid hp (bits + 1)
  have coarse := Process.EverAtMost.any hp.process
    (fun j => coarse_urns_are_valid hp (1 / 4 ^ (j + 1)) (bits + 6)) (List.range 16)
  have sizes := viewed_urns_are_valid hp listed.model listed.bound (bits + 4)
  have tokens := picked_rivals_are_valid hp spellingShare_isModel
    (fun extra => contextRivals_are_rivals (known ++ extra)) (spelled known) (bits + 4)
  have digits := picked_rivals_are_valid hp (uniform_isModel [()])
    (fun _ => digitRivals_are_rivals) (fun _ => ()) (bits + 4)
  rw [show uniform [()] () = 1 by decide +kernel] at digits
  have placed := picked_rivals_are_valid hp (pair_isModel spellingShare_isModel shareOf_isModel)
    (fun i => neighbourRivals_are_rivals hp (byPlace (known ++ i.1)) i.2)
    (fun seen => (spelled known seen, thinning seen)) (bits + 5)
  have respelled := picked_rivals_are_valid hp shareOf_isModel
    (neighbourRivals_are_rivals hp bySpelling) thinning (bits + 5)
  have all := (((((whole.or hp coarse).or hp sizes).or hp tokens).or hp digits).or hp placed).or hp
    respelled
  refine all.mono hp (Nat.le_refl _) (fun _ _ h => ?_) ?_
  · simp only [isRejected, rivalGroups, List.any_cons, List.any_nil, Bool.or_false,
      ← Bool.or_assoc] at h
    simp only [Bool.or_eq_true, List.any_eq_true] at h
    refine h.imp_right fun last => ?_
    split at last
    · cases last
    · exact last
  · simp only [sum_const, List.length_range, weight_succ]; grind

private theorem spelled_perm (known : List Token) {xs ys : List Sentence} (h : xs.Perm ys) :
    spelled known xs = spelled known ys := by
  have sorted (L : List Token) := List.pairwise_mergeSort (le := fun a b : Token => a ≤ b)
    (fun _ _ _ => by simpa using List.le_trans) (fun a b => by simpa using List.le_total a b) L
  exact List.Perm.eq_of_pairwise (fun _ _ _ _ => by simpa using List.le_antisymm) (sorted _)
    (sorted _) <| (List.mergeSort_perm ..).trans <|
      ((distinct_perm h.flatten).filter _).trans (List.mergeSort_perm ..).symm

theorem ignores_order (hp : IsModel p) (known : List Token) (bits : Nat) {xs ys : List Sentence}
    (h : xs.Perm ys) : isRejected p known lengths bits xs = isRejected p known lengths bits ys := by
  have last (thinning : Nat) : ∀ Q ∈ (if spelled known ys = [] then []
      else neighbourRivals p bySpelling thinning), IsRival Q := by
    split
    · simp
    · exact neighbourRivals_are_rivals hp _ _
  simp only [isRejected, rivalGroups, List.any_cons, List.any_nil, spelled_perm known h,
    (distinct_perm h).length_eq, urns_ignore_order h, someLeads_perm (last _) h,
    coarse_urns_ignore_order h, urns_ignore_order (h.map _),
    someLeads_perm (contextRivals_are_rivals _) h, someLeads_perm digitRivals_are_rivals h,
    someLeads_perm (neighbourRivals_are_rivals hp _ _) h]

end LimitLearn.Fit
