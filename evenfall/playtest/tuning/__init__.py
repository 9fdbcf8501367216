"""Proposes changes to a card, or to a whole set. `docs/tuning.md` explains the method."""

from .reports import CardTuning, SetTuning, Tuning
from .study import tune

__all__ = ["CardTuning", "SetTuning", "Tuning", "tune"]
