"""The fields of the published state that come from the game alone. docs/api.md describes each."""

from collections.abc import Collection
from typing import Any, NotRequired, TypedDict

from companion.games.actions import Sent
from companion.games.game import Game
from companion.games.moves import HOLD
from companion.games.pieces import Piece
from companion.games.questions import Ask, Level
from companion.games.report import Fuss
from companion.messages import Name, Text, Words


class Offer(TypedDict):
    action: Sent
    label: Text
    key: str
    ends_turn: bool


class Standing(TypedDict):
    player: int
    place: int


class Outcome(TypedDict):
    game: str
    players: list[Name]
    scores: list[int]
    turn: int | None
    over: bool
    winners: list[int]


class GameFields(Outcome):
    title: Text
    score_label: Text
    score_units: list[Text]
    options: dict[str, Any]
    teams: list[list[Name]]
    pawns: list[int]
    thrower: Name | None
    dice: int
    kept: list[int]
    left: list[int]
    out: list[int]
    often_skipped: list[int]
    round: int
    rounds: int | None
    target: int | None
    last_round: bool
    standings: list[Standing]
    shares: list[float]
    prompt: Text
    ending: Words
    choices: list[Sent]
    offers: list[Offer]
    moves: list[str]
    holds: bool
    together: bool
    view: list[Piece]
    chances: NotRequired[list[float]]


class Last(TypedDict):
    action: str
    player: int | None
    name: Words
    thrower: Name | None
    dice: list[int]
    question: Words
    ask: Ask | None
    working: list[Text]
    result: Words
    fuss: list[Fuss]


def game_fields(game: Game, sees: Collection[int] = ()) -> GameFields:
    """`sees` are the players whose hidden choices the viewer may see."""
    fields = GameFields(
        **outcome(game),
        title=game.about.name,
        score_label=game.about.score_label,
        score_units=[game.about.unit(score) for score in game.scores],
        options=game.options,
        teams=[[Name(member) for member in team] for team in game.teams],
        pawns=game.pawns,
        thrower=Name(game.thrower) if game.thrower else None,
        dice=game.dice,
        kept=game.kept(),
        left=game.left,
        out=[player for player in game.present if game.is_out(player)],
        often_skipped=often_skipped(game),
        round=game.round,
        rounds=game.options.get("rounds"),
        target=game.target,
        last_round=game.is_last_round,
        standings=standings(game),
        shares=[round(min(1, max(0, share)), 3) for share in game.shares()],
        prompt=game.prompt(),
        ending=game.why_it_ended() if game.over else "",
        choices=[choice.sent() for choice in game.choices()],
        offers=offers(game),
        moves=[move.name for move in game.moves],
        holds=bool(game.move(HOLD.name)),
        together=game.is_thrown_together(),
        view=game.view_for(sees),
    )
    if chances := game.chances():
        fields["chances"] = chances
    return fields


def last_fields(game: Game, level: Level = "core") -> Last:
    """What the action that led to this game did, with its question at that level."""
    last, question = game.last, game.question(level)
    return Last(
        action=last["action"],
        player=last["player"],
        name=last["id"] and Name(last["id"]),
        thrower=Name(last["member"]) if last["member"] else None,
        dice=last["dice"],
        question=question.text if question else "",
        ask=question.ask() if question else None,
        working=last["working"],
        result=last["result"],
        fuss=last["fuss"],
    )


def offers(game: Game) -> list[Offer]:
    """The choices that have buttons."""
    return [
        Offer(action=choice.sent(), label=game.label(choice), key=move.key, ends_turn=move.ends_turn)
        for choice in game.choices()
        if (move := game.move(choice.kind)) and move.key
    ]


def often_skipped(game: Game) -> list[int]:
    """Those who have missed two turns running, and who could leave."""
    if game.over or len(game.present) == 1:
        return []
    return [player for player in game.playing if game.skips[player] >= 2]


def outcome(game: Game) -> Outcome:
    return Outcome(
        game=game.about.id,
        players=[Name(id) for id in game.players],
        scores=game.scores,
        turn=None if game.over else game.turn,
        over=game.over,
        winners=game.winners,
    )


def standings(game: Game) -> list[Standing]:
    """Best first. Equal players share a place, and those who have left have none."""
    merits = game.merits()
    places = [(1 + sum(other > merit for other in merits.values()), player) for player, merit in merits.items()]
    return [Standing(player=player, place=place) for place, player in sorted(places)]
