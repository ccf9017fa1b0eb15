"""Taking a scratchpad out of its project, to the trash or to another project, and back."""

from solo_desktop.core.projects.registry import require_transfer_target
from solo_desktop.core.records.dataclass import replace
from solo_desktop.core.scope import Scope
from solo_desktop.core.scratchpads.editing import guarded
from solo_desktop.core.scratchpads.loading import load_scratchpad
from solo_desktop.core.scratchpads.model import Scratchpad
from solo_desktop.core.scratchpads.saving import note_id, save_scratchpad
from solo_desktop.store.sqlite import Db


def delete_scratchpad(
    scope: Scope, scratchpad_id: int, *, expected_revision: int | None = None
) -> Scratchpad:
    """To the trash. Its links and attachments are hidden until it comes back."""
    with scope.write() as db:
        pad = guarded(scope, scratchpad_id, expected_revision, required=True)
        return save_scratchpad(scope, db, pad, replace(pad, deleted=True), "scratchpad_deleted")


def restore_scratchpad(scope: Scope, scratchpad_id: int) -> Scratchpad:
    """A note whose key has been used again comes back beside the newer one."""
    scope.require_person("restore from the trash")
    with scope.write() as db:
        pad = load_scratchpad(scope, scratchpad_id, deleted=True)
        name = pad.name
        if pad.key is not None and note_id(scope, db, pad.key) is not None:
            name = f"{pad.key[:180]}-{pad.id}"
        sql = "SELECT 1 FROM scratchpads WHERE state_of = ? AND deleted_at IS NULL"
        if name != pad.name or db.value(sql, (pad.state_of,)):
            db.update("scratchpads", pad.id, state_of=None)
        restored = replace(pad, deleted=False, name=name)
        return save_scratchpad(scope, db, pad, restored, "scratchpad_restored")


def transfer_scratchpad(
    scope: Scope,
    scratchpad_id: int,
    target_project_id: int,
    *,
    expected_revision: int | None = None,
) -> Scratchpad:
    with scope.write() as db:
        pad = guarded(scope, scratchpad_id, expected_revision, required=False)
        require_transfer_target(scope, target_project_id)
        return move_scratchpad(scope, db, pad, target_project_id)


def move_scratchpad(scope: Scope, db: Db, pad: Scratchpad, target_project_id: int) -> Scratchpad:
    """Links and attachments never cross projects. The event keeps them, for an undo."""
    key = (pad.id,)
    sql = "SELECT todo_id, section, occurrence FROM todo_links WHERE scratchpad_id = ?"
    links = db.rows(sql, key)
    sessions = db.column("SELECT session_id FROM attachments WHERE scratchpad_id = ?", key)
    db.execute("DELETE FROM todo_links WHERE scratchpad_id = ?", key)
    db.execute("DELETE FROM attachments WHERE scratchpad_id = ?", key)
    db.update("scratchpads", pad.id, state_of=None)
    cut = {"linked_from": links, "attached_to": sessions}
    also = {field: [members, []] for field, members in cut.items() if members}
    moved = replace(pad, project_id=target_project_id)
    return save_scratchpad(scope, db, pad, moved, "scratchpad_moved_in", also)
