-- A NULL cap is none. Requests are a minute's, storage is for good, and the rest are a day's.
CREATE TABLE tiers (
    name            TEXT PRIMARY KEY,
    submissions     INTEGER,
    sandbox_seconds INTEGER,
    storage         INTEGER,
    model_tokens    INTEGER,
    requests        INTEGER
) STRICT;
INSERT INTO tiers (name) VALUES ('default'), ('anonymous');

-- A removed user has no token. The row stays, so that no import takes their names.
CREATE TABLE users (
    name   TEXT PRIMARY KEY,
    role   TEXT NOT NULL CHECK (role IN ('author', 'reviewer', 'admin')),
    tier   TEXT NOT NULL REFERENCES tiers (name),
    token  TEXT UNIQUE, -- its SHA-256
    stored INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE usage (
    user         TEXT NOT NULL REFERENCES users (name),
    day          TEXT NOT NULL,
    submissions  INTEGER NOT NULL,
    sandbox_ms   INTEGER NOT NULL,
    model_tokens INTEGER NOT NULL,
    PRIMARY KEY (user, day)
) STRICT, WITHOUT ROWID;

-- Files that a ClawHub client has announced. Each is uploads/TICKET once it has arrived.
CREATE TABLE uploads (
    ticket  TEXT PRIMARY KEY,
    user    TEXT NOT NULL REFERENCES users (name),
    sha256  TEXT NOT NULL,
    size    INTEGER NOT NULL,
    used    INTEGER NOT NULL DEFAULT 0,
    expires INTEGER NOT NULL
) STRICT;
CREATE INDEX uploads_by_user ON uploads (user);

-- A submission that has no result yet. Its grants are held back from its tenant's caps.
CREATE TABLE jobs (
    number       INTEGER PRIMARY KEY,
    submission   TEXT NOT NULL UNIQUE REFERENCES submissions (id),
    tenant       TEXT NOT NULL REFERENCES users (name),
    turn         INTEGER NOT NULL, -- each tenant has one job in a turn
    sandbox_ms   INTEGER NOT NULL,
    model_tokens INTEGER NOT NULL,
    deaths       INTEGER NOT NULL DEFAULT 0, -- leases that ran out
    lease_ends   INTEGER,                    -- NULL while it waits
    worker       TEXT,
    ticket       TEXT                        -- the SHA-256 of the last claim's
) STRICT;
CREATE INDEX jobs_by_turn ON jobs (lease_ends, turn, number);
CREATE INDEX jobs_by_tenant ON jobs (tenant, turn);

CREATE TABLE results (
    submission TEXT PRIMARY KEY REFERENCES submissions (id),
    worker     TEXT, -- NULL for the server itself
    envelope   TEXT  -- what that worker signed
) STRICT;

ALTER TABLE submissions ADD COLUMN keeper TEXT NOT NULL DEFAULT '';   -- who may submit under its name
ALTER TABLE submissions ADD COLUMN granted INTEGER NOT NULL DEFAULT 0; -- the keeper was set by a transfer
ALTER TABLE submissions ADD COLUMN alias TEXT;                         -- set if, and only if, it is private
UPDATE submissions SET keeper = iif(unverified, submitter, owner);
INSERT INTO transitions VALUES ('vetting', 'superseded'), ('vetting', 'rejected');

-- Users who imported the same content as another had, and so may follow that submission.
CREATE TABLE followers (
    submission TEXT NOT NULL REFERENCES submissions (id),
    user       TEXT NOT NULL,
    PRIMARY KEY (submission, user)
) STRICT, WITHOUT ROWID;

-- Reports that a submission had before. An attestation may name one, or a client that was just told of it.
CREATE TABLE earlier_reports (
    submission TEXT NOT NULL REFERENCES submissions (id),
    report     TEXT NOT NULL REFERENCES reports (hash),
    PRIMARY KEY (submission, report)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER report_is_remembered AFTER UPDATE OF report, recheck ON submissions
BEGIN INSERT OR IGNORE INTO earlier_reports VALUES (OLD.id, coalesce(OLD.recheck, OLD.report)); END;

-- For each name that has one, the release to install. SQL cannot order versions, so the program fills it.
CREATE TABLE skills (
    number      INTEGER PRIMARY KEY,
    owner       TEXT NOT NULL,
    slug        TEXT NOT NULL,
    version     TEXT NOT NULL,
    digest      TEXT NOT NULL,
    submission  TEXT NOT NULL REFERENCES releases (submission),
    description TEXT NOT NULL,
    published   TEXT NOT NULL,
    alias       TEXT,
    keeper      TEXT NOT NULL,
    UNIQUE (slug, owner)
) STRICT;

DROP TRIGGER search_follows_state;
DROP TABLE release_words;
-- Names have an index of their own, or looking in them would read every description that has the word.
CREATE VIRTUAL TABLE skill_names USING fts5 (words, content = '', tokenize = 'porter unicode61', prefix = '1 2 3');
CREATE VIRTUAL TABLE skill_words USING fts5 (words, content = '', tokenize = 'porter unicode61', prefix = '1 2 3');

CREATE TRIGGER search_gains AFTER INSERT ON skills
BEGIN
    INSERT INTO skill_names (rowid, words) VALUES (NEW.number, NEW.owner || ' ' || NEW.slug);
    INSERT INTO skill_words (rowid, words) VALUES (NEW.number, NEW.owner || ' ' || NEW.slug || ' ' || NEW.description);
END;
CREATE TRIGGER search_loses AFTER DELETE ON skills
BEGIN
    INSERT INTO skill_names (skill_names, rowid, words) VALUES ('delete', OLD.number, OLD.owner || ' ' || OLD.slug);
    INSERT INTO skill_words (skill_words, rowid, words)
    VALUES ('delete', OLD.number, OLD.owner || ' ' || OLD.slug || ' ' || OLD.description);
END;
CREATE TRIGGER search_follows AFTER UPDATE OF description ON skills
BEGIN
    INSERT INTO skill_words (skill_words, rowid, words)
    VALUES ('delete', OLD.number, OLD.owner || ' ' || OLD.slug || ' ' || OLD.description);
    INSERT INTO skill_words (rowid, words) VALUES (NEW.number, NEW.owner || ' ' || NEW.slug || ' ' || NEW.description);
END;

CREATE TRIGGER result_is_final BEFORE UPDATE ON results
BEGIN SELECT RAISE(ABORT, 'a result never changes'); END;

DROP VIEW release_summaries;
CREATE VIEW release_summaries AS
SELECT r.*, s.description, s.state, s.alias, s.keeper, a.envelope, a.log_index,
       (SELECT reason FROM audit WHERE submission = r.submission AND s.state <> 'published' AND action <> 'approve'
        ORDER BY number DESC LIMIT 1) AS reason
FROM releases r
JOIN submissions s ON s.id = r.submission
JOIN attestations a ON a.number = (SELECT max(number) FROM attestations WHERE submission = r.submission);
