import json
from contextlib import closing

import pytest

from solo_desktop.core.todos.listing import list_todos
from solo_desktop.server.wire import LARGEST_BATCH
from tests.server.clients import exchange, handshake, reply_in, request, send, tool_call

NEW = "2026-07-28"
META = {
    "io.modelcontextprotocol/protocolVersion": NEW,
    "io.modelcontextprotocol/clientCapabilities": {},
}
NOTIFICATION = {"jsonrpc": "2.0", "method": "notifications/initialized"}
BATCH = [
    tool_call(1, "todo_create", title="A"),
    NOTIFICATION,
    "nonsense",
    tool_call(2, "todo_list"),
]


def check_batch(answers):
    by_id = {answer["id"]: answer for answer in answers}
    assert len(answers) == 3
    assert by_id[None]["error"]["code"] == -32600
    assert (reply_in(by_id[1])["todo_id"], reply_in(by_id[2])["total"]) == (1, 1)


@pytest.mark.parametrize("version", [None, "2025-11-25"])
def test_a_new_request_under_an_old_or_missing_header_is_not_run(http, person, version):
    call = request(1, "tools/call", name="todo_create", arguments={"title": "A"}, _meta=META)
    headers = {"Mcp_Method": "tools/call", "Mcp_Name": "todo_create"}
    status, answer = exchange(http, call, MCP_Protocol_Version=version, **headers)
    assert (status, answer["id"], answer["error"]["code"]) == (400, 1, -32020)
    assert list_todos(person).total == 0
    assert reply_in(exchange(http, call, MCP_Protocol_Version=NEW, **headers)[1])["todo_id"] == 1


@pytest.mark.parametrize("method", ["POST", "GET", "DELETE"])
def test_an_unknown_version_is_refused(http, method):
    message = request(1, "ping") if method == "POST" else None
    headers = {"MCP_Protocol_Version": "1999-01-01", "Mcp_Session_Id": "mine"}
    assert exchange(http, message, method, **headers)[0] == 400


def test_http_takes_batches_in_the_one_protocol_that_has_them(http):
    status, answers = exchange(http, BATCH, MCP_Protocol_Version="2025-03-26")
    assert status == 200
    check_batch(answers)
    assert exchange(http, [NOTIFICATION]) == (202, b"")
    assert exchange(http, BATCH, MCP_Protocol_Version="2025-06-18")[0] == 400
    for refused in ([], [request(1, "ping")] * (LARGEST_BATCH + 1)):
        assert exchange(http, refused)[0] == 400


def test_stdio_answers_a_batch_in_one_line_without_its_cancelled_requests(spawn):
    pipe = spawn()
    pipe.send(*handshake("2025-03-26"))
    pipe.receive()
    pipe.send([NOTIFICATION], BATCH)
    check_batch(pipe.receive())
    pipe.send([request(3, "ping"), tool_call(4, "activity_list", wait_seconds=50)])
    assert pipe.call("todo_list")["total"] == 1
    pipe.send({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 4}})
    assert [answer["id"] for answer in pipe.receive()] == [3]


def test_only_the_notifications_that_are_sent_are_offered(http):
    def new_request(method, **params):
        message = request(1, method, _meta=META, **params)
        return closing(send(http, message, MCP_Protocol_Version=NEW, Mcp_Method=method))

    with new_request("server/discover") as discovery:
        offered = json.load(discovery.getresponse())["result"]["capabilities"]
    assert offered == {
        "tools": {"listChanged": True},
        "prompts": {"listChanged": False},
        "resources": {"listChanged": False, "subscribe": False},
    }
    assert exchange(http, handshake()[0])[1]["result"]["capabilities"] == offered
    wanted = {"toolsListChanged": True, "promptsListChanged": True, "resourceSubscriptions": ["a"]}
    with new_request("subscriptions/listen", notifications=wanted) as stream:
        first = next(line for line in stream.getresponse() if line.startswith(b"data:"))
    granted = json.loads(first.removeprefix(b"data:"))["params"]["notifications"]
    assert granted == {"toolsListChanged": True}
