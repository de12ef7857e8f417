"""A few threads that read the frames of many tables, sharing the processor equally between the tables."""

import heapq
import itertools
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

Result = TypeVar("Result")

MAX_THREADS = 3  # more would only contend for Python's global lock
HEAD_START = 0.3  # processor seconds that an urgent account may run ahead of the rest: about one throw


@dataclass
class Account:
    used: float = 0.0  # processor seconds, on the pool's running total


class FairPool:
    """Start-time fair queueing: the account that has used least goes next, so costly frames delay only their own."""

    def __init__(self, threads: int | None = None) -> None:
        self._threads = ThreadPoolExecutor(threads or min(MAX_THREADS, os.cpu_count() or 1), "frames")
        self._waiting: list[tuple[float, int, Account, Callable[[], Any], Future[Any]]] = []
        self._order = itertools.count()
        self._level = 0.0  # the latest turn that has been served
        self._lock = threading.Lock()

    def run(self, account: Account, job: Callable[[], Result], urgent: bool = False) -> Result:
        """Waits for the job's turn and its result. Give each account one job at a time."""
        result: Future[Result] = Future()
        with self._lock:
            account.used = max(account.used, self._level)  # idle time is not saved up
            heapq.heappush(self._waiting, (account.used - HEAD_START * urgent, next(self._order), account, job, result))
        self._threads.submit(self._run_next)
        return result.result()

    def _run_next(self) -> None:
        with self._lock:
            turn, _, account, job, result = heapq.heappop(self._waiting)
            self._level = max(self._level, turn)
        started = time.thread_time()
        try:
            try:
                outcome = job()
            finally:
                account.used += time.thread_time() - started
            result.set_result(outcome)
        except BaseException as error:
            result.set_exception(error)
