-- What an agent has yet to be told. A row is deleted once it has been given. It holds either a
-- `text` or a comment, and has no author if it comes from Solo Desktop itself.
CREATE TABLE notices (
    id INTEGER PRIMARY KEY,
    recipient_id INTEGER NOT NULL REFERENCES actors,
    author_id INTEGER REFERENCES actors,
    todo_id INTEGER REFERENCES todos ON DELETE CASCADE,
    comment_id INTEGER REFERENCES comments ON DELETE CASCADE,
    text TEXT NOT NULL
);
CREATE INDEX notices_by_recipient ON notices (recipient_id);
CREATE INDEX notices_by_todo ON notices (todo_id);
CREATE INDEX notices_by_comment ON notices (comment_id);

-- Something that an agent was allowed to do, but that the person should look at.
CREATE TABLE alerts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    project_id INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
    kind TEXT NOT NULL,
    actor_id INTEGER NOT NULL REFERENCES actors,
    -- The change that raised it.
    event_id INTEGER NOT NULL,
    -- The review or question that was got around.
    todo_id INTEGER REFERENCES todos ON DELETE CASCADE,
    dismissed INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX alerts_standing ON alerts (project_id) WHERE NOT dismissed;
CREATE INDEX alerts_by_todo ON alerts (todo_id);

CREATE INDEX events_by_comment ON events (comment_id) WHERE comment_id IS NOT NULL;
