-- A person is known here by the hash of their link's token, so a new link ends all of these.
CREATE TABLE passwords (
    token TEXT PRIMARY KEY,
    user TEXT NOT NULL,
    user_key TEXT NOT NULL UNIQUE,
    -- Argon2, as a PHC string.
    hash TEXT NOT NULL
) STRICT;

CREATE TABLE program_tokens (
    token TEXT PRIMARY KEY,
    program_token TEXT NOT NULL UNIQUE
) STRICT;

-- Until now, every session was remembered.
ALTER TABLE sessions ADD COLUMN is_remembered INTEGER NOT NULL DEFAULT 1;

-- JSON, if the version crashed in its trial match.
ALTER TABLE versions ADD COLUMN crash TEXT;

-- The game that the versions and the drafts were written for.
ALTER TABLE lab ADD COLUMN game TEXT;
