"""Who sits where, and who may see and do what."""

from .curtain import Curtain
from .referee import Decision, Referee, StaleMove
from .snapshot import Seen, Snapshot
from .stores import OneScreen, Store

__all__ = ["Curtain", "Decision", "OneScreen", "Referee", "Seen", "Snapshot", "StaleMove", "Store"]
