"""Checks a request against its declared type. msgspec decides; this says what is wrong in the user's language."""

from collections.abc import Mapping
from typing import Any, TypeVar, overload

import msgspec
from msgspec import inspect

from companion.messages.refusals import Malformed, quoted
from companion.messages.text import Text, joined, listed, msg, plural

T = TypeVar("T")
RECORDS = (inspect.StructType, inspect.TypedDictType, inspect.DataclassType)


@overload
def checked(value: object, kind: type[T], field: str = "") -> T: ...
@overload
def checked(value: object, kind: Any, field: str = "") -> Any: ...
def checked(value: object, kind: Any, field: str = "") -> Any:
    """The value as that type, or Malformed. `field` names the value, if it is a part of the request.

    A type can give its own refusal: `Annotated[int, Meta(ge=1, le=6, extra={"refusal": msg("A die shows 1 to 6.")})]`.
    """
    try:
        return msgspec.convert(value, kind)
    # msgspec raises UnicodeEncodeError when it refuses text with a lone surrogate, which JSON allows.
    except (msgspec.ValidationError, UnicodeEncodeError) as error:
        if isinstance(error.__cause__, Malformed):
            raise error.__cause__ from None
        raise _fault(value, inspect.type_info(kind), field) or _unfit(value, field) from error


def _fault(value: Any, kind: inspect.Type, field: str) -> Malformed | None:
    """The first part of the value that does not fit."""
    if isinstance(kind, inspect.Metadata):
        fault = _fault(value, kind.type, field)
        own = (kind.extra or {}).get("refusal")
        whole = not _has_form(value, kind.type) or not isinstance(value, list | dict) or not _fits(value, kind.type)
        return Malformed(own, field or None) if fault and own and whole else fault
    if isinstance(kind, inspect.UnionType):
        faults = [_fault(value, each, field) for each in kind.types if _has_form(value, each)]
        if faults:
            return faults[0] if all(faults) else None
    elif _fits(value, kind):
        return _fault_inside(value, kind, field)
    wanted = _described(kind)
    if field:
        sentence = msg(
            "{field} must be {wanted}, not {given}.", field=quoted(field), wanted=wanted, given=_given(value)
        )
        return Malformed(sentence, field)
    return Malformed(msg("Expected {wanted}, not {given}.", wanted=wanted, given=_given(value)))


def _fault_inside(value: Any, kind: inspect.Type, field: str) -> Malformed | None:
    if isinstance(kind, RECORDS):
        return _fault_in_record(value, kind, field)
    if isinstance(kind, inspect.CollectionType):
        return next(filter(None, (_fault(item, kind.item_type, field) for item in value)), None)
    if isinstance(kind, inspect.DictType):
        return next(filter(None, (_fault(item, kind.value_type, name) for name, item in value.items())), None)
    return None


def _fault_in_record(value: Mapping[str, object], kind: Any, field: str) -> Malformed | None:
    fields = {each.encode_name: each for each in kind.fields}
    if getattr(kind, "forbid_unknown_fields", False) and (unknown := [name for name in value if name not in fields]):
        sentence = msg("There is no field {name}. Send {known}.", name=quoted(unknown[0]), known=listed(fields, "or"))
        return Malformed(sentence, field or None)
    for name, each in fields.items():
        if name in value and (fault := _fault(value[name], each.type, name)):
            return fault
        if name not in value and each.required:
            return Malformed(msg("The field {name} is missing.", name=quoted(name)), name)
    return None


def _has_form(value: object, kind: inspect.Type) -> bool:
    """Whether it is the right sort of JSON, whatever its size and contents."""
    match kind:
        case inspect.Metadata():
            return _has_form(value, kind.type)
        case inspect.UnionType():
            return any(_has_form(value, each) for each in kind.types)
        case inspect.LiteralType():
            return any(type(value) is type(each) for each in kind.values)
        case inspect.EnumType():
            return any(type(value) is type(each.value) for each in kind.cls)
    forms: dict[Any, tuple[type, ...]] = {
        inspect.NoneType: (type(None),),
        inspect.BoolType: (bool,),
        inspect.IntType: (int,),
        inspect.FloatType: (int, float),
        inspect.StrType: (str,),
        (inspect.CollectionType, inspect.TupleType): (list, tuple),
        (inspect.DictType, *RECORDS): (dict,),
    }
    return next((type(value) in types for kinds, types in forms.items() if isinstance(kind, kinds)), True)


def _fits(value: Any, kind: inspect.Type) -> bool:
    """Its form and its limits, leaving out what it holds."""
    if not _has_form(value, kind):
        return False
    if isinstance(kind, inspect.LiteralType | inspect.EnumType):
        return value in _values(kind)
    least, most = _limits(kind)
    size = len(value) if isinstance(value, str | list | tuple | dict) else value
    return (least is None or size >= least) and (most is None or size <= most)


def _limits(kind: inspect.Type) -> tuple[Any, Any]:
    if isinstance(kind, inspect.IntType | inspect.FloatType):
        return kind.ge, kind.le
    return getattr(kind, "min_length", None), getattr(kind, "max_length", None)


def _values(kind: inspect.LiteralType | inspect.EnumType) -> list[object]:
    return list(kind.values) if isinstance(kind, inspect.LiteralType) else [each.value for each in kind.cls]


def _described(kind: inspect.Type) -> Text:
    least, most = _limits(kind)
    match kind:
        case inspect.Metadata():
            return _described(kind.type)
        case inspect.UnionType():
            return listed((_described(each) for each in kind.types if not isinstance(each, inspect.NoneType)), "or")
        case inspect.LiteralType() | inspect.EnumType():
            return listed((each if isinstance(each, str) else _written(each) for each in _values(kind)), "or")
        case inspect.BoolType():
            return listed(["true", "false"], "or")
        case inspect.IntType() | inspect.FloatType():
            return _number(isinstance(kind, inspect.IntType), least, most)
        case inspect.StrType() if most:
            return msg("text of {least} to {most:,} characters", least=least or 0, most=most)
        case inspect.StrType():
            return msg("text that is not empty") if least else msg("text")
        case inspect.CollectionType() | inspect.TupleType():
            return _list(least, most)
    return msg("an object")


def _number(whole: bool, least: float | None, most: float | None) -> Text:
    number = msg("a whole number") if whole else msg("a number")
    if least is not None and most is not None:
        return joined([number, msg("from {least:,} to {most:,}", least=least, most=most)])
    return number if least is None else joined([number, msg("from {least:,} up", least=least)])


def _list(least: int | None, most: int | None) -> Text:
    if most:
        return msg("a list of {least} to {most:,}", least=least or 0, most=most)
    return msg("a list that is not empty") if least else msg("a list")


def _given(value: object) -> Text:
    if isinstance(value, list):
        return plural("a list of {count}", "a list of {count}", len(value))
    return msg("an object") if isinstance(value, dict) else quoted(value if isinstance(value, str) else _written(value))


def _written(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else "null" if value is None else str(value)


def _unfit(value: object, field: str) -> Malformed:
    return Malformed(msg("That cannot be used: {given}.", given=quoted(value)), field or None)
