import Spec.Families
import Spec.MeanLength
import Spec.Shannon
import Spec.Weights
import Spec.Witness
/-! # Code lengths -/
namespace LimitLearn.Statement

/-! **Support for `ceiling-code-is-prefix-free`:** the length is the least k with p·2^k ≥ 1, the
lengths obey Kraft's inequality, and Shannon's code has them, is prefix-free and decodes, for every
finite distribution. -/

def code_length_is_least : Prop :=
  ∀ (p : Rat) (k : Nat), 0 < p → (ceilingBits p ≤ k ↔ 1 ≤ p * 2 ^ k)

-- Main theorem.
def code_lengths_satisfy_kraft : Prop :=
  ∀ {α : Type} (p : α → Rat) (S : List α),
    IsModel p → S.Nodup → (∀ x ∈ S, 0 < p x) → sum S (fun x => weight (ceilingBits (p x))) ≤ 1

def shannon_code_has_the_ceiling_lengths : Prop :=
  ∀ {α : Type} (masses : List (α × Nat)) (d : Nat),
    ((shannonCode masses d).map fun (x, word) => (x, word.length)).Perm
      ((masses.filter (0 < ·.2)).map fun (x, mass) => (x, codeLength mass d))

def shannon_code_is_prefix_free : Prop :=
  ∀ {α : Type} (masses : List (α × Nat)) (d : Nat),
    (masses.map (·.2)).sum ≤ d → PrefixFree ((shannonCode masses d).map (·.2))

-- Main theorem.
def shannon_code_decodes : Prop :=
  ∀ {α : Type} (masses : List (α × Nat)) (d : Nat) (message : List (α × Word)),
    (masses.map (·.2)).sum ≤ d → (∀ entry ∈ message, entry ∈ shannonCode masses d) →
    decode (shannonCode masses d) message.length (message.flatMap (·.2)) = message.map (·.1)

/-! **Support for `accurate-models-code-shorter`:** for every finite rational truth, lower
divergence means lower mean ideal length among models that allow its sentences, and the truth's is
below that of any other model. -/

/-- Gibbs's inequality: any other model, over any sentences, has a greater mean ideal length. -/
def the_truth_has_the_least_mean_ideal_length : Prop :=
  ∀ {α : Type} [DecidableEq α] (p q : α → Rat) (sample : List α),
    InProportion p sample → IsModel q → q ≠ p → likelihood q sample < likelihood p sample

-- Main theorem.
/-- Of two models that allow the sample, the one of lower divergence has the lower mean length. -/
def lower_divergence_is_shorter_mean_ideal_length : Prop :=
  ∀ {α : Type} (p q r : α → Rat) (sample : List α),
    (∀ x ∈ sample, 0 < p x ∧ 0 < q x ∧ 0 < r x) →
    (divergenceRatio p q sample < divergenceRatio p r sample ↔
      likelihood r sample < likelihood q sample)

/-- So those cover every truth that is finite and rational. -/
def every_table_has_a_sample_in_proportion : Prop :=
  ∀ {α : Type} [DecidableEq α] (table : Table α),
    IsDistribution table.weights → ∃ sample, InProportion table.probability sample

/-! **Exception to `accurate-models-code-shorter`:** under ceilings, a fair coin codes (1/3, 2/3)
more briefly on average than the truth does; and at ideal lengths, 0.75 codes a bias of 0.9 more
briefly than 0.99 does. -/

-- Main theorem.
/-- The bias 0.99 is nearer to the truth, 0.9, than 0.75 is. -/
def a_nearer_bias_can_have_a_longer_mean_ideal_length : Prop :=
  ∃ sample, InProportion (coin (9 / 10)) sample ∧
    likelihood (coin (99 / 100)) sample < likelihood (coin (3 / 4)) sample

-- Main theorem.
def under_ceilings_a_wrong_model_codes_shorter : Prop :=
  meanLength (coin (1 / 3)) (ceilingBits ∘ coin (1 / 2)) <
  meanLength (coin (1 / 3)) (ceilingBits ∘ coin (1 / 3))

/-! **Support for `simple-then-accurate`:** at mean ideal lengths, a cheaper wrong model that allows
every true sentence leads until the crossover and never from there on, for every finite rational
truth. -/

-- Main theorem.
/-- Figure 1, where `q` is the cheaper model. -/
def the_truth_overtakes_a_cheaper_model : Prop :=
  ∀ {α : Type} [DecidableEq α] (p q : α → Rat) (sample : List α) (cheapBits trueBits : Nat),
    InProportion p sample → IsModel q → q ≠ p → (∀ x ∈ sample, 0 < q x) → cheapBits < trueBits →
    let cheap := Grammar.ofModel cheapBits q sample
    let truth := Grammar.ofModel trueBits p sample
    ∃ N, 0 < N ∧ crossover cheap truth = some N ∧ ∀ n, (truth.total n ≤ cheap.total n ↔ N ≤ n)

example := every_table_has_a_sample_in_proportion

/-! **Counterexample to `ceiling-code-is-optimal`:** on (9/10, 1/10) the ceiling code averages 13/10
bits, and another prefix code 1. -/

-- Main theorem.
def the_ceiling_code_is_not_optimal : Prop :=
  ∃ code : Bool → Word,
  PrefixFree [code true, code false] ∧ meanLength (coin (9 / 10)) (code · |>.length) = 1 ∧
  meanLength (coin (9 / 10)) (ceilingBits ∘ coin (9 / 10)) = 13 / 10

/-! **Counterexample to `ceiling-mdl-identifies`:** under ceilings, whatever the two models cost, a
fair coin beats (1/3, 2/3) on its own data from some draw on for ever, with chance as near 1 as you
like. -/

-- Main theorem.
def under_ceilings_a_fair_coin_beats_the_truth_for_ever : Prop :=
  ∀ (trueBits fairBits : Nat),
    EventuallyAlways (coin (1 / 3)) fun seen => fairBits + ceilingDataBits (coin (1 / 2)) seen <
      trueBits + ceilingDataBits (coin (1 / 3)) seen

/-! **Exception to `mdl-equals-map`:** under ceilings, some sample is shorter with a fair coin but
likelier with (1/3, 2/3). -/

-- Main theorem.
def under_ceilings_the_shorter_model_can_be_less_probable : Prop :=
  ∃ sample,
  ceilingDataBits (coin (1 / 2)) sample < ceilingDataBits (coin (1 / 3)) sample ∧
  likelihood (coin (1 / 2)) sample < likelihood (coin (1 / 3)) sample

/-! **Exception to `three-factors`:** under ceilings the saving is 1 bit for every q above 0 and up
to 1/2. -/

-- Main theorem.
def under_ceilings_every_rate_up_to_a_half_saves_one_bit : Prop :=
  ∀ (q : Rat), 0 < q → q ≤ 1 / 2 → ceilingBits (1 - q) = 1

end LimitLearn.Statement
