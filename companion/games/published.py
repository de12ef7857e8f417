"""The fields of the published state that come from the game alone. docs/api.md is generated from them."""

from collections.abc import Collection
from typing import Annotated, Any, NotRequired, TypedDict

from companion.games.actions import Sent
from companion.games.game import Game
from companion.games.moves import HOLD
from companion.games.pieces import Piece
from companion.games.questions import Ask, Level
from companion.games.report import Fuss
from companion.messages import Name, Text, Words
from companion.messages.meanings import internal, public


class Offer(TypedDict):
    action: Sent
    label: Text
    key: str
    ends_turn: bool


class Standing(TypedDict):
    player: int
    place: int


class Outcome(TypedDict):
    game: Annotated[str, public("The id of what is played.")]
    players: Annotated[list[Name], public("Their names.")]
    scores: Annotated[list[int], public("A score for each player.")]
    turn: Annotated[int | None, public("Whose turn it is, or null when it is over.")]
    over: Annotated[bool, public("Whether it has ended.")]
    winners: Annotated[list[int], public("Empty until the end.")]


class GameFields(Outcome):
    title: Annotated[Text, public("The name of what is played.")]
    score_label: Annotated[Text, public("What a score counts: `steps`, `to go`.")]
    score_units: Annotated[list[Text], internal("The same, agreeing with each player's score.")]
    options: Annotated[dict[str, Any], public("Every option, defaults included.")]
    teams: Annotated[list[list[Name]], public("The members of each player, or `[]`.")]
    pawns: Annotated[list[int], public("Each player's animal.")]
    thrower: Annotated[Name | None, public("The team's member who throws now, or null.")]
    dice: Annotated[int, public("How many dice the player in turn throws now.")]
    kept: Annotated[list[int], public("The values set aside.")]
    left: Annotated[list[int], public("Players who have left.")]
    out: Annotated[list[int], public("Players whom the rules skip: out, or arrived.")]
    often_skipped: Annotated[list[int], internal("Players who have been skipped twice running.")]
    round: Annotated[int, public("From 1.")]
    rounds: Annotated[int | None, public("Null when the game has no set number.")]
    target: Annotated[int | None, public("Null when the game has none.")]
    last_round: Annotated[bool, public("Whether the game ends with this round.")]
    standings: Annotated[
        list[Standing], public("Each `player` and `place`, best first, without those who left and cannot win.")
    ]
    shares: Annotated[list[float], internal("The length of each player's bar, from 0 to 1.")]
    prompt: Annotated[Text, public("What to do now, without the player's name. When it is over, who won.")]
    ending: Annotated[Words, internal("Why the game ended, where the scores do not show it. `prompt` begins with it.")]
    choices: Annotated[list[Sent], public("Actions on offer instead of a throw, ready to send.")]
    offers: Annotated[list[Offer], internal("The `choices` as buttons: `action`, `label`, `key` and `ends_turn`.")]
    moves: Annotated[list[str], public("The names of this game's own moves.")]
    holds: Annotated[bool, internal("Whether this game has `hold`.")]
    together: Annotated[bool, internal("Whether two players throw at once.")]
    view: Annotated[list[Piece], internal("The pieces of this game's look, the main one first.")]
    chances: NotRequired[
        Annotated[list[float], public("Martinetti: each player's exact chance of winning. They add up to 1.")]
    ]


class Last(TypedDict):
    action: Annotated[str, public("`roll`, `hold`, `skip` and so on.")]
    player: Annotated[int | None, public("Whom it was about.")]
    name: Annotated[Words, public("That player's name.")]
    thrower: Annotated[Name | None, public("In a team, the member who threw.")]
    dice: Annotated[list[int], public("Empty unless it was a throw.")]
    question: Annotated[Words, public("The throw's question, or empty.")]
    ask: Annotated[Ask | None, public("Null, or [the question with its answer](api/games.md#questions).")]
    working: Annotated[list[Text], public("Lines such as `6 + 6 = 12`.")]
    result: Annotated[Words, public("Such as `Score 2`.")]
    fuss: Annotated[list[Fuss], internal("The celebrations, each with `kind`, `player` and `text`.")]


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
