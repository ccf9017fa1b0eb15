"""The SDK's server, with our tools, prompts and resources. Both transports run one of these."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, Protocol, TypeVar

import mcp_types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.subscriptions import InMemorySubscriptionBus, ListenHandler, ToolsListChanged
from mcp.shared.exceptions import MCPError

from solo_desktop import __version__
from solo_desktop.core.sessions.connection import Connection
from solo_desktop.errors import SoloError
from solo_desktop.server import prompts, resources
from solo_desktop.server.connections import Connections, Peer
from solo_desktop.server.dispatch import call_tool
from solo_desktop.server.listing import listed_tools
from solo_desktop.server.offer import MARKDOWN, listed_resources

NAME = "solo"

RequestContext = ServerRequestContext[Any, Any]
Result = dict[str, Any]
_Params = TypeVar("_Params")


class Transport(Protocol):
    def peer(self, context: RequestContext) -> Peer: ...

    async def prepare(self, context: RequestContext) -> Result | None:
        """Runs before each handler. A result takes the place of the handler's."""

    async def has_left(self, context: RequestContext) -> bool:
        """Whether a reply to this request would no longer be read."""


class SoloServer(Server[Any]):
    def __init__(self, connections: Connections, transport: Transport) -> None:
        self._connections = connections
        self._transport = transport
        self._notices = InMemorySubscriptionBus()
        self.listening = ListenHandler(self._notices)
        super().__init__(
            NAME,
            version=__version__,
            title="Solo Desktop",
            instructions=prompts.instructions(),
            # The SDK would list all tools at each call, to look for arguments sent as headers.
            # No tool of ours takes any.
            get_tool_input_schema=lambda _: None,
            on_subscriptions_listen=self._listen,
        )
        self.middleware.clear()  # It holds only the SDK's tracing, which we do not use.
        paged = mcp_types.PaginatedRequestParams
        self._handle("tools/list", paged, self._list_tools)
        self._handle("tools/call", mcp_types.CallToolRequestParams, self._call_tool)
        self._handle("prompts/list", paged, self._list_prompts)
        self._handle("prompts/get", mcp_types.GetPromptRequestParams, self._get_prompt)
        self._handle("resources/list", paged, self._list_resources)
        self._handle("resources/templates/list", paged, self._list_templates)
        self._handle("resources/read", mcp_types.ReadResourceRequestParams, self._read_resource)

    def get_capabilities(self, *_: object, **__: object) -> mcp_types.ServerCapabilities:
        """The SDK would promise notifications about prompts and resources, which we never send."""
        return mcp_types.ServerCapabilities(
            tools=mcp_types.ToolsCapability(list_changed=True),
            prompts=mcp_types.PromptsCapability(list_changed=False),
            resources=mcp_types.ResourcesCapability(subscribe=False, list_changed=False),
        )

    async def announce_tools(self) -> None:
        await self._notices.publish(ToolsListChanged())

    def _handle(
        self,
        method: str,
        params_type: type[Any],
        handler: Callable[[RequestContext, _Params], Awaitable[Result]],
    ) -> None:
        async def handle(context: RequestContext, params: _Params) -> Result:
            try:
                return await self._transport.prepare(context) or await handler(context, params)
            except SoloError as error:
                code = (
                    mcp_types.INTERNAL_ERROR
                    if error.code == "storage"
                    else mcp_types.INVALID_PARAMS
                )
                facts: Result = {"error": error.code}
                if isinstance(params, mcp_types.ReadResourceRequestParams):
                    facts["uri"] = params.uri
                raise MCPError(code, error.for_agent, facts) from None

        self.add_request_handler(method, params_type, handle)

    async def _listen(
        self, context: RequestContext, params: mcp_types.SubscriptionsListenRequestParams
    ) -> mcp_types.SubscriptionsListenResult:
        """Of what the client asks to hear, acknowledge only what we send."""
        wanted = params.notifications.tools_list_changed
        params.notifications = mcp_types.SubscriptionFilter(tools_list_changed=wanted)
        return await self.listening(context, params)

    def _connection(self, context: RequestContext) -> Connection:
        return self._connections.of(self._transport.peer(context))

    async def _list_tools(self, context: RequestContext, _: object) -> Result:
        tools = listed_tools(self._connection(context), self._transport.peer(context).listing)
        return _uncached(tools=[tool.definition() for tool in tools])

    async def _call_tool(
        self, context: RequestContext, params: mcp_types.CallToolRequestParams
    ) -> Result:
        has_left = partial(self._transport.has_left, context)
        queue, connection = self._connections.queue, self._connection(context)
        result = await call_tool(queue, connection, params.name, params.arguments or {}, has_left)
        return result.for_protocol()

    async def _list_prompts(self, _: RequestContext, __: object) -> Result:
        return _uncached(prompts=[prompt.definition() for prompt in prompts.PROMPTS])

    async def _get_prompt(
        self, _: RequestContext, params: mcp_types.GetPromptRequestParams
    ) -> Result:
        prompt = prompts.prompt_named(params.name)
        content = {"type": "text", "text": prompt.filled(params.arguments or {})}
        messages = [{"role": "user", "content": content}]
        return {"description": prompt.description, "messages": messages, "resultType": "complete"}

    async def _list_resources(self, context: RequestContext, _: object) -> Result:
        return _uncached(resources=listed_resources(self._connection(context)))

    async def _list_templates(self, _: RequestContext, __: object) -> Result:
        return _uncached(resourceTemplates=resources.TEMPLATES)

    async def _read_resource(
        self, context: RequestContext, params: mcp_types.ReadResourceRequestParams
    ) -> Result:
        text = resources.read(self._connection(context), params.uri)
        return _uncached(contents=[{"uri": params.uri, "mimeType": MARKDOWN, "text": text}])


def _uncached(**result: object) -> Result:
    """A result that clients must not cache. The SDK drops these keys for older protocols."""
    return {**result, "resultType": "complete", "ttlMs": 0, "cacheScope": "private"}
