"""The same operations, mapped onto each server's own tools. A record is named by its id."""

import json
import re
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any, ClassVar

from measuring import expect
from plain_clients import SOLO, Client, RefusedError, Sandbox, StdioClient

PAGE = 50


class Peer(ABC):
    package: ClassVar[str]
    folder: ClassVar[str] = ""
    # The calls for which it has no tool.
    lacks: ClassVar[tuple[str, ...]] = ()
    mcp: Client

    def __init__(self, peers: Path, sandbox: Sandbox) -> None:
        self.install = peers / self.folder
        self.sandbox = sandbox

    def version(self) -> str:
        manifest = self.install / "node_modules" / self.package / "package.json"
        return str(json.loads(manifest.read_bytes())["version"])

    def prepare(self) -> None:
        """Make an empty project, where that takes more than a folder."""
        return

    def start(self) -> StdioClient:
        client = self.mcp = StdioClient(self.command(), self.sandbox.folder, self.sandbox.env)
        return client

    @abstractmethod
    def command(self) -> list[str]: ...

    @abstractmethod
    def create(self, title: str, body: str) -> str: ...

    @abstractmethod
    def get(self, record: str) -> str: ...

    @abstractmethod
    def update(self, record: str) -> str: ...

    @abstractmethod
    def list_open(self) -> str: ...

    @abstractmethod
    def claim(self, record: str, agent: str) -> bool:
        """Try to take a task by the safest means the peer has, and say if it seemed to work."""

    def create_many(self, tasks: list[tuple[str, str]]) -> list[str]:
        return [self.create(*task) for task in tasks]

    def create_note(self, title: str, body: str) -> str:
        return self.create(title, body)

    def read_note(self, record: str) -> str:
        return self.get(record)

    def list_ready(self) -> str:
        raise NotImplementedError

    def search(self, word: str) -> str:
        raise NotImplementedError

    def append(self, record: str, text: str) -> str:
        raise NotImplementedError

    def add_to(self, record: str, text: str) -> str:
        """The write of the append race."""
        return self.append(record, text)


class SoloDesktop(Peer):
    package = "solo-desktop"

    def version(self) -> str:
        return self.sandbox.run(*SOLO, "--version").split()[-1]

    def command(self) -> list[str]:
        return [*SOLO, "mcp"]

    def create(self, title: str, body: str) -> str:
        return str(self.mcp.call("todo_create", title=title, body=body)["todo_id"])

    def create_note(self, title: str, body: str) -> str:
        return str(self.mcp.call("scratchpad_create", name=title, content=body)["scratchpad_id"])

    def get(self, record: str) -> str:
        return self.mcp.text("todo_get", todo_id=int(record))

    def read_note(self, record: str) -> str:
        return self.mcp.text(
            "scratchpad_get", scratchpad_id=int(record), mode="content", limit=1000
        )

    def update(self, record: str) -> str:
        return self.mcp.text("todo_update", todo_id=int(record), status="in_progress")

    def list_open(self) -> str:
        return self.mcp.text("todo_list", status="open", limit=PAGE)

    def list_ready(self) -> str:
        return self.mcp.text("todo_list", ready=True, limit=PAGE)

    def search(self, word: str) -> str:
        return self.mcp.text("search", query=word, limit=PAGE)

    def append(self, record: str, text: str) -> str:
        return self.mcp.text("scratchpad_append", scratchpad_id=int(record), content=text)

    def claim(self, record: str, agent: str) -> bool:
        return "token" in self.mcp.call("todo_lease_acquire", todo_id=int(record), agent=agent)


