"""The English and Persian catalogues, and how a sentence is filled in."""

from .catalogue import LANGUAGES, Phrase, catalogue, direction, say
from .script import clean, digits, fold, isolate

__all__ = ["LANGUAGES", "Phrase", "catalogue", "clean", "digits", "direction", "fold", "isolate", "say"]
