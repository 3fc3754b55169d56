"""Checks of arguments, whose errors would otherwise not name them."""

import operator


def whole(name: str, number: int, least: int = 0) -> int:
    checked = operator.index(number)
    if not least <= checked < 2**64:
        raise ValueError(f"{name} must be from {least} and below 2**64, not {checked}")
    return checked


def whole_or_none(name: str, number: int | None, least: int = 0) -> int | None:
    return None if number is None else whole(name, number, least)


def thread_count(threads: int | None) -> int | None:
    return whole_or_none("threads (None for every core)", threads, 1)
