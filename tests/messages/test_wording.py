from copy import deepcopy
from typing import Annotated, Literal

import pytest
from msgspec import Meta, Struct

from companion.messages import Malformed, Name, Wording, checked, dumps, joined, listed, loads, maths, msg, plural

TEXT = joined(
    [
        msg("{names} throw.", names=listed([Name("a"), Name("b"), "{x}"])),
        plural("{count:,} step", "{count:,} steps", 1200),
        maths("2 × 0.5"),
    ]
)


def test_a_text_is_worded_with_the_present_names():
    names = {"a": "2", "b": msg("Someone")}
    assert Wording(names=names.get).say(TEXT) == "2, Someone and {x} throw. 1,200 steps 2 × 0.5"


def test_a_saved_text_comes_back_the_same():
    assert loads(dumps({"working": [TEXT]})) == deepcopy({"working": [TEXT]})


def test_json_holds_words():
    assert Wording(names=str.upper).plain({"players": [Name("a")]}) == {"players": ["A"]}


Face = Annotated[int, Meta(ge=1, le=6, extra={"refusal": msg("A die shows 1 to 6.")})]


class Request(Struct, forbid_unknown_fields=True):
    dice: Annotated[list[Face], Meta(min_length=1, max_length=6)]
    level: Literal["core", "stretch"] | None = None
    seat: Annotated[int, Meta(ge=0)] = 0


@pytest.mark.parametrize(
    ("body", "field", "says"),
    [
        ([], None, "Expected an object"),
        ({}, "dice", "missing"),
        ({"dice": []}, "dice", "a list of 1 to 6, not a list of 0"),
        ({"dice": [1, 7]}, "dice", "A die shows 1 to 6."),
        ({"dice": [True]}, "dice", "A die shows 1 to 6."),
        ({"dice": [1], "level": "top"}, "level", "core or stretch, not “top”"),
        ({"dice": [1], "level": 3}, "level", "core or stretch, not “3”"),
        ({"dice": [1], "seat": -1}, "seat", "a whole number from 0 up"),
        ({"dice": [1], "sit": 1}, None, "no field “sit”"),
    ],
)
def test_a_refusal_names_the_field_and_the_cause(body, field, says):
    with pytest.raises(Malformed) as refused:
        checked(body, Request)
    assert refused.value.field == field
    assert says in str(refused.value)


def test_a_good_request_is_given_as_its_type():
    assert checked({"dice": [1, 6]}, Request) == Request([1, 6])
