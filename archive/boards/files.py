"""Where the boards' files are, and the finder that serves their style sheets and nothing else."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import BaseFinder
from django.contrib.staticfiles.utils import matches_patterns
from django.core.files.storage import FileSystemStorage

__all__ = ["BOARDS", "StyleFinder"]

BOARDS: Path = settings.BASE_DIR / "templates" / "boards"


def _sheets() -> dict[str, str]:
    return {f"css/boards/{file.parent.name}.css": str(file) for file in BOARDS.glob("*/style.css")}


class _SheetStorage(FileSystemStorage):
    def path(self, name: str) -> str:
        return _sheets()[name]


class StyleFinder(BaseFinder):
    """Finds `templates/boards/SLUG/style.css` as the static file `css/boards/SLUG.css`."""

    def find(self, path: str, find_all: bool = False, **kwargs: Any) -> Any:
        found = _sheets().get(path)
        # Django takes an empty list for "not found", even when it asks for one file.
        if found is None:
            return []
        return [found] if find_all else found

    def list(self, ignore_patterns: Any) -> Iterator[tuple[str, FileSystemStorage]]:
        for name in _sheets():
            if not matches_patterns(name, ignore_patterns or ()):
                yield name, _SheetStorage(BOARDS)
