"""Short stories of dice that are fiddled with. Each yields its frames, and notes the throws that were really made."""

from collections.abc import Callable
from itertools import chain
from typing import NamedTuple

from benchmarks.children import Children
from companion.camera.demo.stage import Frames

Thrown = list[list[int]]


class Story(NamedTuple):
    tell: Callable[[Children, int, Thrown], Frames]
    dice: tuple[int, ...]  # the sizes of throw that it suits
    may_ask: bool


STORIES: dict[str, Story] = {}


def story(*dice: int, may_ask: bool = False) -> Callable[[Callable[[Children, int, Thrown], Frames]], None]:
    def add(tell: Callable[[Children, int, Thrown], Frames]) -> None:
        STORIES[tell.__name__] = Story(tell, dice, may_ask)

    return add


def new(stage: Children, dice: int, thrown: Thrown) -> list[int]:
    thrown.append(stage.values(dice))
    return thrown[-1]


def ordinary(stage: Children, dice: int, thrown: Thrown, rest: float = 0.7) -> Frames:
    yield from stage.throw(new(stage, dice, thrown))
    yield from stage.wait(rest)


def singly(stage: Children, values: list[int], gap: float) -> Frames:
    for value in values:
        yield from stage.throw([value])
        yield from stage.wait(gap)


@story(2, 3, 5)
def cup(stage: Children, dice: int, thrown: Thrown) -> Frames:
    yield from stage.cup(new(stage, dice, thrown))
    yield from stage.wait(1)


@story(2, 3)
def cup_rattled_over_the_last_dice(stage: Children, dice: int, thrown: Thrown) -> Frames:
    yield from stage.cup(new(stage, dice, thrown))
    for repeats in (1, dice):
        yield from stage.wait(1.2)
        thrown.append(thrown[-1][:repeats] + stage.values(dice - repeats))
        yield from stage.cup(thrown[-1], over=list(stage.dice))
    yield from stage.wait(2.5)


@story(1, 2, 3)
def a_hand_hovers_as_they_land(stage: Children, dice: int, thrown: Thrown) -> Frames:
    yield from ordinary(stage, dice, thrown, rest=0.1)
    yield from stage.pass_hand(linger=2)
    yield from stage.wait(0.6)


@story(1, 2, 3)
def picked_up_and_thrown_again_at_once(stage: Children, dice: int, thrown: Thrown) -> Frames:
    for _ in range(2):
        yield from ordinary(stage, dice, thrown, rest=0.3)
        yield from stage.collect()
    yield from ordinary(stage, dice, thrown)


@story(2, 3)
def a_second_set_is_thrown_beside_the_first(stage: Children, dice: int, thrown: Thrown) -> Frames:
    for _ in range(2):
        yield from ordinary(stage, dice, thrown, rest=0.5)


@story(1, 2, 3, may_ask=True)
def clutter_slides_in(stage: Children, dice: int, thrown: Thrown) -> Frames:
    yield from stage.slide_in_clutter()
    yield from stage.wait(1.5)
    yield from stage.throw(new(stage, dice, thrown), stage.free_places(dice, (0.45, 0.88)))
    yield from stage.wait(0.7)
    stage.scenery.props.clear()


@story(1, 2, 3, may_ask=True)
def fingers_roll_a_spare_die(stage: Children, dice: int, thrown: Thrown) -> Frames:
    yield from stage.set_down(stage.values(1)[0], (stage.size[0] - 2.2 * stage.edge, stage.size[1] * 0.4))
    spare = stage.dice[-1]
    yield from stage.fidget(spare, stage.wait(3.5))

    def meanwhile() -> Frames:
        yield from stage.wait(stage.random.uniform(0.3, 1.2))
        yield from stage.throw(new(stage, dice, thrown), stage.free_places(dice, (0.12, 0.6)))
        yield from stage.wait(2)

    yield from stage.fidget(spare, meanwhile())


@story(1, 2, 3)
def scored_dice_are_turned_over(stage: Children, dice: int, thrown: Thrown) -> Frames:
    yield from ordinary(stage, dice, thrown)
    for die in list(stage.dice):
        yield from stage.turn([die])
        yield from stage.wait(0.8)


@story(1, 2, 3)
def a_scored_die_is_flicked_and_a_second_set_lands_singly(stage: Children, dice: int, thrown: Thrown) -> Frames:
    yield from ordinary(stage, dice, thrown)
    yield from stage.flick(stage.dice[0])
    yield from stage.wait(stage.random.uniform(1.5, 4))
    yield from singly(stage, new(stage, dice, thrown), 0.6)


@story(2, 3)
def a_scored_die_is_turned_and_a_second_set_lands_singly(stage: Children, dice: int, thrown: Thrown) -> Frames:
    yield from ordinary(stage, dice, thrown)
    yield from stage.turn(stage.dice[:1])
    yield from stage.wait(1)
    yield from singly(stage, new(stage, dice, thrown), 0.6)


@story(2, 3, may_ask=True)
def a_die_is_turned_before_the_last_lands(stage: Children, dice: int, thrown: Thrown) -> Frames:
    *first, last = new(stage, dice, thrown)
    yield from stage.throw(first)
    yield from stage.wait(0.6)
    yield from stage.turn(stage.dice[:1])
    yield from singly(stage, [last], 2)


@story(2, 3, may_ask=True)
def a_new_die_knocks_an_old_one_and_shows_its_value(stage: Children, dice: int, thrown: Thrown) -> Frames:
    yield from ordinary(stage, dice, thrown)
    old = max(stage.dice, key=lambda die: die.at[1])
    thrown.append([*stage.values(dice - 1), old.value])
    across = (0.12, 0.3) if old.at[0] > stage.size[0] / 2 else (0.7, 0.88)
    yield from stage.throw(thrown[-1][:-1], stage.free_places(dice - 1, across))
    yield from stage.knock(old, stage.other_than(old.value), late=old.value)
    yield from stage.wait(2.5)


@story(2, 3)
def a_spare_is_put_down_and_the_last_die_spins(stage: Children, dice: int, thrown: Thrown) -> Frames:
    yield from stage.set_down(6)
    yield from stage.wait(stage.random.uniform(1.5, 5))
    yield from stage.throw(new(stage, dice, thrown), spin=2.5)
    yield from stage.wait(0.7)


@story(2, 3, may_ask=True)
def a_spare_is_put_down_and_a_die_rolls_out(stage: Children, dice: int, thrown: Thrown) -> Frames:
    yield from stage.set_down(6)
    yield from stage.wait(stage.random.uniform(1.5, 5))
    *first, last = new(stage, dice, thrown)
    yield from stage.throw([*first, 1], [*stage.free_places(dice - 1), (stage.size[0] + 3 * stage.edge, 100)])
    stage.dice.pop()
    yield from stage.wait(2.5)
    yield from singly(stage, [last], 2.5)


@story(1, 2, 3, 5)
def a_tray_is_shaken_twice(stage: Children, dice: int, thrown: Thrown) -> Frames:
    yield from ordinary(stage, dice, thrown)
    for _ in range(2):
        yield from stage.shake_tray(new(stage, dice, thrown), stage.random.uniform(0.5, 1.5))
        yield from stage.wait(1)


@story(1, 2, 3)
def the_camera_is_held_in_the_hands(stage: Children, dice: int, thrown: Thrown) -> Frames:
    for _ in range(2):
        yield from stage.sway(chain(stage.wait(0.6), ordinary(stage, dice, thrown, rest=1), stage.collect()))
