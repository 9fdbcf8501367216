"""The released import path of a `Panel`'s background work."""

from ..parts.jobs import Job, Jobs

__all__ = ["Job", "Jobs"]
