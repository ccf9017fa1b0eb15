-- What a session's client last reported. The class `SessionState` explains the columns.
CREATE TABLE session_states (
    session_id INTEGER PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
    activity TEXT NOT NULL,
    since REAL NOT NULL,
    is_rate_limited INTEGER NOT NULL,
    wake TEXT NOT NULL,
    conversation TEXT NOT NULL,
    transcript TEXT NOT NULL,
    folder TEXT NOT NULL,
    worktree TEXT NOT NULL,
    last_words TEXT NOT NULL
);
CREATE INDEX session_states_by_conversation ON session_states (conversation);
CREATE INDEX sessions_by_key ON sessions (key);

-- A tool call that an agent's client is asking the person about. The row is deleted once the
-- client has its answer. `process` is the hook that waits to pass an answer on, if one does.
CREATE TABLE permission_requests (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    session_id INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    asked_at REAL NOT NULL,
    process TEXT,
    hides_prompt INTEGER NOT NULL,
    is_allowed INTEGER,
    tool TEXT NOT NULL,
    subject TEXT NOT NULL,
    detail TEXT NOT NULL
);
CREATE INDEX permission_requests_by_session ON permission_requests (session_id);
