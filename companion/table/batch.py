"""Saves commands that arrive together in one transaction, so that forty seats do not wait for the disk forty times."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager

from companion.messages import Refusal
from companion.storage.errors import NotSaved

Scope = Callable[[], AbstractContextManager[object]]


class Batch:
    def __init__(self, lock: Scope, transaction: Scope) -> None:
        self._lock, self._transaction = lock, transaction
        self._waiting: deque[tuple[Callable[[], None], Future[None]]] = deque()

    def run(self, job: Callable[[], None]) -> None:
        """Whoever gets the lock runs every waiting job. Returns when this one is saved, or raises its refusal."""
        outcome: Future[None] = Future()
        self._waiting.append((job, outcome))
        with self._lock():
            if not outcome.done():
                self._run_waiting()
        outcome.result()

    def _run_waiting(self) -> None:
        jobs = [self._waiting.popleft() for _ in range(len(self._waiting))]
        try:
            with self._transaction():
                errors = [_refusal_of(job) for job, _ in jobs]
        except Exception as error:  # nothing was saved
            for _, outcome in jobs:
                outcome.set_exception(error)
            raise
        for (_, outcome), refusal in zip(jobs, errors, strict=True):
            if refusal:
                outcome.set_exception(refusal)
            else:
                outcome.set_result(None)


def _refusal_of(job: Callable[[], None]) -> Refusal | None:
    try:
        job()
    except NotSaved:
        raise
    except Refusal as refusal:
        return refusal
    return None
