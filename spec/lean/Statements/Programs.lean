import Spec.Program.Learner
/-! # Next-token programs -/
namespace LimitLearn.Statement

/-! **Support for `identifies-every-total-program`:** one learner, a definition that Lean compiles,
settles on the distribution of each valid program with chance as near 1 as you like, since every
next-token rule has mass at most 1 and the code of a valid program decodes, and so meets Kraft's
inequality. -/

/-- Whatever gives the weights: a program, a user's class or a neural network. -/
def next_token_rules_have_mass_at_most_one : Prop :=
  ∀ {τ : Type} [DecidableEq τ] (rule : NextToken τ), IsModel (rule.probability [])

def programs_have_mass_at_most_one : Prop := ∀ program : Program, IsModel program.probability

def the_code_of_a_valid_program_decodes : Prop :=
  ∀ program : Program, program.Valid → Reads Program.read program.code program

def valid_programs_satisfy_kraft : Prop :=
  ∀ programs : List Program, programs.Nodup → (∀ program ∈ programs, program.Valid) →
    sum programs (fun program => weight program.code.length) ≤ 1

-- Main theorem.
/-- **One learner identifies every program.** It is not even told the tokens. -/
def one_learner_identifies_every_valid_program : Prop :=
  ∀ (proposed : List (List String) → List Nat) (program : Program),
    program.Valid → Identifies (Program.learner proposed) program.probability

end LimitLearn.Statement
