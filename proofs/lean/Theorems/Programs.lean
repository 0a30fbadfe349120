import Statements.Programs
import Proofs.Program
import Theorems.Identification
/-! # The proof of each statement in `Statements.Programs` -/
namespace LimitLearn
open Program

theorem next_token_rules_have_mass_at_most_one :
    Statement.next_token_rules_have_mass_at_most_one := fun rule => nextToken_isModel rule []

theorem programs_have_mass_at_most_one : Statement.programs_have_mass_at_most_one :=
  fun _ => next_token_rules_have_mass_at_most_one _

theorem the_code_of_a_valid_program_decodes : Statement.the_code_of_a_valid_program_decodes :=
  fun _ => reads_program

theorem valid_programs_satisfy_kraft : Statement.valid_programs_satisfy_kraft :=
  fun _ distinct valid => weight_of_readable distinct fun _ h => reads_program (valid _ h)

theorem one_learner_identifies_every_valid_program :
    Statement.one_learner_identifies_every_valid_program := fun proposed program valid => by
  have listed : all.model (place program.code) = program.probability := by
    simp only [all, word_place, ofCode_eq.2 ⟨valid, rfl⟩, Option.elim]
  exact listed ▸
    the_mdl_learner_identifies_every_listed_model all 0 _ proposed all_models all_kraft

/-! ## Examples: the hypotheses can be met, and the definitions say something -/

/-- `def weights(prefix): return {"a": 1, None: len(prefix)}` -/
example :
    let pair (key value : Node) : Node := ⟨.tuple, 0, "", [key, value]⟩
    let entries := pair (pair ⟨.token, 0, "a", []⟩ ⟨.number, 1, "", []⟩)
      (pair ⟨.none, 0, "", []⟩ ⟨.len, 0, "", [⟨.variable, 0, "", []⟩]⟩)
    let program : Program :=
      [⟨.function, 1, "", [⟨.block, 0, "", [⟨.return, 0, "", [⟨.dict, 0, "", [entries]⟩]⟩]⟩]⟩]
    program.Valid ∧ program.probability ["a", "a"] = 1 / 3 := by decide +kernel

end LimitLearn
