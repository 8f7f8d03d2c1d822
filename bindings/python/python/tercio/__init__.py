"""Tercio, a deterministic lockstep RTS simulation core, with balance runs."""

from importlib.metadata import version

from ._balance import Options, balance
from ._core import Report, Scenario, Sim, TercioError, load, loads

__all__ = ["Options", "Report", "Scenario", "Sim", "TercioError", "balance", "load", "loads"]
__version__ = version("tercio")
