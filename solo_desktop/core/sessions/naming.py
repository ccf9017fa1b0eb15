"""Sessions that go by an id of the client's choosing, and so outlive a stdio server.

Some clients stop their server whenever it is idle, and start another for the next call.
"""

from solo_desktop.core.limits import NAME, shortened
from solo_desktop.core.sessions.check_in import Caller
from solo_desktop.store.database import Store


def lasting_caller(store: Store, caller: Caller, agent_id: str) -> Caller:
    """What `caller` did so far goes with it, unless the id has a session already."""
    key = f"named:{caller.client}:{shortened(agent_id, NAME)}"
    if not caller.outlives_server:
        with store.write() as db:
            sql = "UPDATE OR IGNORE sessions SET key = ?, process = NULL WHERE key = ?"
            db.execute(sql, (key, caller.key))
            db.execute(
                "UPDATE leases SET process = NULL WHERE process = ? AND actor_id IN "
                "(SELECT a.id FROM actors a JOIN sessions s ON s.id = a.session_id WHERE key = ?)",
                (store.presence.own(), key),
            )
    return caller._replace(key=key, owns_process=False, outlives_server=True)
