import Statements.CodeLengths
import Proofs.Ceiling
import Proofs.Divergence
import Proofs.Gibbs
import Proofs.Shannon
/-! # The proof of each statement in `Statements.CodeLengths` -/
namespace LimitLearn

theorem code_length_is_least : Statement.code_length_is_least :=
  @fun _ _ positive => ceilingBits_le_iff positive

theorem code_lengths_satisfy_kraft : Statement.code_lengths_satisfy_kraft :=
  @fun _ _ S model distinct possible =>
    Rat.le_trans (sum_le_sum fun x h => weight_ceilingBits_le (possible x h))
      (model.mass S distinct)

theorem shannon_code_has_the_ceiling_lengths : Statement.shannon_code_has_the_ceiling_lengths :=
  @fun _ masses d => shannon_lengths masses d

theorem shannon_code_is_prefix_free : Statement.shannon_code_is_prefix_free :=
  @fun _ _ _ total => shannon_free total

theorem shannon_code_decodes : Statement.shannon_code_decodes :=
  @fun _ _ _ _ total coded => decodes (shannon_free total) coded

theorem the_truth_has_the_least_mean_ideal_length :
    Statement.the_truth_has_the_least_mean_ideal_length :=
  fun _ _ _ => gibbs_strict

theorem lower_divergence_is_shorter_mean_ideal_length :
    Statement.lower_divergence_is_shorter_mean_ideal_length :=
  fun _ _ _ _ => divergenceRatio_lt_iff

theorem a_nearer_bias_can_have_a_longer_mean_ideal_length :
    Statement.a_nearer_bias_can_have_a_longer_mean_ideal_length :=
  ⟨false :: List.replicate 9 true, by unfold InProportion; decide +kernel⟩

theorem every_table_has_a_sample_in_proportion : Statement.every_table_has_a_sample_in_proportion :=
  fun _ => exists_inProportion

theorem the_truth_overtakes_a_cheaper_model : Statement.the_truth_overtakes_a_cheaper_model :=
  fun _ _ _ _ _ exact model differ possible => truth_overtakes exact model differ possible

theorem the_ceiling_code_is_not_optimal : Statement.the_ceiling_code_is_not_optimal :=
  ⟨([·]), by unfold PrefixFree; decide +kernel⟩

theorem under_ceilings_a_wrong_model_codes_shorter :
    Statement.under_ceilings_a_wrong_model_codes_shorter := by
  unfold Statement.under_ceilings_a_wrong_model_codes_shorter; decide +kernel

theorem under_ceilings_a_fair_coin_beats_the_truth_for_ever :
    Statement.under_ceilings_a_fair_coin_beats_the_truth_for_ever :=
  @fun trueBits fairBits => fair_coin_wins trueBits fairBits

theorem under_ceilings_the_shorter_model_can_be_less_probable :
    Statement.under_ceilings_the_shorter_model_can_be_less_probable :=
  ⟨[true, false, false], by decide +kernel⟩

theorem under_ceilings_every_rate_up_to_a_half_saves_one_bit :
    Statement.under_ceilings_every_rate_up_to_a_half_saves_one_bit :=
  @fun _ positive small => ceiling_saving positive small

/-! ## Examples: the hypotheses can be met, and the definitions say something -/

example : codewords 10 0 [("a", 9), ("b", 1)] =
    [("a", [false]), ("b", [true, true, true, false])] := by decide +kernel

/-- Four more bits buy the truth (1/3, 2/3), which overtakes a fair coin at the 49th toss. -/
example : let sample := [true, false, false]
    InProportion (coin (1 / 3)) sample ∧
    crossover (.ofModel 2 (coin (1 / 2)) sample) (.ofModel 6 (coin (1 / 3)) sample) = some 49 := by
  unfold InProportion; decide +kernel

end LimitLearn
