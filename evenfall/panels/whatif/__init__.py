"""The what-if page."""

from .page import WhatIf

__all__ = ["WhatIf"]
