import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.pipeline.fair_pool import Account, FairPool


def test_the_account_that_has_used_least_goes_first():
    pool, order, gate = FairPool(1), [], threading.Event()
    greedy, modest = Account(), Account()
    pool.run(greedy, lambda: sum(range(3_000_000)))
    pool.run(modest, lambda: None)
    with ThreadPoolExecutor(3) as callers:
        callers.submit(pool.run, Account(), lambda: (order.append("blocker"), gate.wait(30)))
        for waiting, (name, account) in enumerate({"greedy": greedy, "modest": modest}.items(), 1):
            while not order:
                time.sleep(0.005)
            callers.submit(pool.run, account, lambda name=name: order.append(name))
            while len(pool._waiting) < waiting:
                time.sleep(0.005)
        gate.set()
    assert order == ["blocker", "modest", "greedy"]


def test_a_job_that_fails_tells_its_caller_and_the_pool_goes_on():
    pool, account = FairPool(1), Account()
    with pytest.raises(ZeroDivisionError):
        pool.run(account, lambda: 1 / 0)
    assert pool.run(account, lambda: 7) == 7
