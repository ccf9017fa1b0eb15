-- Subtasks, a manual order, snoozing, and completing a todo without doing it.

-- A reference to another todo counts only while both are in one project and out of the trash.
ALTER TABLE todos ADD COLUMN parent_id INTEGER REFERENCES todos ON DELETE SET NULL;
ALTER TABLE todos ADD COLUMN duplicate_of_id INTEGER REFERENCES todos ON DELETE SET NULL;
ALTER TABLE todos ADD COLUMN discovered_from_id INTEGER REFERENCES todos ON DELETE SET NULL;
-- NULL for done, 0 for not planned, 1 for a duplicate.
ALTER TABLE todos ADD COLUMN resolution INTEGER;
ALTER TABLE todos ADD COLUMN not_before REAL;
-- Digits that sort as text. NULL until the todo is moved: its id, in ten digits, stands in.
ALTER TABLE todos ADD COLUMN position TEXT;

-- These, and `blocked`, are copies of the view `derived_columns`, kept so that they can be indexed.
ALTER TABLE todos ADD COLUMN held_back INTEGER NOT NULL DEFAULT 0;
ALTER TABLE todos ADD COLUMN pick_priority INTEGER NOT NULL DEFAULT 1;
ALTER TABLE todos ADD COLUMN wakes_at REAL;
ALTER TABLE todos ADD COLUMN sort_path TEXT NOT NULL DEFAULT '';
UPDATE todos SET pick_priority = priority, sort_path = printf('%010d', id);

CREATE VIEW subtasks AS
    SELECT child.id AS todo_id, child.parent_id, child.status FROM todos child
    JOIN todos parent ON parent.id = child.parent_id AND parent.project_id = child.project_id
    WHERE child.deleted_at IS NULL AND parent.deleted_at IS NULL;

-- What follows for a todo from its own row, its blockers, its subtasks and its parent's row.
--   held_back      an unfinished ancestor waits on a blocker or is in the backlog
--   blocked        it is held back, or waits on a blocker or on a subtask
--   pick_priority  the highest priority among it and its ancestors
--   wakes_at       the latest `not_before` among them
--   sort_path      their positions, so that a family sorts together
CREATE VIEW derived_columns AS
    SELECT id, held_back, pick_priority, wakes_at, sort_path,
        (held_back AND status != 3)
            OR EXISTS (SELECT 1 FROM unfinished_blockers WHERE todo_id = own.id)
            OR EXISTS (SELECT 1 FROM subtasks WHERE parent_id = own.id AND status < 3) AS blocked
    FROM (
        SELECT todo.id, todo.status,
            parent.id IS NOT NULL AND (parent.held_back OR parent.status = 2 OR (parent.status != 3
                AND EXISTS (SELECT 1 FROM unfinished_blockers WHERE todo_id = parent.id))
            ) AS held_back,
            min(todo.priority, ifnull(parent.pick_priority, todo.priority)) AS pick_priority,
            coalesce(max(todo.not_before, parent.wakes_at), todo.not_before, parent.wakes_at)
                AS wakes_at,
            ifnull(parent.sort_path || '/', '') || ifnull(todo.position, printf('%010d', todo.id))
                AS sort_path
        FROM todos todo
        LEFT JOIN todos parent ON parent.id = (SELECT parent_id FROM subtasks WHERE todo_id = todo.id)
    ) AS own;

-- A trigger cannot follow a change down a family, so the code that saves a todo makes the copies.
DROP TRIGGER blocker_added;
DROP TRIGGER blocker_removed;
DROP TRIGGER blocker_finished_or_reopened;

-- These two hold all that lists filter and sort by, so that a list need not read the todos' rows.
-- SQLite only counts on that if `deleted_at` is among their columns.
DROP INDEX todos_in_order;
CREATE INDEX todos_in_order ON todos (
    project_id, status, blocked, pick_priority, sort_path, id,
    priority, parent_id, held_back, deleted_at
) WHERE deleted_at IS NULL;
-- For a list that starts from ids, such as those with one tag.
CREATE INDEX todos_by_id ON todos (
    id, project_id, status, blocked, pick_priority, sort_path,
    priority, parent_id, held_back, deleted_at
) WHERE deleted_at IS NULL;
CREATE INDEX todos_by_parent ON todos (parent_id, project_id, deleted_at, status)
    WHERE parent_id IS NOT NULL;
CREATE INDEX todos_by_original ON todos (duplicate_of_id) WHERE duplicate_of_id IS NOT NULL;
CREATE INDEX todos_by_discovery ON todos (discovered_from_id) WHERE discovered_from_id IS NOT NULL;
CREATE INDEX todos_by_position ON todos (position) WHERE position IS NOT NULL;
CREATE INDEX todos_by_waking ON todos (wakes_at, project_id) WHERE wakes_at IS NOT NULL;
CREATE INDEX answered_questions ON todos (id) WHERE options IS NOT NULL AND status = 3;
-- The other orders that a list can have.
CREATE INDEX todos_by_priority ON todos (project_id, priority, status, blocked, sort_path)
    WHERE deleted_at IS NULL;
CREATE INDEX todos_by_creation ON todos (project_id, created_at) WHERE deleted_at IS NULL;
CREATE INDEX todos_by_update ON todos (project_id, updated_at) WHERE deleted_at IS NULL;
