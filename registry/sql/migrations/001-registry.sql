CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

-- Each is a DSSE envelope signed by the root key. The highest serial is in force.
CREATE TABLE key_lists (
    serial   INTEGER PRIMARY KEY,
    envelope TEXT NOT NULL
) STRICT;

-- `hash` is the SHA-256 of `json`, and is what an attestation names.
CREATE TABLE reports (
    hash    TEXT PRIMARY KEY,
    digest  TEXT NOT NULL,
    rules   TEXT NOT NULL,
    verdict TEXT NOT NULL,
    json    TEXT NOT NULL
) STRICT;

-- A row for each stage that ran to its end.
CREATE TABLE stage_results (
    report TEXT NOT NULL REFERENCES reports (hash),
    stage  TEXT NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (report, stage)
) STRICT, WITHOUT ROWID;

CREATE TABLE submissions (
    number      INTEGER PRIMARY KEY,
    id          TEXT NOT NULL UNIQUE,
    owner       TEXT NOT NULL,
    slug        TEXT NOT NULL,
    version     TEXT NOT NULL,
    digest      TEXT NOT NULL,
    description TEXT NOT NULL,
    submitter   TEXT NOT NULL,
    submitted   TEXT NOT NULL,
    unverified  INTEGER NOT NULL, -- the owner is only what an import claims
    state       TEXT NOT NULL,
    report      TEXT REFERENCES reports (hash),
    recheck     TEXT REFERENCES reports (hash), -- a later report, from a rescan that found it worse
    queue       TEXT,    -- the state, but 'in-review' for a release that a rescan has queued
    priority    INTEGER, -- when it was queued, in Unix seconds, and earlier by its risk
    labels      TEXT,    -- what it can be filtered by: KIND:VALUE words, with a space on each side
    claimant    TEXT,
    claim_ends  INTEGER,
    draft       TEXT,    -- an attestation that still lacks a second reviewer's signature
    family      TEXT,
    sketch      TEXT
) STRICT;
CREATE INDEX submissions_by_queue ON submissions (queue, priority, number, labels);
CREATE INDEX submissions_by_name ON submissions (slug, owner);
CREATE INDEX submissions_by_owner ON submissions (owner, state);
CREATE INDEX submissions_by_local_owner ON submissions (owner) WHERE NOT unverified;
CREATE INDEX submissions_by_family ON submissions (family, owner, slug);
CREATE INDEX submissions_by_submitter ON submissions (submitter, number);

-- What imports need not do again. A key stands for content under one set of rules, or for a version on a hub.
CREATE TABLE imports (
    key        TEXT PRIMARY KEY,
    report     TEXT REFERENCES reports (hash),
    submission TEXT REFERENCES submissions (id)
) STRICT, WITHOUT ROWID;

CREATE TABLE bands (
    band       TEXT NOT NULL,
    submission INTEGER NOT NULL REFERENCES submissions (number),
    PRIMARY KEY (band, submission)
) STRICT, WITHOUT ROWID;

CREATE TABLE bans (
    owner  TEXT PRIMARY KEY,
    reason TEXT NOT NULL
) STRICT;

CREATE TABLE transitions (
    before TEXT NOT NULL,
    after  TEXT NOT NULL,
    PRIMARY KEY (before, after)
) STRICT, WITHOUT ROWID;
INSERT INTO transitions VALUES
    ('vetting', 'failed'), ('vetting', 'blocked'), ('vetting', 'in-review'), ('vetting', 'withdrawn'),
    ('blocked', 'in-review'), ('blocked', 'rejected'), ('blocked', 'withdrawn'), ('blocked', 'superseded'),
    ('in-review', 'published'), ('in-review', 'rejected'), ('in-review', 'changes-requested'),
    ('in-review', 'withdrawn'), ('in-review', 'superseded'),
    ('changes-requested', 'rejected'), ('changes-requested', 'withdrawn'), ('changes-requested', 'superseded'),
    ('published', 'revoked'), ('published', 'in-review'), ('in-review', 'revoked');

