"""Seeded toy natural languages, with agreement, relatives and complements. Model-written words."""

import random
from fractions import Fraction
from itertools import pairwise

from benchmarks.random_grammars import mean_length
from cpi import Grammar
from cpi.families.grammar.rules import named

WORDS = {
    "Ns": "dog girl cook pilot",
    "Np": "dogs girls cooks pilots",
    "Is": "sleeps waits sings",
    "Ip": "sleep wait sing",
    "Ts": "sees helps follows",
    "Tp": "see help follow",
    "Cs": "thinks says",
    "Cp": "think say",
    "Gs": "gives shows",
    "Gp": "give show",
    "Ds": "a every",
    "Dp": "some many",
    "Name": "ann bob kim",
    "Adj": "old tall calm",
    "Adv": "often today",
    "P": "near with behind",
    "Modal": "can will",
}
CORE = """S -> NP# VP#; NP# -> D# N#; VP# -> I#; VP# -> T# NP; NP -> NP#"""
"""A rule with # stands for a singular and a plural one. Lower-case symbols are words."""
RELATIVES = [
    "NP# -> D# N# who VP#",
    "NP# -> D# N# RC#; RC# -> who VP#; RC# -> that NPs Ts; RC# -> that NPp Tp",
    "NP# -> D# N# who VP#; NP# -> D# N# whom Gap; Gap -> NP# T#",
    "NP# -> NP# who VP#",
]
COMPLEMENTS = ["VP# -> C# that S", "VP# -> C# S"]
EXTRAS = [
    ["NPs -> Name"],
    ["NPp -> Np", "NPp -> they"],
    ["NP# -> D# Adj N#", "NP# -> D# AP N#; AP -> Adj; AP -> Adj AP",
     "NP# -> D# AP N#; AP -> Adj; AP -> very AP"],
    ["NP# -> D# N# P NP", "NP# -> NP# P NP"],
    ["VP# -> I# P NP", "VP# -> VP# P NP"],
    ["VP# -> I# Adv", "VP# -> Adv VP#", "VP# -> VP# Adv"],
    ["VP# -> G# NP NP", "VP# -> G# NP to NP"],
    ["VPs -> is Adj; VPp -> are Adj"],
    ["NPp -> NP and NP", "S -> S and S", "VP# -> VP# and VP#"],
    ["S -> if S then S", "S -> S because S"],
    ["VP# -> Modal VPp", "VPs -> does not VPp; VPp -> do not VPp"],
    ["NP -> her; NPs -> she"],
    ["VPs -> wants to VPp; VPp -> want to VPp"],
    ["VPs -> was seen by NP; VPp -> were seen by NP"],
    ["NPs -> the fact that S"],
    ["VPs -> asks whether S; VPp -> ask whether S"],
]  # fmt: skip
"""Constructions, each with the forms that it may take."""
MOST_MEAN_LENGTH = 12


def toy_language(seed, fewest, most):
    """A grammar with so many phrase rules, which are all but those that list a category's words.

    Determiners are "the", or agree, or both. A third of the languages put the verb phrase's head
    last. Up to 25 phrase rules, there are 15 to 42 words.
    """
    generator = random.Random(seed)
    while True:
        extras = generator.sample(EXTRAS, generator.randint(0, len(EXTRAS)))
        parts = [CORE, *map(generator.choice, [RELATIVES, COMPLEMENTS, *extras])]
        texts = (rule.replace("#", n) for rule in "; ".join(parts).split("; ") for n in "sp")
        phrases = [text.replace("->", "").split() for text in dict.fromkeys(texts)]
        if generator.randrange(3) == 0:
            phrases = [[h, *(b[::-1] if h.startswith("VP") else b)] for h, *b in phrases]
        lists = {name: words.split() for name, words in WORDS.items()}
        lists = {name: words[: generator.randint(1, len(words))] for name, words in lists.items()}
        style = generator.randrange(3)
        for name in "Ds", "Dp":
            lists[name] = [["the"], lists[name], ["the", *lists[name]]][style]
        rules = phrases + [[name, word] for name, words in lists.items() for word in words]
        if fewest <= len(phrases) <= most and (grammar := weighted(rules, generator)):
            words = len(grammar.vocabulary())
            if words >= 15 and (words <= 42 or most > 25):
                return grammar


def weighted(rules, generator):
    """Rules [head, *body] with random small fractions and a bounded mean length, or None."""
    names = list(dict.fromkeys(head for head, *_ in rules))
    number = {name: place for place, name in enumerate(names)}
    rows = [[tuple(number.get(s, s) for s in b) for h, *b in rules if h == name] for name in names]
    for _ in range(300):
        table = []
        for bodies in rows:
            total = generator.randint(len(bodies), max(6, 3 * len(bodies)))
            cuts = [0, *sorted(generator.sample(range(1, total), len(bodies) - 1)), total]
            shares = (Fraction(b - a, total) for a, b in pairwise(cuts))
            table.append(dict(zip(bodies, shares, strict=True)))
        if 0 < mean_length(table) <= MOST_MEAN_LENGTH:
            return Grammar(rules=named(table, names))
    return None
