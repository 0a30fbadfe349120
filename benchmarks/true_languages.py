"""The 24 languages of Yang & Piantadosi's benchmark, as models."""

from fractions import Fraction

from cpi import Grammar, Program, Table

N, M = "n ~ geometric(1/3) from 1;", "m ~ geometric(1/3) from 1;"
AB = "('a' [1/2] | 'b' [1/2])"
PROGRAMS = {
    "AB": f"{N} {AB}^n",
    "An": f"{N} 'a'^n",
    "AnBm": f"{N} {M} 'a'^n 'b'^m",
    "AnUBn": f"{N} ('a'^n [1/2] | 'b'^n [1/2])",
    "AnBn": f"{N} 'a'^n 'b'^n",
    "AnB2n": f"{N} 'a'^n 'b'^(2*n)",
    "AnBmCn": f"{N} {M} 'a'^n 'b'^m 'c'^n",
    "AnBmCnpm": f"{N} {M} 'a'^n 'b'^m 'c'^(n + m)",
    "AnUAnBn": f"{N} ('a'^n [1/2] | 'a'^n 'b'^n [1/2])",
    "XXR": f"{N} x={AB}^n reverse(x)",
    "An2": "n ~ geometric(1/2) from 1; 'a'^(n*n)",
    "AnBnCn": f"{N} 'a'^n 'b'^n 'c'^n",
    "AnB2nC3n": f"{N} 'a'^n 'b'^(2*n) 'c'^(3*n)",
    "AnBnCnDn": f"{N} 'a'^n 'b'^n 'c'^n 'd'^n",
    "AnBmCnDm": f"{N} {M} 'a'^n 'b'^m 'c'^n 'd'^m",
    "XX": f"{N} x={AB}^n x",
    "XXI": f"{N} x={AB}^n relabel(x, 'a' -> 'b', 'b' -> 'a')",
}
GRAMMARS = {
    "Dyck": "S -> '(' ')' [1/3] | '(' S ')' [1/3] | '(' ')' S [1/3]",
    "GoldenMean": """S -> 'a' A [1/2] | 'b' B [1/2]
        A -> 'b' B [2/3] | [1/3]
        B -> S [2/3] | [1/3]""",
    "Reber": """S -> 'T' A [1/2] | 'V' B [1/2]
        A -> 'P' A [1/2] | 'T' C [1/2]
        B -> 'X' B [1/2] | 'V' D [1/2]
        C -> 'X' B [1/2] | 'S' [1/2]
        D -> 'P' C [1/2] | 'S' [1/2]""",
}
LISTS = {
    "AAA": ["a"] * 4 + ["aa"] * 2 + ["aaa"],
    "Man": ["a", "am", "an", "mam", "man"],
    "Gomez6": [a + x + b for a, b in ("ad", "be") for x in "123456"],
    "NewportAslin": [a + x + b for a, b in ("bt", "gd", "ku", "li", "pr") for x in "1234"],
}


def true_model(name):
    """The model that drew the language's samples."""
    if strings := LISTS.get(name):
        return Table(entries={tuple(s): Fraction(strings.count(s), len(strings)) for s in strings})
    return Program(text=PROGRAMS[name]) if name in PROGRAMS else Grammar.from_text(GRAMMARS[name])
