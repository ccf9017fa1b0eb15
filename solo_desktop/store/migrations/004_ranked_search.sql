-- A new search index, which a step in Python then fills.

DROP TABLE search;
DROP TABLE search_pieces;

-- The file that a scratchpad was imported from. Earlier imports left it in their source, after
-- `markdown/`, a digest of 32 characters and a colon.
ALTER TABLE scratchpads ADD COLUMN file_name TEXT NOT NULL DEFAULT '';
UPDATE scratchpads SET file_name = substr(source, 43) FROM imports
WHERE scratchpad_id = id AND source GLOB 'markdown/*';

-- One row for each todo, comment and piece of a scratchpad. Rows are added and deleted, never
-- updated. The words are stems, for ranking; the other text is folded, for exact matching.
CREATE TABLE search_entries (
    id INTEGER PRIMARY KEY,
    digest BLOB,
    title_words TEXT NOT NULL,
    body_words TEXT NOT NULL,
    title TEXT NOT NULL,
    labels TEXT NOT NULL,
    body TEXT NOT NULL
);

-- Finds any text of three characters or more.
CREATE VIRTUAL TABLE search_trigrams USING fts5 (
    title, labels, body, tokenize = 'trigram case_sensitive 1', content = '', columnsize = 0
);
-- Finds one character or two. With a space between all characters, each of those is a trigram.
CREATE VIRTUAL TABLE search_pairs USING fts5 (
    text, tokenize = 'trigram case_sensitive 1', content = '', columnsize = 0, detail = none
);
-- Finds stems.
CREATE VIRTUAL TABLE search_words USING fts5 (
    title, body, tokenize = 'ascii', content = '', columnsize = 0, detail = column
);
-- FTS5's own ranking would count all projects together.
CREATE TABLE search_totals (
    project_id INTEGER PRIMARY KEY,
    entries INTEGER NOT NULL,
    length INTEGER NOT NULL
);

CREATE TRIGGER search_entry_added AFTER INSERT ON search_entries BEGIN
    INSERT INTO search_trigrams (rowid, title, labels, body)
    VALUES (new.id, new.title, new.labels, new.body);
    INSERT INTO search_pairs (rowid, text)
    VALUES (new.id, spaced_out(new.title || ' ' || new.labels || ' ' || new.body));
    INSERT INTO search_words (rowid, title, body) VALUES (new.id, new.title_words, new.body_words);
    INSERT INTO search_totals VALUES (new.id >> 42, 1, length(new.title_words || new.body_words))
    ON CONFLICT (project_id) DO UPDATE SET entries = entries + 1, length = length + excluded.length;
END;
CREATE TRIGGER search_entry_removed AFTER DELETE ON search_entries BEGIN
    INSERT INTO search_trigrams (search_trigrams, rowid, title, labels, body)
    VALUES ('delete', old.id, old.title, old.labels, old.body);
    INSERT INTO search_pairs (search_pairs, rowid, text)
    VALUES ('delete', old.id, spaced_out(old.title || ' ' || old.labels || ' ' || old.body));
    INSERT INTO search_words (search_words, rowid, title, body)
    VALUES ('delete', old.id, old.title_words, old.body_words);
    UPDATE search_totals
    SET entries = entries - 1, length = length - length(old.title_words || old.body_words)
    WHERE project_id = old.id >> 42;
END;
