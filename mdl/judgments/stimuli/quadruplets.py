"""Stimuli: quadruplets of sentences, and their CSV form."""

from collections.abc import Iterable
from pathlib import Path

from mdl.errors import InputError, quoted
from mdl.files.tables import Row, parse_table
from mdl.files.text import StrPath, read_text
from mdl.judgments.labels import Labels, Role, read_role
from mdl.rational import Frozen

MAX_SENTENCE_CHARACTERS = 2_000
_STARRED = {"1", "1.0", "true", "t", "yes", "y", "*", "x"}
_UNSTARRED = {"0", "0.0", "false", "f", "no", "n", ""}


class Stimulus(Frozen):
    """One sentence. The four roles of an item in a set make a quadruplet.

    Role a is the forbidden form and b its allowed twin. Roles c and d are the same two forms
    where both are allowed.
    """

    item: str
    construction: str
    set: str
    role: Role
    sentence: str
    starred: bool


def read_stimuli(path: StrPath) -> tuple[Stimulus, ...]:
    """Read a CSV file with the columns ``item,construction,set,role,sentence,starred``.

    Faults of design are kept for `check_stimuli` to find.

    >>> read_stimuli("absent.csv")
    Traceback (most recent call last):
    mdl.errors.InputError: absent.csv: cannot read it (No such file or directory); check the path
    """
    return tuple(stimuli_by_line(path).values())


def stimuli_by_line(path: StrPath) -> dict[int, Stimulus]:
    """The stimuli of a CSV file, each under the number of its line."""
    rows = parse_table(read_text(path), path, list(Stimulus.model_fields)).rows
    if not rows:
        raise InputError("there are no stimuli", "add one row for each sentence", path)
    labels = Labels()
    return {
        row.line: Stimulus(
            item=labels.read(row, "item"),
            construction=labels.read(row, "construction"),
            set=labels.read(row, "set"),
            role=read_role(row, "role"),
            sentence=_sentence(row),
            starred=_starred(row),
        )
        for row in rows
    }


def _sentence(row: Row) -> str:
    sentence = row.text("sentence")
    if len(sentence) > MAX_SENTENCE_CHARACTERS:
        raise row.error(
            f"the sentence has over {MAX_SENTENCE_CHARACTERS:,} characters", "shorten it"
        )
    return sentence


def _starred(row: Row) -> bool:
    text = row.text("starred").casefold()
    if text not in _STARRED | _UNSTARRED:
        raise row.error(
            f"column starred is {quoted(row.text('starred'))}",
            "use 1 for an ungrammatical sentence and 0 for a grammatical one",
        )
    return text in _STARRED


def builtin_stimuli() -> tuple[Stimulus, ...]:
    """Two sets of model-written quadruplets for the paper's 15 constructions and a filler.

    >>> stimuli = builtin_stimuli()
    >>> len(stimuli), stimuli[8].sentence
    (128, 'The driver arrived the bus at the depot.')
    """
    return read_stimuli(Path(__file__).with_name("stimuli.csv"))


def quadruplets(stimuli: Iterable[Stimulus]) -> dict[tuple[str, str], list[Stimulus]]:
    """The sentences of each (item, set), in the order given."""
    groups: dict[tuple[str, str], list[Stimulus]] = {}
    for stimulus in stimuli:
        groups.setdefault((stimulus.item, stimulus.set), []).append(stimulus)
    return groups
