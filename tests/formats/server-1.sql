-- A dump of schema 1. The seat tokens are host, guest and alone.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE games (table_id TEXT NOT NULL, number INTEGER NOT NULL, record TEXT NOT NULL,
                    PRIMARY KEY (table_id, number));
INSERT INTO "games" VALUES('OgoRcx52Sf6-',1,'{"format": 1, "game": "mindreader", "players": ["Ann", "Bob"], "rules": {"lives": 10, "hand": 3, "basics": 3, "specials": 3, "tie_effects": false, "max_turns": 200}, "draws": [["mind-probe", "trip", "jab", "disarm", "suplex"], ["suplex", "all-in", "armlock", "flurry", "armlock"]], "turns": [{"played": ["mind-probe", "armlock"], "disarmed": [null, null], "life": [10, 10]}], "result": {"winner": 1, "reason": "resigned"}, "seats": ["human", "human"]}');
INSERT INTO "games" VALUES('OgoRcx52Sf6-',2,'{"format": 1, "game": "mindreader", "players": ["Ann", "Bob"], "rules": {"lives": 10, "hand": 3, "basics": 3, "specials": 3, "tie_effects": false, "max_turns": 200}, "draws": [["trip", "flurry", "trip", "haymaker", "mind-probe", "trip"], ["armlock", "flurry", "mind-probe", "pickpocket", "guard", "jab"]], "turns": [{"played": ["trip", "mind-probe"], "disarmed": [null, null], "life": [10, 10]}, {"played": ["mind-probe", "armlock"], "disarmed": [null, null], "life": [10, 10]}], "result": null, "seats": ["human", "human"]}');
INSERT INTO "games" VALUES('gtiyF1eEuOZW',1,'{"format": 1, "game": "mindreader", "players": ["You", "Psychic"], "rules": {"lives": 10, "hand": 3, "basics": 3, "specials": 3, "tie_effects": false, "max_turns": 200}, "draws": [["armlock", "pickpocket", "armlock", "jab", "flurry", "armlock"], ["guard", "haymaker", "suplex", "second-wind", "second-wind", "armlock"]], "turns": [{"played": ["armlock", "second-wind"], "disarmed": [null, null], "life": [12, 9]}, {"played": ["armlock", "second-wind"], "disarmed": [null, null], "life": [14, 8]}], "result": null, "seats": ["human", "psychic"]}');
CREATE TABLE seats (token_hash TEXT PRIMARY KEY, table_id TEXT NOT NULL, seat INTEGER NOT NULL);
INSERT INTO "seats" VALUES('4740ae6347b0172c01254ff55bae5aff5199f4446e7f6d643d40185b3f475145','OgoRcx52Sf6-',0);
INSERT INTO "seats" VALUES('84983c60f7daadc1cb8698621f802c0d9f9a3c3c295c810748fb048115c186ec','OgoRcx52Sf6-',1);
INSERT INTO "seats" VALUES('facf8b54e5c0b8c426bb1c4bf5a00abfeaa064dc89ba8298dfa0c083746eee5b','gtiyF1eEuOZW',0);
CREATE TABLE tables (id TEXT PRIMARY KEY, sitting TEXT NOT NULL, invite TEXT UNIQUE,
                     open INTEGER NOT NULL, touched REAL NOT NULL);
INSERT INTO "tables" VALUES('OgoRcx52Sf6-','{"id": "OgoRcx52Sf6-", "opponent": "friend", "rules": {"lives": 10, "hand": 3, "basics": 3, "specials": 3, "tie_effects": false, "max_turns": 200}, "names": ["Ann", "Bob"], "invite": null, "games": 2, "winners": [1], "choices": {"0": "trip"}, "rematch": null, "declined": null, "closed": null, "left": null}',NULL,1,1.79817972189557242395e+09);
INSERT INTO "tables" VALUES('gtiyF1eEuOZW','{"id": "gtiyF1eEuOZW", "opponent": "psychic", "rules": {"lives": 10, "hand": 3, "basics": 3, "specials": 3, "tie_effects": false, "max_turns": 200}, "names": ["You", "Psychic"], "invite": null, "games": 1, "winners": [], "choices": {}, "rematch": null, "declined": null, "closed": null, "left": null}',NULL,1,1.79817972191673398018e+09);
COMMIT;
