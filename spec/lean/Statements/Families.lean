import Spec.ModelCode
import Spec.Witness
/-! # The model families -/
namespace LimitLearn.Statement

/-! **Lemma for `families-are-distributions`:** as Lean defines them, tables, mixtures, automata,
n-grams, HMMs and PCFGs have mass at most 1, with empty, unary and cyclic rules too; noise and
next-token programs have theorems under their own claims; the other families' mass, and that Python
gives the defined probabilities, are only tested. -/

def tables_and_mixtures_have_mass_at_most_one : Prop :=
  ∀ {α : Type} [DecidableEq α],
    (∀ table : Table α, AtMostOne table.weights → IsModel table.probability) ∧
    ∀ parts : Table (α → Rat),
      AtMostOne parts.weights → (∀ p ∈ parts.keys, IsModel p) → IsModel (mixture parts)

/-- The automaton need not be deterministic, nor ever stop. -/
def automata_have_mass_at_most_one : Prop :=
  ∀ {σ τ : Type} [DecidableEq τ] (A : Automaton σ τ) (start : σ),
    (∀ state, AtMostOne (A state).weights) → IsModel (A.probability start)

/-- For every grammar. So the limits exist and have mass at most 1, be they rational or not. -/
def derivations_of_any_height_have_mass_at_most_one : Prop :=
  ∀ {τ : Type} [DecidableEq τ] (G : PCFG τ) (height A : Nat),
    (∀ rules ∈ G, AtMostOne rules.weights) →
    IsModel (G.upTo height A) ∧ ∀ x, G.upTo height A x ≤ G.upTo (height + 1) A x

-- Main theorem.
/-- Tables, automata, n-grams, HMMs and grammars. A grammar's `p` is the whole infinite sum. -/
def valid_models_have_mass_at_most_one : Prop :=
  ∀ (model : Model) (p : List String → Rat), model.Valid → model.Gives p → IsModel p

/-! **Lemma for `families-are-distributions`:** the chart that Python's PCFGs are tested against is
exact where the sums over derivations are finite, and elsewhere any solution of the rules bounds
them from above. -/

/-- `settle` is right when it answers, and answers if the sums for the stretches stop growing. -/
def a_settled_chart_is_exact : Prop :=
  ∀ {τ : Type} [DecidableEq τ] (G : PCFG τ) (x : List τ), (∀ rules ∈ G, AtMostOne rules.weights) →
    (∀ fuel p, G.settle x fuel = some p → G.Gives x p) ∧
    ∀ height, (∀ A y, y <:+: x → G.upTo (height + 1) A y = G.upTo height A y) →
      (G.settle x (height + 2)).isSome

/-- Where the sum is infinite, this is the bound from above. -/
def a_chart_that_solves_the_rules_bounds_the_derivations : Prop :=
  ∀ {τ : Type} [DecidableEq τ] (G : PCFG τ) (chart : Chart τ) (x : List τ) (height : Nat),
    (∀ rules ∈ G, AtMostOne rules.weights) →
    (∀ A y, y <:+: x → 0 ≤ chart A y ∧ G.expand chart A y = chart A y) →
    G.upTo height 0 x ≤ chart 0 x

/-! **Lemma for `identifies-listed-class`:** the theorem's hypotheses hold, and so MDL identifies
the truth, in any list of distinct tables, automata, n-grams, HMMs and PCFGs with rational
probabilities, each at the length of the code that ships; next-token programs have their own claim,
and for the other families the hypotheses are only tested. -/

def mdl_identifies_the_truth_among_valid_models : Prop :=
  ∀ (models : Nat → Model) (p : Nat → List String → Rat) (truth reach : Nat)
    (proposed : List (List String) → List Nat),
    models.Injective → (∀ i, (models i).Valid ∧ (models i).Gives (p i)) →
    let C : Class (List String) := { model := p, bits := fun i => (models i).code.length }
    EventuallyAlways (p truth) fun seen =>
      C.Right truth (listed reach seen.length ++ proposed seen) seen

/-! **Exception to `standard-models-are-computable`:** the finite derivations of S → S S [3/5] | x
[2/5] have total probability exactly 2/3. -/

-- Main theorem.
def a_grammar_can_have_mass_two_thirds : Prop :=
  (∀ trees, trees.Nodup → sum trees Derivation.probability ≤ 2 / 3) ∧
  ∀ ε : Rat, 0 < ε → ∃ trees, trees.Nodup ∧ 2 / 3 - ε ≤ sum trees Derivation.probability

end LimitLearn.Statement
