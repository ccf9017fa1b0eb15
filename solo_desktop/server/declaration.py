"""A tool is declared once. Its schema, its Settings card and its docs all come from that.

todos = Family("todos")

@todos.tool("core", "reads", "Read one todo.", Positive("todo_id", required=True))
def todo_get(call: Call, args: Args) -> Reply: ...
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeVar, get_args

from solo_desktop.server.arguments import Args, Argument, Choice, Many, Object, Positive, Text
from solo_desktop.server.offer import is_within

Group = Literal["always", "todos", "scratchpads", "notes"]
Listing = Literal["core", "standard", "all"]
# A tool that "adds" loses no existing data. One that "changes" may replace or remove some.
Effect = Literal["reads", "adds", "changes"]

LISTINGS: tuple[Listing, ...] = get_args(Listing)


@dataclass(frozen=True)
class ImageReply:
    """`facts` are sent as the text of any reply is, and then the image."""

    facts: Mapping[str, object]
    data: bytes
    mime_type: str


Reply = Mapping[str, object] | Sequence[object] | str | ImageReply


@dataclass(frozen=True)
class NotYet:
    """What a handler returns to be tried again when the database changes.

    `reply` is sent if `seconds` pass first. Each new try calls `retry`, or else the handler. If
    that returns another `NotYet`, its `reply` and `retry` take over, but the first deadline stays.
    """

    reply: Reply
    seconds: float
    retry: Callable[[], "Reply | NotYet"] | None = None


@dataclass(frozen=True)
class AfterCommit:
    """What a handler returns to finish its reply once other agents can write again."""

    reply: Callable[[], Reply]


Handler = Callable[[Any, Args], Reply | NotYet | AfterCommit]
_H = TypeVar("_H", bound=Handler)

_ACCEPTED_EVERYWHERE = (
    Positive("project_id", hidden=True),
    Text("agent", hidden=True),
    Choice("response_mode", values=("slim", "rich"), hidden=True),
)
_SPELLINGS: Mapping[str, tuple[str, ...]] = {
    "expected_revision": ("revision",),
    "ttl_seconds": ("lease_ttl_seconds",),
}
_GROUP_SPELLINGS: Mapping[Group, Mapping[str, tuple[str, ...]]] = {
    "todos": {
        "todo_id": ("id",),
        "body": ("notes", "description"),
        "is_blocked": ("blocked",),
        "parent_id": ("parent",),
    },
    "scratchpads": {
        "scratchpad_id": ("id",),
        "name": ("title",),
        "content": ("body",),
        "section": ("heading", "section_heading"),
    },
    "notes": {"content": ("body",)},
}


@dataclass(frozen=True)
class Tool:
    name: str
    group: Group
    listing: Listing
    effect: Effect
    description: str
    arguments: Object
    handler: Handler

    def is_in(self, listing: Listing) -> bool:
        return is_within(self.listing, listing)

    def definition(self) -> dict[str, Any]:
        """The tool as `tools/list` shows it."""
        return {
            "name": self.name,
            "description": self.description,
            "inputSchema": self.arguments.shape(),
            "annotations": {
                "readOnlyHint": self.effect == "reads",
                "destructiveHint": self.effect == "changes",
                # This hint defaults to true, which makes some clients ask before every call.
                "openWorldHint": False,
            },
        }


@dataclass
class Family:
    """Collects the tools of one module, in the order they are declared."""

    group: Group
    tools: list[Tool] = field(default_factory=list)

    def tool(
        self,
        listing: Listing,
        effect: Effect,
        description: str,
        *arguments: Argument,
        ignore_unknown: bool = False,
    ) -> Callable[[_H], _H]:
        """Declare the decorated function as the tool of that name, and leave it callable."""
        declared = {argument.name for argument in arguments}
        common = [argument for argument in _ACCEPTED_EVERYWHERE if argument.name not in declared]
        spellings = {**_SPELLINGS, **_GROUP_SPELLINGS.get(self.group, {})}
        fields = _respelled([*arguments, *common], spellings)
        accepted = Object("", fields=fields, ignore_unknown=ignore_unknown)

        def declare(handler: _H) -> _H:
            self.tools.append(
                Tool(handler.__name__, self.group, listing, effect, description, accepted, handler)
            )
            return handler

        return declare


def _respelled(
    fields: Sequence[Argument], spellings: Mapping[str, tuple[str, ...]]
) -> list[Argument]:
    """Let each field accept its other `spellings`, except those that another field uses."""
    taken = {word for argument in fields for word in (argument.name, *argument.also)}

    def respell(argument: Argument) -> Argument:
        if isinstance(argument, Many):
            argument = replace(argument, item=respell(argument.item))
        elif isinstance(argument, Object):
            argument = replace(argument, fields=_respelled(argument.fields, spellings))
        more = [word for word in spellings.get(argument.name, ()) if word not in taken]
        return replace(argument, also=(*argument.also, *more)) if more else argument

    return [respell(argument) for argument in fields]
