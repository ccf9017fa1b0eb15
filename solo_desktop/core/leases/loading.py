"""Reading leases: which are in force now, and which lapsed."""

from functools import cache

from solo_desktop.core.leases.model import Claim, Lease
from solo_desktop.core.scope import PERSON_SESSION, Scope
from solo_desktop.store.database import Store
from solo_desktop.store.sqlite import Db

_LEASES = f"""
    SELECT l.todo_id, l.by_person, l.actor_id, ifnull(a.session_id, {PERSON_SESSION}) AS session_id,
        a.name AS holder, l.token, l.ttl, l.expires_at, l.started_work, l.process,
        s.process AS session_process,
        (SELECT stage != 'queued' FROM todos WHERE id = l.todo_id) AND NOT l.by_person AS is_workers
    FROM leases l JOIN actors a ON a.id = l.actor_id LEFT JOIN sessions s ON s.id = a.session_id
"""


def select_claims(store: Store, db: Db, clause: str, *values: object) -> dict[int, Claim]:
    if not (rows := db.records(f"{_LEASES} WHERE {clause}", values)):
        return {}
    now, is_alive = store.now(), cache(store.presence.is_alive)
    claims: dict[int, Claim] = {}
    for row in rows:
        process, session_process = row.pop("process"), row.pop("session_process")
        connected = is_alive(process or session_process)
        # A worker keeps its todo however long it is silent, and while it is not running.
        if row.pop("is_workers"):
            row["expires_at"], process = max(row["expires_at"], now + row["ttl"]), None
        active = row["expires_at"] > now and (connected or process is None)
        lease = Lease(**row, connected=connected, active=active)
        claim = claims.get(lease.todo_id, Claim())
        if active:
            claims[lease.todo_id] = claim._replace(lease=lease)
        elif not lease.by_person:
            claims[lease.todo_id] = claim._replace(lapsed=lease)
    return claims


def active_leases(scope: Scope) -> list[Lease]:
    with scope.read() as db:
        clause = "l.project_id = ? AND l.expires_at > ?"
        claims = select_claims(scope.store, db, clause, scope.project_id, scope.store.now())
    return [claim.lease for claim in claims.values() if claim.lease]


def lease_warning(scope: Scope, claim: Claim) -> str | None:
    """What to tell someone who edits a todo that another holds."""
    lease = claim.lease
    if lease is None or lease.actor_id == scope.actor.id:
        return None
    if lease.by_person:
        return "The person (You) has this todo open. Your change was made."
    return f"{lease.holder} holds this todo. Your change was made; a comment will tell them why."