CREATE TABLE decisions (
    number     INTEGER PRIMARY KEY,
    submission TEXT NOT NULL REFERENCES submissions (id),
    digest     TEXT NOT NULL,
    decision   TEXT NOT NULL CHECK (decision IN ('approve', 'reject', 'request-changes')),
    reviewer   TEXT NOT NULL,
    reason     TEXT,
    decided    TEXT NOT NULL
) STRICT;
CREATE INDEX decisions_by_submission ON decisions (submission);

CREATE TABLE releases (
    number      INTEGER PRIMARY KEY,
    owner       TEXT NOT NULL,
    slug        TEXT NOT NULL,
    version     TEXT NOT NULL,
    digest      TEXT NOT NULL,
    submission  TEXT NOT NULL UNIQUE REFERENCES submissions (id),
    published   TEXT NOT NULL,
    UNIQUE (slug, owner, version)
) STRICT;
CREATE INDEX releases_by_digest ON releases (digest);

-- The newest of a release counts. There is another when a key that signed the last was revoked.
CREATE TABLE attestations (
    number     INTEGER PRIMARY KEY,
    submission TEXT NOT NULL REFERENCES releases (submission),
    envelope   TEXT NOT NULL,
    log_index  INTEGER NOT NULL REFERENCES log_entries (position)
) STRICT;
CREATE INDEX attestations_by_submission ON attestations (submission, number);

CREATE TABLE log_entries (
    position INTEGER PRIMARY KEY,
    entry    TEXT NOT NULL
) STRICT;

-- The hash of each complete subtree of the log.
CREATE TABLE log_nodes (
    level    INTEGER NOT NULL,
    position INTEGER NOT NULL,
    hash     TEXT NOT NULL,
    PRIMARY KEY (level, position)
) STRICT, WITHOUT ROWID;

-- A row for each release that can be installed, with its number as the rowid.
CREATE VIRTUAL TABLE release_words USING fts5 (name, description, tokenize = 'porter unicode61');

CREATE TABLE audit (
    number     INTEGER PRIMARY KEY,
    time       TEXT NOT NULL,
    actor      TEXT NOT NULL,
    action     TEXT NOT NULL,
    submission TEXT REFERENCES submissions (id),
    reason     TEXT
) STRICT;
CREATE INDEX audit_by_submission ON audit (submission, number);

-- The rules below are triggers because a connection can leave foreign keys off, and the sqlite3 shell does.

CREATE TRIGGER release_needs_vetting BEFORE INSERT ON releases
BEGIN
    SELECT RAISE(ABORT, 'a published name and version never changes')
    FROM releases r
    WHERE r.number = NEW.number OR r.submission = NEW.submission
       OR (r.slug, r.owner, r.version) = (NEW.slug, NEW.owner, NEW.version);

    SELECT RAISE(ABORT, 'a release needs a submission of that name and digest that is in review')
    WHERE NOT EXISTS (
        SELECT 1 FROM submissions s JOIN reports r ON r.hash = s.report
        WHERE s.id = NEW.submission AND s.state = 'in-review' AND r.verdict <> 'error' AND r.digest = NEW.digest
          AND (s.owner, s.slug, s.version, s.digest) = (NEW.owner, NEW.slug, NEW.version, NEW.digest));

    SELECT RAISE(ABORT, 'a release needs a scan and a sandbox result of its digest')
    WHERE 2 <> (
        SELECT count(*) FROM submissions s JOIN stage_results t ON t.report = s.report
        WHERE s.id = NEW.submission AND t.digest = NEW.digest AND t.stage IN ('scan', 'sandbox'));

    SELECT RAISE(ABORT, 'a release needs an approval of its digest')
    WHERE NOT EXISTS (
        SELECT 1 FROM decisions WHERE submission = NEW.submission AND digest = NEW.digest AND decision = 'approve');
END;

CREATE TRIGGER submission_starts_vetting BEFORE INSERT ON submissions WHEN NEW.state <> 'vetting'
BEGIN SELECT RAISE(ABORT, 'a submission starts in the state vetting'); END;

