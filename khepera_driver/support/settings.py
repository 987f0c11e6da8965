"""Settings are declared once, as pydantic fields; options and parameters derive from them."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, TypeVar, get_args

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    ValidationError,
    ValidationInfo,
    field_validator,
)
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from khepera_driver.support.errors import UserError, suggest


class Settings(BaseModel):
    """Immutable values with bounds. A field's docstring gives its meaning and unit."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        use_attribute_docstrings=True,
        defer_build=True,
    )

    @field_validator("*", mode="before")
    @classmethod
    def _true_is_no_number(cls, value: Any, info: ValidationInfo) -> Any:
        if (
            isinstance(value, bool)
            and cls.model_fields[str(info.field_name)].annotation is not bool
        ):
            raise ValueError(f"{value} does not fit; this is no switch, so give a value")
        return value


SettingsT = TypeVar("SettingsT", bound=Settings)


def _split_at_commas(value: Any) -> Any:
    return value.strip("[] ").split(",") if isinstance(value, str) else value


StartPose = Annotated[tuple[float, float, float], BeforeValidator(_split_at_commas)]


def validated(model: type[SettingsT], values: Any, origin: str) -> SettingsT:
    """Build `model`, or raise one line that names `origin`, the key and the cause."""
    try:
        return model.model_validate(values)
    except ValidationError as failure:
        # A misspelled key also leaves its right spelling missing; the misspelling is the cause.
        error = min(failure.errors(), key=lambda found: found["type"] != "extra_forbidden")
        raise UserError(f"{origin}: {_explain(model, error)}") from None


def _explain(model: type[Settings], error: ErrorDetails) -> str:
    path = error["loc"]
    key = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in path)[1:]
    if error["type"] == "extra_forbidden":
        for part in path[:-1]:
            if isinstance(part, str):
                model = _group_in(model.model_fields[part].annotation) or model
        return f"unknown key '{key}'; {suggest(str(path[-1]), model.model_fields)}"
    if error["type"] == "missing":
        return f"{key} is missing; add it"
    if error["type"] == "value_error":
        return f"{key}{': ' if key else ''}{error['ctx']['error']}"
    wanted = error["msg"].removeprefix("Input ")
    if error["type"] == "model_type":
        wanted = "should hold 'key: value' pairs"
    found = "empty" if error["input"] is None else f"{error['input']!r:.60}"
    return f"{key or 'the content'} is {found}, but {wanted[0].lower()}{wanted[1:]}"


def _group_in(annotation: Any) -> type[Settings] | None:
    """The settings class that a type holds, through any lists and optionals."""
    for argument in get_args(annotation):
        if group := _group_in(argument):
            return group
    plain = isinstance(annotation, type) and not get_args(annotation)
    return annotation if plain and issubclass(annotation, Settings) else None


def declarations(model: type[Settings], prefix: str = "") -> Iterator[tuple[str, FieldInfo]]:
    """Every single value of `model`, by its dotted name."""
    for name, field in model.model_fields.items():
        if group := _group_in(field.annotation):
            yield from declarations(group, f"{prefix}{name}.")
        else:
            yield prefix + name, field


def flatten(values: Mapping[Any, Any], prefix: str = "") -> dict[str, Any]:
    """Nested mappings as one mapping with dotted keys, the form of ROS parameters."""
    flat: dict[str, Any] = {}
    for key, value in values.items():
        if isinstance(value, Mapping):
            flat |= flatten(value, f"{prefix}{key}.")
        else:
            flat[f"{prefix}{key}"] = value
    return flat


def from_flat(model: type[SettingsT], flat: Mapping[str, Any], origin: str) -> SettingsT:
    """Build `model` from dotted keys."""
    known = dict(declarations(model))
    nested: dict[str, Any] = {}
    for key, value in flat.items():
        if key not in known:
            raise UserError(f"{origin}: unknown key '{key}'; {suggest(key, known)}")
        *groups, name = key.split(".")
        branch = nested
        for group in groups:
            branch = branch.setdefault(group, {})
        branch[name] = value
    return validated(model, nested, origin)


def to_flat(settings: Settings) -> dict[str, Any]:
    """The dotted keys and plain values of `settings`, without those that are unset."""
    return flatten(settings.model_dump(mode="json", exclude_none=True))
