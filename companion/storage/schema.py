"""The layout of the SQLite file. docs/saved-data.md describes each column.

A new file is made by running every migration, so that new and upgraded files cannot differ.
Never change a released one.
"""

MIGRATIONS = (
    """
    CREATE TABLE games (
        id TEXT PRIMARY KEY,
        started REAL NOT NULL,
        played REAL NOT NULL,
        revision INTEGER NOT NULL DEFAULT 0,
        changes INTEGER NOT NULL DEFAULT 0,
        shown INTEGER,
        asking INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX games_by_time ON games (played);
    CREATE TABLE steps (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        dice TEXT,
        action TEXT NOT NULL,
        state TEXT NOT NULL,
        PRIMARY KEY (game, number)
    );
    CREATE INDEX throws ON steps (dice) WHERE dice IS NOT NULL;
    CREATE TABLE changes (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        first_step INTEGER NOT NULL,
        other_steps TEXT NOT NULL,
        PRIMARY KEY (game, number)
    );
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE classes (name TEXT PRIMARY KEY, names TEXT NOT NULL);
    """,
    """
    ALTER TABLE games ADD COLUMN class TEXT;
    ALTER TABLE games ADD COLUMN table_key TEXT NOT NULL DEFAULT 'current';
    CREATE INDEX games_by_table ON games (table_key);
    ALTER TABLE games ADD COLUMN replaced TEXT;
    CREATE INDEX games_by_replaced ON games (replaced) WHERE replaced IS NOT NULL;
    ALTER TABLE steps ADD COLUMN question TEXT;
    CREATE INDEX asked ON steps (game, question) WHERE question IS NOT NULL;
    CREATE TABLE hidden (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        question TEXT NOT NULL,
        PRIMARY KEY (game, question)
    );
    UPDATE steps SET question = 'step ' || number
        WHERE dice IS NOT NULL AND number > (SELECT shown FROM games WHERE id = game);
    INSERT INTO hidden SELECT game, question FROM steps WHERE question IS NOT NULL;
    CREATE TABLE answers (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        question TEXT NOT NULL,
        dice TEXT NOT NULL,
        time REAL NOT NULL,
        attempt INTEGER NOT NULL,
        given INTEGER NOT NULL,
        is_right INTEGER NOT NULL,
        asked TEXT NOT NULL
    );
    CREATE INDEX answers_by_question ON answers (game, question);
    ALTER TABLE classes ADD COLUMN details TEXT NOT NULL DEFAULT '{}';
    CREATE TABLE open_tables (id TEXT PRIMARY KEY, position INTEGER NOT NULL, details TEXT NOT NULL);
    """,
)
VERSION = len(MIGRATIONS)
TABLES = {"games", "steps", "changes", "settings", "classes", "open_tables", "hidden", "answers"}
