"""Small ipywidgets that show a game, with traits to link and observe. `docs/widgets.md` describes them."""

from .board import Board
from .control_map import ControlMap
from .stepper import Stepper

__all__ = ["Board", "ControlMap", "Stepper"]
