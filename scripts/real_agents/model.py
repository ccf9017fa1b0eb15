"""A scripted model on loopback, which speaks Anthropic's, OpenAI's and Google's streams."""

import itertools
import json
import threading
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, NamedTuple

Json = dict[str, Any]
_ids = itertools.count(1)


class Step(NamedTuple):
    """One reply: a tool call, some text, or a refusal for too many requests."""

    text: str = ""
    tool: str = ""
    arguments: Json | None = None
    # Codex groups a server's tools under one.
    namespace: str = ""
    is_rate_limit: bool = False


class ScriptedModel(ThreadingHTTPServer):
    """Each request that offers tools takes the next of `steps`, and is kept in `requests`."""

    daemon_threads = True

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.steps: deque[Step] = deque()
        # For agents that run side by side: the steps of each, by words that its prompt has.
        self.steps_by_prompt: dict[str, deque[Step]] = {}
        self.requests: list[str] = []
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    @property
    def told(self) -> str:
        """The latest request, which holds the whole conversation."""
        return self.requests[-1] if self.requests else ""

    def step_for(self, request: Json) -> Step:
        # Clients also ask for titles and summaries, with no tools or with an output format.
        opening = json.dumps(request.get("input", ""))[:400]
        has_tools = request.get("tools") or "additional_tools" in opening
        if not has_tools or (request.get("text") or {}).get("format"):
            return Step("ok")
        text = json.dumps(request, ensure_ascii=False)
        self.requests.append(text)
        own = (steps for words, steps in self.steps_by_prompt.items() if words in text)
        steps = next(own, self.steps)
        return steps.popleft() if steps else Step("Out of script.")

    def handle_error(self, *_: object) -> None:
        """Clients hang up when they are interrupted."""


class _Handler(BaseHTTPRequestHandler):
    server: ScriptedModel

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        route = self.path.partition("?")[0].replace(":", "/").rpartition("/")[2]
        if route not in _STREAMS:
            self.do_GET()
        elif (step := self.server.step_for(request)).is_rate_limit:
            kind = "rate_limit_error" if route == "messages" else "usage_limit_reached"
            error = {"type": "error", "error": {"type": kind, "message": "Slow down."}}
            self._reply(429, json.dumps(error))
        else:
            events = _STREAMS[route](step, request)
            self._reply(200, "".join(map(_event_text, events)), "text/event-stream")

    def do_GET(self) -> None:
        self._reply(404, "{}")

    def log_message(self, *_: object) -> None:
        """Requests are not logged."""

    def _reply(self, status: int, text: str, kind: str = "application/json") -> None:
        body = text.encode()
        self.send_response(status)
        self.send_header("content-type", kind)
        self.send_header("content-length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


def _event_text(event: Json) -> str:
    name = f"event: {event['type']}\n" if "type" in event else ""
    return f"{name}data: {json.dumps(event)}\n\n"


def _anthropic(step: Step, request: Json) -> list[Json]:
    number = next(_ids)
    block: Json = {"type": "text", "text": ""}
    delta = {"type": "text_delta", "text": step.text}
    if step.tool:
        block = {"type": "tool_use", "id": f"toolu_{number}", "name": step.tool, "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(step.arguments)}
    message = {"id": f"msg_{number}", "type": "message", "role": "assistant", "content": []}
    usage = {"input_tokens": 1000, "output_tokens": 50}
    stop = {"stop_reason": "tool_use" if step.tool else "end_turn"}
    return [
        {
            "type": "message_start",
            "message": {**message, "model": request["model"], "usage": usage},
        },
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": stop, "usage": usage},
        {"type": "message_stop"},
    ]


def _openai(step: Step, _: Json) -> list[Json]:
    number = next(_ids)
    content = [{"type": "output_text", "text": step.text}]
    item: Json = {"type": "message", "role": "assistant", "id": f"msg_{number}", "content": content}
    if step.tool:
        item = {"type": "function_call", "call_id": f"call_{number}", "name": step.tool}
        item["arguments"] = json.dumps(step.arguments)
        item |= {"namespace": step.namespace} if step.namespace else {}
    usage = {"input_tokens": 1000, "output_tokens": 50, "total_tokens": 1050}
    return [
        {"type": "response.created", "response": {"id": f"resp_{number}"}},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": f"resp_{number}", "usage": usage}},
    ]


def _google(step: Step, _: Json) -> list[Json]:
    call = {"functionCall": {"name": step.tool, "args": step.arguments}}
    content = {"role": "model", "parts": [call if step.tool else {"text": step.text}]}
    return [{"candidates": [{"content": content, "finishReason": "STOP"}]}]


_STREAMS = {"messages": _anthropic, "responses": _openai, "streamGenerateContent": _google}