class ServerMemory(Peer):
    """A task is an entity, and its status and notes are observations."""

    package = "@modelcontextprotocol/server-memory"
    folder = "memory"
    lacks = ("ready",)

    def command(self) -> list[str]:
        self.sandbox.env["MEMORY_FILE_PATH"] = str(self.sandbox.folder / "memory.jsonl")
        return [str(self.install / "node_modules/.bin/mcp-server-memory")]

    def create(self, title: str, body: str) -> str:
        return self.create_many([(title, body)])[0]

    def create_many(self, tasks: list[tuple[str, str]]) -> list[str]:
        expect(tasks[-1][0], self._add({title: [body, "status:open"] for title, body in tasks}))
        return [title for title, _ in tasks]

    def get(self, record: str) -> str:
        return self.mcp.text("open_nodes", names=[record])

    def update(self, record: str) -> str:
        return self.append(record, "status:active")

    def list_open(self) -> str:
        return self.search("status:open")

    def search(self, word: str) -> str:
        return self.mcp.text("search_nodes", query=word)

    def append(self, record: str, text: str) -> str:
        addition = {"entityName": record, "contents": [text]}
        return expect(text, self.mcp.text("add_observations", observations=[addition]))

    def claim(self, record: str, agent: str) -> bool:
        """Creating an entity returns nothing when its name is taken."""
        return agent in self._add({f"claim on {record}": [agent]})

    def _add(self, observations: dict[str, list[str]]) -> str:
        entities = [
            {"name": name, "entityType": "task", "observations": observed}
            for name, observed in observations.items()
        ]
        return self.mcp.text("create_entities", entities=entities)


class Backlog(Peer):
    """Documents have no append, so a note is a task's implementation notes."""

    package = "backlog.md"
    folder = "backlog"

    def command(self) -> list[str]:
        return [str(self.install / "node_modules/.bin/backlog"), "mcp", "start"]

    def prepare(self) -> None:
        self.sandbox.run("git", "init")
        options = "--defaults --integration-mode none --check-branches false --include-remote false"
        self.sandbox.run(self.command()[0], "init", "bench", *options.split())

    def create(self, title: str, body: str) -> str:
        reply = expect("TASK-", self.mcp.text("task_create", title=title, description=body))
        return str(re.findall(r"TASK-\d+", reply)[0])

    def get(self, record: str) -> str:
        return self.mcp.text("task_view", id=record)

    def update(self, record: str) -> str:
        return expect("In Progress", self.mcp.text("task_edit", id=record, status="In Progress"))

    def list_open(self) -> str:
        return self.mcp.text("task_list", status="To Do", limit=PAGE)

    def list_ready(self) -> str:
        return self.mcp.text("task_list", status="To Do", ready=True, limit=PAGE)

    def search(self, word: str) -> str:
        return self.mcp.text("task_search", query=word, limit=PAGE)

    def append(self, record: str, text: str) -> str:
        return self.mcp.text("task_edit", id=record, notesAppend=[text])

    def add_to(self, record: str, text: str) -> str:
        return self.mcp.text("task_edit", id=record, commentsAppend=[text])

    def claim(self, record: str, agent: str) -> bool:
        """There is no conditional write: look, then assign."""
        if "In Progress" in self.get(record):
            return False
        return agent in self.mcp.text(
            "task_edit", id=record, status="In Progress", assignee=[agent]
        )


