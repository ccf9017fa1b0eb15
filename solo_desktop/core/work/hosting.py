"""Which projects the window has to keep a runner for."""

from solo_desktop.store.database import Store

_WITH_WORK = """
    SELECT id FROM projects WHERE deleted_at IS NULL AND id IN (
        SELECT project_id FROM runs WHERE is_on
        UNION SELECT project_id FROM jobs WHERE NOT is_removed
        UNION SELECT project_id FROM leases WHERE NOT by_person
        UNION SELECT project_id FROM workplaces INDEXED BY unmerged_workplaces
            CROSS JOIN todos ON id = todo_id WHERE is_unmerged)
"""


def projects_with_work(store: Store) -> list[int]:
    """Those with a run or a worker, or with any agent's changes to measure or to see merged."""
    with store.read() as db:
        return db.column(_WITH_WORK)
