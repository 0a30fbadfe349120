"""Model-written languages, many of which give one string several derivations.

The search was developed on the first set. The second was written at the same time, and was not run
until that work was done.
"""

from cpi import Grammar, Program

N, M, K = (
    f"{name} ~ geometric({p}) from 1;" for name, p in zip("nmk", ["1/3", "1/2", "1/2"], strict=True)
)
AB, ABC = "('a' [1/2] | 'b' [1/2])", "('a' [1/3] | 'b' [1/3] | 'c' [1/3])"
SWAP = "'a' -> 'b', 'b' -> 'a'"
DEVELOPMENT = {
    "anwan": f"{N} {M} 'a'^n {AB}^m 'a'^n",
    "wvw": f"{N} {M} x={AB}^n {AB}^m x",
    "wwv": f"{N} {M} x={AB}^n x {AB}^m",
    "wbmRw": f"{N} {M} x={AB}^n 'b'^m reverse(x)",
    "wwvv": f"{M} {K} x={AB}^m x y={AB}^k y",
    "(anbn)+": f"{M} ({N} 'a'^n 'b'^n)^m",
    "(wcw)+": f"{K} ({M} x={AB}^m 'c' x)^k",
    "(ab|b)ncn": f"{N} ('a' 'b' [1/2] | 'b' [1/2])^n 'c'^n",
    "an(b|bb)n": f"{N} 'a'^n ('b' [1/2] | 'b' 'b' [1/2])^n",
    "wbbv": f"{M} {K} {AB}^m 'b' 'b' {AB}^k",
    "an(bn|cn)dn": f"{N} 'a'^n ('b'^n [1/2] | 'c'^n [1/2]) 'd'^n",
    "palindromes": f"{N} x={AB}^n ('a' [1/4] | 'b' [1/4] | [1/2]) reverse(x)",
    "wwUwRw": f"{N} x={AB}^n (x [1/2] | reverse(x) [1/2])",
    "i=jUj=k": f"{N} {M} ('a'^n 'b'^n 'c'^m [1/2] | 'a'^m 'b'^n 'c'^n [1/2])",
    "wcv|w|": f"{N} {AB}^n 'c' {AB}^n",
    "(an|bn)cn": f"{N} ('a'^n [1/2] | 'b'^n [1/2]) 'c'^n",
    "x(x|c)m": f"{N} {M} x={AB}^n (x [1/2] | 'c' [1/2])^m",
    "(aab)n": f"{N} ('a' 'a' 'b')^n",
    "prefix": "S -> 'a' [3/5] | 'f' S S [1/5] | 'g' S [1/5]",
    "evenb": "S -> 'a' S [1/3] | 'b' T [1/3] | [1/3]\nT -> 'a' T [1/2] | 'b' S [1/2]",
}
HELD_OUT = {
    "bnwbnw": f"{M} {K} 'b'^m x={AB}^k 'b'^m x",
    "vww": f"{N} {M} {AB}^m x={AB}^n x",
    "wvRw": f"{N} {M} x={ABC}^n {AB}^m reverse(x)",
    "wRwvRv": f"{M} {K} x={AB}^m reverse(x) y={AB}^k reverse(y)",
    "wamIw": f"{N} {M} x={AB}^n 'a'^m relabel(x, {SWAP})",
    "(anbanc)+": f"{K} ({M} 'a'^m 'b' 'a'^m 'c')^k",
    "(a+b)ncn": f"{N} ({M} 'a'^m 'b')^n 'c'^n",
    "(a|bc)ndn": f"{N} ('a' [1/2] | 'b' 'c' [1/2])^n 'd'^n",
    "an(ab|ba)n": f"{N} 'a'^n ('a' 'b' [1/2] | 'b' 'a' [1/2])^n",
    "x=(ab|c)nx": f"{N} x=('a' 'b' [1/2] | 'c' [1/2])^n x",
    "an(c|dd)bn": f"{N} 'a'^n ('c' [1/2] | 'd' 'd' [1/2]) 'b'^n",
    "wc(w|Iw)": f"{N} x={AB}^n 'c' (x [1/2] | relabel(x, {SWAP}) [1/2])",
    "anbnUanb2n": f"{N} 'a'^n ('b'^n [1/2] | 'b'^(2*n) [1/2])",
    "anbman+m": f"{N} {M} 'a'^n 'b'^m 'a'^(n + m)",
    "an(ab)mbn": f"{N} {M} 'a'^n ('a' 'b')^m 'b'^n",
    "cnw|n|cn": f"{N} 'c'^n {ABC}^n 'c'^n",
    "wRwRww": f"{M} x={AB}^m reverse(x) reverse(x) x",
    "a3nb2n": f"{N} 'a'^(3*n) 'b'^(2*n)",
    "(ban)mc": f"{N} {M} ('b' 'a'^n)^m 'c'",
    "aibc": f"{M} for i to m ('a'^i 'b' 'c')",
    "bwab": f"{N} 'b' {AB}^n 'a' 'b'",
    "(a|bb)+": f"{N} ('a' [1/2] | 'b' 'b' [1/2])^n",
    "twobrackets": "S -> 'a' S 'b' [1/3] | 'c' S 'd' [1/3] | 'e' [1/3]",
    "sums": "S -> 'x' [2/3] | '(' S '+' S ')' [1/3]",
}


def model_of(text):
    """The grammar or the program that a text spells."""
    return Grammar.from_text(text) if text.startswith("S ->") else Program(text=text)
