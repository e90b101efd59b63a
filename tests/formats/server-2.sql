-- A dump of schema 2. The seat token is alone, and its player's key is 22 times k.
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE decks (table_id TEXT PRIMARY KEY, decks TEXT NOT NULL);
INSERT INTO "decks" VALUES('vv6rDalKvZc3','{"sets":["plain","slam"],"cards":[{"id":"jab","name":"Jab","type":"attack","damage":1,"heal":0,"draw":0,"ban":null,"disarm":false,"steal":false,"probe":false,"all_in":0,"copies":[4,0]},{"id":"jab-b","name":"Jab B","type":"attack","damage":2,"heal":0,"draw":0,"ban":null,"disarm":false,"steal":false,"probe":false,"all_in":0,"copies":[0,4]},{"id":"guard","name":"Guard","type":"block","damage":0,"heal":0,"draw":0,"ban":null,"disarm":false,"steal":false,"probe":false,"all_in":0,"copies":[4,0]},{"id":"trip","name":"Trip","type":"throw","damage":1,"heal":0,"draw":0,"ban":null,"disarm":false,"steal":false,"probe":false,"all_in":0,"copies":[4,0]},{"id":"body-slam","name":"Body Slam","type":"throw","damage":3,"heal":0,"draw":0,"ban":"attack","disarm":false,"steal":false,"probe":false,"all_in":0,"copies":[0,5]}]}');
CREATE TABLE games (table_id TEXT NOT NULL, number INTEGER NOT NULL, record TEXT NOT NULL, finished INTEGER, changed REAL,
                        PRIMARY KEY (table_id, number));
INSERT INTO "games" VALUES('vv6rDalKvZc3',1,'{"format":2,"game":"mindreader","players":["Ann","Easy"],"rules":{"lives":30,"hand":3,"tie_effects":false,"max_turns":200},"draws":[["jab","trip","guard","jab","guard"],["body-slam","body-slam","jab-b","body-slam","jab-b"]],"turns":[{"played":["trip","body-slam"],"disarmed":[null,null],"life":[30,30]}],"result":{"winner":1,"reason":"resigned"},"seats":["human","easy"]}',1,1.79820664918641448014e+09);
INSERT INTO "games" VALUES('vv6rDalKvZc3',2,'{"format":2,"game":"mindreader","players":["Ann","Easy"],"rules":{"lives":30,"hand":3,"tie_effects":false,"max_turns":200},"draws":[["jab","jab","trip","trip","guard"],["jab-b","body-slam","jab-b","body-slam","body-slam"]],"turns":[{"played":["trip","jab-b"],"disarmed":[null,null],"life":[28,30]}],"result":null,"seats":["human","easy"]}',0,1.79820664930618858336e+09);
CREATE TABLE seats (token_hash TEXT PRIMARY KEY, table_id TEXT NOT NULL, seat INTEGER NOT NULL, player TEXT);
INSERT INTO "seats" VALUES('facf8b54e5c0b8c426bb1c4bf5a00abfeaa064dc89ba8298dfa0c083746eee5b','vv6rDalKvZc3',0,'1733c35d94f6177d0ef5c37ca2c6a64e9b6ec4871c06147087d5c208e30c11f5');
CREATE TABLE summaries (table_id TEXT NOT NULL, number INTEGER NOT NULL, seat INTEGER NOT NULL,
                            version INTEGER NOT NULL, summary TEXT NOT NULL, choices TEXT NOT NULL,
                            PRIMARY KEY (table_id, number, seat));
INSERT INTO "summaries" VALUES('vv6rDalKvZc3',1,0,1,'{"version": 1, "player": "Ann", "against": "Easy", "opponent": "easy", "result": "lost", "turns": 1, "played": {"attack": 0, "block": 0, "throw": 1}, "decisions": 1, "cost": 0.0, "choices": []}','[{"when": ["level", "1 of 2", "1 of 3"], "taken": {"no attack": 0.5, "no block": 0.89, "throw": 0.25, "hardest": 0.89, "last": 0.25, "card Trip": 0.25}, "passed": {"attack": 0.837, "block": 0.25, "no throw": 0.947, "first": 0.837, "most held": 0.837, "card Jab": 0.837, "card Guard": 0.25}}]');
CREATE TABLE tables (id TEXT PRIMARY KEY, sitting TEXT NOT NULL, invite TEXT UNIQUE,
                         open INTEGER NOT NULL, touched REAL NOT NULL);
INSERT INTO "tables" VALUES('vv6rDalKvZc3','{"id":"vv6rDalKvZc3","opponent":"easy","rules":{"lives":30,"hand":3,"tie_effects":false,"max_turns":200},"names":["Ann","Easy"],"invite":null,"games":2,"winners":[1],"choices":{},"rematch":null,"declined":null,"closed":null,"left":null,"watching":false,"done":[],"opened":1798206648.9501915,"dealt":1798206649.2313552,"changed":1798206649.634051}',NULL,1,1.79820664963405108449e+09);
CREATE INDEX open_tables ON tables (open) WHERE open = 1;
CREATE INDEX seats_by_table ON seats (table_id);
CREATE INDEX seats_by_player ON seats (player);
COMMIT;
