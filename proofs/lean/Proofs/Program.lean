import Spec.Program.Learner
import Proofs.Kraft
import Proofs.ModelCode
import Proofs.NextToken
/-! # The code of a program decodes, and the list of all programs has Kraft weights -/
namespace LimitLearn.Program
variable {alphabet : List String} {nodes : List Node} {node : Node}

private theorem codes_eq : codes alphabet nodes = nodes.flatMap (Node.code alphabet) := by
  induction nodes <;> simp_all [codes]

private theorem of_mem (h : node ∈ nodes) : (areValid nodes → node.isValid) ∧
    node.tokens ⊆ tokens nodes ∧ (node.code alphabet).length ≤ (codes alphabet nodes).length := by
  induction nodes <;> grind [areValid, tokens, codes]

private theorem reads_kind (kind : Kind) :
    Reads ((readIndex 50).map Kind.ofNat) (index kind.ctorIdx 50) kind :=
  (reads_index (by cases kind <;> decide)).map kind.ofNat_ctorIdx

private theorem reads_nodes {depth : Nat} (valid : areValid nodes)
    (listed : tokens nodes ⊆ alphabet) (short : (codes alphabet nodes).length < depth + 1) :
    Reads ((readNode alphabet depth).times nodes.length) (codes alphabet nodes) nodes := by
  induction depth using Nat.strongRecOn generalizing nodes with | ind depth ih
  refine codes_eq ▸ reads_times fun ⟨kind, label, text, children⟩ member => ?_
  have ⟨parts, among, size⟩ := of_mem (alphabet := alphabet) member
  replace parts := parts valid
  replace among := List.Subset.trans among listed
  simp only [Node.isValid, Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq] at parts
  simp only [Node.tokens, List.append_subset] at among
  have : (index kind.ctorIdx 50).length = 6 := length_binary ..
  simp only [Node.code, List.length_append] at size
  obtain _ | depth := depth
  · omega
  refine (reads_kind kind).andThen <| Reads.andThen (x := label) ?_ <|
    Reads.andThen (x := text) ?_ <| Reads.andThen (x := children.length) ?_ <|
      (ih depth (by omega) parts.2 among.2 (by omega)).map rfl
  · split
    · exact reads_natural _
    · exact (show 0 = label by grind) ▸ reads_give _
  · split
    · exact reads_token (by grind)
    · exact (show "" = text by grind) ▸ reads_give _
  · cases fixed : kind.arity with
    | none => exact reads_natural _
    | some n => exact (show n = children.length by grind) ▸ reads_give _

mutual
private theorem no_empty_token : ∀ node : Node, node.isValid → "" ∉ node.tokens
  | ⟨_, _, _, children⟩ => by have := no_empty_tokens children; grind [Node.isValid, Node.tokens]
private theorem no_empty_tokens : ∀ nodes : List Node, areValid nodes → "" ∉ tokens nodes
  | [] => by simp [tokens]
  | node :: rest => by
    have := no_empty_token node; have := no_empty_tokens rest
    grind [areValid, tokens]
end

theorem reads_program {program : Program} (h : Valid program) : Reads read (code program) program :=
  (reads_natural _).andThen <|
    (reads_times fun token listed => reads_text fun empty =>
      no_empty_tokens _ h.2 (by simpa [empty] using listed)).andThen <|
    (reads_index (by decide)).andThen <| by
      rw [if_neg (by decide)]
      refine (reads_gamma h.1).andThen fun rest => reads_nodes h.2 (fun _ => by simp) ?_ rest
      simp; omega

/-- Where `word` lists these bits. -/
def place : Word → Nat
  | [] => 0
  | bit :: rest => 2 * place rest + bit.toNat + 1

theorem word_place (bits : Word) : word (place bits) = bits := by
  induction bits with
  | nil => rw [place, word]
  | cons bit rest ih => rw [place, word]; cases bit <;> simp <;> grind

private theorem place_word (i : Nat) : place (word i) = i := by
  fun_induction word i <;> grind [place, Bool.toNat]

theorem ofCode_eq {bits : Word} {program : Program} :
    ofCode bits = some program ↔ Valid program ∧ code program = bits := by
  refine ⟨fun h => of_decide_eq_true (Option.filter_eq_some_iff.1 h).2, fun ⟨valid, same⟩ => ?_⟩
  have := reads_program valid []
  rw [List.append_nil, same] at this
  exact Option.filter_eq_some_iff.2 ⟨by rw [this]; rfl, decide_eq_true ⟨valid, same⟩⟩

theorem all_models (i : Nat) : IsModel (all.model i) := by
  dsimp only [all]
  cases ofCode (word i)
  · exact ⟨fun _ => Rat.le_refl, fun S _ => (sum_zero S).symm ▸ by decide⟩
  · exact nextToken_isModel ..

theorem all_kraft : all.Kraft := fun n => by
  let programs (n : Nat) := (List.range n).filterMap fun i => ofCode (word i)
  have distinct : (programs n).Nodup := List.nodup_range.filterMap _ fun i j _ _ hi _ hj => by
    have := place_word i; have := place_word j; have := ofCode_eq.1 hi; have := ofCode_eq.1 hj
    grind
  have light := weight_of_readable distinct fun _ h =>
    have ⟨_, _, found⟩ := List.mem_filterMap.1 h
    reads_program (ofCode_eq.1 found).1
  suffices 2 * sum (List.range n) (fun i => weight (all.bits i)) + weight n ≤
      sum (programs n) (fun program => weight (code program).length) + 1 by
    have := weight_pos n; grind
  clear distinct light
  induction n with
  | zero => simp [programs, sum, weight_zero]
  | succ n ih =>
    have := weight_pos n
    simp only [programs, List.range_succ, List.filterMap_append, sum_append, all] at ih ⊢
    cases found : ofCode (word n) with
    | none => simp [found, sum, weight_succ] at ih ⊢; grind
    | some program => simp [found, sum, weight_succ, (ofCode_eq.1 found).2] at ih ⊢; grind

end LimitLearn.Program
