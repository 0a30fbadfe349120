import Statements.Diagonal
import Proofs.MindChanges
import Proofs.Numbering
import Proofs.Settling
import Theorems.Identification
/-! # The proof of each statement in `Statements.Diagonal` -/
namespace LimitLearn

theorem every_learner_fails_on_constant_or_forced_bits :
    Statement.every_learner_fails_on_constant_or_forced_bits := fun learner meaning =>
  have ⟨f, built, fails⟩ := fails_on_constant_or_forced learner meaning (some <| hiddenBits ·)
    fun bits same => hiddenBits_apart bits (Option.some.inj same)
  ⟨f, built, hiddenBits_mass f, fails⟩

theorem every_learner_fails_on_a_distribution_computable_from_it :
    Statement.every_learner_fails_on_a_distribution_computable_from_it := fun learner meaning =>
  have ⟨f, built, fails⟩ := every_learner_fails_on_constant_or_forced_bits learner meaning
  ⟨_, (hiddenBits_computableFrom f).trans built.computableFrom, fails⟩

theorem every_computable_learner_fails_on_a_computable_distribution :
    Statement.every_computable_learner_fails_on_a_computable_distribution :=
  fun learner meaning runs =>
  have ⟨p, built, fails⟩ := every_learner_fails_on_a_distribution_computable_from_it learner meaning
  ⟨p, built.computable runs, fails⟩

theorem one_algorithm_computes_every_learners_forced_bits :
    Statement.one_algorithm_computes_every_learners_forced_bits :=
  forcedBit_algorithm

theorem forced_bits_change_the_guess_after_every_time :
    Statement.forced_bits_change_the_guess_after_every_time :=
  fun _ _ N forced => forced_changes forced N

theorem a_computable_learner_settles_on_each_model_of_a_computable_list :
    Statement.a_computable_learner_settles_on_each_model_of_a_computable_list :=
  fun model models runs =>
  ⟨_, (shortestListed_computableFrom model).computable runs, shortestListed_settles models⟩

theorem some_function_settles_on_every_computable_distribution :
    Statement.some_function_settles_on_every_computable_distribution :=
  have ⟨_, models, complete⟩ := computable_countable (a := .nat) (b := .rat) (P := IsModel)
    ⟨_, (hiddenBits_mass fun _ => false).1⟩
  ⟨_, _, fun p model runs =>
    have ⟨i, listed⟩ := complete p model runs
    listed ▸ shortestListed_settles models i⟩

theorem the_diagonal_has_mass_one : Statement.the_diagonal_has_mass_one :=
  fun _ => hiddenBits_mass _

theorem one_algorithm_computes_every_learners_diagonal :
    Statement.one_algorithm_computes_every_learners_diagonal :=
  diagonal_uniform.imp fun _ computes learner => computes learner.uncurry

theorem the_diagonal_of_a_computable_learner_is_computable :
    Statement.the_diagonal_of_a_computable_learner_is_computable :=
  fun learner => (diagonal_uniform.computableFrom learner.uncurry).computable

theorem a_learner_errs_on_its_diagonal_at_every_sample_size :
    Statement.a_learner_errs_on_its_diagonal_at_every_sample_size :=
  diagonal_defeats

theorem no_learner_identifies_its_diagonal : Statement.no_learner_identifies_its_diagonal :=
  diagonal_is_not_identified

theorem a_listed_class_omits_the_diagonal_of_its_mdl_learner :
    Statement.a_listed_class_omits_the_diagonal_of_its_mdl_learner :=
  fun C reach i proposed models kraft same => diagonal_is_not_identified _
    (same ▸ the_mdl_learner_identifies_every_listed_model C reach i proposed models kraft)

/-! ## Examples: the hypotheses can be met, and the definitions say something -/

example : diagonalBits (fun _ => hiddenBits fun _ => false) 7 =
    [false, false, false, false, false, true, true] := by decide +kernel

/-- Some learner is computable: this one guesses its first draw. -/
example : Computable (.tossed .nat) .nat fun seen => (seen.getD 0 (0, false)).1 :=
  ⟨.andThen (.both (.operation .input) (.operation (.constant (b := .pair .nat (.pair .nat .bool))
    (0, 0, false)))) (.andThen (.operation .getD) (.operation .first)), fun _ => rfl⟩

/-- Not every learner is. -/
example : ∃ learner : Guesser Nat Nat, ¬ Computable (.tossed .nat) .nat learner :=
  have ⟨learner, meaning, settles⟩ := some_function_settles_on_every_computable_distribution
  ⟨learner, fun runs =>
    have ⟨p, computed, mass, fails⟩ :=
      every_computable_learner_fails_on_a_computable_distribution learner meaning runs
    fails (settles p mass.1 computed)⟩

/-- A diagonal is hard only for its own learner. Another can identify it. -/
example (learner : Learner Nat) : Identifies (fun _ => diagonal learner) (diagonal learner) :=
  .of_sure (N := 0) fun _ _ => rfl

/-- The second case of `ConstantOrForced` is needed: some learner settles on all of the first, and
then the search halts at every stage. -/
example : ∃ (learner : Guesser Nat Nat) (f : Nat → Bool),
    ∀ k, forcedBit learner k = some (f k) := by
  have ⟨listing, complete⟩ := constant_tails_can_be_listed
  let learner := shortestListed fun i => hiddenBits (listing i)
  have settles := shortestListed_settles fun i => (hiddenBits_mass (listing i)).1
  obtain ⟨f, ⟨bits, b, rfl⟩ | forced, _, fails⟩ :=
    every_learner_fails_on_constant_or_forced_bits learner fun i => some (hiddenBits (listing i))
  · have ⟨i, listed⟩ := complete bits b
    exact absurd (listed ▸ settles i) fails
  · exact ⟨learner, f, forced⟩

/-- The first case is needed too. Whatever is built from a learner alone may be what it means. -/
example (p : Nat → Rat) : Guesser.SettlesOn (fun _ => ()) (fun _ => some p) p :=
  .of_sure (N := 0) fun _ _ => ⟨rfl, rfl⟩

end LimitLearn
