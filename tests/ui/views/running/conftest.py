import pytest

from solo_desktop.core.sessions.states import save_state, state_of
from solo_desktop.core.work.jobs import session_id_of
from solo_desktop.core.work.steering import start_workers
from tests.ui.hosted import hosted, person, until
from tests.ui.views.review.conftest import keys
from tests.workers.conftest import shop

__all__ = ["hosted", "keys", "person", "shop", "until"]


@pytest.fixture
def start(shop, hosted, until):
    """Starts a worker that runs the script and then stays. Returns its todo's id."""

    def start(script="true", title="Work"):
        todo_id = shop.add(f'{script}; signal "$SOLO_TODO_ID"; exec sleep 600', title)
        start_workers(shop.person, [todo_id])
        until(
            lambda: (shop.notes / str(todo_id)).exists() and shop.todo(todo_id).stage == "working"
        )
        return todo_id

    return start


@pytest.fixture
def report(shop, settle):
    """Stores what the hooks of a todo's worker would."""

    def report(todo_id, activity, **facts):
        job = shop.job(todo_id)
        known = state_of(shop.person, session_id_of(shop.person, job))
        save_state(shop.person, known._replace(activity=activity, folder=job.folder, **facts))
        settle()

    return report
