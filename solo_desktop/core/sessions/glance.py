"""Whether the hook after a tool call has anything to do, which it seldom has.

That hook runs hundreds of times in a conversation, so this module imports nothing of ours: the
store and the core take several times longer to import than Python takes to start.
"""

import os
import sqlite3
import time
from contextlib import closing

# How often an agent that is busy with other tools is recorded as alive, and its leases renewed.
HEARTBEAT_SECONDS = 60

_HAS_WORK = """
    SELECT 1 FROM sessions s
    LEFT JOIN session_states t ON t.session_id = s.id
    LEFT JOIN actors a ON a.session_id = s.id AND a.agent = :subagent
    WHERE s.id = (
        SELECT id FROM sessions WHERE id IN (
            SELECT session_id FROM session_states WHERE conversation = :conversation
            UNION SELECT id FROM sessions WHERE key IN (:conversation, :key)
        ) AND ended_at ISNULL ORDER BY last_seen_at DESC LIMIT 1
    ) AND (
        t.activity IS NOT 'working'
        OR (t.folder != :folder AND :subagent = '')
        OR abs(:now - s.last_seen_at) > :heartbeat
        OR EXISTS (SELECT 1 FROM permission_requests WHERE session_id = s.id)
        OR EXISTS (
            SELECT 1 FROM comments
            WHERE recipient_id = a.id AND seen_at ISNULL AND deleted_at ISNULL
        )
        OR EXISTS (
            SELECT 1 FROM notices n LEFT JOIN comments c ON c.id = n.comment_id
            WHERE n.recipient_id = a.id AND c.deleted_at ISNULL
        )
    )
"""
_ESCAPED_IN_URI = str.maketrans({"%": "%25", "?": "%3f", "#": "%23", os.sep: "/"})


def may_have_work(home: str, conversation: str, folder: str, subagent: str) -> bool:
    """False if the session is known to be at work in `folder` and has no mail, or there is none.

    It never waits. If the file is missing, locked or of another shape, the core has to look.
    """
    path = f"{home}/solo.db".translate(_ESCAPED_IN_URI)
    # Read-only, so that closing it cannot start a checkpoint outside the write lock.
    uri = f"file://{path if path.startswith('/') else f'/{path}'}?mode=ro"
    values = {
        "conversation": conversation or None,
        "key": os.environ.get("SOLO_SESSION_ID"),
        "folder": folder,
        "subagent": subagent,
        "now": time.time(),
        "heartbeat": HEARTBEAT_SECONDS,
    }
    try:
        with closing(sqlite3.connect(uri, uri=True, timeout=0)) as db:
            return db.execute(_HAS_WORK, values).fetchone() is not None
    except sqlite3.Error:
        return True
