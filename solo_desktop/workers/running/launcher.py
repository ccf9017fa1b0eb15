"""Where a worker's agent runs: in one of the window's terminals, or with no terminal at all."""

from pathlib import Path
from typing import NamedTuple, Protocol

from solo_desktop.errors import SoloError
from solo_desktop.store.files import OWNER_ONLY
from solo_desktop.store.home import Home
from solo_desktop.workers.processes import start_process
from solo_desktop.workers.shell import last_output

_LAST_OUTPUT_BYTES = 1_000_000


class WorkerLaunch(NamedTuple):
    todo_id: int
    # A worker that is started again has the same session.
    session_id: int
    words: list[str]
    folder: Path
    environment: dict[str, str]


class AgentProcess(Protocol):
    """The runner calls these from its own threads. It ends the process itself, by its tree."""

    @property
    def pid(self) -> int: ...

    def exit_code(self) -> int | None:
        """None while it runs."""

    def last_output(self) -> str:
        """The end of what it printed, to show the person why it failed. It may be empty."""


class Launcher(Protocol):
    @property
    def has_terminal(self) -> bool:
        """Whether a person could answer the agent's prompts."""

    def launch(self, launch: WorkerLaunch) -> AgentProcess:
        """Called on one of the runner's threads. Raises `SoloError` if it cannot start."""


class HeadlessLauncher:
    """Each agent's output is added to its todo's log file."""

    has_terminal = False

    def __init__(self, home: Home) -> None:
        self._home = home

    def launch(self, launch: WorkerLaunch) -> AgentProcess:
        try:
            return _LoggedProcess(launch, log_path(self._home, launch.todo_id))
        except OSError as error:
            raise SoloError("invalid", f"{launch.words[0]} cannot start: {error}.") from error


def log_path(home: Home, todo_id: int) -> Path:
    return home.folder("logs") / f"worker-{todo_id}.log"


class _LoggedProcess:
    def __init__(self, launch: WorkerLaunch, log: Path) -> None:
        self._log = log
        log.touch(OWNER_ONLY)
        self._start = log.stat().st_size
        with log.open("ab") as output:
            process = start_process(launch.words, launch.folder, launch.environment, output=output)
        self.pid, self.exit_code = process.pid, process.poll

    def last_output(self) -> str:
        try:
            with self._log.open("rb") as output:
                written = self._log.stat().st_size - self._start
                return last_output(output, min(written, _LAST_OUTPUT_BYTES))
        except OSError:
            return ""
