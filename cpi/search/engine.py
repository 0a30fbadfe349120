"""One run of the search: the proposers' models go to one judge, until it is time to stop."""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from typing import Literal, NamedTuple, TypeAlias, cast

from pydantic import Field, InstanceOf

from cpi.certificate import Assessment, Certificate, Fit, assess, certify
from cpi.classes import Candidate
from cpi.coding import alphabet_code, encode_model
from cpi.distribution import Model
from cpi.families.noise.model import Mishearing, has_noise
from cpi.fit.neighbours import MOST_EDITED
from cpi.judge import Judge, Scored
from cpi.sample import Sample
from cpi.search.beliefs import Belief
from cpi.search.effort import BUDGET_CHECK, COMPILING, LOADING_STEPS, check_budget
from cpi.search.enumeration import Enumeration
from cpi.search.jobs import Jobs
from cpi.search.metering import EDIT_SLOWDOWN, MeteredModel
from cpi.search.patience import FEW_DRAWS, patience
from cpi.search.proposer import Proposals, Search, Shares, within_floats
from cpi.search.registry import COMPILED, PROPOSERS
from cpi.search.scheduler import TURN, scheduled
from cpi.search.weights.neighbours import neighbouring
from cpi.search.worker import Worker
from mdl.errors import InputError
from mdl.rational import Frozen, Probability

Stop: TypeAlias = Literal["settled", "exhausted", "seconds", "steps", "interrupted"]

_ENUMERATION_SHARE = 0.05
"""Enough to list the shortest codes. Each doubling would add only a bit to their length."""
_NEIGHBOUR_SHARE = 0.5
"""For the leader's other weights: about a thirtieth of the effort, and enough to try them all."""
_HEAD_START = 30
"""Steps for each quick proposer, after which they have mostly had their say."""
GRACE_STEPS = 1000
"""A search with no answer at all goes on for this many steps, whatever its budget. With noise
it has as many again."""
_FAVOUR = 3
"""The leader's proposer has its share raised by this, to a third or half of the effort. More would
starve a family that is slow to start, and leave a second core idle. On few draws none is favoured,
since their leader says little about the family."""
_SECONDS_TO_CERTIFY_A_SENTENCE = 2e-5
_SECONDS_TO_CERTIFY_A_TOKEN = 3e-6
"""What the test of fit takes under any model, as measured on one machine."""
_SHARE_OF_TIME = 0.97
"""The rest is a margin for the last turn, and for the error of those estimates."""
_PASSES_TO_CERTIFY = 2
"""Certifying scores neighbours, and the sample without a branch. More would end a search sooner."""
_STEPS_PER_MODEL = 0.1
"""A guess at the cost of hashing and encoding one. It makes repeats use up a budget too."""


class Lead(NamedTuple):
    """A model that took the lead, and when. `total_bits` is rounded, for display."""

    model: Model
    total_bits: float
    steps: int
    seconds: float


class Noise(Frozen):
    """The noise that a search found round its model. Both rates are 0 if it found none."""

    edits: Probability = Fraction(0)
    strays: Probability = Fraction(0)
    errors: tuple[Mishearing, ...] = ()
    """The sentences of the sample that are taken for errors, commonest first."""
    undecided: bool = False
    """It found none, but that shows nothing: its model does not fit, or had too brief a trial."""


class Identification(Certificate):
    """A certificate, with how the search went."""

    stopped: Stop
    steps: int
    unscored: int
    """Models that might have won, but met a size limit or the end of the search while judged."""
    leads: tuple[Lead, ...]
    """Each model that led, in order. The last is the answer."""
    noise: Noise | None = None
    """If noise was looked for. Then `model` is the clean model, but the bits and the fit are those
    of the last lead, which is that model in its noise."""
    found: tuple[InstanceOf[Candidate], ...] = Field(default=(), exclude=True, repr=False)
    """Every model that was judged: the answer, and then the others from the last to the first."""
    posterior: tuple[Belief, ...] = ()
    """If it was asked for: the best distinct distributions among those, from the answer down."""


class Progress(NamedTuple):
    """How far a search has come."""

    steps: int
    seconds: float
    lead: Lead | None


class _OutOfBudget(BaseException):
    """Like Ctrl-C, it must pass through code that catches errors. It carries a `Stop`."""


