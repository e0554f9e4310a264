"""Each kind of line in the table of moves, on a made-up package."""

import subprocess
import sys
from pathlib import Path
from pkgutil import resolve_name

import pytest

from replay import old_names

FILES = {
    "shop/__init__.py": "from old_names import install\ninstall(__name__)",
    "shop/till.py": "class Till:\n    cash = 3\n    def count(self): return self.cash",
    "shop/sums.py": "RATE = 2\ndef doubled(till): return RATE * till.cash",
    "shop/stock/__init__.py": "",
    "shop/stock/shelf.py": "ITEMS = []",
    "old_names.txt": """
        shop.register shop.till  # renamed
        shop.everything shop.till shop.sums
        shop.sums:FACTOR shop.sums:RATE
        shop.till:Till.tally count
        shop.till:Till.twice shop.sums:doubled
        shop.store shop.stock
        shop.store.shelf shop.stock.shelf
    """,
}


@pytest.mark.parametrize(
    ("program", "printed"),
    [
        ("import shop.register, shop.till; print(shop.register is shop.till)", "True"),
        ("import shop; print(shop.register.Till.cash)", "3"),
        ("from shop.everything import Till, RATE; print(Till.cash, RATE)", "3 2"),
        ("from shop.sums import FACTOR; print(FACTOR)", "2"),
        ("from shop.register import Till; print(Till().tally(), Till.tally(Till()))", "3 3"),
        ("from shop.till import Till; print(Till().twice(), Till.twice(Till()))", "6 6"),
        ("import shop.store.shelf as a, shop.stock.shelf as b; print(a is b)", "True"),
        ("import shop.everything as old; print(hasattr(old, 'never'))", "False"),
    ],
)
def test_a_program_that_uses_an_old_name_runs(program, printed, tmp_path):
    for name, text in (FILES | {"old_names.py": Path(old_names.__file__).read_text()}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    run = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True
    )
    assert (run.stdout.strip(), run.stderr) == (printed, "")


def test_every_line_of_the_table_leads_somewhere():
    lost = []
    for old, homes in old_names.MOVES.items():
        for name in (old, *(home for home in homes if "." in home)):
            try:
                resolve_name(name)
            except (AttributeError, ImportError):
                lost.append(name)
    assert lost == []
