-- Times are seconds since 1970, in UTC. A row with `deleted_at` is in the trash.

CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE projects (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    path TEXT NOT NULL,
    review INTEGER NOT NULL DEFAULT 0,
    looked_at_event INTEGER NOT NULL DEFAULT 0,
    created_at REAL NOT NULL,
    deleted_at REAL
);

CREATE TABLE sessions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    project_id INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    client TEXT NOT NULL,
    process TEXT,
    worktree TEXT NOT NULL DEFAULT '',
    branch TEXT NOT NULL DEFAULT '',
    started_at REAL NOT NULL,
    last_seen_at REAL NOT NULL,
    ended_at REAL,
    cleared INTEGER NOT NULL DEFAULT 0,
    UNIQUE (project_id, key)
);
CREATE INDEX sessions_unended ON sessions (project_id) WHERE ended_at IS NULL;

-- Whoever writes: the person (1), a session or one of its subagents, or an imported name.
CREATE TABLE actors (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    session_id INTEGER REFERENCES sessions ON DELETE SET NULL,
    agent TEXT NOT NULL DEFAULT '',
    name TEXT NOT NULL,
    UNIQUE (session_id, agent)
);
INSERT INTO actors (id, name) VALUES (1, 'You');

-- `status` (in progress, open, backlog, completed) and `priority` (high, medium, low) count from 0
-- in the order of lists, so that one index serves them. Long text comes last, where a list need
-- not read it.
CREATE TABLE todos (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    project_id INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
    status INTEGER NOT NULL CHECK (status BETWEEN 0 AND 3),
    priority INTEGER NOT NULL CHECK (priority BETWEEN 0 AND 2),
    blocked INTEGER NOT NULL DEFAULT 0,
    revision INTEGER NOT NULL DEFAULT 1,
    author_id INTEGER NOT NULL REFERENCES actors,
    created_at REAL NOT NULL,
    updated_at REAL NOT NULL,
    completed_at REAL,
    deleted_at REAL,
    review INTEGER,
    in_review INTEGER NOT NULL DEFAULT 0,
    closing_comment_id INTEGER,
    returned_comment_id INTEGER,
    title TEXT NOT NULL,
    options TEXT,
    work TEXT,
    body TEXT NOT NULL
);
CREATE INDEX todos_in_order ON todos (project_id, status, blocked, priority, id)
    WHERE deleted_at IS NULL;
CREATE INDEX todos_by_completion ON todos (project_id, completed_at)
    WHERE deleted_at IS NULL AND status = 3;
CREATE INDEX todos_in_review ON todos (project_id) WHERE in_review;
CREATE INDEX open_questions ON todos (project_id) WHERE options IS NOT NULL AND status != 3;
CREATE INDEX todos_in_trash ON todos (deleted_at) WHERE deleted_at IS NOT NULL;

CREATE TABLE todo_tags (
    todo_id INTEGER NOT NULL REFERENCES todos ON DELETE CASCADE,
    tag TEXT NOT NULL,
    UNIQUE (todo_id, tag)
);
CREATE INDEX todo_tags_by_tag ON todo_tags (tag, todo_id);

-- Session 0 is the person.
CREATE TABLE todo_assignees (
    todo_id INTEGER NOT NULL REFERENCES todos ON DELETE CASCADE,
    session_id INTEGER NOT NULL,
    PRIMARY KEY (todo_id, session_id)
) WITHOUT ROWID;
CREATE INDEX todo_assignees_by_session ON todo_assignees (session_id);

-- Both ends are always in one project, and out of the trash.
CREATE TABLE dependencies (
    todo_id INTEGER NOT NULL REFERENCES todos ON DELETE CASCADE,
    blocker_id INTEGER NOT NULL REFERENCES todos ON DELETE CASCADE,
    PRIMARY KEY (todo_id, blocker_id)
) WITHOUT ROWID;
CREATE INDEX dependencies_by_blocker ON dependencies (blocker_id);

-- The one definition of Blocked. Triggers copy it to `todos.blocked`, which lists sort by.
CREATE VIEW unfinished_blockers AS
    SELECT todo_id, blocker_id FROM dependencies
    JOIN todos ON todos.id = blocker_id WHERE todos.status != 3;

CREATE TRIGGER blocker_added AFTER INSERT ON dependencies BEGIN
    UPDATE todos SET blocked = EXISTS (SELECT 1 FROM unfinished_blockers WHERE todo_id = new.todo_id)
    WHERE id = new.todo_id;
