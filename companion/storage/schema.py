"""The layout of the SQLite file. docs/saved-data.md describes each column."""

VERSION = 3
SCHEMA = """
CREATE TABLE children (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    class TEXT,
    position INTEGER,
    former INTEGER NOT NULL DEFAULT 0,
    pawn INTEGER,
    level TEXT NOT NULL DEFAULT 'core',
    language TEXT
);
CREATE TABLE teams (id TEXT PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE classes (name TEXT PRIMARY KEY, details TEXT NOT NULL);
CREATE TABLE games (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    class TEXT,
    table_id TEXT NOT NULL,
    started REAL NOT NULL,
    played REAL NOT NULL,
    revision INTEGER NOT NULL DEFAULT 0,
    changes INTEGER NOT NULL DEFAULT 0,
    shown INTEGER,
    asking INTEGER NOT NULL DEFAULT 0,
    replaced TEXT,
    author TEXT NOT NULL DEFAULT '',
    answered INTEGER
);
CREATE INDEX games_by_time ON games (played);
CREATE INDEX games_by_answer ON games (answered) WHERE answered IS NOT NULL;
CREATE INDEX games_by_table ON games (table_id);
CREATE INDEX games_by_replaced ON games (replaced) WHERE replaced IS NOT NULL;
CREATE TABLE players (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    player TEXT NOT NULL,
    PRIMARY KEY (game, player)
) WITHOUT ROWID;
CREATE INDEX games_by_player ON players (player);
CREATE TABLE dictionaries (game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE, state BLOB NOT NULL);
CREATE TABLE steps (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    time INTEGER NOT NULL,
    dice TEXT,
    robot INTEGER NOT NULL,
    question TEXT,
    state BLOB NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE changes (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    first_step INTEGER NOT NULL,
    author TEXT NOT NULL,
    other_steps BLOB NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE hidden (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    question TEXT NOT NULL,
    PRIMARY KEY (game, question)
);
CREATE TABLE answers (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    question TEXT NOT NULL,
    dice TEXT NOT NULL,
    thrower TEXT NOT NULL,
    turn INTEGER NOT NULL,
    child TEXT NOT NULL,
    seated INTEGER NOT NULL,
    time INTEGER NOT NULL,
    attempt INTEGER NOT NULL,
    given INTEGER NOT NULL,
    is_right INTEGER NOT NULL,
    counts INTEGER NOT NULL,
    skill TEXT NOT NULL,
    facts TEXT NOT NULL,
    missed TEXT NOT NULL,
    asked TEXT NOT NULL
);
CREATE INDEX answers_by_game ON answers (game);
CREATE INDEX first_tries ON answers (child, skill, facts, missed, is_right, time, counts, attempt)
    WHERE counts = 1 AND attempt = 1;
CREATE TABLE tables (
    id TEXT PRIMARY KEY,
    game TEXT,
    paused INTEGER NOT NULL DEFAULT 0,
    think_first INTEGER,
    camera_hidden INTEGER NOT NULL DEFAULT 0,
    taps TEXT NOT NULL DEFAULT '[]',
    winding_up INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE lessons (id INTEGER PRIMARY KEY, class TEXT, opened REAL NOT NULL, renewed REAL NOT NULL, closed REAL);
CREATE TABLE lesson_tables (
    id TEXT PRIMARY KEY,
    lesson INTEGER NOT NULL REFERENCES lessons ON DELETE CASCADE,
    number INTEGER NOT NULL,
    name TEXT,
    code TEXT,
    token TEXT,
    emptied INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE seats (player TEXT PRIMARY KEY, token TEXT NOT NULL);
CREATE TABLE experiments (id TEXT PRIMARY KEY, details TEXT, started REAL, played REAL);
CREATE TABLE handfuls (
    id INTEGER PRIMARY KEY,
    experiment TEXT REFERENCES experiments ON DELETE CASCADE,
    source TEXT,
    time REAL,
    dice TEXT
);
CREATE INDEX handfuls_by_experiment ON handfuls (experiment);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
"""
TABLES = [line.split()[2] for line in SCHEMA.splitlines() if line.startswith("CREATE TABLE")]  # each after its parent
