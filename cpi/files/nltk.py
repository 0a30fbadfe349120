"""Writing a model as a grammar that NLTK loads. `Grammar.from_text` reads NLTK's."""

import re
from collections.abc import Sequence
from fractions import Fraction
from warnings import warn

from cpi.distribution import Model
from cpi.files.decimals import DOUBLE_DIGITS, decimal_shares
from cpi.forms import Rules, form_of, table_of
from cpi.forms.grammar.rules import spare_names
from mdl.errors import InputError, quoted
from mdl.rational import format_rational

_NOT_IN_A_NAME = re.compile(r"^[^\w/]|[^\w/^<>-]|(?<=-)>")


def model_to_nltk(model: Model) -> str:
    """The text for `nltk.PCFG.fromstring`, which takes only decimal weights and plain names.

    It warns if it rounds a weight or renames a nonterminal. The weights still sum to exactly 1.

    >>> from cpi import Grammar
    >>> print(model_to_nltk(Grammar.from_text("S -> 'a' S [1/8] | 'b' [7/8]")), end="")
    S -> 'a' S [0.125]
    S -> 'b' [0.875]
    """
    if (rules := table_of(model)) is None:
        raise InputError(f"no grammar is known for this {model.family} model", "save it as JSON")
    form = form_of(model)
    given = (
        form.names if isinstance(form, Rules) and form.table is rules else spare_names(len(rules))
    )
    names, lines, rounded = _plain_names(given), [], []
    for head, bodies in zip(names, rules, strict=True):
        shares = decimal_shares(list(bodies.values()), DOUBLE_DIGITS)
        for (body, weight), share in zip(bodies.items(), shares, strict=True):
            symbols = [names[s] if isinstance(s, int) else _terminal(s) for s in body]
            lines.append(" ".join([head, "->", *symbols, f"[{share:f}]\n"]))
            if Fraction(share) != weight:
                rounded.append(f"{format_rational(weight)} to {share:f}")
    if rounded:
        warn(
            f"NLTK reads only decimals, so {len(rounded):,} of the weights were rounded, such as "
            f"{rounded[0]}; JSON keeps them exact",
            stacklevel=2,
        )
    if renamed := [f"{old} to {new}" for old, new in zip(given, names, strict=True) if old != new]:
        warn(
            f"NLTK cannot read {len(renamed):,} of the nonterminals, so they were renamed, such as "
            f"{renamed[0]}",
            stacklevel=2,
        )
    return "".join(lines)


def _plain_names(names: Sequence[str]) -> list[str]:
    taken, result = set(names), []
    for name in names:
        if (plain := _NOT_IN_A_NAME.sub("_", name)) != name:
            while plain in taken:
                plain += "_"
            taken.add(plain)
        result.append(plain)
    return result


def _terminal(token: str) -> str:
    if (mark := '"' if "'" in token else "'") in token or "\n" in token or "\r" in token:
        raise InputError(
            f"NLTK cannot read the token {quoted(token)}, which has both quotes or a line break",
            "rename the token, or save the model as JSON",
        )
    return mark + token + mark
