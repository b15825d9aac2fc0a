"""Validated input: the base of options and card sets, and errors that name the cause and fix."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    PlainSerializer,
    ValidationError,
    model_validator,
)

from ..support.spelling import choices, fold, index_of, tidy

MAX_NAME_LENGTH = 60


class Model(BaseModel):
    """Frozen, and strict about keys apart from their case and spacing."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        keys = {fold(f.alias or name): f.alias or name for name, f in cls.model_fields.items()}
        matched: dict[str, Any] = {}
        for typed, value in data.items():
            key = keys.get(fold(str(typed)))
            if key is None:
                raise ValueError(f"unknown key {typed!r}. {choices(str(typed), keys.values())}")
            if key in matched:
                raise ValueError(f"the key {key!r} is given twice. Remove one.")
            field = cls.model_fields.get(key)
            if isinstance(value, bool) and field and _wants_number(field.annotation):
                raise ValueError(f"{key} takes a number, not {str(value).lower()}.")
            if isinstance(value, str) and field:
                value = _fixed_words(field.annotation).get(fold(value), value)
            matched[key] = value
        return matched


def _wants_number(annotation: Any) -> bool:
    kinds = get_args(annotation) or (annotation,)
    return bool not in kinds and (int in kinds or float in kinds)


def _fixed_words(annotation: Any) -> dict[str, str]:
    """The words that a `Literal` allows, also within a union, by their folded form."""
    if get_origin(annotation) is Literal:
        return {fold(word): word for word in get_args(annotation) if isinstance(word, str)}
    return {k: word for part in get_args(annotation) for k, word in _fixed_words(part).items()}


def _check_name(name: str) -> str:
    if not 0 < len(tidy(name)) <= MAX_NAME_LENGTH:
        raise ValueError(f"a name takes 1 to {MAX_NAME_LENGTH} characters.")
    return tidy(name)


Name = Annotated[str, AfterValidator(_check_name)]


def word(member: IntEnum) -> str:
    """An enum member as users write it."""
    return member.name.lower()


class ByName:
    """Let users write an enum's members as words: `suit: Annotated[Suit, ByName("suit")]`."""

    def __init__(self, what: str) -> None:
        self._what = what

    def __get_pydantic_core_schema__(self, enum: type[IntEnum], handler: Any) -> Any:
        members = list(enum)

        def parse(typed: Any) -> IntEnum:
            if isinstance(typed, enum):
                return typed
            return members[index_of(str(typed), [word(member) for member in members], self._what)]

        return handler.generate_schema(
            Annotated[Any, BeforeValidator(parse), PlainSerializer(word)]
        )


def _as_list(value: Any) -> Any:
    if isinstance(value, str):
        return [part for part in map(str.strip, value.split(",")) if part]
    return value


# Lets a list also be written "a,b,c", as on the command line.
COMMA_SEPARATED = BeforeValidator(_as_list)


# Lets `copies = 0` take a card out of a list, as if it had been deleted.
WITH_COPIES = AfterValidator(lambda cards: tuple(card for card in cards if card.copies))


def check_unique(names: Iterable[str], what: str) -> None:
    seen: set[str] = set()
    for name in names:
        if fold(name) in seen:
            raise ValueError(f"{what} {name!r} appears twice. Rename or remove one.")
        seen.add(fold(name))


def check_capacity(count: int, capacity: int, what: str, last: str = "") -> None:
    """Refuse more than the state can hold. `last` names the card that went over."""
    if count > capacity:
        culprit = f", ending with {last!r}" if last else ""
        raise ValueError(
            f"there are {count} {what}{culprit}, and the game holds at most {capacity}. "
            f"Remove {count - capacity}."
        )


def explain(error: ValidationError, data: Any) -> list[str]:
    """One line per problem, which calls a list's entry by its name where it has one."""
    lines: list[str] = []
    last_place = None
    for problem in error.errors():
        place = _place(problem["loc"], data)
        if problem["type"] == "value_error":
            message = str(problem["ctx"]["error"])
        elif problem["type"] == "missing":
            message = "this key is missing. Add it."
        elif problem["type"] in ("too_long", "too_short"):
            message = f"{problem['msg'].replace('Tuple', 'List').replace(' after validation', '')}."
        else:
            wanted = problem["msg"].partition(", unable to")[0]
            message = f"{wanted}, not {problem['input']!r:.60}."
        if place and place == last_place:
            lines[-1] += f" Or: {message}"
        else:
            lines.append(": ".join([*place, message]))
        last_place = place
    return lines


def _place(path: Iterable[str | int], node: Any) -> list[str]:
    place: list[str] = []
    for key in path:
        if isinstance(key, int):
            node = _child(node, key)
            name = _child(node, "name")
            label = repr(tidy(name)) if isinstance(name, str) and tidy(name) else f"#{key + 1}"
            place[-1:] = [" ".join([*place[-1:], label])]
        elif isinstance(node, dict) and key.isidentifier():
            node = _child(node, key)
            place.append(key)
        # Any other key is pydantic's name for one branch of a union.
    return place


def _child(node: Any, key: str | int) -> Any:
    if isinstance(node, dict):
        return next((value for k, value in node.items() if fold(str(k)) == fold(str(key))), None)
    if isinstance(node, list | tuple) and isinstance(key, int) and key < len(node):
        return node[key]
    return None
