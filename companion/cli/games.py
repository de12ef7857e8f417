"""`companion games`: lists the games, or explains one."""

import json
import shutil
import textwrap

import click

from companion.classroom.estimates import estimate
from companion.games.about import About
from companion.games.catalogue import DEFAULT_GAME, all_games, find_game, new_game
from companion.games.explained import dice_needed, explained
from companion.games.game import Game
from companion.games.names import MAX_PLAYERS
from companion.games.options import Choice, Number, Option
from companion.games.typed import typed_game
from companion.messages import Malformed, Words, listed, plural


@click.command()
@click.argument("game", required=False)
@click.option("--players", type=click.IntRange(1, MAX_PLAYERS), default=2, help="How many players the minutes are for.")
@click.option("--option", "options", multiple=True, metavar="NAME=VALUE", help="Give GAME's rules with this option.")
def command(game: str | None, players: int, options: tuple[str, ...]) -> None:
    """List the games, or give one GAME's rules and options."""
    if options and game is None:
        raise click.UsageError(f"Name the game too, as in: companion games {DEFAULT_GAME} --option ...")
    try:
        lines = _list(players) if game is None else _rules(_typed_game(game, players, options))
    except Malformed as error:
        raise click.UsageError(str(error)) from error
    click.echo("\n".join(lines))


def _list(players: int) -> list[str]:
    lines = [f"{'GAME':19}{'DICE':18}{str(_players(players)).upper():17}SKILL"]
    for about in (game.about for game in all_games().values()):
        lines.append(f"{about.id:19}{about.dice!s:18}{_length(about, players):17}{about.skill}")
        if about.aliases:
            lines.append(f"  also called {listed(about.aliases, 'or')}")
    return [*lines, "", f"For a game's rules and options: companion games {DEFAULT_GAME}"]


def _typed_game(name: str, players: int, options: tuple[str, ...]) -> Game:
    about = find_game(name).about
    size = min(about.max_players, max(players, about.min_players))
    return typed_game(name, [f"Player {number + 1}" for number in range(size)], options)


def _rules(game: Game) -> list[str]:
    about, rules = game.about, explained(game)
    lines = [str(about.name) + (f" (also {listed(about.aliases, 'or')})" if about.aliases else ""), str(about.summary)]
    lines += [f"{dice_needed(game)}; {estimate(game)['text']} for {_players(len(game.players))}."]
    lines += [f"Ages {about.ages_text}; {listed(about.skills)}.", "", "How to play"]
    lines += [_wrapped(line, f"  {number}. ") for number, line in enumerate(rules["how_to_play"], 1)]
    lines += ["", "For example", *(_wrapped(line["text"], "  ") for line in rules["example_lines"])]
    if rules["rulings"]:
        lines += ["", "Rulings", *(_wrapped(ruling, "  - ") for ruling in rules["rulings"])]
    lines += ["", "Options, with their defaults"]
    for option in about.options:
        lines += [f"  {option.name}={_typed(option.default)}", _wrapped(_meaning(option), "      ")]
    short = " ".join(f"--option {name}={_typed(value)}" for name, value in about.short.items())
    return [*lines, "", f"A short game: companion --game {about.id} {short}"]


def _length(about: About, players: int) -> str:
    if players < about.min_players:
        return f"needs {about.min_players}"
    if players > about.max_players:
        return f"at most {about.max_players}"
    return str(estimate(new_game(about.id, [str(player) for player in range(players)]))["text"])


def _players(count: int) -> Words:
    return plural("{count} player", "{count} players", count)


def _meaning(option: Option) -> str:
    words = [str(option.meaning)]
    if isinstance(option, Number) and not option.only:
        words.append(f"From {option.least} to {option.most}.")
    if isinstance(option, Choice):
        words += [f"{value}: {meaning}." for value, (_, meaning) in option.choices.items()]
    if option.per_player:
        words.append("One for all, or [a,b] for one each.")
    return " ".join(words)


def _typed(value: object) -> str:
    return "none" if value is None else value if isinstance(value, str) else json.dumps(value)


def _wrapped(text: Words, lead: str) -> str:
    width = min(100, shutil.get_terminal_size().columns)
    return textwrap.fill(str(text), width, initial_indent=lead, subsequent_indent=" " * len(lead))
