"""The released import path of what a `Panel`'s handlers are given."""

from ..parts.browser import Browser, Click, Upload, Visit, json_object

__all__ = ["Browser", "Click", "Upload", "Visit", "json_object"]
