"""The disputes' share of loading `fixtures/`."""

from collections.abc import Callable
from pathlib import Path

from archive.content import ShippedContent
from disputes.cases.shipped import read_cases, write_cases
from disputes.lab.files import read_questions
from disputes.lab.loading import write_questions
from disputes.shipped.files import read_disputes
from disputes.shipped.loading import write_disputes


def prepare(*, root: Path, content: ShippedContent) -> Callable[[], str]:
    files = read_disputes(root=root, content=content)
    questions = read_questions(root=root, content=content)
    cases = read_cases(root=root, content=content, disputes=files)

    def write() -> str:
        written = [write_disputes(files=files), write_questions(questions=questions)]
        written.append(write_cases(files=cases))
        return ", ".join(written)

    return write
