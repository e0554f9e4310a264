"""A workbook's cells that are more than their text."""

from replay.core import Malformed
from replay.core.sentences import say


class OddCell(str):
    """A workbook's cell that will do in a title or a note, but cannot be trusted in a move."""

    __slots__ = ("is_struck", "place")
    is_struck: bool
    place: str

    @property
    def error(self) -> Malformed:
        key = "tables.struck-through" if self.is_struck else "tables.not-text"
        return Malformed("bad-cell", *say(key, place=self.place))


class MergedCell(str):
    """The text of the cell above, with which a workbook's cell is merged."""


def odd_cell(text: str, place: str, is_struck: bool = False) -> OddCell:
    words = " ".join(text.split())
    # Where it is kept as a note, it must still look withdrawn.
    cell = OddCell(f"~~{words}~~" if is_struck else words)
    cell.is_struck, cell.place = is_struck, place
    return cell
