"""How well `search` answers questions, and how often the product speaks unasked.

python benchmarks/recall.py [--sets FOLDER]

The public sets are not part of this repository, and are skipped where their folder is absent.
"""

import argparse
import json
import tempfile
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from measuring import report
from plain_clients import Client, Json, Sandbox

from solo_desktop.core.limits import PLAN
from solo_desktop.core.scope import Scope
from solo_desktop.core.search.relevant import bearing_on
from solo_desktop.core.todos.questions import answer
from solo_desktop.store.database import Store
from solo_desktop.store.home import Home

SHOP = tomllib.loads(Path(__file__).with_name("recall_project.toml").read_text(encoding="utf-8"))
PUBLIC_SETS = Path(__file__).resolve().parents[2] / "shared" / "recall"
SMALL = 10
# A todo with its comments, or a scratchpad, as ("todo", 3).
Thread = tuple[str, int]


class Question(NamedTuple):
    text: str
    answers: list[Thread]


class Project(NamedTuple):
    mcp: Client
    person: Scope


@contextmanager
def new_project() -> Iterator[Project]:
    with tempfile.TemporaryDirectory() as folder:
        sandbox = Sandbox(Path(folder))
        with sandbox.stdio() as mcp, Store(Home(sandbox.data)) as store:
            mcp.handshake()
            yield Project(mcp, Scope(store, 1))


def thread_of(kind: str, record_id: int, todo_id: int | None) -> Thread:
    return ("todo", todo_id) if todo_id else (kind, record_id)


def recall(mcp: Client, questions: Sequence[Question]) -> Json:
    """Of `results` and then `related`. The reciprocal rank counts the first ten."""
    in_five, reciprocal = [], []
    for text, answers in questions:
        reply = mcp.call("search", query=text, limit=20)
        hits = reply["results"] + reply.get("related", [])
        found = [*dict.fromkeys(thread_of(h["kind"], h["id"], h.get("todo_id")) for h in hits)]
        ranks = [rank for rank, thread in enumerate(found[:10], 1) if thread in answers]
        in_five.append(sum(rank <= 5 for rank in ranks) / len(answers))
        reciprocal.append(1 / ranks[0] if ranks else 0)
    return {
        "questions": len(questions),
        "recall@5": round(mean(in_five), 3),
        "mrr": round(mean(reciprocal), 3),
    }


def offered(person: Scope, text: str) -> list[Thread]:
    return [thread_of(hit.kind, hit.id, hit.todo_id) for hit in bearing_on(person, text)[:3]]


def share(outcomes: Sequence[object]) -> str:
    return f"{sum(map(bool, outcomes))} of {len(outcomes)}"


def store_record(project: Project, record: Json) -> Thread:
    mcp, text, tags = project.mcp, record.get("text", ""), record.get("tags", [])
    if "note" in record:
        note = mcp.call("note_write", key=record["note"], content=text)
        return "scratchpad", note["scratchpad_id"]
    if "scratchpad" in record:
        pad = mcp.call("scratchpad_create", name=record["scratchpad"], content=text, tags=tags)
        return "scratchpad", pad["scratchpad_id"]
    if "question" in record:
        question_id = mcp.call("todo_ask", question=record["question"])["question_id"]
        return "todo", answer(project.person, question_id, record["answer"]).id
    todo_id = mcp.call("todo_create", title=record["todo"], body=text, tags=tags)["todo_id"]
    for comment in record.get("comments", ()):
        mcp.call("todo_comment_create", todo_id=todo_id, body=comment)
    if "handoff" in record:
        mcp.call("todo_complete", todo_id=todo_id, comment=record["handoff"])
    return "todo", todo_id


def named_as_similar(mcp: Client, title: str) -> list[Thread]:
    created = mcp.call("todo_create", title=title)
    mcp.call("todo_delete", todo_id=created["todo_id"])
    return [("todo", todo["id"]) for todo in created.get("similar", ())]


def measure_shop(records: Sequence[Json], foreign: Sequence[str]) -> Json:
    with new_project() as project:
        mcp, person = project
        stored = [(record, store_record(project, record)) for record in records]

        def labelled(key: str) -> list[tuple[str, Thread]]:
            return [(text, thread) for record, thread in stored for text in record.get(key, ())]

        return recall(mcp, [Question(text, [thread]) for text, thread in labelled("asked")]) | {
            "points to the right record": share(
                [thread in offered(person, text) for text, thread in labelled("prompts")]
            ),
            "speaks for unrelated text": share(
                [offered(person, text) for text in (*SHOP["unrelated"], *foreign)]
            ),
            "similar names the repeated todo": share(
                [thread in named_as_similar(mcp, title) for title, thread in labelled("again")]
            ),
            "similar speaks for a different todo": share(
                [named_as_similar(mcp, title) for title in SHOP["different"]]
            ),
        }


def store_documents(mcp: Client, kind: str, documents: Sequence[Json]) -> dict[str, Thread]:
    ids = []
    if kind == "todo":
        for start in range(0, len(documents), PLAN):
            plan = [{"title": d["title"], "body": d["text"]} for d in documents[start:][:PLAN]]
            ids += mcp.call("todo_plan", todos=plan)["ids"].values()
    else:
        for document in documents:
            pad = mcp.call("scratchpad_create", name=document["title"], content=document["text"])
            ids.append(pad["scratchpad_id"])
    return {document["id"]: (kind, each) for document, each in zip(documents, ids, strict=True)}


def measure_public(data: Json, foreign: Sequence[str]) -> Json:
    with new_project() as (mcp, person):
        threads = store_documents(mcp, data["kind"], data["documents"])
        questions = [
            Question(query["text"], [threads[each] for each in query["relevant"]])
            for query in data["queries"]
        ]
        spoke = [offered(person, text) for text in (*SHOP["unrelated"], *foreign)]
        return recall(mcp, questions) | {"speaks for unrelated text": share(spoke)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sets", type=Path, default=PUBLIC_SETS, help="the public sets' folder")
    files = sorted(parser.parse_args().sets.glob("*.json"))
    public = {file.stem: json.loads(file.read_text(encoding="utf-8")) for file in files}

    def questions_apart_from(name: str) -> list[str]:
        """One set's questions are unrelated text for the others."""
        return [q["text"] for other in public if other != name for q in public[other]["queries"]]

    results: Json = {
        "small shop": measure_shop(SHOP["records"][:SMALL], questions_apart_from("")),
        "shop": measure_shop(SHOP["records"], questions_apart_from("")),
    }
    for name, data in public.items():
        results[name] = measure_public(data, questions_apart_from(name))
    report(results if public else results | {"public sets": "skipped: their folder is absent"})


if __name__ == "__main__":
    main()
