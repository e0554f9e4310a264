import pytest

from jobs import queue


class Traces:
    """Submits the sample jobs, and reads what they left in their folder."""

    def __init__(self, folder):
        self.folder = folder
        self.hold = folder / "hold"

    def submit(self, kind="square", *, user=None, background=False, person=None, **payload):
        payload = {"folder": str(self.folder), "number": 7, **payload}
        return queue.submit(
            kind=kind,
            payload=payload,
            requested_by=user,
            background=background,
            on_behalf_of=person,
        )

    def pids(self, event):
        trace = self.folder / event
        return trace.read_text().split() if trace.exists() else []

    def count(self, event):
        return len(self.pids(event))


@pytest.fixture
def traces(tmp_path):
    return Traces(tmp_path)
