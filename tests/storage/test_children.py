"""Which child a typed name means."""

from contextlib import closing

import pytest

from companion.messages import Illegal
from companion.storage.spelling import closeness
from companion.storage.store import Store


@pytest.fixture
def store():
    with closing(Store()) as store:
        store.classes.save("4B", ["Ada", "Bo", "Cy"])
        store.classes.save("5C", ["Ada", "Di", "Ed"])
        yield store


def names(store, ids):
    return [str(store.children.name(id)) for id in ids]


@pytest.mark.parametrize(
    ("typed", "class_name"),
    [(["ada", "BO"], "4B"), (["Ada", "Di", "Zed"], "5C"), (["Ada"], None), (["Bo", "Zed"], None)],
)
def test_typed_names_join_the_one_class_that_has_most_of_them(store, typed, class_name):
    cast = store.children.settle(typed)
    assert cast.class_name == class_name
    assert store.children.get(cast.players[0]).listed == bool(class_name)
    assert store.children.settle(typed) == cast


def test_a_second_ada_is_another_child_and_a_placeholder_is_none(store):
    cast = store.children.settle(["Ada", "Ada", "Player 3"], class_name="4B")
    assert names(store, cast.players) == ["Ada", "Ada (2)", "Player 3"]
    assert [bool(store.children.get(id)) for id in cast.players] == [True, True, False]


def test_a_team_named_after_a_child_has_no_name_of_its_own(store):
    cast = store.children.settle(["ada", "Owls"], [["Ada", "Bo"], ["Cy"]])
    assert (cast.players[0], list(store.children.teams().values())) == (cast.teams[0][0], ["Owls"])


def test_children_made_in_a_transaction_that_fails_are_forgotten(store):
    before = store.children.all()
    with pytest.raises(Illegal), store.database.transaction():
        [zed] = store.children.settle(["Zed"], class_name="4B").players
        store.children.change(zed, name="BO")
    assert store.children.all() == before
    assert store.database.run("SELECT count(*) FROM children") == [(len(before),)]


def test_an_inner_transaction_can_fail_alone(store):
    with store.database.transaction():
        store.children.settle(["Yan"])
        with pytest.raises(KeyError), store.database.transaction():
            store.children.settle(["Zed"])
            raise KeyError
    assert store.database.run("SELECT name FROM children WHERE class IS NULL") == [("Yan",)]
    assert [child.name for child in store.children.with_guests(None)] == ["Yan"]


def test_classmates_keep_different_animals(store):
    store.classes.save("4B", ["Zed", "Cy", "Ada"])
    zed, cy, ada = store.children.of_class("4B")
    assert (ada.pawn, cy.pawn, zed.pawn) == (0, 2, 1)
    store.children.change(ada.id, pawn=2)
    assert [child.pawn for child in store.children.of_class("4B")] == [1, 0, 2]


@pytest.mark.parametrize(
    ("one", "other", "close"),
    [
        ("Zoe", "Zoë", True),
        ("Jon", "John", True),
        ("Ada", "Ada Moss", True),
        ("Moss, Ada", "Ada Moss", True),
        ("Ada M.", "Ada Moss", True),
        ("Ada", "Ava", False),
        ("Ada", "Cy", False),
        ("Tim Fairweather", "Tom Fairweather", False),
        ("Ada Moss", "Ada Reed", False),
        ("李明", "李华", False),
        ("!!", "??", False),
    ],
)
def test_which_spellings_may_be_one_name(one, other, close):
    assert bool(closeness(one, other)) == bool(closeness(other, one)) == close
