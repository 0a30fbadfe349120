import Spec.Acquisition
/-! # Learnability. A length of `b` bits is written `2^b`. -/
namespace LimitLearn.Statement

/-! **Support for `occurrences-needed-is-least`:** n occurrences cover the cost exactly when n is at
least the number needed. -/

-- Main theorem.
def occurrences_needed_is_least : Prop :=
  ∀ (cost saving : Rat) (n : Nat),
    1 < saving → (occurrencesNeeded cost saving ≤ n ↔ cost ≤ saving ^ n)

/-! **Lemma for `three-factors`:** the occurrences needed never fall as the cost rises, nor rise as
the saving does. -/

-- Main theorem.
def occurrences_needed_rises_with_cost_and_falls_with_saving : Prop :=
  ∀ (cost cost' saving saving' : Rat),
    1 < saving' → cost ≤ cost' → saving' ≤ saving →
    occurrencesNeeded cost saving ≤ occurrencesNeeded cost' saving'

/-! **Lemma for `simple-then-accurate`:** the grammar of lower mean length costs no more exactly
from the crossover on, and without a crossover the cheap one ends ahead. -/

def the_lead_changes_only_at_the_crossover : Prop :=
  ∀ (cheap accurate : Grammar) (N n : Nat),
    0 < cheap.cost → 0 < accurate.rate → crossover cheap accurate = some N →
    (accurate.total n ≤ cheap.total n ↔ N ≤ n)

def without_a_crossover_the_cheap_grammar_ends_ahead : Prop :=
  ∀ (cheap accurate : Grammar),
    0 < accurate.cost → 0 < cheap.rate → crossover cheap accurate = none →
    ∃ N, ∀ n, N ≤ n → cheap.total n < accurate.total n

/-! **Exception to `fewer-symbols-halve-years`:** at a saving of 1 bit, a cost of 5·log2 S + 60
needs 144 occurrences with 100,000 symbols and 99 with 200. -/

-- Main theorem.
def fewer_symbols_need_not_halve_the_wait : Prop :=
  occurrencesNeeded (100000 ^ 5 * 2 ^ 60) 2 = 144 ∧
  occurrencesNeeded (200 ^ 5 * 2 ^ 60) 2 = 99

/-! **Exception to `ranking-ignores-symbols`:** costs of 10·log2 S and 5·log2 S + 60 change places
between 200 and 100,000 symbols. -/

-- Main theorem.
def the_number_of_symbols_can_reverse_a_ranking : Prop :=
  occurrencesNeeded (200 ^ 10) 2 < occurrencesNeeded (200 ^ 5 * 2 ^ 60) 2 ∧
  occurrencesNeeded (100000 ^ 5 * 2 ^ 60) 2 < occurrencesNeeded (100000 ^ 10) 2

end LimitLearn.Statement
