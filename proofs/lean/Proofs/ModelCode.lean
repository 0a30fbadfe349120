import Spec.ModelCode
import Spec.ModelReader
import Proofs.Weights
/-! # The code of a model decodes -/
namespace LimitLearn
variable {α β : Type} {alphabet : List String} {earlier xs : List α}

private theorem mem_withEarlier {e : List α × α} : e ∈ withEarlier earlier xs ↔
    ∃ before after, xs = before ++ e.2 :: after ∧ e.1 = earlier ++ before := by
  induction xs generalizing earlier with
  | nil => simp [withEarlier]
  | cons x xs ih =>
    simp only [withEarlier, List.mem_cons, ih]
    constructor
    · rintro (rfl | ⟨before, after, _, _⟩)
      · exact ⟨[], xs, by simp⟩
      · exact ⟨x :: before, after, by simp [*]⟩
    · rintro ⟨_ | ⟨y, before⟩, after, _, _⟩
      · left; ext1 <;> simp_all
      · exact .inr ⟨before, after, by simp_all⟩

private theorem map_withEarlier (earlier xs : List α) :
    (withEarlier earlier xs).map (·.2) = xs := by
  induction xs generalizing earlier <;> simp_all [withEarlier]

private theorem reads_inTurn {read : List α → Reader α} {write : List α × α → Word}
    (h : ∀ e ∈ withEarlier earlier xs, Reads (read e.1) (write e) e.2) :
    Reads (Reader.inTurn read earlier xs.length) ((withEarlier earlier xs).flatMap write) xs := by
  induction xs generalizing earlier with
  | nil => exact reads_give _
  | cons x xs ih =>
    have ⟨first, rest⟩ := List.forall_mem_cons.1 h
    exact first.andThen ((ih rest).map rfl)

private theorem reads_untilClosed {read : List α → Reader α} {write : List α × α → Word}
    {calledFor : List α → Nat} (closed : Closed calledFor xs)
    (h : ∀ e ∈ withEarlier [] xs, Reads (read e.1) (write e) e.2 ∧ 0 < (write e).length) :
    Reads (Reader.untilClosed read calledFor) ((withEarlier [] xs).flatMap write) xs := by
  suffices ∀ rows earlier fuel, earlier ++ rows = xs →
      (∀ e ∈ withEarlier earlier rows, e ∈ withEarlier [] xs) →
      ((withEarlier earlier rows).flatMap write).length ≤ fuel →
      Reads (Reader.untilClosed.go read calledFor fuel earlier)
        ((withEarlier earlier rows).flatMap write) xs from
    fun rest => this xs [] _ rfl (fun _ => id) (by simp) rest
  intro rows
  induction rows with
  | nil =>
    intro earlier fuel whole _ _
    obtain rfl : earlier = xs := by simpa using whole
    unfold Reader.untilClosed.go
    rw [if_pos closed.2]
    exact reads_give _
  | cons row rows ih =>
    intro earlier fuel whole among enough
    have ⟨first, rest⟩ := List.forall_mem_cons.1 among
    have ⟨reads, _⟩ := h _ first
    rw [withEarlier, List.flatMap_cons, List.length_append] at enough
    obtain _ | fuel := fuel
    · omega
    rw [Reader.untilClosed.go, if_neg (Nat.not_le.2 (closed.1 _ first))]
    exact reads.andThen (ih (earlier ++ [row]) fuel (by simpa using whole) rest (by omega))

theorem reads_token {token : String} (h : token ∈ alphabet) :
    Reads (readToken alphabet) (tokenIndex alphabet token) token :=
  have lt := List.idxOf_lt_length_of_mem h
  (reads_index lt).map (by simp [lt])

private theorem zip_parts (pairs : List (α × β)) :
    (pairs.map (·.1)).zip (pairs.map (·.2)) = pairs := by
  induction pairs <;> simp_all

private theorem reads_table {table : Table α} {read : Nat → Reader (List α)} {write : List α → Word}
    (h : IsDistribution table.weights)
    (keys : Reads (read table.keys.length) (write table.keys) table.keys) :
    Reads (readTable read) (tableCode write table) table := by
  have weights := (reads_weights h).map (f := table.keys.zip) (zip_parts table)
  have positive := h.length_pos
  rw [show table.weights.length = table.length from List.length_map _] at weights positive
  rw [show table.keys.length = table.length from List.length_map _] at keys
  exact (reads_gamma positive).andThen (keys.andThen weights)

private theorem reads_row {row : Row α} {read : Reader α} {write : α → Word}
    (h : IsDistribution row.weights) (keys : ∀ key ∈ row.moves.keys, Reads read (write key) key) :
    Reads (readRow read) (rowCode write row) row := by
  refine (reads_flag _).andThen ((reads_gamma h.length_pos).andThen ?_)
  have size : row.weights.length - (decide (row.stop ≠ 0)).toNat = row.moves.keys.length := by
    by_cases zero : row.stop = 0 <;> simp [Row.weights, Table.weights, Table.keys, zero]
  rw [size]
  refine (reads_times keys).andThen ((reads_weights h).map ?_)
  obtain ⟨stop, moves⟩ := row
  congr 1
  · by_cases zero : stop = 0 <;> simp [Row.weights, Table.weights, Table.keys, zero]
  · clear h keys size
    induction moves <;> simp_all [Row.weights, Table.weights, Table.keys]

