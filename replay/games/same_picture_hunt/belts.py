"""The rules of Same Picture Hunt."""

from collections.abc import Iterator
from random import Random
from typing import Any

from replay.core import DEALER, Move, Refusal, Setup, State, Word

PANEL = Word({letter: letter.upper() for letter in "abcdefghijklmnop"})
PICTURE = Word(
    {
        "sun": "해", "moon": "달", "star": "별", "heart": "하트",
        "tree": "나무", "house": "집", "fish": "물고기", "key": "열쇠",
        "flag": "깃발", "bolt": "번개", "drop": "물방울", "crown": "왕관",
        "bell": "종", "boat": "배", "umbrella": "우산", "apple": "사과",
    }
)  # fmt: skip
PANELS, PICTURES = tuple(PANEL.words), tuple(PICTURE.words)
BELT = 20
SETS = 3
RICHER_START, POORER_START = 10, 8

Cards = tuple[str, ...]


def starting_card(setup: Setup, player: str) -> tuple[int, str]:
    """Where a player starts, and by which clause."""
    if (given := setup.option("start", player)) is not None:
        return given, "head-start"
    garnets = [setup.option("garnets", p) for p in setup.roster.players]
    if garnets[0] == garnets[1]:
        is_tenth = setup.ruling("level-garnets") == "tenth"
        return RICHER_START if is_tenth else POORER_START, "level-garnets"
    is_richer = setup.option("garnets", player) == max(garnets)
    return RICHER_START if is_richer else POORER_START, "head-start"