@dataclass(eq=False)
class Engine:
    """One run of the search. The clock can only cut it short, never change its course."""

    sample: Sample
    proposers: Shares
    enumeration: Enumeration | None = None
    on_progress: Callable[[Progress], None] | None = None
    seconds: float = math.inf
    most_steps: float = math.inf
    thorough: bool = True
    jobs: int = 1
    within: bool = False
    """A search that a proposer runs within another ends when that one must."""
    obstacles: list[InputError] = field(default_factory=list)
    """Those of its `Search`. One within another adds to the outer one's."""

    def __post_init__(self) -> None:
        self._started, sample = time.monotonic(), self.sample
        self._search = Search(within_floats(sample), obstacles=self.obstacles)
        self._judge = Judge(sample, places=1 if self.within else 2)
        self._jobs = Jobs(self.jobs)
        movable = [] if self.within else [entry.proposer for entry in PROPOSERS]
        self._workers, late = list[Worker](), list[Worker]()
        for proposer, share in self.proposers:
            jobs = self._jobs if proposer in movable else None
            workers = late if jobs and proposer in COMPILED else self._workers
            workers.append(Worker(proposer, share, self._search, jobs))
        if share := sum(worker.share for worker in late):
            self._workers.append(Worker(partial(self._loading, late), share, self._search))
            self._workers[-1].due = _HEAD_START
        if self.enumeration:
            listing = partial(self._listing, self.enumeration)
            self._workers.append(Worker(listing, _ENUMERATION_SHARE, self._search))
        self._spelling = len(alphabet_code(sample.alphabet))
        self._reserve = _SECONDS_TO_CERTIFY_A_SENTENCE * len(sample)
        self._reserve += _SECONDS_TO_CERTIFY_A_TOKEN * sum(map(len, sample))
        self._reserve_for_leader = 0.0
        self.steps, self._unscored = 0.0, 0
        self._due = math.inf
        self._assessment: Assessment | None = None
        self._favoured: Worker | None = None
        self._varying: Worker | None = None
        self.leads: list[Lead] = []
        self._found: dict[Model, Candidate] = {}

    def run(self) -> Identification:
        """Search until a limit, Ctrl-C, or nothing better is likely."""
        stop: Stop = "exhausted"
        outer = BUDGET_CHECK.set(self._check_budget)
        COMPILING.set(self._jobs.compiling[0])
        try:
            for _ in self.work():
                if not self.thorough and self._is_due(self.steps):
                    stop = "settled"
                    break
        except _OutOfBudget as out:
            (stop,) = out.args
        except KeyboardInterrupt:
            if not self._judge.leaders:
                raise
            stop = "interrupted"
        finally:
            BUDGET_CHECK.reset(outer)
            self._jobs.close()
        return self._result(stop)

    def _is_due(self, step: float) -> bool:
        """Whether the leader will have stood long enough. It is tested only if that may be so."""
        if step >= self._due:
            self._assessed()
        return step >= self._due

    def _assessed(self) -> Assessment:
        if self._assessment is None:
            answers = cast(MeteredModel, self._judge.leaders[0].model).answers
            self._assessment = assess(self._leaders()[0], self.sample, answers)
            fit = self._assessment.fit
            self._due = math.inf if fit is Fit.REJECTED else self._patience(fit is Fit.CONSISTENT)
        return self._assessment

    def work(self) -> Iterator[float]:
        """The search itself, which yields its steps."""
        for worker, item in scheduled(self._workers):
            before = self.steps
            if isinstance(item, Model):
                if self._score(item) and worker.movable and self.sample.size > FEW_DRAWS:
                    self._favour(worker)
                worker.charge(self.steps - before)
            else:
                self.steps += item
            if self.on_progress:
                lead = self.leads[-1] if self.leads else None
                self.on_progress(Progress(int(self.steps), self._elapsed(), lead))
            self._check_budget()
            yield self.steps - before

    def _loading(self, late: list[Worker], _: Search) -> Proposals:
        """Proposers that need the compiler wait for as long as loading it might double the time."""
        while self.steps < self._due and self._is_due(2 * LOADING_STEPS):
            yield TURN
        self._workers += late

    def _listing(self, enumeration: Enumeration, _: Search) -> Proposals:
        """Once the proposers are done, the enumeration soon ends too, but later as n grows."""
        due = 20 + math.log2(self.sample.size) ** 2 / 4
        for item in enumeration.proposals():
            yield item
            if len(self._workers) == 1 and self._workers[0].spent >= due and not self.thorough:
                return

    def _favour(self, worker: Worker) -> None:
        if self._favoured:
            self._favoured.share /= _FAVOUR
        self._favoured = worker
        worker.share *= _FAVOUR

    def _score(self, model: Model) -> bool:
        """Whether it takes the lead."""
        self.steps += _STEPS_PER_MODEL
        if model in self._found:
            return False
        metered = MeteredModel(model, self._charge)
        # It counts as unscored until the judge is done, in case the search ends before that.
        self._unscored += 1
        began, bits = self._elapsed(), len(encode_model(model))
        leads = self._judge.consider(Candidate(metered, bits))
        self._found[model] = Candidate(model, bits)
        if leads:
            edited = min(1, MOST_EDITED / len(self.sample))
            passes = _PASSES_TO_CERTIFY * edited * (EDIT_SLOWDOWN if has_noise(model) else 1)
            self._reserve_for_leader = passes * (self._elapsed() - began)
            self._note_lead()
            if not self.within:
                self._vary(model)
        self._unscored -= not metered.obstacles
        self.obstacles += metered.obstacles
        return leads

    def _vary(self, leader: Model) -> None:
        """The leaders' neighbours have one share between them, which adds up while none works."""
        worker = Worker(partial(neighbouring, leader), _NEIGHBOUR_SHARE, self._search)
        worker.due, self._varying = self._varying.due if self._varying else 0, worker
        self._workers.insert(0, worker)

    def _charge(self, steps: float) -> None:
        if self.leads:
            check_budget()
        self.steps += steps

    def _leaders(self) -> list[Scored]:
        return [s._replace(model=cast(MeteredModel, s.model).model) for s in self._judge.leaders]

    def _note_lead(self) -> None:
        leader = self._leaders()[0]
        model, total = cast(Model, leader.model), float(leader.total_bits)
        self._assessment = None
        self.leads.append(Lead(model, total, int(self.steps), self._elapsed()))
        self._search.best, self._search.best_bits = model, total - self._spelling
        if not self.within:
            self._due = self._patience(tested=True)

    def _patience(self, tested: bool) -> float:
        lead = self.leads[-1]
        return patience(lead.model, self._search.best_bits, self.sample, lead.steps, tested)

    def _elapsed(self) -> float:
        return time.monotonic() - self._started

    def _check_budget(self) -> None:
        if not self.leads and self.steps < GRACE_STEPS:
            return
        if self.steps >= self.most_steps:
            raise _OutOfBudget("steps")
        if self._is_late():
            raise _OutOfBudget("seconds")

    def _is_late(self) -> bool:
        """Compiling does not count. Cut short, it would be lost, and the next run no better off."""
        reserve = self._reserve + self._reserve_for_leader if self.leads else 0
        used = self._elapsed() - self._jobs.seconds_compiling()
        return used + reserve >= _SHARE_OF_TIME * self.seconds

    def _failure(self) -> InputError:
        remedy = "allow more families or more time"
        if self.obstacles:
            last = self.obstacles[-1]
            cause = f"no model was found, and for one that was tried, {last.cause}"
            return InputError(cause, f"{last.remedy}; or else {remedy}")
        cause = "no model was found that can produce every sentence of the sample"
        return InputError(cause, f"{remedy}, or widen the skeleton")

    def _result(self, stop: Stop) -> Identification:
        leaders, enumeration = self._leaders(), self.enumeration
        if not leaders:
            raise self._failure()
        if not self.leads or self.leads[-1].model is not leaders[0].model:
            self._note_lead()  # Ctrl-C came between the judge's ruling and its record.
        enumerated = enumeration.models if enumeration else 0
        bits = enumeration.exhaustive_bits if enumeration else None
        certificate = certify(leaders[0], leaders, self.sample, enumerated, bits, self._assessed())
        found = Candidate(*leaders[0][:2]), *reversed(self._found.values())
        return Identification(
            **dict(certificate),
            stopped=stop,
            steps=int(self.steps),
            unscored=self._unscored,
            leads=tuple(self.leads),
            found=tuple(dict.fromkeys(found)),
        )
