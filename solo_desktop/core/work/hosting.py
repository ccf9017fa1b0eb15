"""Which projects have work for the window to keep a runner for, or to show."""

from solo_desktop.core.work.stages import UNDER_WAY
from solo_desktop.store.database import Store
from solo_desktop.store.sqlite import EACH, each

_WITH_WORK = """
    SELECT id FROM projects WHERE deleted_at IS NULL AND id IN (
        SELECT project_id FROM runs WHERE is_on
        UNION SELECT project_id FROM jobs WHERE NOT is_removed
        UNION SELECT project_id FROM leases WHERE NOT by_person
        UNION SELECT project_id FROM workplaces INDEXED BY unmerged_workplaces
            CROSS JOIN todos ON id = todo_id WHERE is_unmerged)
"""
_WITH_RUNS = f"""
    SELECT id FROM projects WHERE deleted_at IS NULL AND id IN (
        SELECT project_id FROM runs WHERE is_on OR pause != ''
        UNION SELECT jobs.project_id FROM jobs INDEXED BY jobs_on_disk
            CROSS JOIN todos ON todos.id = todo_id
            WHERE NOT is_removed AND stage IN {EACH})
    ORDER BY id
"""


def projects_with_work(store: Store) -> list[int]:
    """Those with a run or a worker, or with any agent's changes to measure or to see merged."""
    with store.read() as db:
        return db.column(_WITH_WORK)


def projects_with_runs(store: Store) -> list[int]:
    """Those whose run is on or paused, or that have workers to stop."""
    with store.read() as db:
        return db.column(_WITH_RUNS, (each(UNDER_WAY),))
