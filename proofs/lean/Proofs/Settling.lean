import Proofs.Choice
import Proofs.Counterexamples
import Proofs.Diagonal
import Proofs.Identification
import Proofs.Tosses
/-! # MDL over a list of models is an algorithm, and its guess in the end never changes -/
namespace LimitLearn
open Uniform

/-- Model `i` costs `i + 1` bits. -/
private def unary (model : Nat → Nat → Rat) : Class (Nat × Bool) :=
  ⟨fun i => withToss (model i), (· + 1)⟩

/-- The first of the shortest among the models 0 to `n`, after `n` draws. -/
def shortestListed (model : Nat → Nat → Rat) : Guesser Nat Nat := fun seen =>
  (List.range seen.length).foldr
    (fun i j => if (unary model).score seen j ≤ (unary model).score seen i then i else j)
    seen.length

theorem shortestListed_computableFrom (model : Nat → Nat → Rat) :
    ComputableFrom (.pair .nat .nat) .rat model.uncurry (.tossed .nat) .nat
      (shortestListed model) :=
  have seen := @input (.pair .nat .nat) .rat (.tossed .nat)
  have score := (last.succ.weight.ratMul
    (seen.up.likelihood ((last.up.both last.first).call.ratDiv (constant .rat 2))))
  have shortest : Uniform _ _ _ .nat fun l => shortestListed (Function.curry l) :=
    (seen.length.range.fold seen.length
      ((((seen.up.up.both last).andThen score).ratLe score.up).branch last.up last)).as
      fun _ _ => by simp only [decide_eq_true_eq]; rfl
  shortest.computableFrom model.uncurry

private theorem shortestListed_eq (model : Nat → Nat → Rat) (seen : List (Nat × Bool)) :
    (unary model).guess (List.range (seen.length + 1)) seen = some (shortestListed model seen) := by
  rw [List.range_succ, Class.guess, shortestListed]
  induction List.range seen.length with
  | nil => rfl
  | cons i rest ih => rw [List.cons_append, best, ih, List.foldr_cons, apply_ite some]

theorem shortestListed_settles {model : Nat → Nat → Rat} (models : ∀ i, IsModel (model i))
    (truth : Nat) : (shortestListed model).SettlesOn (fun j => some (model j)) (model truth) := by
  induction truth using Nat.strongRecOn with | _ truth earlier => ?_
  by_cases copy : ∃ i, i < truth ∧ model i = model truth
  · have ⟨i, less, same⟩ := copy; exact same ▸ earlier i less
  have tossing (i : Nat) : IsModel ((unary model).model i) := (models i).withToss
  have kraft : (unary model).Kraft := fun n => by
    have total := outcomes_mass (fun _ => false) n
    simp only [LimitLearn.outcomes, sum_map, hiddenBits_outcome] at total
    have := weight_pos n
    simp only [unary, total]; grind
  have fixed := (eventually_uncontested tossing kraft truth).imp_from
    (F := (shortestListed model · = truth)) (tossing truth) truth fun seen late clear => by
      have held : truth ∈ List.range (seen.length + 1) := List.mem_range.2 (by omega)
      have ⟨i, guessed, same⟩ := right_of_uncontested held clear
      rw [Option.some.inj ((shortestListed_eq model seen).symm.trans guessed)]
      have : ¬ i < truth := fun less => copy ⟨i, less, funext fun x => by
        have : model i x / 2 = model truth x / 2 := congrFun same (x, true)
        grind⟩
      have ⟨before, after, split, worse, _⟩ := best_is_first_maximum guessed
      have sorted := split ▸ List.pairwise_lt_range
      have : truth ∉ before := fun first => Rat.not_le.2 (worse _ first) <| by
        rw [Class.score, Class.score, same]
        exact Rat.mul_le_mul_of_nonneg_right (weight_antitone (by simp only [unary]; omega))
          (likelihood_nonneg (tossing truth).nonneg _)
      obtain first | rfl | later : truth ∈ before ∨ truth = i ∨ truth ∈ after := by
        simpa [split] using held
      · contradiction
      · rfl
      · exact absurd (List.rel_of_pairwise_cons (List.pairwise_append.1 sorted).2.1 later) ‹_›
  exact fun ε hε =>
    have ⟨N, rare⟩ := fixed ε hε
    ⟨N + 1, keeps_of_always (fun j => some (model j)) (tossing truth).nonneg rare⟩

end LimitLearn
