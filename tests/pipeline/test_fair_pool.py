import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.pipeline.fair_pool import HEAD_START, Account, FairPool


def order_of(pool, **jobs):
    """The order in which waiting jobs run. Each is an account, and whether it is urgent."""
    order, gate = [], threading.Event()
    with ThreadPoolExecutor(len(jobs) + 1) as callers:
        callers.submit(pool.run, Account(), lambda: (order.append("blocker"), gate.wait(30)))
        for waiting, (name, (account, urgent)) in enumerate(jobs.items(), 1):
            while not order:
                time.sleep(0.005)
            callers.submit(pool.run, account, lambda name=name: order.append(name), urgent)
            while len(pool._waiting) < waiting:
                time.sleep(0.005)
        gate.set()
    return order[1:]


def test_the_account_that_has_used_least_goes_first():
    pool, greedy, modest = FairPool(1), Account(), Account()
    pool.run(greedy, lambda: sum(range(3_000_000)))
    pool.run(modest, lambda: None)
    assert order_of(pool, greedy=(greedy, False), modest=(modest, False)) == ["modest", "greedy"]


def test_an_urgent_account_goes_first_until_it_has_used_its_head_start():
    jobs = {"idle": (Account(), False), "far": (Account(2 * HEAD_START), True), "near": (Account(HEAD_START / 2), True)}
    assert order_of(FairPool(1), **jobs) == ["near", "idle", "far"]


def test_a_job_that_fails_tells_its_caller_and_the_pool_goes_on():
    pool, account = FairPool(1), Account()
    with pytest.raises(ZeroDivisionError):
        pool.run(account, lambda: 1 / 0)
    assert pool.run(account, lambda: 7) == 7
