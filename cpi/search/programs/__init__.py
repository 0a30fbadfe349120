"""Proposing programs by a beam search that writes them from left to right.

A draft is a list of items, each a unit repeated a count of times. It is held with every way in
which it can match the start of each sentence. A bigram model prices what is left, so drafts that
have come different distances can be compared.

The constants in these modules were set by trial on small formal languages. None was optimised.
"""
