"""Lets a record name the people whom moderators added, as it can the shipped cast.

The engine has no database, and a downloaded record must read anywhere. So such a name is turned
into the person's name in records as the text comes in, and not looked up whenever it is read.
"""

import re
import unicodedata
from collections import defaultdict

from archive.models import Person
from replay.core.registry import game_slugs, get_game
from replay.core.roster import name_key
from replay.record.header import as_header
from replay.record.people import aliases_of
from replay.record.words import COMMENT_MARK, LINE_BREAK

WORD = re.compile(r"(?<![@\w-])\w[\w-]*")


def with_record_names(text: str, *, game: str) -> str:
    """Comments and sources stay as typed, and so does a name that could mean something else."""
    known = _added_names(game)
    if not known:
        return text

    def renamed(word: re.Match[str]) -> str:
        return known.get(name_key(word[0]), word[0])

    def line_with_names(line: str) -> str:
        header = as_header(line.strip(), 0)
        if header and header.name in ("game", "source"):
            return line
        end = mark.start() if (mark := COMMENT_MARK.search(line)) else len(line)
        return WORD.sub(renamed, line[:end]) + line[end:]

    return "\n".join(map(line_with_names, LINE_BREAK.split(unicodedata.normalize("NFC", text))))


def _added_names(game: str) -> dict[str, str]:
    meanings: dict[str, set[str]] = defaultdict(set)
    added: set[str] = set()
    for person in Person.objects.all():
        names = (person.name_ko, person.short_name_ko, person.name_en, person.short_name_en)
        for key in map(name_key, (person.id, *names, *person.spellings, *person.nicknames)):
            meanings[key].add(person.id)
            if key not in aliases_of([person.id]):
                added.add(key)
    added -= _game_words(game)
    return {key: min(meanings[key]) for key in added if len(meanings[key]) == 1}


def _game_words(slug: str) -> set[str]:
    if slug not in game_slugs():
        return set()
    game = get_game(slug)
    verbs = game.verb_named.values()
    params = [param for verb in verbs for param in verb.params]
    words = [word for verb in verbs for word in (verb.name, verb.korean)]
    words += [word for param in params for word in (param.name, param.korean)]
    kinds = [param.kind for param in params]
    kinds += [option.kind for option in game.option_named.values()]
    kinds += [fact.kind for fact in game.fact_named.values()]
    words += [word for kind in kinds for pair in kind.korean().items() for word in pair]
    return {name_key(word) for word in (*words, *game.option_named, *game.fact_named) if word}
