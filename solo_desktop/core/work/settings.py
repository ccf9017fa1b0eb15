"""A project's settings for workers. Only the person changes them: no tool, import or file does."""

import json
from typing import NamedTuple

from solo_desktop.core.history.events import differences, record_event
from solo_desktop.core.projects.registry import get_project, update_project
from solo_desktop.core.scope import Scope
from solo_desktop.core.settings import parse_value
from solo_desktop.errors import SoloError


class ProjectSettings(NamedTuple):
    target_branch: str = ""
    setup_command: str = ""
    check_command: str = ""
    command_seconds: int = 1800
    review: bool = False
    workers: int = 3
    review_limit: int = 5
    leads_may_dispatch: bool = False


PROJECT_DESCRIPTIONS = {
    "target_branch": "The branch that work starts from and is merged to",
    "setup_command": "A shell line that runs in each new worktree, before the agent starts",
    "check_command": "A shell line that must exit 0 on the merged result",
    "command_seconds": "The time limit of each of those two commands",
    "review": "You approve an agent's work before it is merged and completed",
    "workers": "The most workers at once",
    "review_limit": "No worker starts while this many todos wait for review",
    "leads_may_dispatch": "Agents may queue todos for workers",
}
PROJECT_RANGES = {"command_seconds": (1, 86_400), "workers": (1, 64), "review_limit": (1, 1000)}
COMMAND_WARNING = (
    "The set-up and the check run code that an agent wrote, with your rights and outside that "
    "agent's sandbox."
)


def project_settings(scope: Scope) -> ProjectSettings:
    with scope.read() as db:
        key = (scope.project_id,)
        rows = db.rows("SELECT key, value FROM project_settings WHERE project_id = ?", key)
        review = db.value("SELECT review FROM projects WHERE id = ?", key)
    stored = {name: json.loads(value) for name, value in rows if name in PROJECT_DESCRIPTIONS}
    return ProjectSettings(**stored, review=bool(review))


def change_project_settings(scope: Scope, /, **values: object) -> ProjectSettings:
    """Values may be text, as typed on a command line."""
    scope.require_person("change a project's settings")
    wanted = {key: _parsed(key, value) for key, value in values.items()}
    with scope.write() as db:
        get_project(scope.store, scope.project_id)
        if "review" in wanted:
            update_project(scope, review=bool(wanted.pop("review")))
        changes = differences(project_settings(scope), wanted, sets=())
        for key in changes:
            row = (scope.project_id, key, json.dumps(wanted[key]))
            db.execute("REPLACE INTO project_settings VALUES (?, ?, ?)", row)
        if changes:
            # Agents can read events, and a command may hold a secret.
            record_event(scope, db, "settings_changed", {"keys": [[], list(changes)]})
        return project_settings(scope)


def require_project_setting(key: str) -> None:
    if key not in PROJECT_DESCRIPTIONS:
        offered = ", ".join(PROJECT_DESCRIPTIONS)
        raise SoloError("not_found", f"A project has no setting {key!r}. It has: {offered}.")


def _parsed(key: str, value: object) -> object:
    require_project_setting(key)
    parsed = parse_value(key, value, ProjectSettings._field_defaults[key], PROJECT_RANGES.get(key))
    if isinstance(parsed, str) and "\0" in parsed:
        raise SoloError("invalid", f"{key} cannot hold a NUL character.")
    if key == "target_branch" and not _could_be_branch(str(parsed).strip()):
        raise SoloError("invalid", "Set target_branch to the name of a local branch, such as main.")
    return parsed.strip() if isinstance(parsed, str) else parsed


def _could_be_branch(name: str) -> bool:
    """Git has the last word when a worker starts."""
    forbidden = (" ", "..", "~", "^", ":", "?", "*", "[", "\\", "@{")
    return name.isprintable() and name[:1] != "-" and not any(each in name for each in forbidden)
