import Spec.Witness
import Proofs.Samples
import Proofs.Kraft
import Proofs.Stream
/-! # The rational coins meet the hypotheses of the identification theorem -/
namespace LimitLearn

theorem coin_isModel {heads : Rat} (h0 : 0 ≤ heads) (h1 : heads ≤ 1) : IsModel (coin heads) := by
  have nonneg (side : Bool) : 0 ≤ coin heads side := by grind [coin]
  exact ⟨nonneg, fun S hS => Rat.le_trans
    (sum_le_of_subset (T := [true, false]) nonneg hS (by simp)) (by simp [sum, coin]; grind)⟩

theorem rationalCoins_models (i : Nat) : IsModel (rationalCoins.model i) :=
  coin_isModel (Std.le_min_iff.2 ⟨by decide, div_nonneg Rat.natCast_nonneg Rat.natCast_nonneg⟩)
    Std.min_le_left

theorem rationalCoins_kraft : rationalCoins.Kraft := fun _ =>
  weight_of_readable (read := fun bits => (readGamma bits).map fun (n, rest) => (n - 1, rest))
    List.nodup_range fun i _ rest => by simp [reads_gamma i.succ_pos rest]

theorem rationalCoins_complete {n d : Nat} (hd : 0 < d) (h : n ≤ d) :
    rationalCoins.model (2 ^ d + n) = coin (n / d) := by
  have := @Nat.lt_two_pow_self d
  have log : (2 ^ d + n).log2 = d := (Nat.log2_eq_iff (by omega)).2 (by omega)
  have le : (n / d : Rat) ≤ 1 :=
    (div_le_iff (Rat.natCast_pos.2 hd)).2 (by simpa using Rat.natCast_le_natCast.2 h)
  simp only [rationalCoins, log, Nat.add_sub_cancel_left]
  congr 1; grind

theorem fair_coin_never_eventually : ¬ EventuallyAlways (coin (1 / 2)) fun _ => False :=
  never_eventually (S := [true, false]) (coin_isModel (by grind) (by grind)) (by decide)
    (by decide +kernel)

end LimitLearn
