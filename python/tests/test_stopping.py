"""Calls that would run for ages let other threads run, and end at a timeout or Ctrl-C."""

import _thread
import signal
import threading

import kenken
import pytest
from kenken import Puzzle

EMPTY = Puzzle([[0] * 9] * 9)
HOPELESS = Puzzle(
    [[0] * 64] * 64, boxes=(8, 8), rules=["antiknight", "antiking", "nonconsecutive", "disjoint"]
)

ENDLESS = {
    "count": lambda **limit: EMPTY.count(**limit),
    "count on threads": lambda **limit: EMPTY.count(threads=2, **limit),
    "solutions": lambda **limit: max(EMPTY.solutions(**limit)),
    "solve": lambda **limit: HOPELESS.solve(**limit),
    "candidates": lambda **limit: HOPELESS.candidates(**limit),
    "grade": lambda **limit: HOPELESS.grade(**limit),
    "generate": lambda **limit: kenken.generate("sudoku", 25, "extreme", 10**6, **limit),
}


@pytest.mark.parametrize("name", ENDLESS)
def test_a_timeout_raises(name):
    with pytest.raises(TimeoutError):
        ENDLESS[name](timeout=0.01)


@pytest.mark.parametrize(
    "call", [*ENDLESS.values(), lambda: kenken.solve_batch([HOPELESS] * 4)], ids=[*ENDLESS, "batch"]
)
def test_ctrl_c_stops_a_call(call):
    # A job that a shell starts in the background ignores the signal.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer's thread can run only if the call has released the GIL.
    threading.Timer(0.1, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        call()
    assert EMPTY.count(2) == 2


def test_a_timeout_in_a_batch_is_a_status():
    statuses = kenken.solve_batch([HOPELESS, Puzzle([[1]])], timeout=0.3).statuses
    assert statuses == [kenken.Status.TIMEOUT, kenken.Status.SOLVED]


def test_limits_are_checked():
    assert EMPTY.count(2, timeout=float("inf")) == 2
    for limits in ({"timeout": -1}, {"timeout": float("nan")}, {"threads": 0}):
        with pytest.raises(ValueError):
            EMPTY.count(2, **limits)
