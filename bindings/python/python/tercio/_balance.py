"""Balance runs on this machine."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing
from os import PathLike
from typing import TYPE_CHECKING, TypedDict

from ._core import Report, Session

if TYPE_CHECKING:
    from typing_extensions import Unpack

Path = str | PathLike[str]
Progress = Callable[[int, int], object]


class Options(TypedDict, total=False):
    """What `tercio balance` takes as options of the same names."""

    runs: int | None
    seed: int | None
    swap: bool
    early_stop: bool
    set: dict[str, float | str] | None
    baseline: Path | None
    results: Path | None
    csv: Path | None
    force: bool


def balance(
    plan: Path,
    *,
    threads: int | None = None,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> Report:
    """Plays a plan or a scenario on all cores, with the interpreter lock released.

    `progress` is called now and then with the games done and the most that there will be.
    """
    with closing(Session(plan, **options)) as session:
        session.run(threads, progress)
        return session.finish()
