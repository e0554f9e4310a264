"""Reads the YAML files that ship in `fixtures/`."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml

__all__ = ["FIXTURES", "read_fixture"]

FIXTURES = Path(__file__).parent.parent.parent / "fixtures"


@cache
def read_fixture(name: str) -> Any:
    """Every scalar is read as a string, so that `no` and `on` stay words."""
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    return yaml.load((FIXTURES / name).read_text(encoding="utf-8"), loader)
