ALTER TABLE members RENAME COLUMN has_come TO has_signed_in;

-- If so, their key is the course system's own id. A teams file's row has the name among its aliases.
ALTER TABLE members ADD COLUMN is_from_gradebook INTEGER NOT NULL DEFAULT 0;
UPDATE members SET is_from_gradebook = aliases != '[]' AND name NOT IN (SELECT value FROM json_each(aliases));

-- Who was removed from which team, so that they can have their work again.
CREATE TABLE former_members (
    team INTEGER NOT NULL REFERENCES teams ON DELETE CASCADE,
    key TEXT NOT NULL,
    PRIMARY KEY (team, key)
) STRICT;
-- Until now, only a team's name said that.
INSERT INTO former_members SELECT id, name FROM teams WHERE id NOT IN (SELECT team FROM members);
