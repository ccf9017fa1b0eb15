"""Backlog.md's `backlog/` folder: a Markdown file with front matter for each task and document."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from solo_desktop.core import limits
from solo_desktop.core.bundles.model import Bundle, BundleLink, BundleScratchpad, BundleTodo
from solo_desktop.core.todos.model import Status
from solo_desktop.exchange.readers.backlog_config import CONFIG_NAMES, TASK_FOLDERS, last_status
from solo_desktop.exchange.readers.backlog_file import BacklogFile, key_of, read_file
from solo_desktop.exchange.readers.bodies import body_of
from solo_desktop.exchange.readers.files import Input, reading
from solo_desktop.exchange.readers.folders import markdown_files
from solo_desktop.exchange.readers.intake import Intake
from solo_desktop.exchange.readers.wording import (
    Standing,
    shelve_those_missing_a_blocker,
    standing_of,
    status_word,
)

# A task's folder can overrule its status.
_FOLDER_STATUSES: dict[str, Status] = {"completed": "completed", "drafts": "backlog"}
_DOCUMENT_TAGS = {"docs": (), "decisions": ("decision",)}
_MILESTONES = "milestones"


def read(folder: Input) -> Bundle:
    intake = Intake("Backlog.md")
    with reading(folder.path):
        files = sorted(_files(folder, intake), key=_turn)
        tasks = _Tasks(files, last_status(folder, intake), intake)
    for file in files:
        with intake.one_of_many(file.name, file.fields):
            if file.folder in TASK_FOLDERS:
                intake.todos.append(tasks.todo(file))
            elif file.folder in _DOCUMENT_TAGS:
                intake.scratchpads.append(_scratchpad(file))
            else:
                _report_milestone(file, intake)
    shelve_those_missing_a_blocker(intake)
    return intake.bundle()


def _files(folder: Input, intake: Intake) -> Iterator[BacklogFile]:
    for file in markdown_files(folder, (".md",), intake, besides=CONFIG_NAMES):
        name = file.name_within(folder)
        top = name.partition("/")[0]
        if top == "archive":
            intake.skip(name, "It is archived.")
        elif top in (*TASK_FOLDERS, *_DOCUMENT_TAGS, _MILESTONES):
            with intake.one_of_many(name):
                yield read_file(file, name, intake, is_document=top in _DOCUMENT_TAGS)
        else:
            intake.skip(name, "It is in none of Backlog.md's folders. Import it as Markdown.")


def _turn(file: BacklogFile) -> tuple[int, float, str]:
    """The order of Backlog.md's board: where a task was dragged to, and else by its number."""
    ordinal = math.inf
    if re.fullmatch(r"-?\d+(\.\d+)?", str(file.fields.values.get("ordinal"))):
        ordinal = float(file.fields.word("ordinal"))
    number = re.sub(r"\d+", lambda digits: digits[0].zfill(12), file.key)
    # Milestones come last, when it is known which of them the tasks use.
    return (*TASK_FOLDERS, *_DOCUMENT_TAGS, _MILESTONES).index(file.folder), ordinal, number


class _Tasks:
    """Makes todos of the task files, which name each other and their milestones."""

    def __init__(self, files: Sequence[BacklogFile], finished: str, intake: Intake) -> None:
        self._finished, self._intake = status_word(finished), intake
        self._milestones = {f.key: f.title for f in files if f.folder == _MILESTONES}
        self._by_key: dict[str, list[str]] = defaultdict(list)
        self._by_number: dict[str, list[str]] = defaultdict(list)
        for file in files:
            if file.folder in TASK_FOLDERS:
                self._by_key[file.key].append(file.source)
                if file.folder != "drafts":
                    self._by_number[file.key.rpartition("-")[2]].append(file.source)

    def todo(self, file: BacklogFile) -> BundleTodo:
        task, standing = file.fields, self._standing(file)
        milestone = self._milestones.get(key_of(task.word("milestone")), task.word("milestone"))
        references = (*task.words("references"), *task.words("documentation"))
        urls = [each for each in references if each.startswith(("http://", "https://"))]
        facts = {
            "Backlog.md": file.id,
            "Type": task.word("type"),
            "Assignee": ", ".join(task.words("assignee")),
            "Due": task.word("due_date"),
            "See": ", ".join(each for each in references if each not in urls),
        }
        parent = task.word("parent_task_id")
        return BundleTodo(
            source=file.source,
            label=file.id,
            distinction=file.title,
            title=file.title,
            status=standing.status,
            priority=standing.priority,
            resolution=standing.resolution,
            tags=(*task.words("labels"), *standing.tags, *filter(None, [milestone])),
            author=task.word("reporter"),
            created_at=file.time("created_date"),
            updated_at=file.time("updated_date"),
            blockers=tuple(s for each in task.words("dependencies") for s in self._sources(each)),
            parent=parent and self._sources(parent)[0],
            comments=tuple(file.comments(self._intake)),
            links=tuple(BundleLink(url) for url in urls),
            body=body_of(task, file.description, facts=facts),
        )

    def _standing(self, file: BacklogFile) -> Standing:
        status = file.fields.word("status")
        standing = standing_of(status, file.fields.word("priority"), if_unknown="open")
        # A list that ends in Blocked or On Hold was not meant to say that those are finished.
        if status and status_word(status) == self._finished and standing.status != "backlog":
            standing = standing._replace(status="completed")
        return standing._replace(status=_FOLDER_STATUSES.get(file.folder, standing.status))

    def _sources(self, label: str) -> list[str]:
        """Several if tasks share the id. `task-1` also finds a task whose prefix has changed."""
        key = key_of(label)
        found = self._by_key.get(key) or self._by_number.get(key.removeprefix("task-"))
        return found or [f"backlog:{label}"]


def _scratchpad(file: BacklogFile) -> BundleScratchpad:
    fields = file.fields
    kinds = [kind for kind in fields.words("type") if kind != "other"]
    tags = (*_DOCUMENT_TAGS[file.folder], *fields.words("tags"), *fields.words("status"), *kinds)
    created_at = file.time("created_date") or file.time("date")
    updated_at, text = file.time("updated_date"), file.text.lstrip("\n")
    # The other fields follow the text, which otherwise stays exactly as it is.
    rest = body_of(fields, "", limit=limits.SCRATCHPAD - len(text) - 2)
    return BundleScratchpad(
        source=file.source,
        label=file.name,
        distinction=file.title,
        name=file.title,
        content=f"{text}\n{rest}\n" if rest else text,
        tags=tags,
        created_at=created_at,
        updated_at=updated_at,
    )


def _report_milestone(file: BacklogFile, intake: Intake) -> None:
    if not any(file.title in todo.tags for todo in intake.todos):
        intake.skip(file.name, "A milestone becomes a tag, and no task has this one.", file.fields)
    elif file.description not in ("", f"Milestone: {file.title}"):
        intake.skip(f"The text of {file.name}", "A milestone becomes only a tag on its tasks.")
