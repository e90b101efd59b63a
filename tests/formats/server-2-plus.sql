-- A dump of schema 2, where Hook+ has the id hook. The seat token is a-table-whose-card-is-hook-plus.
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE decks (table_id TEXT PRIMARY KEY, decks TEXT NOT NULL);
INSERT INTO "decks" VALUES('7OYyrSlZYFIq','{"sets":["custom","custom"],"cards":[{"id":"hook","name":"Hook+","type":"attack","damage":2,"heal":0,"draw":0,"ban":null,"disarm":false,"steal":false,"probe":false,"all_in":0,"copies":[9,9]}]}');
CREATE TABLE games (table_id TEXT NOT NULL, number INTEGER NOT NULL, record TEXT NOT NULL, finished INTEGER, changed REAL,
                        PRIMARY KEY (table_id, number));
INSERT INTO "games" VALUES('7OYyrSlZYFIq',1,'{"format":2,"game":"mindreader","players":["Ann","Easy"],"rules":{"lives":10,"hand":3,"tie_effects":false,"max_turns":200},"draws":[["hook","hook","hook","hook","hook"],["hook","hook","hook","hook","hook"]],"turns":[{"played":["hook","hook"],"disarmed":[null,null],"life":[10,10]}],"result":null,"seats":["human","easy"]}',0,1.79854400652921771999e+09);
CREATE TABLE seats (token_hash TEXT PRIMARY KEY, table_id TEXT NOT NULL, seat INTEGER NOT NULL, player TEXT);
INSERT INTO "seats" VALUES('1d68b13c248511e9a273086a5dc2ac6b31487c6d8ca94958497c46efabc86f66','7OYyrSlZYFIq',0,NULL);
CREATE TABLE summaries (table_id TEXT NOT NULL, number INTEGER NOT NULL, seat INTEGER NOT NULL,
                            version INTEGER NOT NULL, summary TEXT NOT NULL, choices TEXT NOT NULL,
                            PRIMARY KEY (table_id, number, seat));
CREATE TABLE tables (id TEXT PRIMARY KEY, sitting TEXT NOT NULL, invite TEXT UNIQUE,
                         open INTEGER NOT NULL, touched REAL NOT NULL);
INSERT INTO "tables" VALUES('7OYyrSlZYFIq','{"id":"7OYyrSlZYFIq","opponent":"easy","rules":{"lives":10,"hand":3,"tie_effects":false,"max_turns":200},"names":["Ann","Easy"],"invite":null,"games":1,"winners":[],"choices":{},"rematch":null,"declined":null,"closed":null,"left":null,"watching":false,"done":[],"opened":1798544006.4761615,"dealt":0,"changed":1798544006.5292177}',NULL,1,1.79854400652921771999e+09);
CREATE INDEX open_tables ON tables (open) WHERE open = 1;
CREATE INDEX seats_by_table ON seats (table_id);
CREATE INDEX seats_by_player ON seats (player);
COMMIT;
