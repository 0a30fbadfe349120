"""Reading CHAT transcripts into a batch.

Features are not read. `%umor` and `%ugra` are used in place of `%mor` and `%gra`, if they are
complete and align. A word that is wholly in round brackets is an omitted word. An utterance is
unfinished if it ends in `+...`, `+..?`, `+/.`, `+/?`, `+//.`, `+//?`, `+.`, `+"/.`, `≈`, `≋`,
`xxx`, a filler, a word fragment or an omitted word. So is a sentence in CoNLL-U whose `# type` is a
trail-off or an interruption.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from mdl.corpus.patterns.pattern import LAYERS, Layer
from mdl.corpus.readers.batch import AnalysedSentence, AnalysedWord, Batch, Lexicon, batch_of
from mdl.corpus.readers.chat_tiers import analysed, parsed, unanalysed
from mdl.corpus.readers.chat_words import Spoken, spoken, without_bullets
from mdl.corpus.readers.language import is_english
from mdl.corpus.readers.speakers import TARGET_CHILD, Selection, Speaker, months
from mdl.errors import InputError, quoted
from mdl.files.cells import name_key

_TIER = re.compile(r"([*%][^\s:]+):(.*)|(@[^:]*):?(.*)")
_OTHER_LANGUAGE = re.compile(r"\[- (\w+)\]")
_ANALYSES = (("%umor", "%ugra"), ("%mor", "%gra"))
_REMEDY = (
    "begin it with @, *SPEAKER: or %tier:, or with a tab to continue the line above, "
    "or pass --skip-invalid"
)


class _Participants:
    """The participants of one transcript, by their codes."""

    def __init__(self) -> None:
        self._roles: dict[str, str] = {}
        self._ages: dict[str, Fraction | None] = {}
        self.languages: dict[str, str] = {}
        """The first language in each one's @ID."""
        self.several_children = False
        """Whether an age has been chosen among those of several target children."""

    @property
    def name_a_target_child(self) -> bool:
        return "CHI" in self._roles or TARGET_CHILD in self._roles.values()

    def note(self, header: str, value: str) -> None:
        if header == "@begin":
            self._roles, self._ages, self.languages = {}, {}, {}
        elif header == "@participants":
            entries = [entry.split() for entry in value.split(",")]
            self._roles = {e[0].upper(): name_key(e[-1]) for e in entries if len(e) > 1}
        elif header == "@id" and len(fields := value.split("|")) >= 8:
            code = fields[2].strip().upper()
            self._ages[code] = months(fields[3])
            self.languages[code] = fields[0].partition(",")[0].strip()
            if fields[7].strip():
                self._roles[code] = name_key(fields[7])
        elif header.startswith("@age of "):
            self._ages[header.split()[-1].upper()] = months(value)

    def speaker(self, code: str) -> Speaker:
        # By convention CHI is the child under study, even where its role is just Child.
        targets = [name for name, role in self._roles.items() if role == TARGET_CHILD] or ["CHI"]
        role = TARGET_CHILD if code in targets else self._roles.get(code)
        if code in targets:
            return Speaker(role, self._ages.get(code))
        self.several_children |= len(targets) > 1
        ages = map(self._ages.get, ["CHI"] if "CHI" in targets else targets)
        return Speaker(role, min((age for age in ages if age is not None), default=None))


@dataclass
class _Utterance:
    line: int
    speaker: Speaker
    main: str
    language: str
    tiers: dict[str, str] = field(default_factory=dict)


