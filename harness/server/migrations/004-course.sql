-- A folder becomes a course, and what it held becomes the first lab.
DROP VIEW receipts;

CREATE TABLE course (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    -- It names the cookie.
    cookie_seed TEXT NOT NULL,
    class_code TEXT,
    -- The lab whose teams were changed last. A new lab starts with those.
    teams_lab INTEGER NOT NULL DEFAULT 1
) STRICT;
INSERT INTO course (id, cookie_seed, class_code) SELECT 1, ladder_seed, class_code FROM lab;

CREATE TABLE labs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    ladder_seed TEXT NOT NULL,
    -- What the ladder's results depend on besides the bots.
    origin TEXT NOT NULL DEFAULT '',
    -- The game that the versions and the drafts were written for.
    game TEXT,
    zone TEXT NOT NULL DEFAULT 'UTC',
    opens INTEGER,
    deadline INTEGER,
    is_hidden INTEGER NOT NULL DEFAULT 0,
    is_closed INTEGER NOT NULL DEFAULT 0,
    is_finished INTEGER NOT NULL DEFAULT 0,
    is_published INTEGER NOT NULL DEFAULT 0,
    is_released INTEGER NOT NULL DEFAULT 0
) STRICT;
INSERT INTO labs (id, name, name_key, ladder_seed, origin, game, zone, deadline, is_published)
SELECT 1, 'lab-1', 'lab-1', ladder_seed, origin, game, zone, deadline, is_published FROM lab;
DROP TABLE lab;

CREATE TABLE teams_of_labs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    lab INTEGER NOT NULL REFERENCES labs,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    public_name TEXT NOT NULL,
    public_key TEXT NOT NULL,
    extension INTEGER,
    -- One of the staff tries the lab in it. It is neither ranked nor graded.
    is_trial INTEGER NOT NULL DEFAULT 0,
    UNIQUE (lab, name_key),
    UNIQUE (lab, public_key)
) STRICT;
-- Stored results know teams by number, so no number is given out again.
INSERT INTO sqlite_sequence SELECT 'teams_of_labs', seq FROM sqlite_sequence WHERE name = 'teams';
INSERT INTO teams_of_labs SELECT id, 1, name, name_key, public_name, public_key, extension, 0 FROM teams;
DROP TABLE teams;
ALTER TABLE teams_of_labs RENAME TO teams;

-- Every student has one in every lab.
CREATE TABLE places (
    lab INTEGER NOT NULL REFERENCES labs,
    member INTEGER NOT NULL REFERENCES members,
    team INTEGER NOT NULL REFERENCES teams,
    PRIMARY KEY (member, lab)
) STRICT, WITHOUT ROWID;
CREATE INDEX places_by_team ON places (team);
INSERT INTO places SELECT 1, id, team FROM members;

DROP INDEX members_by_team;
ALTER TABLE members DROP COLUMN team;
ALTER TABLE members ADD COLUMN role TEXT NOT NULL DEFAULT 'student';
ALTER TABLE members ADD COLUMN section TEXT NOT NULL DEFAULT '';
-- With instructor.token, it gives their link again.
ALTER TABLE members ADD COLUMN link_salt TEXT NOT NULL DEFAULT '';
-- Whoever has instructor.token. Each start fills in its hash.
INSERT INTO members (id, name, key, aliases, token, role) VALUES (0, 'Instructor', 'Instructor', '[]', '', 'instructor');

CREATE TABLE section_deadlines (
    lab INTEGER NOT NULL REFERENCES labs,
    section TEXT NOT NULL,
    deadline INTEGER NOT NULL,
    PRIMARY KEY (lab, section)
) STRICT, WITHOUT ROWID;

CREATE TABLE decisions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    lab INTEGER NOT NULL REFERENCES labs,
    -- The version and the excuse are for the team.
    team INTEGER REFERENCES teams ON DELETE SET NULL,
    version INTEGER,
    is_excused INTEGER NOT NULL,
    -- The points and the comment are for this person, if there is one. A student who is only in the gradebook has only a key.
    member INTEGER,
    key TEXT,
    points REAL,
    comment TEXT NOT NULL,
    -- Whom it is about, as they were called then.
    subject TEXT NOT NULL,
    reason TEXT NOT NULL,
    is_from_sheet INTEGER NOT NULL,
    author TEXT NOT NULL,
    time INTEGER NOT NULL
) STRICT;
CREATE INDEX decisions_by_team ON decisions (team);

-- A team's deadline is the latest of its members'. The largest integer stands for none.
CREATE VIEW deadlines AS
SELECT teams.id AS team, teams.lab, teams.extension, coalesce(
    (SELECT max(coalesce(own.deadline, labs.deadline, 9223372036854775807))
    FROM places JOIN members ON members.id = places.member
    LEFT JOIN section_deadlines AS own ON own.lab = places.lab AND own.section = members.section
    WHERE places.team = teams.id),
    labs.deadline, 9223372036854775807) AS deadline
FROM teams JOIN labs ON labs.id = teams.lab;

-- Lateness is worked out, so that an extension can be given afterwards.
CREATE VIEW receipts AS
SELECT versions.*, files.sha256, files.extension AS format, files.size,
    versions.time - max(deadlines.deadline, coalesce(deadlines.extension, 0)) AS late_by
FROM versions JOIN files ON files.id = versions.file JOIN deadlines USING (team);

-- The version that is graded: the one that was decided on, or the latest on time, or else the latest.
CREATE VIEW counting AS
SELECT team, lab, coalesce(
    (SELECT version FROM decisions WHERE decisions.team = deadlines.team AND version IS NOT NULL ORDER BY id DESC),
    (SELECT max(number) FROM versions WHERE versions.team = deadlines.team AND time <= max(deadline, coalesce(extension, 0))),
    (SELECT max(number) FROM versions WHERE versions.team = deadlines.team)) AS number
FROM deadlines;

CREATE TABLE pairings_of_labs (
    lab INTEGER NOT NULL,
    first INTEGER NOT NULL,
    second INTEGER NOT NULL,
    -- JSON.
    results TEXT NOT NULL,
    PRIMARY KEY (lab, first, second)
) STRICT, WITHOUT ROWID;
INSERT INTO pairings_of_labs SELECT 1, * FROM pairings;
DROP TABLE pairings;
ALTER TABLE pairings_of_labs RENAME TO pairings;

CREATE TABLE documents_of_labs (
    -- 0 is the whole course.
    lab INTEGER NOT NULL,
    name TEXT NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (lab, name)
) STRICT;
INSERT INTO documents_of_labs SELECT 1, * FROM documents;
DROP TABLE documents;
ALTER TABLE documents_of_labs RENAME TO documents;

-- A lab has at most one. It is removed when it succeeds or is cancelled.
CREATE TABLE jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    lab INTEGER NOT NULL UNIQUE REFERENCES labs,
    -- JSON.
    work TEXT NOT NULL,
    author TEXT NOT NULL,
    starts INTEGER NOT NULL DEFAULT 0,
    failure TEXT
) STRICT;

CREATE TABLE log (
    id INTEGER PRIMARY KEY,
    -- 0 is the whole course.
    lab INTEGER NOT NULL,
    team INTEGER,
    time INTEGER NOT NULL,
    author TEXT NOT NULL,
    text TEXT NOT NULL
) STRICT;
CREATE INDEX log_by_team ON log (team);
