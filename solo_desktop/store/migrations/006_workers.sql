-- Where a todo stands on its way through a worker. NULL while no worker has it.
ALTER TABLE todos ADD COLUMN stage TEXT;
CREATE INDEX todos_by_stage ON todos (project_id, stage) WHERE stage IS NOT NULL;

-- The next three tables refer to no other. They describe the disk and the person's choices, so a
-- restore keeps them as they are, and a worktree stays known after its todo is gone.
CREATE TABLE project_settings (
    project_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (project_id, key)
) WITHOUT ROWID;

-- The columns of `runs` and `jobs` are explained by the classes `RunState` and `WorkerJob`.
CREATE TABLE runs (
    project_id INTEGER PRIMARY KEY,
    is_agreed INTEGER NOT NULL,
    is_on INTEGER NOT NULL,
    pause TEXT NOT NULL,
    choice TEXT NOT NULL,
    since_event INTEGER NOT NULL,
    failures INTEGER NOT NULL,
    restore_event INTEGER NOT NULL
);

CREATE TABLE jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    project_id INTEGER NOT NULL,
    todo_id INTEGER NOT NULL,
    key TEXT NOT NULL UNIQUE,
    agent TEXT NOT NULL,
    by_person INTEGER NOT NULL,
    folder TEXT NOT NULL,
    branch TEXT NOT NULL,
    target TEXT NOT NULL,
    base TEXT NOT NULL,
    port INTEGER NOT NULL,
    is_set_up INTEGER NOT NULL,
    launches INTEGER NOT NULL,
    failed_starts INTEGER NOT NULL,
    returned_checks INTEGER NOT NULL,
    shown_tree TEXT NOT NULL,
    landing TEXT NOT NULL,
    outcome TEXT NOT NULL,
    is_removed INTEGER NOT NULL,
    kept_because TEXT NOT NULL,
    reason TEXT NOT NULL,
    last_check TEXT NOT NULL,
    copied TEXT NOT NULL,
    set_up_files TEXT NOT NULL
);
CREATE INDEX jobs_by_todo ON jobs (todo_id);
CREATE INDEX jobs_on_disk ON jobs (project_id) WHERE NOT is_removed;

CREATE TRIGGER todo_purged AFTER DELETE ON todos BEGIN
    UPDATE jobs SET reason = '', last_check = 'null' WHERE todo_id = old.id;
END;

-- Where any agent's work on a todo is, from its claim on. The class `Workplace` explains it.
CREATE TABLE workplaces (
    todo_id INTEGER PRIMARY KEY REFERENCES todos ON DELETE CASCADE,
    worktree TEXT NOT NULL,
    branch TEXT NOT NULL,
    base TEXT NOT NULL,
    is_unmerged INTEGER NOT NULL,
    compared_with TEXT NOT NULL DEFAULT '',
    holds_dependents INTEGER NOT NULL DEFAULT 1,
    sent_back_commit TEXT NOT NULL DEFAULT '',
    files INTEGER NOT NULL DEFAULT 0,
    added INTEGER NOT NULL DEFAULT 0,
    removed INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX unmerged_workplaces ON workplaces (todo_id) WHERE is_unmerged;

-- The files that the work on each todo in progress has changed, to find overlaps.
CREATE TABLE changed_files (
    todo_id INTEGER NOT NULL REFERENCES todos ON DELETE CASCADE,
    path TEXT NOT NULL,
    PRIMARY KEY (todo_id, path)
) WITHOUT ROWID;
CREATE INDEX changed_files_by_path ON changed_files (path);

-- The person's notes on a diff, until Send back turns them into one comment.
CREATE TABLE line_comments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    todo_id INTEGER NOT NULL REFERENCES todos ON DELETE CASCADE,
    path TEXT NOT NULL,
    line INTEGER NOT NULL,
    is_removed_line INTEGER NOT NULL,
    code TEXT NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX line_comments_by_todo ON line_comments (todo_id);

CREATE TABLE viewed_files (
    todo_id INTEGER NOT NULL REFERENCES todos ON DELETE CASCADE,
    path TEXT NOT NULL,
    version TEXT NOT NULL,
    PRIMARY KEY (todo_id, path)
) WITHOUT ROWID;

CREATE INDEX merge_events ON events (todo_id) WHERE kind = 'todo_merged';

CREATE TRIGGER project_purged AFTER DELETE ON projects BEGIN
    DELETE FROM project_settings WHERE project_id = old.id;
    DELETE FROM runs WHERE project_id = old.id;
END;
