"""Backlog.md's configuration: where its folder is, and which status means finished."""

import os
from contextlib import suppress

from solo_desktop.errors import SoloError
from solo_desktop.exchange.readers.fields import Fields
from solo_desktop.exchange.readers.files import Input
from solo_desktop.exchange.readers.intake import Intake
from solo_desktop.markdown.front_matter import yaml_fields

TASK_FOLDERS = ("tasks", "completed", "drafts")
CONFIG_NAMES = ("config.yml", "config.yaml")
_ROOT_CONFIG = "backlog.config.yml"
_FOLDER_SETTINGS = ("backlog_directory", "backlogDirectory")


def find_backlog(start: Input) -> Input | None:
    """The folder of tasks, given a repository's root or that folder itself."""
    places = [*_configured_folders(start), start, start / "backlog", start / ".backlog"]
    return next(filter(_is_backlog, places), None)


def last_status(folder: Input, intake: Intake) -> str:
    """Backlog.md counts a task as finished if it has the last of the configured statuses."""
    if config := _config_of(folder):
        with intake.one_of_many(config.path.name):
            settings = intake.open(_settings(config), config.path.name, config.path.name)
            for name in _FOLDER_SETTINGS:
                settings.take(name)
            return ("", *settings.words("statuses"))[-1]
    return ""


def _is_backlog(folder: Input) -> bool:
    if not any((folder.path / name).is_dir() for name in TASK_FOLDERS):
        return False
    has_tasks = any(any(folder.path.glob(f"{name}/*-[0-9]* - *.md")) for name in TASK_FOLDERS)
    is_marked = folder.path.name.lstrip(".") == "backlog" or _config_of(folder) is not None
    return has_tasks or (is_marked and (folder.path / "tasks").is_dir())


def _config_of(folder: Input) -> Input | None:
    for path in folder.path.parents:
        root = Input(path, folder.encoding)
        usual = [root / "backlog", root / ".backlog"]
        if (path / _ROOT_CONFIG).is_file() and folder in (_configured_folders(root) or usual):
            return root / _ROOT_CONFIG
    return next((folder / name for name in CONFIG_NAMES if (folder.path / name).is_file()), None)


def _configured_folders(root: Input) -> list[Input]:
    """Like Backlog.md, it takes no folder that is outside the repository."""
    with suppress(SoloError, OSError):
        settings = Fields(_settings(root / _ROOT_CONFIG), _ROOT_CONFIG)
        names = [settings.word(each).replace("\\", "/") for each in _FOLDER_SETTINGS]
        folders = [root / os.path.normpath(name) for name in names if name and ".." not in name]
        return [folder for folder in folders if folder.path.is_relative_to(root.path)]
    return []


def _settings(config: Input) -> dict[str, object]:
    return yaml_fields(config.text(), "It")
