"""How each layer stands: told by a job as it goes, and read by the page that follows it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from enum import Enum

from barnsite.core.parsers import is_none, parse_date
from barnsite.office.jobs.models import Job
from barnsite.office.jobs.run import Run
from barnsite.office.paths import Data, value_at
from barnsite.sources.arcgis import Headway
from barnsite.sources.directory import TITLES, Directory, Service

AFTER_THE_PARCELS = "It was not asked, because the parcels must come first."


class LayerState(Enum):
    """Its words, and their tone."""

    COMING = "Fetching", "info"
    FETCHED = "Fetched", "good"
    GIVEN = "Given in the office", "plain"
    UNCHECKED = "Not checked", "warn"


class Reporter:
    """The job's side."""

    def __init__(self, run: Run, services: Directory) -> None:
        self._run = run
        run.step("Fetching the layers", len(services))

    def headway(self, service: Service) -> Headway:
        return Headway(lambda arrived, listed: self._run.detail(service.key, {"arrived": arrived, "listed": listed}))

    def came(self, key: str, said: str, filled: object = None) -> None:
        """`filled` is the answer that was written into the application, if it is no layer."""
        self._end(key, {"came": True, "said": said, "filled": filled})

    def failed(self, key: str, why: str) -> None:
        self._end(key, {"came": False, "said": why})

    def held_back(self, key: str, why: str) -> None:
        """It came, but is taken only with a reason."""
        self._end(key, {"came": False, "said": why, "needs_reason": True})

    def _end(self, key: str, outcome: Data) -> None:
        self._run.detail(key, outcome)
        self._run.advance()


@dataclass(frozen=True, slots=True)
class LayerProgress:
    key: str
    standing: LayerState
    latest: Data
    """What the latest job that asked for it has told."""
    credit: str = ""
    fetched_on: date | None = None
    can_be_fetched: bool = True

    @property
    def title(self) -> str:
        return TITLES[self.key]

    @property
    def has_failed(self) -> bool:
        return self.latest.get("came") is False


def layer_progress(
    keys: Iterable[str], services: Directory, held: Callable[[str], object], jobs: Iterable[Job]
) -> Iterator[LayerProgress]:
    """What is `held` for a key decides, since it may have changed since any job. The newest job comes first."""
    jobs = list(jobs)
    for key in keys:
        job, answer = next((job for job in jobs if key in job.arguments["services"]), None), held(key)
        latest, origin = _told(job, key), value_at(answer, ("fetched",)) or {}
        if job and job.is_active and "came" not in latest:
            standing = LayerState.COMING
        elif origin or (answer is not None and answer in filled_by(jobs, key)):
            standing = LayerState.FETCHED
        else:
            standing = LayerState.GIVEN if is_given(answer) or (answer and is_none(answer)) else LayerState.UNCHECKED
        if latest.get("came") and standing is LayerState.UNCHECKED:  # it has been taken off the map since
            latest = {}
        yield LayerProgress(key, standing, latest, origin.get("credit", ""), _day(origin.get("on")), key in services)


def job_to_follow(jobs: Sequence[Job]) -> Job | None:
    """The first that is still going, or else the newest."""
    return next((job for job in reversed(jobs) if job.is_active), jobs[0] if jobs else None)


def is_given(answer: object) -> bool:
    """Whether it is an answer or a layer's file of the office's own, which no fetch replaces unasked."""
    if isinstance(answer, dict):
        return "fetched" not in answer and not answer.keys().isdisjoint({"file", "geojson"})
    return bool(answer) and not is_none(answer)


def filled_by(jobs: Iterable[Job], key: str) -> list[object]:
    return [filled for job in jobs if (filled := _told(job, key).get("filled")) is not None]


def _told(job: Job | None, key: str) -> Data:
    return (job and value_at(job.progress, ("details", key))) or {}


def _day(written: object) -> date | None:
    with suppress(ValueError):
        return parse_date(written) if written else None
    return None
