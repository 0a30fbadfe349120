import Spec.ModelCode
import Spec.ModelReader
/-! # The code of a model, and the codes beneath it -/
namespace LimitLearn.Statement

/-! **Lemma for `model-codes-decode`:** the codes for integers, text and weights decode, alone or in
sequence, and any code that decodes has Kraft weights. -/

def integer_codes_decode : Prop :=
  ∀ (n : Nat),
    (0 < n → Reads readGamma (gamma n) n ∧ Reads readDelta (delta n) n) ∧
    ∀ choices, n < choices → Reads (readIndex choices) (index n choices) n

def codes_in_sequence_decode : Prop :=
  ∀ {α β : Type} (read : Reader α) (next : α → Reader β) (a b : Word) (x : α) (y : β),
    Reads read a x → Reads (next x) b y → Reads (read.andThen next) (a ++ b) y

def a_code_that_decodes_weighs_at_most_one : Prop :=
  ∀ {α : Type} (read : Reader α) (write : α → Word) (S : List α),
    S.Nodup → (∀ x ∈ S, Reads read (write x) x) → sum S (fun x => weight (write x).length) ≤ 1

def the_code_for_weights_decodes : Prop :=
  ∀ (weights : List Rat),
    IsDistribution weights → Reads (readWeights weights.length) (weightsCode weights) weights

def the_code_for_text_decodes : Prop :=
  ∀ (text : String), text ≠ "" → Reads readText (textCode text) text

/-! **Lemma for `model-codes-decode`:** the whole code of every table, automaton, n-gram, HMM and
PCFG decodes, and together they obey Kraft's inequality; next-token programs have theorems under
their own claim, and the codes of the other families are only tested. -/

-- Main theorem.
def the_code_of_a_valid_model_decodes : Prop :=
  ∀ (model : Model), model.Valid → Reads readModel model.code model

def valid_models_satisfy_kraft : Prop :=
  ∀ (models : List Model), models.Nodup → (∀ model ∈ models, model.Valid) →
    sum models (fun model => weight model.code.length) ≤ 1

end LimitLearn.Statement
