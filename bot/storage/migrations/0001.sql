-- One row for each channel or thread that has had a scene.
CREATE TABLE channels (
    id        INTEGER PRIMARY KEY, -- negative for a bench, at which a GM prepares a scene in private
    guild     INTEGER NOT NULL,
    due       REAL,                -- when its next reminder or timed close is, in Unix time
    card_owed INTEGER NOT NULL,    -- whether its scene needs a new card that has yet to be posted
    touched   REAL NOT NULL,       -- when its last action was
    head      INTEGER NOT NULL,    -- the step that holds its scene
    record    BLOB NOT NULL
);
CREATE INDEX channels_by_due ON channels (due) WHERE due IS NOT NULL;

-- Each action with the scene that it left. Steps form a tree: undo moves the channel's head to a parent.
CREATE TABLE steps (
    channel INTEGER NOT NULL,
    serial  INTEGER NOT NULL,
    parent  INTEGER,
    back    INTEGER,          -- where undo goes instead, if the step rewrote those before it
    opening INTEGER NOT NULL, -- the serial of its scene's first step
    round   INTEGER NOT NULL,
    user    INTEGER NOT NULL,
    at      REAL NOT NULL,
    action  BLOB NOT NULL,
    events  BLOB NOT NULL,
    scene   BLOB,             -- null once pruned: the log stays, but undo stops short of it
    UNIQUE (channel, serial)
);

CREATE TABLE servers (
    id       INTEGER PRIMARY KEY,
    defaults BLOB NOT NULL
);

-- A user's saved characters, creatures and scenes.
CREATE TABLE library (
    guild INTEGER NOT NULL,
    user  INTEGER NOT NULL,
    shelf TEXT NOT NULL,
    key   TEXT NOT NULL,      -- the name, case-folded
    name  TEXT NOT NULL,
    used  INTEGER NOT NULL,   -- rises each time; a user's character is the one that they used last
    body  BLOB NOT NULL,
    PRIMARY KEY (guild, user, shelf, key)
);

-- What a private prompt's buttons stand for, where that does not fit in a component id.
CREATE TABLE drafts (
    id    INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL,
    user  INTEGER NOT NULL,
    at    REAL NOT NULL,
    body  BLOB NOT NULL
);

-- Why a channel's timers have stopped, for each GM who has yet to be told.
CREATE TABLE stoppages (
    guild   INTEGER NOT NULL,
    gm      INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    cause   TEXT NOT NULL,
    PRIMARY KEY (guild, gm, channel)
);

-- Servers with data here that the bot is not in, though it heard of no removal.
CREATE TABLE unseen_servers (
    id    INTEGER PRIMARY KEY,
    since REAL NOT NULL
);
