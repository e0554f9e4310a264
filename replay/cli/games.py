"""The commands that need no record: `games` and `play`."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from random import Random
from typing import Any

from replay.analysis.play import sample_setup, simulate
from replay.analysis.search.completion import random_setup
from replay.cli.output import Command, Output
from replay.core.registry import all_games, get_game
from replay.core.rulebook import rulebook
from replay.describe import describe_game, summarise_game
from replay.record import Record, read_text, write_text
from replay.record.writer import write_header


def games(args: Namespace) -> Output:
    """List the games, or show one game's verbs, options, rulings, facts and strategies."""
    if args.game:
        described = describe_game(get_game(args.game), args.language)
        return Output({**described, "games": [described]}, _game_text(described))
    listed = [summarise_game(game, args.language) for game in all_games()]
    width = max(len(game["slug"]) for game in listed) + 2
    rows = (f"{game['slug']:{width}}{' · '.join(rulebook(game['slug']).name)}" for game in listed)
    return Output({"games": listed}, "\n".join(rows))


def _game_text(game: dict[str, Any]) -> str:
    lines = [f"{game['name']} ({game['slug']}, rules version {game['version']})", game["summary"]]
    lines += ["", "Verbs"]
    for verb in game["verbs"]:
        note = "" if verb["regular"] else " (irregular)"
        lines.append(f"  {verb['usage']}\n      {verb['text']}{note} · {verb['korean']}")
    lines += ["", "Options"] * bool(game["options"])
    for option in game["options"]:
        note = " (assumed)" if option["assumed"] else ""
        lines.append(f"  {option['name']}={option['default']}{note}\n      {option['text']}")
    lines += ["", "Variants (the options that set each up)"] * bool(game["variants"])
    for variant in game["variants"]:
        options = " ".join(f"{name}={value}" for name, value in variant["options"].items())
        lines.append(f"  {options}\n      {variant['title']}: {variant['text']}")
    lines += ["", "Rulings (the first value is the default)"] * bool(game["rulings"])
    for point in game["rulings"]:
        lines.append(f"  {point['name']}={'|'.join(point['values'])}\n      {point['text']}")
    lines += ["", "Facts", *(f"  {fact['name']:28} {fact['text']}" for fact in game["facts"])]
    lines += ["", "Strategies", *(f"  {s['name']:14} {s['text']}" for s in game["strategies"])]
    return "\n".join(lines)


def play(args: Namespace) -> Output:
    """Print a simulated complete record, ending in its checks."""
    setup = sample_setup(get_game(args.game))
    if args.players:
        setup = replace(setup, roster=replace(setup.roster, players=(args.players,), teams={}))
    header = write_header(Record.of(setup, ()))
    header += [f"options: {word}" for word in args.option]
    header += [f"rulings: {word}" for word in args.ruling]
    setup = random_setup(read_text("\n".join(header)), Random(args.seed))
    text = write_text(simulate(setup, args.seed, args.strategy))
    return Output({"record": text, "origin": "simulated"}, text)


def _games_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("game", nargs="?")


def _play_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("game")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--strategy", help="for every player; the game's first by default")
    parser.add_argument("--players", metavar="A,B", help="names, in place of p1, p2, …")
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--ruling", action="append", default=[], metavar="NAME=VALUE")


COMMANDS = {"games": Command(games, _games_arguments), "play": Command(play, _play_arguments)}