END;
CREATE TRIGGER blocker_removed AFTER DELETE ON dependencies BEGIN
    UPDATE todos SET blocked = EXISTS (SELECT 1 FROM unfinished_blockers WHERE todo_id = old.todo_id)
    WHERE id = old.todo_id;
END;
CREATE TRIGGER blocker_finished_or_reopened AFTER UPDATE OF status ON todos
WHEN (old.status = 3) != (new.status = 3) BEGIN
    UPDATE todos SET blocked = EXISTS (SELECT 1 FROM unfinished_blockers WHERE todo_id = todos.id)
    WHERE id IN (SELECT todo_id FROM dependencies WHERE blocker_id = new.id);
END;

-- Totals that cost the same at any size.
CREATE TABLE todo_counts (
    project_id INTEGER NOT NULL,
    status INTEGER NOT NULL,
    blocked INTEGER NOT NULL,
    priority INTEGER NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (project_id, status, blocked, priority)
) WITHOUT ROWID;

CREATE TRIGGER todo_counted AFTER INSERT ON todos WHEN new.deleted_at IS NULL BEGIN
    INSERT INTO todo_counts VALUES (new.project_id, new.status, new.blocked, new.priority, 1)
    ON CONFLICT (project_id, status, blocked, priority) DO UPDATE SET count = count + 1;
END;
CREATE TRIGGER todo_recounted
AFTER UPDATE OF project_id, status, blocked, priority, deleted_at ON todos BEGIN
    UPDATE todo_counts SET count = count - 1 WHERE old.deleted_at IS NULL
        AND (project_id, status, blocked, priority)
          = (old.project_id, old.status, old.blocked, old.priority);
    INSERT INTO todo_counts SELECT new.project_id, new.status, new.blocked, new.priority, 1
    WHERE new.deleted_at IS NULL
    ON CONFLICT (project_id, status, blocked, priority) DO UPDATE SET count = count + 1;
END;
CREATE TRIGGER todo_uncounted AFTER DELETE ON todos WHEN old.deleted_at IS NULL BEGIN
    UPDATE todo_counts SET count = count - 1
    WHERE (project_id, status, blocked, priority)
        = (old.project_id, old.status, old.blocked, old.priority);
END;

-- An agent's row outlives its lease, to show the todo as stalled or abandoned. The window's lease
-- has a row of its own, so that looking at such a todo does not erase that.
CREATE TABLE leases (
    todo_id INTEGER NOT NULL REFERENCES todos ON DELETE CASCADE,
    by_person INTEGER NOT NULL,
    project_id INTEGER NOT NULL,
    actor_id INTEGER NOT NULL REFERENCES actors,
    token TEXT NOT NULL,
    process TEXT,
    ttl REAL NOT NULL,
    expires_at REAL NOT NULL,
    started_work INTEGER NOT NULL,
    PRIMARY KEY (todo_id, by_person)
) WITHOUT ROWID;
CREATE INDEX leases_by_actor ON leases (actor_id);

-- A comment with a recipient rides on that agent's next reply, and is then seen.
CREATE TABLE comments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    todo_id INTEGER NOT NULL REFERENCES todos ON DELETE CASCADE,
    author_id INTEGER NOT NULL REFERENCES actors,
    created_at REAL NOT NULL,
    deleted_at REAL,
    recipient_id INTEGER REFERENCES actors,
    seen_at REAL,
    body TEXT NOT NULL
);
CREATE INDEX comments_by_todo ON comments (todo_id);
CREATE INDEX comments_unseen ON comments (recipient_id)
    WHERE recipient_id IS NOT NULL AND seen_at IS NULL;
CREATE INDEX comments_in_trash ON comments (deleted_at) WHERE deleted_at IS NOT NULL;

-- A scratchpad with a `key` is a working note; `state_of` marks one caller's `state`.
CREATE TABLE scratchpads (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    project_id INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
    revision INTEGER NOT NULL DEFAULT 1,
    size INTEGER NOT NULL,
    archived INTEGER NOT NULL DEFAULT 0,
    pinned INTEGER NOT NULL DEFAULT 0,
    author_id INTEGER NOT NULL REFERENCES actors,
    editor_id INTEGER NOT NULL REFERENCES actors,
    state_of INTEGER REFERENCES actors,
    created_at REAL NOT NULL,
    updated_at REAL NOT NULL,
    deleted_at REAL,
    key TEXT,
    name TEXT NOT NULL,
    tags TEXT NOT NULL DEFAULT '[]',
    content TEXT NOT NULL
);
CREATE INDEX scratchpads_in_order ON scratchpads (project_id, archived, pinned, updated_at, id, key)
    WHERE deleted_at IS NULL;
