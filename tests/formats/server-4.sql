-- A dump of schema 4. The player's key is 22 times k. They are at turn 2 on the second rung.
PRAGMA user_version = 4;
BEGIN TRANSACTION;
CREATE TABLE climbs (player TEXT PRIMARY KEY, climb TEXT NOT NULL, table_id TEXT UNIQUE);
INSERT INTO "climbs" VALUES('1733c35d94f6177d0ef5c37ca2c6a64e9b6ec4871c06147087d5c208e30c11f5','{"version": 1, "seed": 2074671309284301, "number": 1, "games": 2, "beaten": ["mouse"], "skipped": false, "stars": [], "deck": "classic", "tells": {"mouse": "block-throw", "parrot": "copies", "crab": "throw-throw-attack", "ram": "cycles-down", "tortoise": "throws-behind", "raccoon": "copies-winner", "owl": "echoes-itself", "toad": "repeats-wins", "fox": "copies-then-beats"}, "known": ["mouse"], "playing": "parrot", "ending": null}','4jUzewPyUfNF');
CREATE TABLE decks (table_id TEXT PRIMARY KEY, decks TEXT NOT NULL);
CREATE TABLE games (table_id TEXT NOT NULL, number INTEGER NOT NULL, record TEXT NOT NULL, finished INTEGER, changed REAL,
                        PRIMARY KEY (table_id, number));
INSERT INTO "games" VALUES('sQu8J9r-8ZiC',1,'{"format":1,"game":"mindreader","players":["You","Mouse"],"rules":{"lives":6,"hand":5,"basics":3,"specials":3,"tie_effects":false,"max_turns":200},"draws":[["trip","haymaker","guard","guard","all-in","flurry","disarm","armlock","disarm","mind-probe"],["jab","jab","suplex","disarm","trip","haymaker","guard","mind-probe","armlock"]],"turns":[{"played":["trip","disarm"],"disarmed":[null,null],"life":[6,5]},{"played":["flurry","suplex"],"disarmed":[null,null],"life":[6,3]},{"played":["armlock","guard"],"disarmed":[null,null],"life":[8,2]},{"played":["haymaker","armlock"],"disarmed":[null,null],"life":[8,-1]}],"result":{"winner":0,"reason":"knockout"},"seats":["human","mouse"],"ladder":{"climb":"83a5b10d930e","game":1}}',1,1.79869320050489592548e+09);
INSERT INTO "games" VALUES('4jUzewPyUfNF',1,'{"format":1,"game":"mindreader","players":["You","Parrot"],"rules":{"lives":5,"hand":5,"basics":3,"specials":3,"tie_effects":false,"max_turns":200},"draws":[["second-wind","mind-probe","guard","flurry","mind-probe","second-wind","suplex"],["armlock","suplex","suplex","disarm","guard","jab","mind-probe"]],"turns":[{"played":["mind-probe","armlock"],"disarmed":[null,null],"life":[5,5]}],"result":null,"seats":["human","parrot"],"ladder":{"climb":"83a5b10d930e","game":2}}',0,1.79869320055312561989e+09);
CREATE TABLE seats (token_hash TEXT PRIMARY KEY, table_id TEXT NOT NULL, seat INTEGER NOT NULL, player TEXT, last_kept INTEGER);
INSERT INTO "seats" VALUES('ec7c494df6d2a7ea36668d656e6b8979e33641bfea378c15038af3964db057a3','sQu8J9r-8ZiC',0,'1733c35d94f6177d0ef5c37ca2c6a64e9b6ec4871c06147087d5c208e30c11f5',NULL);
INSERT INTO "seats" VALUES('ad956c7dd8a6899b3cb77b3adddd6e09f870844f5b1065c71561fa8dcb98207b','4jUzewPyUfNF',0,'1733c35d94f6177d0ef5c37ca2c6a64e9b6ec4871c06147087d5c208e30c11f5',NULL);
CREATE TABLE summaries (table_id TEXT NOT NULL, number INTEGER NOT NULL, seat INTEGER NOT NULL,
                            version INTEGER NOT NULL, summary TEXT NOT NULL, choices TEXT NOT NULL,
                            PRIMARY KEY (table_id, number, seat));
CREATE TABLE tables (id TEXT PRIMARY KEY, sitting TEXT NOT NULL, invite TEXT UNIQUE,
                         open INTEGER NOT NULL, touched REAL NOT NULL);
INSERT INTO "tables" VALUES('sQu8J9r-8ZiC','{"id":"sQu8J9r-8ZiC","opponent":"mouse","rules":{"lives":6,"hand":5,"basics":3,"specials":3,"tie_effects":false,"max_turns":200},"names":["You","Mouse"],"invite":null,"invite_number":0,"games":1,"winners":[0],"choices":{},"rematch":null,"declined":null,"closed":"left","left":0,"watching":false,"done":[],"opened":1798693199.538243,"dealt":0,"changed":1798693200.5167954,"ladder":{"seats":["human","mouse"],"ladder":{"climb":"83a5b10d930e","game":1}}}',NULL,0,1.79869320051679539677e+09);
INSERT INTO "tables" VALUES('4jUzewPyUfNF','{"id":"4jUzewPyUfNF","opponent":"parrot","rules":{"lives":5,"hand":5,"basics":3,"specials":3,"tie_effects":false,"max_turns":200},"names":["You","Parrot"],"invite":null,"invite_number":0,"games":1,"winners":[],"choices":{},"rematch":null,"declined":null,"closed":null,"left":null,"watching":false,"done":[],"opened":1798693200.5169995,"dealt":0,"changed":1798693200.5531256,"ladder":{"seats":["human","parrot"],"ladder":{"climb":"83a5b10d930e","game":2}}}',NULL,1,1.79869320055312561989e+09);
CREATE INDEX open_tables ON tables (open) WHERE open = 1;
CREATE INDEX seats_by_table ON seats (table_id);
CREATE INDEX seats_by_player ON seats (player);
COMMIT;