CREATE TRIGGER submission_moves_by_the_rules BEFORE UPDATE OF state ON submissions
BEGIN
    SELECT RAISE(ABORT, 'a submission cannot move between those states')
    WHERE NOT EXISTS (SELECT 1 FROM transitions WHERE before = OLD.state AND after = NEW.state);

    SELECT RAISE(ABORT, 'a submission is published only with its release')
    WHERE NEW.state = 'published' AND NOT EXISTS (SELECT 1 FROM attestations WHERE submission = NEW.id);
END;

CREATE TRIGGER attestation_needs_its_release BEFORE INSERT ON attestations
WHEN NOT EXISTS (SELECT 1 FROM releases WHERE submission = NEW.submission)
BEGIN SELECT RAISE(ABORT, 'an attestation needs its release'); END;

CREATE TRIGGER search_follows_state AFTER UPDATE OF state ON submissions WHEN 'published' IN (OLD.state, NEW.state)
BEGIN
    DELETE FROM release_words WHERE rowid = (SELECT number FROM releases WHERE submission = NEW.id);
    INSERT INTO release_words (rowid, name, description)
    SELECT number, owner || ' ' || slug, NEW.description FROM releases
    WHERE submission = NEW.id AND NEW.state = 'published';
END;

CREATE TRIGGER submission_keeps_its_content BEFORE UPDATE OF id, owner, slug, version, digest ON submissions
BEGIN SELECT RAISE(ABORT, 'a submission''s name and digest never change'); END;

CREATE TRIGGER release_is_final BEFORE UPDATE ON releases
BEGIN SELECT RAISE(ABORT, 'a published name and version never changes'); END;
CREATE TRIGGER release_is_kept BEFORE DELETE ON releases
BEGIN SELECT RAISE(ABORT, 'a published name and version never changes'); END;

CREATE TRIGGER attestation_is_final BEFORE UPDATE ON attestations
BEGIN SELECT RAISE(ABORT, 'attestations are append-only'); END;
CREATE TRIGGER attestation_is_kept BEFORE DELETE ON attestations
BEGIN SELECT RAISE(ABORT, 'attestations are append-only'); END;

CREATE TRIGGER log_is_final BEFORE UPDATE ON log_entries
BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
CREATE TRIGGER log_is_kept BEFORE DELETE ON log_entries
BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;

CREATE TRIGGER report_is_final BEFORE UPDATE ON reports
BEGIN SELECT RAISE(ABORT, 'a report never changes'); END;

CREATE TRIGGER decision_is_final BEFORE UPDATE ON decisions
BEGIN SELECT RAISE(ABORT, 'decisions are append-only'); END;
CREATE TRIGGER decision_is_kept BEFORE DELETE ON decisions
BEGIN SELECT RAISE(ABORT, 'decisions are append-only'); END;

CREATE TRIGGER audit_is_final BEFORE UPDATE ON audit
BEGIN SELECT RAISE(ABORT, 'the audit trail is append-only'); END;
CREATE TRIGGER audit_is_kept BEFORE DELETE ON audit
BEGIN SELECT RAISE(ABORT, 'the audit trail is append-only'); END;

CREATE VIEW submission_summaries AS
SELECT s.*, r.verdict, r.hash AS latest_report, iif(s.claim_ends > unixepoch(), s.claimant, NULL) AS holder,
       EXISTS (SELECT 1 FROM releases WHERE submission = s.id) AS released
FROM submissions s LEFT JOIN reports r ON r.hash = coalesce(s.recheck, s.report);

CREATE VIEW release_summaries AS
SELECT r.*, s.description, s.state, a.envelope, a.log_index,
       (SELECT reason FROM audit WHERE submission = r.submission AND s.state <> 'published' AND action <> 'approve'
        ORDER BY number DESC LIMIT 1) AS reason
FROM releases r
JOIN submissions s ON s.id = r.submission
JOIN attestations a ON a.number = (SELECT max(number) FROM attestations WHERE submission = r.submission);
