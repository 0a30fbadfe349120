import Spec.Rivals
/-! # Rivals that tilt the odds within pairs of sentences. Mirrors `cpi.fit.neighbours`. -/
namespace LimitLearn.Fit
variable {α : Type}

/-- Each token's number, and the token that takes its place. -/
structure Swap where
  number : Token → Nat
  partner : Token → Token

def byPlace (alphabet : List Token) : Swap :=
  ⟨(alphabet.idxOf ·), fun t => alphabet.getD (alphabet.idxOf t ^^^ 1) t⟩

def bySpelling : Swap :=
  ⟨List.foldl (256 * · + ·) 0, fun t => t.dropLast ++ t.getLast?.toList.map (· ^^^ 1)⟩

/-- A sentence after the edit, and the edit's position. No theorem depends on these details. -/
def edited (swap : Swap) (stride : Nat) (x : Sentence) : Sentence × Nat :=
  let size := x.length
  let numbers := x.map swap.number
  let hashed := numbers.map (· / 2) ++
    (numbers.zipIdx.filter fun (_, i) => 8 ≤ i ∧ i % 4 = 0).map (·.1)
  let hash := (size + (hashed.mapIdx fun i n => (i + 1) * n).sum) * 2654435761 % (2 ^ 31 - 1)
  let i := hash % size
  let twin := [i, i, size - 1 - i, (i + (size + 1) / 2) % size].getD (hash / size % 4) i
  if hash / size / 4 % stride ≠ 0 then (x, i)
  else (x.mapIdx fun j t => if j = i ∨ j = twin then swap.partner t else t, i)

/-- The edited sentence, if a second edit undoes the first. -/
def neighbour [DecidableEq α] (edit : α → α × Nat) (x : α) : α :=
  if edit (edit x).1 = (x, (edit x).2) then (edit x).1 else x

/-- Ways to describe the token at a position. -/
def descriptions : List (List Nat → Nat → List Nat) :=
  ([1, 2, 3, 5].map fun k x i => (x.take (i + 1)).drop (i + 1 - k)) ++
    [fun x i => [x.count (x.getD i 0)], fun x i => ((x.take i).reverse.idxOf? (x.getD i 0)).toList]

/-- What a sentence's probability is multiplied by, when the odds within its pair are tilted
towards the greater description. -/
def gain (p : α → Rat) (other : α → α) (describe : α → List Nat) (tilt : Rat) (x : α) : Rat :=
  let favour (y : α) := if describe (other y) < describe y then tilt else 1
  favour x * (p x + p (other x)) / (favour x * p x + favour (other x) * p (other x))

/-- The two descriptions of a pair, the lesser first. -/
def pairCell (other : α → α) (describe : α → List Nat) (x : α) : List Nat × List Nat :=
  if describe x < describe (other x) then (describe x, describe (other x))
  else (describe (other x), describe x)

/-- Each tilt with its prior chance. -/
def tilts (doubt : Rat) : List (Rat × Rat) :=
  (1, 1 - doubt) :: [1 / 32, 1 / 4, 2 / 3, 3 / 2, 4, 32].map (·, doubt / 6)

/-- The probability of a sample, when each cell draws its own tilt from the prior. -/
def tilted (p : α → Rat) (other : α → α) (describe : α → List Nat) (prior : List (Rat × Rat))
    (sample : List α) : Rat :=
  likelihood p sample * byCell (pairCell other describe)
    (fun alike => sum prior fun t => t.2 * likelihood (gain p other describe t.1) alike) sample

def neighbourRivals (p : Sentence → Rat) (swap : Swap) (thinning : Nat) :
    List (List Sentence → Rat) :=
  let edit := edited swap (thinning + 1)
  descriptions.flatMap fun describe => [1 / 2, 1 / 128].map fun doubt =>
    tilted p (neighbour edit) (fun x => describe (x.map swap.number) (edit x).2) (tilts doubt)

end LimitLearn.Fit