CREATE UNIQUE INDEX notes_by_key ON scratchpads (project_id, key)
    WHERE key IS NOT NULL AND deleted_at IS NULL;
CREATE INDEX notes_by_owner ON scratchpads (state_of) WHERE state_of IS NOT NULL;

-- Either a `url` and its `title`, or a scratchpad and perhaps one of its sections.
CREATE TABLE todo_links (
    todo_id INTEGER NOT NULL REFERENCES todos ON DELETE CASCADE,
    url TEXT NOT NULL,
    title TEXT NOT NULL,
    scratchpad_id INTEGER REFERENCES scratchpads ON DELETE CASCADE,
    section TEXT NOT NULL,
    occurrence INTEGER
);
CREATE INDEX todo_links_by_todo ON todo_links (todo_id);
CREATE INDEX todo_links_by_scratchpad ON todo_links (scratchpad_id) WHERE scratchpad_id IS NOT NULL;

CREATE TABLE attachments (
    session_id INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    scratchpad_id INTEGER NOT NULL REFERENCES scratchpads ON DELETE CASCADE,
    PRIMARY KEY (session_id, scratchpad_id)
) WITHOUT ROWID;
CREATE INDEX attachments_by_scratchpad ON attachments (scratchpad_id);

-- `target` is a URL or the path of a file.
CREATE TABLE session_links (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    session_id INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    target TEXT NOT NULL,
    title TEXT NOT NULL,
    UNIQUE (session_id, target)
);

-- `changes` maps a field to [before, after]; for a set, to [removed, added]. Long text is kept as
-- the way back: put `old_text` in place of `new_length` characters at `text_at`.
CREATE TABLE events (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    project_id INTEGER,
    at REAL NOT NULL,
    actor_id INTEGER NOT NULL REFERENCES actors,
    kind TEXT NOT NULL,
    todo_id INTEGER,
    scratchpad_id INTEGER,
    comment_id INTEGER,
    revision INTEGER,
    size INTEGER,
    undoes INTEGER,
    undone INTEGER NOT NULL DEFAULT 0,
    text_at INTEGER,
    new_length INTEGER,
    changes TEXT NOT NULL,
    old_text TEXT
);
CREATE INDEX events_by_project ON events (project_id);
CREATE INDEX events_by_actor ON events (actor_id, project_id);
CREATE INDEX events_by_todo ON events (todo_id) WHERE todo_id IS NOT NULL;
CREATE INDEX events_by_scratchpad ON events (scratchpad_id) WHERE scratchpad_id IS NOT NULL;

-- What a project has taken from which source, so that a second import adds nothing.
CREATE TABLE imports (
    project_id INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
    source TEXT NOT NULL,
    todo_id INTEGER REFERENCES todos ON DELETE CASCADE,
    scratchpad_id INTEGER REFERENCES scratchpads ON DELETE CASCADE,
    PRIMARY KEY (project_id, source)
) WITHOUT ROWID;
CREATE INDEX imports_by_todo ON imports (todo_id);
CREATE INDEX imports_by_scratchpad ON imports (scratchpad_id);

-- Files as they were last written, so that saving again never overwrites someone's edit.
CREATE TABLE exported_files (
    scratchpad_id INTEGER NOT NULL REFERENCES scratchpads ON DELETE CASCADE,
    path TEXT NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (scratchpad_id, path)
) WITHOUT ROWID;

-- The highest revision of each record that a restore took away, in case another brings it back.
CREATE TABLE retired_revisions (
    source TEXT NOT NULL,
    record_id INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    PRIMARY KEY (source, record_id)
) WITHOUT ROWID;

-- Folded text, under a rowid made of project, kind and id. A scratchpad is indexed in pieces.
CREATE VIRTUAL TABLE search USING fts5 (
    title, body, tokenize = 'trigram case_sensitive 1', columnsize = 0
);
CREATE TABLE search_pieces (
    id INTEGER PRIMARY KEY,
    scratchpad_id INTEGER NOT NULL REFERENCES scratchpads ON DELETE CASCADE,
    digest BLOB NOT NULL,
    UNIQUE (scratchpad_id, digest)
);
