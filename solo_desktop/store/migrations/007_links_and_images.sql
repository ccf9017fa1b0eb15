-- Links between texts, images, and what the person has looked at. A step in Python then finds the
-- names and the links that are stored already.

-- Every name that a scratchpad has had, folded as links compare it. The newest row is today's.
CREATE TABLE scratchpad_names (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    scratchpad_id INTEGER NOT NULL REFERENCES scratchpads ON DELETE CASCADE,
    name TEXT NOT NULL,
    UNIQUE (scratchpad_id, name)
);
CREATE INDEX scratchpad_names_by_name ON scratchpad_names (name);

-- A link in the text of one todo, comment or scratchpad. `name` is empty for a link by address.
-- `target_id` is the scratchpad that the name meant when the link was written.
CREATE TABLE mentions (
    todo_id INTEGER REFERENCES todos ON DELETE CASCADE,
    comment_id INTEGER REFERENCES comments ON DELETE CASCADE,
    scratchpad_id INTEGER REFERENCES scratchpads ON DELETE CASCADE,
    name TEXT NOT NULL,
    target_id INTEGER REFERENCES scratchpads ON DELETE SET NULL
);
CREATE INDEX mentions_by_todo ON mentions (todo_id) WHERE todo_id IS NOT NULL;
CREATE INDEX mentions_by_comment ON mentions (comment_id) WHERE comment_id IS NOT NULL;
CREATE INDEX mentions_by_scratchpad ON mentions (scratchpad_id) WHERE scratchpad_id IS NOT NULL;
CREATE INDEX mentions_by_name ON mentions (name);
CREATE INDEX mentions_by_target ON mentions (target_id);

-- An image's name is made from its bytes. `waiting_in` is the project that it was added to, until
-- a stored text shows it.
CREATE TABLE images (
    name TEXT PRIMARY KEY,
    waiting_in INTEGER REFERENCES projects ON DELETE SET NULL,
    added_at REAL NOT NULL,
    data BLOB NOT NULL
);

-- The todo, comment or scratchpad shows the image, or did in a revision that can be brought back.
CREATE TABLE image_uses (
    todo_id INTEGER REFERENCES todos ON DELETE CASCADE,
    comment_id INTEGER REFERENCES comments ON DELETE CASCADE,
    scratchpad_id INTEGER REFERENCES scratchpads ON DELETE CASCADE,
    name TEXT NOT NULL REFERENCES images,
    UNIQUE (todo_id, name),
    UNIQUE (comment_id, name),
    UNIQUE (scratchpad_id, name)
);
CREATE INDEX image_uses_by_name ON image_uses (name);

-- The newest event that the person has seen in a todo's or a scratchpad's text.
CREATE TABLE looks (
    todo_id INTEGER UNIQUE REFERENCES todos ON DELETE CASCADE,
    scratchpad_id INTEGER UNIQUE REFERENCES scratchpads ON DELETE CASCADE,
    event_id INTEGER NOT NULL
);
