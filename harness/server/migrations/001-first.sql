-- Times are milliseconds since 1970. Tokens and sessions are kept only as SHA-256.

CREATE TABLE lab (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    ladder_seed TEXT NOT NULL,
    -- What the ladder's results depend on besides the bots.
    origin TEXT NOT NULL DEFAULT '',
    deadline INTEGER,
    zone TEXT NOT NULL DEFAULT 'UTC',
    class_code TEXT,
    is_published INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE teams (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    public_name TEXT NOT NULL,
    public_key TEXT NOT NULL UNIQUE,
    extension INTEGER
) STRICT;

CREATE TABLE members (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    team INTEGER NOT NULL REFERENCES teams,
    name TEXT NOT NULL,
    key TEXT NOT NULL,
    -- A JSON list.
    aliases TEXT NOT NULL,
    token TEXT NOT NULL UNIQUE,
    has_come INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX members_by_team ON members (team);

-- A session lasts only while its token is somebody's.
CREATE TABLE sessions (
    session TEXT PRIMARY KEY,
    token TEXT NOT NULL,
    time INTEGER NOT NULL
) STRICT;
CREATE INDEX sessions_by_token ON sessions (token);

-- Each is files/SHA256.EXTENSION.
CREATE TABLE files (
    id INTEGER PRIMARY KEY,
    sha256 TEXT NOT NULL UNIQUE,
    extension TEXT NOT NULL,
    size INTEGER NOT NULL
) STRICT;

CREATE TABLE versions (
    team INTEGER NOT NULL REFERENCES teams,
    number INTEGER NOT NULL,
    file INTEGER NOT NULL REFERENCES files,
    filename TEXT NOT NULL,
    author TEXT NOT NULL,
    time INTEGER NOT NULL,
    PRIMARY KEY (team, number)
) STRICT;

-- Lateness is worked out, so that an extension can be given afterwards.
CREATE VIEW receipts AS
SELECT versions.*, files.sha256, files.extension AS format, files.size,
    coalesce(versions.time > max(lab.deadline, coalesce(teams.extension, 0)), 0) AS late
FROM versions JOIN files ON files.id = versions.file JOIN teams ON teams.id = versions.team, lab;

CREATE TABLE drafts (
    team INTEGER PRIMARY KEY REFERENCES teams,
    revision INTEGER NOT NULL,
    text TEXT NOT NULL,
    author TEXT NOT NULL,
    time INTEGER NOT NULL
) STRICT;

-- Texts that another took the place of.
CREATE TABLE set_aside (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    team INTEGER NOT NULL REFERENCES teams,
    text TEXT NOT NULL,
    author TEXT NOT NULL,
    time INTEGER NOT NULL,
    -- Whether a teammate went on editing it.
    was_continued INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX set_aside_by_team ON set_aside (team);

CREATE TABLE pairings (
    first INTEGER NOT NULL,
    second INTEGER NOT NULL,
    -- JSON.
    results TEXT NOT NULL,
    PRIMARY KEY (first, second)
) STRICT, WITHOUT ROWID;

CREATE TABLE ranks (
    team INTEGER NOT NULL REFERENCES teams,
    -- Since 1970.
    hour INTEGER NOT NULL,
    version INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    field INTEGER NOT NULL,
    PRIMARY KEY (team, hour, version)
) STRICT, WITHOUT ROWID;

-- The instructor's sheets, and what grading and the final made.
CREATE TABLE documents (
    name TEXT PRIMARY KEY,
    bytes BLOB NOT NULL
) STRICT;
