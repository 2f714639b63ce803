ALTER TABLE users ADD COLUMN expires TEXT; -- when the token ends; NULL for never

-- A browser's sign-in. It ends with the token that it was made with.
CREATE TABLE sessions (
    hash  TEXT PRIMARY KEY, -- the SHA-256 of its cookie
    token TEXT NOT NULL,    -- as in `users`
    ends  INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

ALTER TABLE submissions ADD COLUMN yanked TEXT; -- why its owner wants no new installs; NULL if they do

CREATE TRIGGER yanks_are_counted AFTER UPDATE OF yanked ON submissions
BEGIN INSERT INTO settings VALUES ('yanks', 1) ON CONFLICT (name) DO UPDATE SET value = value + 1; END;

DROP VIEW release_summaries;
CREATE VIEW release_summaries AS
SELECT r.*, s.description, s.state, s.alias, s.keeper, s.yanked, a.envelope, a.log_index, w.reason, w.time AS withdrawn_at
FROM releases r
JOIN submissions s ON s.id = r.submission
JOIN attestations a ON a.number = (SELECT max(number) FROM attestations WHERE submission = r.submission)
LEFT JOIN audit w ON w.number = (
    SELECT max(number) FROM audit WHERE submission = r.submission AND s.state <> 'published' AND action <> 'approve');

-- Changes of keys used to be only in the log.
INSERT INTO audit (time, actor, action, reason)
SELECT entry ->> 'time', entry ->> 'actor', 'keys', entry ->> 'reason' FROM log_entries
WHERE json_valid(entry) AND entry ->> 'type' = 'keys' ORDER BY position;

CREATE TABLE upstreams (
    name      TEXT PRIMARY KEY,
    source    TEXT NOT NULL,
    hub       TEXT,
    owner     TEXT,
    commit_id TEXT,
    pulled    TEXT,
    is_whole  INTEGER NOT NULL DEFAULT 0 -- no skill of the last pull failed
) STRICT;

CREATE TABLE webhooks (
    name     TEXT PRIMARY KEY,
    url      TEXT NOT NULL,
    secret   TEXT NOT NULL,
    events   TEXT NOT NULL, -- with spaces between them
    failure  TEXT,          -- of the last try
    next_try INTEGER NOT NULL DEFAULT 0
) STRICT;

-- An event that a webhook has not yet accepted. No number is used twice, since receivers tell repeats by it.
CREATE TABLE deliveries (
    number  INTEGER PRIMARY KEY AUTOINCREMENT,
    webhook TEXT NOT NULL REFERENCES webhooks (name) ON DELETE CASCADE,
    audit   INTEGER NOT NULL REFERENCES audit (number),
    event   TEXT NOT NULL,
    tries   INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX deliveries_by_webhook ON deliveries (webhook, number);

-- In the transaction of the action itself, so that none is lost or announced in vain.
CREATE TRIGGER audit_is_announced AFTER INSERT ON audit WHEN NEW.submission IS NOT NULL
BEGIN
    INSERT INTO deliveries (webhook, audit, event)
    SELECT name, NEW.number, event FROM webhooks, (SELECT CASE
        WHEN NEW.action IN ('submit', 'import', 'appeal') THEN 'submission'
        WHEN NEW.action IN ('report', 'request', 'rescan') THEN 'report'
        WHEN NEW.action = 'recall' OR state = 'revoked' THEN 'revocation'
        WHEN NEW.action IN ('approve', 'amend', 'reject', 'request-changes', 'ban') THEN 'decision'
        END AS event FROM submissions WHERE id = NEW.submission)
    WHERE instr(events, event);
END;

-- The log's entries that a new client must know; see lib/trust/summary.h. The program fills it.
CREATE TABLE log_notes (
    position INTEGER PRIMARY KEY REFERENCES log_entries (position),
    name     TEXT
) STRICT;
CREATE INDEX log_notes_by_name ON log_notes (name);

-- Search; see registry/store/search_terms.h. The program fills `terms`.
DROP TRIGGER search_gains;
DROP TRIGGER search_loses;
DROP TRIGGER search_follows;
DROP TABLE skill_names;
DROP TABLE skill_words;
ALTER TABLE skills ADD COLUMN verdict TEXT;
ALTER TABLE skills ADD COLUMN terms TEXT;
CREATE INDEX skills_by_owner ON skills (owner, number);
CREATE VIRTUAL TABLE skill_terms USING fts5 (terms, content = '', tokenize = 'ascii', detail = none, columnsize = 0);

-- The stems in public skills' names and descriptions, among which a mistyped or unfinished word is looked for.
CREATE TABLE search_words (word TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

CREATE TRIGGER search_gains AFTER INSERT ON skills
BEGIN INSERT INTO skill_terms (rowid, terms) VALUES (NEW.number, NEW.terms); END;

CREATE TRIGGER search_loses AFTER DELETE ON skills WHEN OLD.terms IS NOT NULL
BEGIN INSERT INTO skill_terms (skill_terms, rowid, terms) VALUES ('delete', OLD.number, OLD.terms); END;

CREATE TRIGGER search_follows AFTER UPDATE OF terms ON skills WHEN OLD.terms IS NOT NEW.terms
BEGIN
    INSERT INTO skill_terms (skill_terms, rowid, terms) SELECT 'delete', OLD.number, OLD.terms WHERE OLD.terms IS NOT NULL;
    INSERT INTO skill_terms (rowid, terms) VALUES (NEW.number, NEW.terms);
END;
