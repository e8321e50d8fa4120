-- Course systems, which LTI calls platforms.
CREATE TABLE lti_platforms (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    issuer TEXT NOT NULL,
    client_id TEXT NOT NULL,
    -- JSON: its deployment and its addresses.
    details TEXT NOT NULL,
    UNIQUE (issuer, client_id)
) STRICT;

-- Their courses. One is noted when a teacher opens the lab from it, and counts once it is linked.
CREATE TABLE lti_courses (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    platform INTEGER NOT NULL REFERENCES lti_platforms ON DELETE CASCADE,
    deployment TEXT NOT NULL,
    context TEXT NOT NULL,
    -- JSON: its title and its services, as the last launch gave them.
    details TEXT NOT NULL,
    -- JSON: the first teacher who came while it was not linked.
    teacher TEXT,
    is_linked INTEGER NOT NULL DEFAULT 0,
    UNIQUE (platform, deployment, context)
) STRICT;

CREATE TABLE lti_accounts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    platform INTEGER NOT NULL REFERENCES lti_platforms ON DELETE CASCADE,
    subject TEXT NOT NULL,
    -- JSON: what the platform last said of them.
    identity TEXT NOT NULL,
    member INTEGER REFERENCES members ON DELETE SET NULL,
    -- Why the instructor must say who they are.
    doubt TEXT,
    UNIQUE (platform, subject),
    UNIQUE (member, platform)
) STRICT;

CREATE TABLE lti_enrolments (
    course INTEGER NOT NULL REFERENCES lti_courses ON DELETE CASCADE,
    account INTEGER NOT NULL REFERENCES lti_accounts ON DELETE CASCADE,
    has_left INTEGER NOT NULL,
    PRIMARY KEY (course, account)
) STRICT, WITHOUT ROWID;

CREATE TABLE lti_columns (
    course INTEGER NOT NULL REFERENCES lti_courses ON DELETE CASCADE,
    lab INTEGER NOT NULL REFERENCES labs ON DELETE CASCADE,
    is_extra INTEGER NOT NULL,
    url TEXT NOT NULL,
    title TEXT NOT NULL,
    PRIMARY KEY (course, lab, is_extra),
    UNIQUE (course, url)
) STRICT;

-- The column of the activity from which a lab was last opened.
CREATE TABLE lti_activities (
    course INTEGER NOT NULL REFERENCES lti_courses ON DELETE CASCADE,
    lab INTEGER NOT NULL REFERENCES labs ON DELETE CASCADE,
    url TEXT NOT NULL,
    PRIMARY KEY (course, lab),
    UNIQUE (course, url)
) STRICT;

-- One cell of a platform's gradebook. While it waits, it is a stored job.
CREATE TABLE lti_scores (
    course INTEGER NOT NULL REFERENCES lti_courses ON DELETE CASCADE,
    lab INTEGER NOT NULL REFERENCES labs ON DELETE CASCADE,
    account INTEGER NOT NULL REFERENCES lti_accounts ON DELETE CASCADE,
    is_extra INTEGER NOT NULL,
    state TEXT NOT NULL,
    -- What it is to have. NULL if there is no such grade any more.
    points REAL,
    maximum REAL NOT NULL,
    -- What it had at the last look, out of that maximum.
    held REAL,
    -- As shares of the maximum: our grade that it was seen to have, and one that may be on its way.
    confirmed REAL,
    posted REAL,
    note TEXT NOT NULL,
    tries INTEGER NOT NULL,
    due INTEGER NOT NULL,
    PRIMARY KEY (lab, course, account, is_extra)
) STRICT;
CREATE INDEX lti_scores_waiting ON lti_scores (due) WHERE state = 'waiting';

-- One who joined by the class code chose their own key, so it proves nothing.
ALTER TABLE members ADD COLUMN is_self_named INTEGER NOT NULL DEFAULT 0;
UPDATE members SET is_self_named = 1 WHERE role = 'student' AND name = key AND NOT is_from_gradebook;

-- A launch has put a token that nobody has seen in the place of their link.
ALTER TABLE members ADD COLUMN has_no_link INTEGER NOT NULL DEFAULT 0;
