"""Finding stretches that two recordings share, whatever their format, gain, offset or sign.

A landmark is the steepest step within its neighbourhood, which none of those changes moves. The
gaps between a few landmarks in a row name a place in a signal. Recordings that hold the same names
at one distance are candidates, and a correlation there decides. The time is linear in the points.
"""

import zlib
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from harness.data.dataset import Signal

REACH = 16  # Points on either side of a landmark.
GAPS = 8
BLOCK = 2**20
NEIGHBOURS = 8  # A name that many recordings hold pairs each with this many others.
COMPARED = 512
LEAST_CORRELATION = 0.98
PREDICTORS = 16


class Sketch(NamedTuple):
    names: NDArray[np.uint64]
    places: NDArray[np.int64]
    points: int


class Copy(NamedTuple):
    """Points `start` to `stop` of the first recording are the second's, `offset` further on."""

    first: int
    second: int
    start: int
    stop: int
    offset: int
    points: tuple[int, int]  # The length of each.


def _landmarks(signal: Signal) -> NDArray[np.int64]:
    from scipy.ndimage import maximum_filter1d

    found = []
    for first in range(0, len(signal), BLOCK):
        start = max(first - REACH, 0)
        steps = np.abs(np.diff(signal[start : first + BLOCK + REACH + 1].astype(float)))
        # Steps of a coarse converter tie often. The slope settles that alike at any gain.
        steps *= np.exp(-1e-6 * np.arange(len(steps)))
        places = start + np.flatnonzero(
            (steps == maximum_filter1d(steps, 2 * REACH + 1)) & (steps > 0)
        )
        found.append(places[(places >= first) & (places < first + BLOCK)])
    return np.concatenate(found)


def sketch(signal: Signal) -> Sketch:
    landmarks = _landmarks(signal)
    gaps = np.diff(landmarks).astype(np.uint64)
    count = max(len(gaps) - GAPS + 1, 0)
    names = np.zeros(count, np.uint64)
    for lag in range(GAPS):
        names = (names + gaps[lag : lag + count]) * np.uint64(0x9E3779B97F4A7C15)
    names, firsts = np.unique(names, return_index=True)
    # Two names for the whole, so that a signal too short or too regular for others is known too.
    whole = zlib.crc32(gaps.data) << 32 | len(signal) << 1 & 0xFFFFFFFF
    return Sketch(
        np.append(names, np.array([whole, whole + 1], np.uint64)),
        np.append(landmarks[firsts], [0, len(signal) - 1]),
        len(signal),
    )


def _matches(sketches: list[Sketch]) -> NDArray[np.int64]:
    """A row for each name that two recordings hold: both of them, the offset, and the place."""
    names = np.concatenate([each.names for each in sketches])
    order = np.argsort(names, kind="stable")
    names, places = names[order], np.concatenate([each.places for each in sketches])[order]
    owners = np.repeat(np.arange(len(sketches)), [len(each.names) for each in sketches])[order]
    rows = []
    for lag in range(1, NEIGHBOURS + 1):
        first = np.flatnonzero(names[lag:] == names[:-lag])
        second = first + lag
        offsets = places[second] - places[first]
        rows.append(np.stack([owners[first], owners[second], offsets, places[first]], 1))
    return np.concatenate(rows)


def _agree(first: Signal, second: Signal, place: int, offset: int) -> bool:
    length = min(COMPARED, len(first) - place, len(second) - place - offset)
    ours, theirs = (
        np.diff(signal[start : start + length].astype(float))
        for signal, start in ((first, place), (second, place + offset))
    )
    if _correlation(ours, theirs) < LEAST_CORRELATION:
        return False
    if length < 4 * PREDICTORS:
        return True
    # Two recordings of one tone agree that well too. Only copies also share what is unforeseeable.
    lagged = [sliding_window_view(each, PREDICTORS + 1) for each in (ours, theirs)]
    weights = np.append(-np.linalg.lstsq(lagged[0][:, :-1], lagged[0][:, -1])[0], 1)
    return _correlation(lagged[0] @ weights, lagged[1] @ weights) > 0.5


def _correlation(first: Signal, second: Signal) -> float:
    scale = np.sqrt((first @ first) * (second @ second))
    return float(abs(first @ second) / scale) if scale else 0


def find_copies(count: int, read: Callable[[int], Signal]) -> list[Copy]:
    """Among `count` recordings, each of which `read` gives by its number."""
    sketches = [sketch(read(number)) for number in range(count)]
    matches = _matches(sketches)
    matches = matches[np.lexsort(matches.T[::-1])]
    _, starts, votes = np.unique(matches[:, :3], axis=0, return_index=True, return_counts=True)
    copies, held = [], lru_cache(2)(read)
    for start, size in zip(starts[votes > 1], votes[votes > 1], strict=True):
        first, second, offset = map(int, matches[start, :3])
        places = list(map(int, matches[start : start + size, 3]))
        tried = dict.fromkeys([places[0], places[(size - 1) // 2]])
        if first != second and any(_agree(held(first), held(second), p, offset) for p in tried):
            points = sketches[first].points, sketches[second].points
            copies.append(Copy(first, second, places[0], places[-1] + COMPARED, offset, points))
    return copies
