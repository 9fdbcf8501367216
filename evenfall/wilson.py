"""The interval of a share, for the lab and for chances alike."""

from math import sqrt
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


def wilson(share: float, trials: float) -> tuple[float, float]:
    """Wilson's 95% interval. SciPy's takes only whole counts, and a shared win is a fraction of one."""
    pull = _Z * _Z / trials
    middle, reach = share + pull / 2, sqrt(max(0, pull * share * (1 - share)) + pull * pull / 4)
    return max(0, min(share, (middle - reach) / (1 + pull))), min(
        1, max(share, (middle + reach) / (1 + pull))
    )
