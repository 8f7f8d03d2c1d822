from collections.abc import Callable, Iterable, Sequence
from os import PathLike
from typing import Any, ClassVar, Literal, SupportsIndex, TypeAlias, final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self

__all__ = ["Job", "Report", "Scenario", "Session", "Sim", "TercioError", "Worker", "load", "loads"]

_Path: TypeAlias = str | PathLike[str]

class TercioError(ValueError):
    """Bad input. Mistakes in files are listed with their lines."""

def load(scenario: _Path) -> Scenario:
    """Loads a scenario file, or a built-in scenario by name."""

def loads(text: str) -> Scenario:
    """Loads a scenario from YAML that names only built-in packs."""

@final
class Scenario:
    """Compiled rules, which any number of matches can share. They can be pickled."""

    @property
    def name(self) -> str: ...
    @property
    def tick_rate(self) -> int: ...
    @property
    def players(self) -> list[str]:
        """In seat order, which `Sim.owners` indexes."""
    @property
    def controllers(self) -> list[str]:
        """The kinds of entity, which `Sim.controllers` indexes."""
    @property
    def attributes(self) -> list[str]: ...
    @property
    def abilities(self) -> list[str]: ...
    @property
    def instances(self) -> dict[str, list[int]]:
        """The handles of the units of each `InstanceId`."""

@final
class Sim:
    """One match. Its arrays are copies with a row for each entity, commanders first."""

    def __new__(
        cls, scenario: Scenario, seed: int | None = None, *, bots: bool = True, threads: int = 1
    ) -> Self: ...
    @property
    def scenario(self) -> Scenario: ...
    @property
    def tick(self) -> int: ...
    @property
    def seed(self) -> int: ...
    @property
    def outcome(self) -> Literal["win", "draw", "time-out"] | None: ...
    @property
    def winner(self) -> str | None: ...
    def reset(self, seed: int | None = None) -> None:
        """Starts again, in the same memory."""
    def step(self, ticks: int = 1) -> None:
        """Plays ticks, with the scenario's script and bots, and the interpreter lock released."""
    def run(self) -> str | None:
        """Plays to the end, and gives the winning team."""
    def command(
        self,
        player: str,
        ability: str,
        units: SupportsIndex | Iterable[SupportsIndex] | None = None,
        target: SupportsIndex | Sequence[float] | NDArray[np.floating[Any]] | None = None,
        *,
        value: float | None = None,
        mode: Literal["now", "queued", "release", "cancel"] = "now",
    ) -> None:
        """Gives an order in the next tick. Without `units` it is for the player's commander."""
    def refusals(self) -> list[tuple[str, int, str]]:
        """The player, the unit and the reason for each order that the last tick refused."""
    def hash(self) -> str:
        """Of all state, as `tercio run` prints it."""
    def snapshot(self) -> bytes: ...
    def restore(self, snapshot: bytes) -> None:
        """Goes back to a snapshot. Orders not yet played are dropped, and bots start afresh."""
    def positions(self) -> NDArray[np.float64]:
        """Of shape (rows, 2), in cells, and exact."""
    def handles(self) -> NDArray[np.uint64]:
        """What commands name units by. A handle's low 32 bits are its row."""
    def alive(self) -> NDArray[np.bool_]:
        """Whether each row is a unit on the map."""
    def owners(self) -> NDArray[np.int16]:
        """Seats, or -1 for nobody."""
    def controllers(self) -> NDArray[np.uint16]: ...
    def attribute(self, name: str) -> NDArray[np.float64]:
        """Current values, or NaN where an entity lacks the attribute."""
    def has_tag(self, tag: str) -> NDArray[np.bool_]: ...
    def visible(self, player: str) -> NDArray[np.bool_]:
        """What a player may see. The other arrays ignore fog."""
    def columns(self) -> dict[str, NDArray[Any]]:
        """All state as it is stored. Fixed-point numbers are integers, scaled by 2**32."""

@final
class Report:
    """The result of a plan. `str` gives the terminal's tables."""

    __hash__: ClassVar[None]  # type: ignore[assignment]
    @property
    def verdict(self) -> Literal["pass", "fail", "inconclusive"]: ...
    def to_dict(self) -> dict[str, Any]: ...
    def to_json(self) -> str: ...
    def to_html(self) -> str: ...
    def to_markdown(self) -> str: ...
    def to_junit(self) -> str: ...

@final
class Session:
    def __new__(
        cls,
        plan: _Path,
        *,
        runs: int | None = None,
        seed: int | None = None,
        swap: bool = True,
        early_stop: bool = True,
        set: dict[str, float | str] | None = None,
        baseline: _Path | None = None,
        results: _Path | None = None,
        csv: _Path | None = None,
        force: bool = False,
    ) -> Self: ...
    def run(self, threads: int | None, progress: Callable[[int, int], object] | None) -> None: ...
    def next_job(self, window: int, seconds: float) -> Job | None: ...
    def accept(self, ticket: int, played: bytes) -> None: ...
    def progress(self) -> tuple[int, int]: ...
    def is_done(self) -> bool: ...
    def finish(self) -> Report: ...
    def close(self) -> None: ...

@final
class Job:
    @property
    def ticket(self) -> int: ...
    @property
    def games(self) -> tuple[int, int]: ...
    @property
    def key(self) -> str: ...
    def cases(self) -> list[bytes]: ...

@final
class Worker:
    def __new__(cls) -> Self: ...
    def play(self, cases: list[bytes], games: tuple[int, int]) -> bytes: ...
