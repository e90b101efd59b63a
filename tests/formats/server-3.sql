-- A dump of schema 3. The seat token is 22 times a, and its player's key is 22 times k.
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE decks (table_id TEXT PRIMARY KEY, decks TEXT NOT NULL);
CREATE TABLE games (table_id TEXT NOT NULL, number INTEGER NOT NULL, record TEXT NOT NULL, finished INTEGER, changed REAL,
                        PRIMARY KEY (table_id, number));
INSERT INTO "games" VALUES('SjLVtxFLoxaG',1,'{"format":1,"game":"mindreader","players":["Ann","Easy"],"rules":{"lives":10,"hand":3,"basics":3,"specials":3,"tie_effects":false,"max_turns":200},"draws":[["suplex","pickpocket","suplex","disarm"],["armlock","second-wind","guard","guard"]],"turns":[],"result":{"winner":1,"reason":"resigned"},"seats":["human","easy"]}',1,1.79854005385321831706e+09);
INSERT INTO "games" VALUES('SjLVtxFLoxaG',2,'{"format":1,"game":"mindreader","players":["Ann","Easy"],"rules":{"lives":10,"hand":3,"basics":3,"specials":3,"tie_effects":false,"max_turns":200},"draws":[["mind-probe","all-in","jab","armlock"],["guard","flurry","armlock","armlock"]],"turns":[],"result":null,"seats":["human","easy"]}',0,1.79854005390621209149e+09);
CREATE TABLE seats (token_hash TEXT PRIMARY KEY, table_id TEXT NOT NULL, seat INTEGER NOT NULL, player TEXT, last_kept INTEGER);
INSERT INTO "seats" VALUES('ec7c494df6d2a7ea36668d656e6b8979e33641bfea378c15038af3964db057a3','SjLVtxFLoxaG',0,'1733c35d94f6177d0ef5c37ca2c6a64e9b6ec4871c06147087d5c208e30c11f5',1);
CREATE TABLE summaries (table_id TEXT NOT NULL, number INTEGER NOT NULL, seat INTEGER NOT NULL,
                            version INTEGER NOT NULL, summary TEXT NOT NULL, choices TEXT NOT NULL,
                            PRIMARY KEY (table_id, number, seat));
INSERT INTO "summaries" VALUES('SjLVtxFLoxaG',1,0,1,'{"version": 1, "player": "Ann", "against": "Easy", "opponent": "easy", "result": "lost", "turns": 0, "played": {"attack": 0, "block": 0, "throw": 0}, "decisions": 0, "cost": 0.0, "choices": []}','[]');
CREATE TABLE tables (id TEXT PRIMARY KEY, sitting TEXT NOT NULL, invite TEXT UNIQUE,
                         open INTEGER NOT NULL, touched REAL NOT NULL);
INSERT INTO "tables" VALUES('SjLVtxFLoxaG','{"id":"SjLVtxFLoxaG","opponent":"easy","rules":{"lives":10,"hand":3,"basics":3,"specials":3,"tie_effects":false,"max_turns":200},"names":["Ann","Easy"],"invite":null,"games":2,"winners":[1],"choices":{},"rematch":null,"declined":null,"closed":null,"left":null,"watching":false,"done":[],"opened":1798540053.8217251,"dealt":0,"changed":1798540053.906212}',NULL,1,1.79854005390621209149e+09);
CREATE INDEX open_tables ON tables (open) WHERE open = 1;
CREATE INDEX seats_by_table ON seats (table_id);
CREATE INDEX seats_by_player ON seats (player);
COMMIT;
