import Statements.Ergodic
import Proofs.ErgodicAlgorithm
/-! # The proof of each statement in `Statements.Ergodic` -/
namespace LimitLearn
open Averages

theorem every_cycle_is_ergodic : Statement.every_cycle_is_ergodic :=
  fun _ side positive => (cycle_typical positive side).ergodic

theorem every_toeplitz_source_is_ergodic_and_fair :
    Statement.every_toeplitz_source_is_ergodic_and_fair :=
  fun wait => ⟨(toeplitz_typical wait).ergodic, toeplitz_fair wait⟩

theorem an_odd_cycle_misleads_a_learner_that_finds_its_bias :
    Statement.an_odd_cycle_misleads_a_learner_that_finds_its_bias :=
  fun _ _ => misleads_of_finds

theorem a_misled_learner_errs_on_the_toeplitz_source :
    Statement.a_misled_learner_errs_on_the_toeplitz_source :=
  fun _ _ _ => errs_of_misleads

theorem every_learner_fails_on_an_ergodic_source_computable_from_it :
    Statement.every_learner_fails_on_an_ergodic_source_computable_from_it := by
  refine fun learner => Classical.byContradiction fun none => ?_
  have finds (P) (computed) (h : IsErgodic P) : FindsTheBias learner P :=
    Classical.byContradiction fun fails => none ⟨P, computed, h, fails⟩
  have ⟨wait, waits, computed⟩ := toeplitz_computableFrom fun s odd => misleads_of_finds odd
    (finds _ (cycle_computableFrom _ (by omega)) (every_cycle_is_ergodic s true (by omega)))
  have typical := toeplitz_typical wait
  have ⟨N, rare⟩ := finds _ computed typical.ergodic (1 / 5) (by grind)
  have ⟨long, odd⟩ := stage_period wait N
  have ⟨longer, misled⟩ := waits (stage wait N) odd
  rw [toeplitz_fair] at rare
  refine absurd (Rat.le_trans (errs_of_misleads misled) (Rat.le_trans
    (Process.chance_mono typical.nonneg fun seen drawn wrong => ?_) (rare _ _ (by decide))))
    (by decide +kernel)
  exact ⟨seen, List.prefix_refl _, by have := (mem_samples_iff.1 drawn).1; omega, wrong⟩

theorem no_learner_finds_the_bias_of_every_ergodic_source :
    Statement.no_learner_finds_the_bias_of_every_ergodic_source := fun learner =>
  (every_learner_fails_on_an_ergodic_source_computable_from_it learner).imp fun _ h => h.2

theorem every_computable_learner_fails_on_a_computable_ergodic_source :
    Statement.every_computable_learner_fails_on_a_computable_ergodic_source := fun learner runs =>
  (every_learner_fails_on_an_ergodic_source_computable_from_it learner).imp fun _ h =>
    ⟨h.1.computable runs, h.2⟩

/-! ## Examples: the hypotheses can be met, and the definitions say something -/

/-- Some learner finds the bias of any one source, so the theorem is about all of them at once. -/
example (P : List Bool → Rat) : FindsTheBias (fun _ => coin (P [true])) P :=
  Process.EventuallyAlways.of_sure (N := 0) fun _ _ => rfl

/-- Stage 1 is heads, tails and a hole. Counting heads over three draws gives 2/3 at every phase. -/
example : (stage (fun _ => 0) 1).Misleads frequency 3 := by decide +kernel

example : stretches 2 [true, true, false] = [[true, true], [true, false]] := by decide

/-- The draws are not independent. -/
example : toeplitz (fun _ => 0) [true, true] = 1 / 6 := by decide +kernel

end LimitLearn
