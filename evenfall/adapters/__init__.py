"""Evenfall for PettingZoo and OpenSpiel. Each module needs its extra; `docs/adapters.md` describes them."""
