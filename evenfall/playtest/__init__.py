"""Running many games, and the statistics. `docs/playtest.md` lists what is public."""

from .comparison import Comparison, compare
from .figures import Figure
from .people import Review, review
from .reports import Report
from .simulation import Simulation, simulate
from .sweeps import Sweep, sweep
from .tuning import Tuning, tune
from .worth import Impact, impact

__all__ = [
    "Comparison", "Figure", "Impact", "Report", "Review", "Simulation", "Sweep", "Tuning",
    "compare", "impact", "review", "simulate", "sweep", "tune",
]  # fmt: skip
