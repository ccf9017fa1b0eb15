"""The part of `dataclasses` that records use.

Importing the real module and building classes with it makes every hook almost half as slow again.
mypy is shown the real one, so that it still checks each field given to a record or to `replace`.
"""

from typing import TYPE_CHECKING, Any

__all__ = ["KW_ONLY", "dataclass", "replace"]

if TYPE_CHECKING:
    from dataclasses import KW_ONLY, dataclass, replace
else:
    KW_ONLY = object()

    def dataclass(*, frozen: bool, kw_only: bool = False) -> Any:
        def decorate(cls: type) -> type:
            names = [name for name in cls.__annotations__ if name != "_"]
            marker = [*cls.__annotations__, "_"].index("_")
            inherited = (getattr(base, "_defaults", {}) for base in cls.__bases__)
            cls._defaults = {name: value for each in inherited for name, value in each.items()}
            for name in names:
                declared = vars(cls).get(name, ...)
                cls._defaults[name] = getattr(declared, "default", declared)
            cls._required = [name for name, value in cls._defaults.items() if value is ...]
            cls._positional = [*getattr(cls, "_positional", []), *names[: 0 if kw_only else marker]]
            cls.__init__, cls.__eq__, cls.__repr__ = _init, _equals, _represent
            cls.__setattr__ = _refuse_change if frozen else object.__setattr__
            cls.__hash__ = _hash if frozen else None
            return cls

        return decorate

    def replace(record: Any, /, **changes: object) -> Any:
        return type(record)(**vars(record) | changes)

    def _init(self: Any, *positional: object, **named: object) -> None:
        if positional:
            named.update(zip(self._positional[: len(positional)], positional, strict=True))
        values = self._defaults | named
        if len(values) > len(self._defaults) or ... in map(values.get, self._required):
            wrong = [k for k, value in values.items() if value is ... or k not in self._defaults]
            raise TypeError(f"{type(self).__name__} has unknown or missing fields: {wrong}")
        object.__setattr__(self, "__dict__", values)

    def _equals(self: object, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def _hash(self: object) -> int:
        return hash(tuple(vars(self).values()))

    def _represent(self: object) -> str:
        return f"{type(self).__name__}({vars(self)})"

    def _refuse_change(self: object, name: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} is frozen. Use replace to change {name}.")
