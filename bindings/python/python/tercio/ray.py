"""Balance runs on a Ray cluster. Needs the `ray` extra, and `tercio` on every node."""

from __future__ import annotations

import functools
from contextlib import closing
from typing import TYPE_CHECKING, Any

import ray

from ._balance import Options, Path, Progress
from ._core import Report, Session, TercioError, Worker

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["balance"]

# Long beside what Ray takes to start a task, and little to lose with a worker.
_JOB_SECONDS = 0.25
# Keeps cores busy behind a slow job, and shows an autoscaler that more could be used.
_JOBS_PER_CORE = 4
_RETRIES = 5


def balance(plan: Path, *, progress: Progress | None = None, **options: Unpack[Options]) -> Report:
    """As `tercio.balance`, with the same report, on the cluster that `ray.init` has joined.

    Files are read and written only here. A job whose worker dies is played again.
    """
    # Left to itself Ray would start an instance that listens on every interface.
    if not ray.is_initialized():
        raise TercioError("call ray.init() first, to choose the cluster")
    with closing(Session(plan, **options)) as session:
        tickets: dict[Any, int] = {}
        try:
            _play_all(session, tickets, progress)
        finally:
            for task in tickets:
                ray.cancel(task)
        return session.finish()


def _play_all(session: Session, tickets: dict[Any, int], progress: Progress | None) -> None:
    play = ray.remote(num_cpus=1, max_retries=_RETRIES)(_play)
    key = ""
    cases: Any = None
    while not session.is_done():
        window = _JOBS_PER_CORE * max(1, int(ray.cluster_resources().get("CPU", 0)))
        while job := session.next_job(window, _JOB_SECONDS):
            if job.key != key:
                key, cases = job.key, ray.put(job.cases())
            tickets[play.remote(cases, job.games)] = job.ticket
        if tickets:
            ray.wait(list(tickets), num_returns=1)
            for task in ray.wait(list(tickets), num_returns=len(tickets), timeout=0)[0]:
                session.accept(tickets.pop(task), ray.get(task))
        if progress:
            progress(*session.progress())


def _play(cases: list[bytes], games: tuple[int, int]) -> bytes:
    return _worker().play(cases, games)


@functools.cache
def _worker() -> Worker:
    """One to a process, so that compiled cases and their worlds are used again."""
    return Worker()
