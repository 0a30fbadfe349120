import Axioms
import Theorems.Bias
import Theorems.Bounds
import Theorems.CodeLengths
import Theorems.Codes
import Theorems.Dependence
import Theorems.Diagonal
import Theorems.Ergodic
import Theorems.Families
import Theorems.Fit
import Theorems.Gold
import Theorems.Identification
import Theorems.Learnability
import Theorems.Noise
import Theorems.Programs
/-!
# Every theorem

To know what they say, read `spec/lean`. Nothing in this folder needs trust.

The axioms are Lean's own three. An unfinished proof would add `sorryAx`.
-/

/-- info: [Classical.choice, Quot.sound, propext] -/
#guard_msgs in #print_axioms_of_the_theorems