private theorem reads_family (slot : Nat) {next : Nat → Reader Model} {body : Word} {model : Model}
    (reads : Reads (next slot) body model) (h : slot < 16 := by decide) :
    Reads ((readIndex 16).andThen next) (index slot 16 ++ body) model :=
  (reads_index h).andThen reads

private theorem reads_symbol {earlier : List (Symbol String)} {symbol : Symbol String}
    (next : known (earlier ++ [symbol]) ≤ known earlier + 1)
    (listed : ∀ token, symbol = .token token → token ∈ alphabet) :
    Reads (readSymbol alphabet earlier) (symbolCode alphabet earlier symbol) symbol := by
  cases symbol with
  | token token =>
    rw [readSymbol, if_neg (List.ne_nil_of_mem (listed token rfl))]
    exact (reads_flag true).andThen ((reads_token (listed token rfl)).map rfl)
  | nonterminal A =>
    have : known (earlier ++ [.nonterminal A]) = max (known earlier) (A + 1) := by simp [known]
    refine Reads.andThen (x := false) ?_ ((reads_index (by omega)).map rfl)
    split
    · exact reads_give _
    · exact reads_flag _

private theorem reads_grammar {G : PCFG String} (h : (Model.grammar G).WellFormed)
    (listed : ∀ token ∈ (Model.grammar G).tokens, token ∈ alphabet) :
    Reads (readBody alphabet) ((Model.grammar G).body alphabet) (.grammar G) := by
  unfold readBody Model.body; refine reads_family 8 ?_
  refine (reads_untilClosed h.2.1 fun rules hr => ?_).map rfl
  have ⟨above, below, hG, habove⟩ := mem_withEarlier.1 hr
  have weights := h.1 rules.2 (by simp [hG])
  refine ⟨reads_table weights (reads_inTurn fun right hb => (reads_natural _).andThen
    (reads_inTurn fun symbol hs => ?_)), ?_⟩
  · have ⟨before, after, hkeys, hbefore⟩ := mem_withEarlier.1 hb
    have ⟨left, rest, hright, hleft⟩ := mem_withEarlier.1 hs
    have placed : G.symbols =
        symbol.1 ++ symbol.2 :: (rest ++ after.flatten ++ PCFG.symbols below) := by
      simp [PCFG.symbols, hG, hkeys, hright, hleft, hbefore, habove]
    refine reads_symbol (h.2.2 symbol (mem_withEarlier.2 ⟨_, _, placed, rfl⟩)) fun token same => ?_
    exact listed token (List.mem_filterMap.2 ⟨symbol.2, by simp [placed], by rw [same]⟩)
  · have : 0 < rules.2.length := by simpa [Table.weights] using weights.length_pos
    simp only [rulesCode, tableCode, gamma, List.length_append, length_binary]
    grind [bitLength]

private theorem reads_body {model : Model} (h : model.WellFormed)
    (listed : ∀ token ∈ model.tokens, token ∈ alphabet) :
    Reads (readBody alphabet) (model.body alphabet) model := by
  cases model with
  | grammar G => exact reads_grammar h listed
  | table entries =>
    unfold readBody Model.body; refine reads_family 0 ?_
    exact (reads_table h <| reads_times fun sentence hs =>
      (reads_natural _).andThen <| reads_times fun token ht =>
        reads_token (listed token (List.mem_flatten_of_mem hs ht))).map rfl
  | automaton rows =>
    unfold readBody Model.body; refine reads_family 4 ?_
    refine (reads_gamma h.1).andThen <|
      (reads_times fun row hr => reads_row (h.2 row hr).1 fun arc ha => ?_).map rfl
    exact (reads_token (listed _ (List.mem_flatMap_of_mem hr (List.mem_map_of_mem ha)))).andThen
      ((reads_index ((h.2 row hr).2 arc ha)).map rfl)
  | ngram order rows =>
    unfold readBody Model.body; refine reads_family 5 ?_
    refine (reads_gamma h.1).andThen (Reads.map (x := rows) ?_ rfl)
    conv => arg 2; rw [← map_withEarlier [] rows, List.flatMap_map]
    refine reads_untilClosed h.2.1 fun e he => ⟨?_, by simp [rowCode]⟩
    have hr : e.2 ∈ rows := map_withEarlier [] rows ▸ List.mem_map_of_mem he
    exact reads_row (h.2.2 _ hr) fun _ ht => reads_token (listed _ (List.mem_flatMap_of_mem hr ht))
  | hiddenMarkov start states =>
    have ⟨first, others⟩ := List.forall_mem_cons.1 fun row hr =>
      reads_row (h.2 row hr).1 fun next hn => reads_index ((h.2 row hr).2 next hn)
    have rows := reads_times others
    have emits := reads_times (xs := states.map (·.2)) <| List.forall_mem_map.2 fun state hs =>
      reads_table (read := (readToken alphabet).times) (write := List.flatMap (tokenIndex alphabet))
        (h.1 state hs) <| reads_times fun _ ht =>
          reads_token (listed _ (List.mem_flatMap_of_mem hs ht))
    rw [List.length_map] at rows emits
    unfold readBody Model.body; refine reads_family 6 ?_
    exact (reads_natural _).andThen <| first.andThen <|
      rows.andThen <| emits.map (congrArg (Model.hiddenMarkov start) (zip_parts states))

theorem reads_model {model : Model} (h : model.Valid) : Reads readModel model.code model :=
  (reads_natural _).andThen <|
    (reads_times fun token listed => reads_text fun empty =>
      h.2 (by simpa [empty] using listed)).andThen
      (reads_body h.1 fun token => by simp)

end LimitLearn