class SamePictureHunt(State):
    """A belt runs from the drop to the finish, so a player on card N needs `belt[N]`.
    `decks` and `dropped` are kept by the deck's owner; `last` is (player, panel, matched)."""

    __slots__ = (
        "behind", "belts", "decks", "dropped", "last", "leaders", "matches", "opened", "places",
        "repeats", "seat",
    )  # fmt: skip

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.behind: dict[str, str] = {}
        self.belts: dict[str, Cards] = dict.fromkeys(self.players, ())
        self.decks = {self.deck_of(player): PICTURES * SETS for player in self.players}
        self.dropped: dict[str, Cards] = dict.fromkeys(self.decks, ())
        self.places = {player: starting_card(setup, player)[0] for player in self.players}
        self.seat = 0
        self.opened: dict[str, str] = {}
        self.last: tuple[str, str, bool] | None = None
        self.matches = dict.fromkeys(self.players, 0)
        self.repeats = dict.fromkeys(self.players, 0)
        self.leaders: set[str] = set()
        self._note_leader()

    def deck_of(self, player: str) -> str:
        return player if self.setup.ruling("deck") == "own" else self.players[0]

    def _short_belts(self) -> list[str]:
        return [player for player, belt in self.belts.items() if len(belt) < BELT]

    def movers(self) -> tuple[str, ...]:
        first, second = self.belts.values()
        is_ready = len(self.behind) == len(PANELS) and len(first) == len(second) == BELT
        return (self.players[self.seat] if is_ready else DEALER,)

    def legal_moves(self, actor: str) -> Iterator[Move]:
        if actor != DEALER:
            yield from (Move(actor, "flip", (panel,)) for panel in PANELS)
            yield from [Move(actor, "stop")] * self._may_stop()
            return
        free = [picture for picture in PICTURES if picture not in self.behind.values()]
        for panel in PANELS:
            if panel not in self.behind:
                yield from (Move(DEALER, "hide", (panel, picture)) for picture in free)
        for player in self._short_belts():
            pictures = dict.fromkeys(self.decks[self.deck_of(player)])
            yield from (Move(DEALER, "lay", (player, picture)) for picture in pictures)

    def chance(self, move: Move) -> float:
        if move.verb == "hide":
            return 1.0
        return self.decks[self.deck_of(move.args[0])].count(move.args[1])

    def random_move(self, actor: str, rng: Random) -> Move:
        """The dealer fills the panels and then the belts in order, which changes no odds."""
        if actor != DEALER:
            drawn = rng.randrange(-self._may_stop(), len(PANELS))
            return Move(actor, "stop") if drawn < 0 else Move(actor, "flip", (PANELS[drawn],))
        if len(self.behind) < len(PANELS):
            panel = next(panel for panel in PANELS if panel not in self.behind)
            free = [picture for picture in PICTURES if picture not in self.behind.values()]
            return Move(DEALER, "hide", (panel, rng.choice(free)))
        player = self._short_belts()[0]
        return Move(DEALER, "lay", (player, rng.choice(self.decks[self.deck_of(player)])))

    def hint(self, actor: str, rng: Random) -> Move:
        """People forget panels, and whoever is not behind often declines to show a new one."""
        if actor == DEALER:
            return self.random_move(actor, rng)
        known = next((p for p in self.opened if self.behind[p] == self.wanted(actor)), None)
        if known and rng.random() < 0.75:
            return Move(actor, "flip", (known,))
        stalls = rng.random() < (0.7 if actor in self.best(self.players) else 0.2)
        panels = [panel for panel in PANELS if (panel in self.opened) == bool(stalls or known)]
        return Move(actor, "flip", (rng.choice(panels or PANELS),))

    def wanted(self, player: str) -> str:
        return self.belts[player][self.places[player]]

    def hide(self, dealer: str, panel: str, picture: str) -> None:
        if panel in self.behind:
            raise Refusal("panel-taken", "panels", panel=panel.upper())
        if picture in self.behind.values():
            raise Refusal("picture-taken", "panels", picture=picture)
        self.behind[panel] = picture
        self.tell("hid", "panels", panel=panel.upper())
        self.confide((), "hidden-is", "pictures", picture=picture)

    def lay(self, dealer: str, player: str, picture: str) -> None:
        owner = self.deck_of(player)
        deck = self.decks[owner]
        if len(self.belts[player]) == BELT:
            raise Refusal("belt-full", "belts", player=player)
        if picture not in deck:
            raise Refusal("none-left", "belts", picture=picture)
        index = deck.index(picture)
        self.decks[owner] = deck[:index] + deck[index + 1 :]
        self.belts[player] += (picture,)
        if self.events is not None:
            self._tell_laid(player, picture)

    def _tell_laid(self, player: str, picture: str) -> None:
        place = len(self.belts[player])
        if place == 1:
            self.tell(f"{self.setup.ruling('deck')}-deck", "deck", player=player)
        self.tell("laid", "belts", player=player, picture=picture, place=place)
        if place == BELT and self.last is None:
            start, clause = starting_card(self.setup, player)
            self.tell("starts", clause, player=player, place=start)

    def flip(self, player: str, panel: str) -> None:
        wanted, picture = self.wanted(player), self.behind[panel]
        if self.events is not None:
            shown = {"wanted": wanted, "panel": panel.upper(), "picture": picture}
            self.tell("flipped", "flip", player=player, **shown)
        self.repeats[player] += panel in self.opened and picture != wanted
        self.opened.setdefault(panel, player)
        self.last = (player, panel, picture == wanted)
        if picture == wanted:
            self._step_forward(player)
        else:
            self._slide_back(player)
        self._note_leader()

    def _may_stop(self) -> bool:
        """Only a match leaves the turn with whoever opened the last panel."""
        return self.last is not None and self.last[0] == self.players[self.seat]

    def stop(self, player: str) -> None:
        if not self._may_stop():
            raise Refusal("must-flip", "match", player=player)
        self.seat = 1 - self.seat
        self.tell("stopped", "match", player=player)

    def _step_forward(self, player: str) -> None:
        self.places[player] += 1
        self.matches[player] += 1
        self.tell("matched", "match", player=player, place=self.places[player])
        if self.places[player] == BELT:
            self.finish((player,), (self.players[1 - self.seat],), "finish")

    def _slide_back(self, player: str) -> None:
        owner = self.deck_of(player)
        self.places[player] -= 1
        self.dropped[owner] += self.belts[player][:1]
        self.belts[player] = self.belts[player][1:]
        self.seat = 1 - self.seat
        if not self.places[player]:
            self.tell("fell", "fall", player=player)
            self.finish((self.players[self.seat],), (player,), "fall")
            return
        self.tell("missed", "miss", player=player, place=self.places[player])
        if not self.decks[owner]:
            self.decks[owner], self.dropped[owner] = tuple(sorted(self.dropped[owner])), ()
            self.tell("reshuffled", "deck")

    def _note_leader(self) -> None:
        first, second = self.places.values()
        if first != second:
            self.leaders.add(self.players[second > first])

    def score(self, player: str) -> int:
        return self.places[player]

    def view(self, viewer: str | None) -> dict[str, Any]:
        mover = self.movers()[0]
        last = self.last and dict(zip(("player", "panel", "matched"), self.last, strict=True))
        return {
            "scores": dict(self.places),
            "turn": None if self.over or mover == DEALER else mover,
            "panels": [
                {
                    "panel": panel,
                    "filled": panel in self.behind,
                    "opened": panel in self.opened,
                    "picture": self.behind.get(panel)
                    if viewer is None or panel in self.opened
                    else None,
                }
                for panel in PANELS
            ],
            "belts": {player: list(belt) for player, belt in self.belts.items()},
            "last": last,
            "may_stop": self._may_stop(),
        }
