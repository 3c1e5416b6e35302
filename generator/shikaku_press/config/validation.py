"""Parse TOML into pydantic models, with an error message that names each invalid key."""

import re
import tomllib
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from typing import Annotated, Any, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, ValidationError

from ..errors import InputError
from ..util.text import clean_label
from .trims import PAPERS

MAX_TEXT_LENGTH = 2000
MAX_SLUG_LENGTH = 80


def require_predicate(predicate: Callable[[Any], object], expectation: str) -> AfterValidator:
    """Return a validator whose error message is "must be `expectation`, not VALUE"."""

    def validate_value(value: Any) -> Any:
        if not predicate(value):
            raise ValueError(f"must be {expectation}, not {value!r}")
        return value

    return AfterValidator(validate_value)


def require_pattern(pattern: str, expectation: str) -> AfterValidator:
    return require_predicate(re.compile(pattern).fullmatch, expectation)


def require_choice(*choices: object) -> AfterValidator:
    return require_predicate(choices.__contains__, f"one of {', '.join(map(str, choices))}")


STRING_AS_LIST = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
NUMBER_AS_TEXT = BeforeValidator(lambda value: str(value) if type(value) is int else value)

Text = Annotated[str, AfterValidator(lambda text: clean_label("text", text, MAX_TEXT_LENGTH))]
Title = Annotated[str, AfterValidator(lambda text: clean_label("text", text))]
RequiredTitle = Annotated[Title, require_predicate(bool, "non-empty text")]
Colour = Annotated[str, require_pattern(r"#([0-9a-fA-F]{3}){1,2}", 'a colour such as "#b23a1c"')]
Slug = Annotated[
    str,
    require_pattern(
        rf"(?!-)[a-z0-9-]{{1,{MAX_SLUG_LENGTH}}}",
        f"up to {MAX_SLUG_LENGTH} lowercase letters, digits and hyphens",
    ),
]
Papers = Annotated[list[Annotated[str, require_choice(*PAPERS)]], STRING_AS_LIST]


class TomlTable(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, defer_build=True)


def parse_toml(text: str, filename: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        line = error.doc.split("\n")[error.lineno - 1]  # its repr reveals invisible characters
        raise InputError(f"{filename}: this is not valid TOML: {error}: {line!r:.80}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{filename}: this is not valid TOML: {error}") from None


def validate_table[Model: TomlTable](model: type[Model], table: object, filename: str) -> Model:
    """Convert `table` to `model`. Raise one `InputError` that lists every invalid key."""
    try:
        return model.model_validate(table)
    except ValidationError as error:
        messages = (_describe_error(model, details) for details in error.errors())
        raise InputError("\n".join(f"{filename}: {message}" for message in messages)) from None


def _describe_error(model: type[TomlTable], details: Mapping[str, Any]) -> str:
    key_path = details["loc"]
    if details["type"] == "extra_forbidden":
        valid_keys = list(_find_nested_model(model, key_path[:-1]).model_fields)
        similar_keys = get_close_matches(key_path[-1], valid_keys, 1)
        suggestion = f" Did you mean {similar_keys[0]}?" if similar_keys else ""
        problem = f"unknown key.{suggestion} The keys here are {', '.join(valid_keys)}"
    elif details["type"] == "missing":
        problem = "this key is required"
    elif details["type"] == "value_error":
        problem = str(details["ctx"]["error"])
    else:  # reword pydantic's "Input should be a valid dictionary" in the terms of TOML
        expectation = re.sub(r"^\w+ should|valid ", "", details["msg"])
        expectation = re.sub(r"dictionary.*", "table", expectation).replace("a int", "an int")
        problem = f"must{expectation}, not {details['input']!r:.60}"
    key = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in key_path)
    return f"{key[1:]}: {problem}" if key else problem


def _find_nested_model(model: Any, key_path: tuple[str | int, ...]) -> Any:
    """Return the model of the table at `key_path`, through lists, mappings and `| None`."""
    for part in key_path:
        if isinstance(model, type) and issubclass(model, TomlTable):
            model = model.model_fields[str(part)].annotation
            if type(None) in get_args(model):
                model = get_args(model)[0]
        else:
            model = get_args(model)[-1]
    return model
