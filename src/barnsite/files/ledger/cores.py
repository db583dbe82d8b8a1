"""The first pass over a large county's contracts, shared among the machine's cores.

The other processes are given plain data, and answer only for contracts that are sound and have no flag. Whatever they
do not answer, even because they could not be started, is read and ruled on in the usual way.
"""

import gc
import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from datetime import date
from itertools import chain
from threading import Thread
from typing import Any

from barnsite.costshare.batches import batches
from barnsite.costshare.documents.contract import Contract
from barnsite.costshare.ledger import ContractInLedger, screened
from barnsite.files.ledger.assembling import assembled
from barnsite.files.source import Source

_WORTH_SHARING = 2_000
"""Fewer contracts are done before more processes would have started."""
_MOST_PROCESSES = 3
"""Each takes about 45 MB."""
_BATCHES_AHEAD = 16

_Answers = dict[int, ContractInLedger]


def processes_for(contracts: int) -> int:
    """Zero where they would gain nothing."""
    cores = os.cpu_count() or 1
    return min(cores, _MOST_PROCESSES) if cores > 1 and contracts >= _WORTH_SHARING else 0


def first_passed(sources: Iterable[Source], as_of: date, processes: int) -> Iterator[Source | ContractInLedger]:
    """In their order, each contract as the ledger keeps it, or as it was given if it needs more than a first pass."""
    try:
        pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _serve_the_parent)
    except (NotImplementedError, OSError):
        yield from sources
        return
    asked: deque[tuple[list[Source], Future[_Answers] | None]] = deque()
    try:
        for batch in batches(sources):
            asked.append((batch, _ask(pool, batch, as_of)))
            if len(asked) > _BATCHES_AHEAD:
                yield from _answered(*asked.popleft())
        yield from chain.from_iterable(_answered(*each) for each in asked)
    finally:
        pool.shutdown(cancel_futures=True)


def _ask(pool: ProcessPoolExecutor, batch: list[Source], as_of: date) -> Future[_Answers] | None:
    try:
        return pool.submit(_first_pass, [source.data for source in batch], as_of)
    except (BrokenExecutor, OSError):
        return None


def _answered(batch: list[Source], future: Future[_Answers] | None) -> Iterator[Source | ContractInLedger]:
    answers = {} if future is None or future.exception() else future.result()
    return (answers.get(position, source) for position, source in enumerate(batch))


def _first_pass(batch: list[Any], as_of: date) -> _Answers:
    plain = {position: contract for position, data in enumerate(batch) if (contract := assembled(Contract, data))}
    positions = list(plain)
    return {positions[n]: kept for n, kept in screened(plain.values(), as_of).items()}


def _serve_the_parent() -> None:
    """The parent alone answers Ctrl+C, and this process never outlives it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.disable()  # a first pass leaves no cycles
    Thread(target=_end_with_the_parent, daemon=True).start()


def _end_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
