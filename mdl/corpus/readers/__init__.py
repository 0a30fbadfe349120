"""Reading CoNLL-U, CHAT and plain text into batches of dependency trees.

A sentence lacks lemmas if a verb in it has none. A whole piece lacks them if none of its verbs has
one or, with a warning, if over a tenth of its inflected verbs are their own lemmas. CHAT states its
language, first in a speaker's `@ID` or in a code such as `[- fra]`. Otherwise a piece is foreign if
most of its function words are not English, or under a seventh of its running text is English ones.
A piece's trees are not used if over 5% of the relations examined are unknown, or if most are `_` or
`dep`. The 5% rule holds for parts of speech too, such as Penn tags in UPOS.

In converting to UD, relations are renamed, a preposition's object and a copula's predicate become
heads, and of two objects the first after the verb becomes `iobj`. In English, an object with a
preposition becomes `obl`. Coordination is not redrawn.
"""