def read_chat(
    text: str, first_line: int, headers: str, lexicon: Lexicon, selection: Selection
) -> Batch:
    """The utterances of a stretch of a transcript. `headers` are those from before it.

    Those that the selection rules out are not analysed.
    """
    skipped: list[InputError] = []
    flagged: list[InputError] = []
    start = first_line - headers.count("\n")
    participants = _Participants()
    utterances = _utterances(_tiers(headers + text, start), participants, skipped)
    sentences = [
        AnalysedSentence(utterance.line, "", (), 0, frozenset(), speaker=utterance.speaker)
        if selection.admits(utterance.speaker) is False
        else _sentence(utterance, flagged)
        for utterance in utterances
    ]
    batch = batch_of(sentences, lexicon)
    batch.skipped, batch.flagged = skipped, flagged
    if not any(participants.languages.values()):
        batch.layers["english"] &= is_english(batch.form, batch.pos, len(sentences), lexicon)
    if utterances:
        speaks = any(speaker.role == TARGET_CHILD for speaker in batch.speakers)
        batch.has_target_child = speaks or participants.name_a_target_child
    if participants.several_children and selection.by_age:
        batch.warnings.append(
            "there are several target children, so others' speech is selected by the age of "
            "CHI or, if none is CHI, of the youngest"
        )
    return batch


def _tiers(text: str, first_line: int) -> Iterator[tuple[int, str]]:
    """Each tier on one line, with the number of its first."""
    start = first_line
    parts: list[str] = []
    for number, line in enumerate(text.split("\n"), first_line):
        if not (content := line.strip()):
            continue
        if parts and not (line[0] == "\t" or (line[0] == " " and content[0] not in "*%@")):
            yield start, " ".join(parts)
            parts = []
        start = start if parts else number
        parts.append(content)
    if parts:
        yield start, " ".join(parts)


def _utterances(
    tiers: Iterator[tuple[int, str]], participants: _Participants, skipped: list[InputError]
) -> list[_Utterance]:
    utterances: list[_Utterance] = []
    dependents: dict[str, str] = {}
    for line, tier in tiers:
        parts = _TIER.fullmatch(tier)
        if not parts:
            skipped.append(InputError(f"{quoted(tier)} is not a CHAT line", _REMEDY, line=line))
            dependents = {}
        elif parts[3]:
            participants.note(parts[3].strip().lower(), parts[4])
        elif tier[0] == "*":
            code, main = parts[1][1:].upper(), without_bullets(parts[2])
            switch = _OTHER_LANGUAGE.search(main)
            language = switch[1] if switch else participants.languages.get(code, "")
            utterances.append(_Utterance(line, participants.speaker(code), main, language))
            dependents = utterances[-1].tiers
        else:
            dependents[parts[1].lower()] = without_bullets(parts[2])
    return utterances


def _sentence(utterance: _Utterance, flagged: list[InputError]) -> AnalysedSentence:
    said, broken_off = spoken(utterance.main)
    tiers = utterance.tiers
    analyses = [(tiers[mor], tiers.get(gra)) for mor, gra in _ANALYSES if mor in tiers]
    analyses.sort(key=lambda analysis: analysis[1] is None)
    attempts = [_analysis(said, mor, gra) for mor, gra in analyses] or [(unanalysed(said), (), "")]
    tokens, layers, fault = min(attempts, key=lambda attempt: bool(attempt[2]))
    if fault:
        flagged.append(InputError(fault, line=utterance.line))
    layers += ("english",) if utterance.language.lower() in ("eng", "en", "") else ()
    words = sum(item.kind == "word" for item in said)
    text = " ".join(utterance.main.split())
    return AnalysedSentence(
        utterance.line, text, tokens, words, frozenset(layers), broken_off, utterance.speaker
    )


def _analysis(
    said: list[Spoken], mor: str, gra: str | None
) -> tuple[list[AnalysedWord], tuple[Layer, ...], str]:
    """As much of an analysis as fits the words, its layers, and why the rest does not fit."""
    tokens = None
    try:
        tokens, places = analysed(said, mor)
        if gra is None:
            return tokens, LAYERS[:2], ""
        return parsed(tokens, places, gra), LAYERS[:3], ""
    except InputError as error:
        return tokens or unanalysed(said), LAYERS[:2] if tokens else (), error.cause