class TaskMaster(Peer):
    """With all its tools. Appending text needs a language model, so the race adds subtasks."""

    package = "task-master-ai"
    folder = "taskmaster"
    lacks = ("search", "append", "read")

    def command(self) -> list[str]:
        self.sandbox.env |= {"TASKMASTER_SKIP_AUTO_UPDATE": "1", "TASK_MASTER_TOOLS": "all"}
        return ["node", str(self.install / "node_modules/task-master-ai/dist/mcp-server.js")]

    def prepare(self) -> None:
        data = self.sandbox.folder / ".taskmaster"
        (data / "tasks").mkdir(parents=True)
        (data / "config.json").write_bytes(b'{"global": {"anonymousTelemetry": false}}')

    def create(self, title: str, body: str) -> str:
        reply = self._call("add_task", title=title, description=body)
        return str(json.loads(reply)["data"]["taskId"])

    def create_many(self, tasks: list[tuple[str, str]]) -> list[str]:
        """Its tool makes the first, and the rest are copies of that in its file.

        The tool rewrites the whole file for each task, so 10,000 would take ten minutes.
        """
        first = int(self.create(*tasks[0]))
        file = self.sandbox.folder / ".taskmaster/tasks/tasks.json"
        stored = json.loads(file.read_bytes())
        made = stored["master"]["tasks"][-1]
        stored["master"]["tasks"] += [
            made | {"id": number, "title": title, "description": body}
            for number, (title, body) in enumerate(tasks[1:], first + 1)
        ]
        file.write_bytes(json.dumps(stored, indent=2).encode())
        return [str(number) for number in range(first, first + len(tasks))]

    def get(self, record: str) -> str:
        return self._call("get_task", id=record)

    def update(self, record: str) -> str:
        return expect("in-progress", self._call("set_task_status", id=record, status="in-progress"))

    def list_open(self) -> str:
        return self._call("get_tasks", status="pending")

    def list_ready(self) -> str:
        return self._call("next_task")

    def add_to(self, record: str, text: str) -> str:
        return self._call("add_subtask", id=record, title=text)

    def claim(self, record: str, agent: str) -> bool:
        """A change of status reports the status that it replaced."""
        return bool(json.loads(self.update(record))["data"]["tasks"][0]["oldStatus"] == "pending")

    def _call(self, tool: str, **arguments: object) -> str:
        return self.mcp.text(tool, projectRoot=str(self.sandbox.folder), **arguments)


class BasicMemory(Peer):
    """A task is a note with a status. Notes opt out of embeddings, so no model is loaded."""

    package = "basic-memory"
    folder = "basic-memory"
    lacks = ("ready",)

    def version(self) -> str:
        found = next(self.install.glob("lib/*/site-packages/basic_memory-*.dist-info"))
        return found.stem.rpartition("-")[2]

    def command(self) -> list[str]:
        self.sandbox.env |= {
            "BASIC_MEMORY_NO_PROMOS": "1",
            "BASIC_MEMORY_AUTO_UPDATE": "false",
            "FASTMCP_CHECK_FOR_UPDATES": "off",
            "HF_HUB_OFFLINE": "1",
        }
        return [str(self.install / "bin/basic-memory"), "mcp"]

    def create(self, title: str, body: str) -> str:
        reply = self.mcp.call(
            "write_note",
            title=title,
            content=f"Owner: nobody\n\n{body}",
            directory="tasks",
            metadata={"status": "open", "embed": False},
            output_format="json",
        )
        return str(reply["permalink"])

    def get(self, record: str) -> str:
        return self.mcp.text("read_note", identifier=record)

    def update(self, record: str) -> str:
        return self._edit(record, operation="append", content="", metadata={"status": "active"})

    def list_open(self) -> str:
        return self.mcp.text("search_notes", status="open", search_type="text", page_size=PAGE)

    def search(self, word: str) -> str:
        return self.mcp.text("search_notes", query=word, search_type="text", page_size=PAGE)

    def append(self, record: str, text: str) -> str:
        return self._edit(record, operation="append", content=f"\n{text}")

    def claim(self, record: str, agent: str) -> bool:
        """Find and replace fails once the text is gone, which makes it a conditional write."""
        change = {"find_text": "Owner: nobody", "content": f"Owner: {agent}"}
        return bool(self._edit(record, operation="find_replace", **change))

    def _edit(self, record: str, **arguments: Any) -> str:
        """Some failures arrive as ordinary results."""
        reply = self.mcp.text("edit_note", identifier=record, output_format="json", **arguments)
        if error := json.loads(reply).get("error"):
            raise RefusedError(str(error)[:200])
        return reply


PEERS: dict[str, type[Peer]] = {
    "solo": SoloDesktop,
    "memory": ServerMemory,
    "backlog": Backlog,
    "taskmaster": TaskMaster,
    "basic-memory": BasicMemory,
}
