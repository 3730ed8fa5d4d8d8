-- Three simulated games, saved in format 1. Never edit this: add a sample for each new format.
PRAGMA application_id = 1348824173;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE events (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    event TEXT NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
INSERT INTO "events" VALUES(1,0,'{"type":"dealt","t":0.0,"places":[{"card":0,"at":[-1.3007845511902323,-0.8226290910724549],"name":"row 1, column 1","reading":null},{"card":1,"at":[-0.0002562882968261306,-0.8547612519262852],"name":"row 1, column 2","reading":null},{"card":2,"at":[1.3196256104943533,-0.9175054805429023],"name":"row 1, column 3","reading":null},{"card":3,"at":[-1.319671843116289,0.8183724326335908],"name":"row 2, column 1","reading":null},{"card":4,"at":[-0.03427285118214846,0.8857184565558358],"name":"row 2, column 2","reading":null},{"card":5,"at":[1.2773347448614376,0.877567894613618],"name":"row 2, column 3","reading":null}]}');
INSERT INTO "events" VALUES(1,1,'{"type":"turned_up","t":3.156679089904772,"card":0,"at":[-1.3456256118713048,-0.7981868079960467],"reading":{"odds":[["7H",1.0]]}}');
INSERT INTO "events" VALUES(1,2,'{"type":"turned_up","t":4.54473981508135,"card":4,"at":[-0.145947478537183,0.8211975046830988],"reading":{"odds":[["7C",1.0]]}}');
INSERT INTO "events" VALUES(1,3,'{"type":"gone","t":6.306170179142298,"card":4}');
INSERT INTO "events" VALUES(1,4,'{"type":"gone","t":6.6755569493310665,"card":0}');
INSERT INTO "events" VALUES(1,5,'{"type":"turned_up","t":8.492358153074965,"card":1,"at":[-0.12280371070151007,-0.8369348888896431],"reading":{"odds":[["KS",1.0]]}}');
INSERT INTO "events" VALUES(1,6,'{"type":"turned_up","t":9.90044467462277,"card":2,"at":[1.223887219612378,-0.8468603575353962],"reading":{"odds":[["2D",1.0]]}}');
INSERT INTO "events" VALUES(1,7,'{"type":"put_down","t":11.874821891299657,"card":2,"at":[1.26257218024435,-0.796368665738012],"sure":true}');
INSERT INTO "events" VALUES(1,8,'{"type":"put_down","t":13.017811303007582,"card":1,"at":[-1.3007845511902323,-0.8226290910724549],"sure":true}');
INSERT INTO "events" VALUES(1,9,'{"type":"decide","t":13.8,"flag":"misplaced-5","choice":"put_back","player":null,"cards":[]}');
INSERT INTO "events" VALUES(1,10,'{"type":"pause","t":13.8}');
INSERT INTO "events" VALUES(1,11,'{"type":"resume","t":13.8}');
INSERT INTO "events" VALUES(1,12,'{"type":"see_face","t":13.8,"card":1}');
INSERT INTO "events" VALUES(1,13,'{"type":"turn_is","t":13.8,"player":"Zo\u00eb"}');
INSERT INTO "events" VALUES(1,14,'{"type":"undo","t":13.8,"ruling":13,"turn":null}');
INSERT INTO "events" VALUES(1,15,'{"type":"moved","t":17.101576819236474,"card":1,"at":[0.03485386655006588,-0.9034159230959402],"sure":true}');
INSERT INTO "events" VALUES(1,16,'{"type":"turned_up","t":18.376982273540044,"card":1,"at":[-0.02358871415303948,-0.8010092249170971],"reading":{"odds":[["KS",1.0]]}}');
INSERT INTO "events" VALUES(1,17,'{"type":"turned_up","t":19.75999341749532,"card":5,"at":[1.3483504290884847,0.832509994093867],"reading":{"odds":[["KD",1.0]]}}');
INSERT INTO "events" VALUES(1,18,'{"type":"gone","t":21.501257801703296,"card":5}');
INSERT INTO "events" VALUES(1,19,'{"type":"gone","t":21.876396762284884,"card":1}');
INSERT INTO "events" VALUES(1,20,'{"type":"turned_up","t":23.487756047562062,"card":2,"at":[1.259675811279653,-0.7499594455878302],"reading":{"odds":[["2D",1.0]]}}');
INSERT INTO "events" VALUES(1,21,'{"type":"turned_up","t":24.911760917460033,"card":3,"at":[-1.2080250132290202,0.9004801637071486],"reading":{"odds":[["2C",1.0]]}}');
INSERT INTO "events" VALUES(1,22,'{"type":"gone","t":26.675542606646413,"card":3}');
INSERT INTO "events" VALUES(1,23,'{"type":"gone","t":27.116788876419545,"card":2}');
INSERT INTO "events" VALUES(1,24,'{"type":"view_lost","t":30.6}');
INSERT INTO "events" VALUES(2,0,'{"type":"dealt","t":0.0,"places":[{"card":0,"at":[-0.6573954900837977,-0.8263623228529723],"name":"row 1, column 1","reading":null},{"card":1,"at":[0.6606828170743966,-0.8565785291349035],"name":"row 1, column 2","reading":null},{"card":2,"at":[-0.6547434349499383,0.84892571678296],"name":"row 2, column 1","reading":null},{"card":3,"at":[0.6918413595466327,0.9103030491039076],"name":"row 2, column 2","reading":null}]}');
INSERT INTO "events" VALUES(2,1,'{"type":"turned_up","t":3.181595752538656,"card":0,"at":[-0.7022365507648702,-0.8019200397765641],"reading":{"odds":[["7H",1.0]]}}');
INSERT INTO "events" VALUES(2,2,'{"type":"turned_up","t":4.515527920042945,"card":2,"at":[-0.7664180623049728,0.784404764910223],"reading":{"odds":[["7C",1.0]]}}');
INSERT INTO "events" VALUES(2,3,'{"type":"gone","t":6.276958284103892,"card":2}');
INSERT INTO "events" VALUES(2,4,'{"type":"gone","t":6.6222631575214335,"card":0}');
INSERT INTO "events" VALUES(2,5,'{"type":"turned_up","t":8.512772206225861,"card":1,"at":[0.5381353946697126,-0.8387521660982614],"reading":{"odds":[["KS",1.0]]}}');
INSERT INTO "events" VALUES(2,6,'{"type":"turned_up","t":9.873528288195118,"card":3,"at":[0.5961029686646574,0.9809481721114136],"reading":{"odds":[["KD",1.0]]}}');
INSERT INTO "events" VALUES(2,7,'{"type":"gone","t":11.604841559711158,"card":3}');
INSERT INTO "events" VALUES(2,8,'{"type":"gone","t":11.980717913783753,"card":1}');
INSERT INTO "events" VALUES(2,9,'{"type":"view_lost","t":15.6}');
INSERT INTO "events" VALUES(3,0,'{"type":"dealt","t":0.0,"places":[{"card":0,"at":[-1.3007845511902323,-0.8226290910724549],"name":"row 1, column 1","reading":null},{"card":1,"at":[-0.0002562882968261306,-0.8547612519262852],"name":"row 1, column 2","reading":null},{"card":2,"at":[1.3196256104943533,-0.9175054805429023],"name":"row 1, column 3","reading":null},{"card":3,"at":[-1.319671843116289,0.8183724326335908],"name":"row 2, column 1","reading":null},{"card":4,"at":[-0.03427285118214846,0.8857184565558358],"name":"row 2, column 2","reading":null},{"card":5,"at":[1.2773347448614376,0.877567894613618],"name":"row 2, column 3","reading":null}]}');
INSERT INTO "events" VALUES(3,1,'{"type":"turned_up","t":3.156679089904772,"card":0,"at":[-1.3456256118713048,-0.7981868079960467],"reading":{"odds":[["7H",1.0]]}}');
INSERT INTO "events" VALUES(3,2,'{"type":"turned_up","t":4.54473981508135,"card":4,"at":[-0.145947478537183,0.8211975046830988],"reading":{"odds":[["7C",1.0]]}}');
INSERT INTO "events" VALUES(3,3,'{"type":"gone","t":6.306170179142298,"card":4}');
INSERT INTO "events" VALUES(3,4,'{"type":"gone","t":6.6755569493310665,"card":0}');
INSERT INTO "events" VALUES(3,5,'{"type":"turned_up","t":8.492358153074965,"card":1,"at":[-0.12280371070151007,-0.8369348888896431],"reading":{"odds":[["KS",1.0]]}}');
INSERT INTO "events" VALUES(3,6,'{"type":"turned_up","t":9.90044467462277,"card":2,"at":[1.223887219612378,-0.8468603575353962],"reading":{"odds":[["2D",1.0]]}}');
INSERT INTO "events" VALUES(3,7,'{"type":"put_down","t":11.874821891299657,"card":2,"at":[1.26257218024435,-0.796368665738012],"sure":true}');
INSERT INTO "events" VALUES(3,8,'{"type":"put_down","t":13.017811303007582,"card":1,"at":[-1.3007845511902323,-0.8226290910724549],"sure":true}');
INSERT INTO "events" VALUES(3,9,'{"type":"join","t":13.8,"player":"Cat","after":null}');
INSERT INTO "events" VALUES(3,10,'{"type":"leave","t":13.8,"player":"Cat"}');
INSERT INTO "events" VALUES(3,11,'{"type":"insert_turn","t":13.8,"player":"Ben","matched":false,"before":null,"cards":[]}');
INSERT INTO "events" VALUES(3,12,'{"type":"strike_turn","t":13.8,"turn":11}');
INSERT INTO "events" VALUES(3,13,'{"type":"turn_was","t":13.8,"turn":1,"player":"Ben"}');
INSERT INTO "events" VALUES(3,14,'{"type":"correct_turn","t":13.8,"turn":5,"matched":false,"faces":[]}');
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    started TEXT NOT NULL,
    settings TEXT NOT NULL,
    scores TEXT NOT NULL,
    winners TEXT NOT NULL,
    seconds REAL NOT NULL,
    tries INTEGER NOT NULL,
    begun INTEGER NOT NULL,
    finished INTEGER NOT NULL
);
INSERT INTO "games" VALUES(1,'2026-12-25T07:54:28+00:00','{"players": ["Zo\u00eb", "Ben"], "deck": "standard", "match": "rank", "turn_three": false, "teams": null, "one_flip": false, "clock": null, "study": null, "rounds": 1, "tie": "shared", "sanction": "warning", "touch_rule": false, "shortest_reveal": 1.0}','{"Zo\u00eb": 1, "Ben": 2}','["Ben"]',30.6,4,1,1);
INSERT INTO "games" VALUES(2,'2026-12-25T07:54:32+00:00','{"players": ["Ben"], "deck": "standard", "match": "rank", "turn_three": false, "teams": null, "one_flip": false, "clock": null, "study": null, "rounds": 1, "tie": "shared", "sanction": "miss_turn", "touch_rule": false, "shortest_reveal": 1.0}','{"Ben": 2}','["Ben"]',15.6,2,1,1);
INSERT INTO "games" VALUES(3,'2026-12-25T07:54:33+00:00','{"players": ["Ann", "Ben"], "deck": "standard", "match": "rank", "turn_three": false, "teams": null, "one_flip": false, "clock": null, "study": null, "rounds": 1, "tie": "shared", "sanction": "miss_turn", "touch_rule": false, "shortest_reveal": 1.0}','{"Ann": 0, "Ben": 1, "Cat": 0}','[]',13.8,2,1,0);
CREATE TABLE pictures (
    id INTEGER PRIMARY KEY,
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    name TEXT NOT NULL,
    bytes INTEGER NOT NULL,
    about TEXT NOT NULL,
    jpeg BLOB NOT NULL,
    UNIQUE (game, name)
);
INSERT INTO "pictures" VALUES(16,3,'table-1',160,'{"number": 1, "t": 0.0, "homography": [[480.0, 0.0, 1169.3195753111397], [0.0, 480.0, 970.4557019589054], [0.0, 0.0, 7.954554934089387]], "cards": {"0": [[38, 30], [99, 30], [99, 115], [38, 115]], "1": [[178, 112], [118, 113], [116, 29], [176, 28]], "2": [[258, 108], [197, 109], [196, 25], [256, 24]], "3": [[99, 213], [38, 214], [36, 130], [96, 128]], "4": [[114, 134], [174, 133], [176, 217], [115, 218]], "5": [[196, 131], [256, 134], [252, 218], [192, 216]]}}',X'FFD8FFE000104A46494600010100000100010000FFDB0043000201010101010201010102020202020403020202020504040304060506060605060606070908060709070606080B08090A0A0A0A0A06080B0C0B0A0C090A0A0AFFC0000B080008000801011100FFC4001400010000000000000000000000000000000AFFC40014100100000000000000000000000000000000FFDA0008010100003F003FEFFFD9');
CREATE TABLE remembered (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "remembered" VALUES('settings','{"players": ["Ann", "Ben"], "deck": "standard", "match": "rank", "turn_three": false, "teams": null, "one_flip": false, "clock": null, "study": null, "rounds": 1, "tie": "shared", "sanction": "miss_turn", "touch_rule": false, "shortest_reveal": 1.0}');
INSERT INTO "remembered" VALUES('camera','"Desk cam"');
CREATE TABLE results (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    result TEXT NOT NULL
);
INSERT INTO "results" VALUES(1,'{"format": 1, "started": "2026-12-25T07:54:28+00:00", "settings": {"players": ["Zo\u00eb", "Ben"], "deck": "standard", "match": "rank", "turn_three": false, "teams": null, "one_flip": false, "clock": null, "study": null, "rounds": 1, "tie": "shared", "sanction": "warning", "touch_rule": false, "shortest_reveal": 1.0}, "finished": true, "ended_early": false, "cards_dealt": 6, "scores": {"Zo\u00eb": 1, "Ben": 2}, "winners": ["Ben"], "turns": [{"player": "Zo\u00eb", "matched": true, "t": 3.16, "round": 1, "cards": [{"place": "row 1, column 1", "rank": "7", "suit": "H", "picture": null}, {"place": "row 2, column 2", "rank": "7", "suit": "C", "picture": null}]}, {"player": "Zo\u00eb", "matched": false, "t": 8.49, "round": 1, "cards": [{"place": "row 1, column 2", "rank": "K", "suit": "S", "picture": null}, {"place": "row 1, column 3", "rank": "2", "suit": "D", "picture": null}]}, {"player": "Ben", "matched": true, "t": 18.38, "round": 1, "cards": [{"place": "row 1, column 2", "rank": "K", "suit": "S", "picture": null}, {"place": "row 2, column 3", "rank": "K", "suit": "D", "picture": null}]}, {"player": "Ben", "matched": true, "t": 23.49, "round": 1, "cards": [{"place": "row 1, column 3", "rank": "2", "suit": "D", "picture": null}, {"place": "row 2, column 1", "rank": "2", "suit": "C", "picture": null}]}], "flags": [{"kind": "misplaced", "t": 13.72, "sentence": "The card from row 1, column 2 went down somewhere else.", "put_right": true}], "statistics": [{"player": "Zo\u00eb", "tries": 2, "by_memory": 0, "by_luck": 1, "passed_over": 0}, {"player": "Ben", "tries": 2, "by_memory": 0, "by_luck": 2, "passed_over": 0}], "perfect_tries": null}');
INSERT INTO "results" VALUES(2,'{"format": 1, "started": "2026-12-25T07:54:32+00:00", "settings": {"players": ["Ben"], "deck": "standard", "match": "rank", "turn_three": false, "teams": null, "one_flip": false, "clock": null, "study": null, "rounds": 1, "tie": "shared", "sanction": "miss_turn", "touch_rule": false, "shortest_reveal": 1.0}, "finished": true, "ended_early": false, "cards_dealt": 4, "scores": {"Ben": 2}, "winners": ["Ben"], "turns": [{"player": "Ben", "matched": true, "t": 3.18, "round": 1, "cards": [{"place": "row 1, column 1", "rank": "7", "suit": "H", "picture": null}, {"place": "row 2, column 1", "rank": "7", "suit": "C", "picture": null}]}, {"player": "Ben", "matched": true, "t": 8.51, "round": 1, "cards": [{"place": "row 1, column 2", "rank": "K", "suit": "S", "picture": null}, {"place": "row 2, column 2", "rank": "K", "suit": "D", "picture": null}]}], "flags": [], "statistics": [{"player": "Ben", "tries": 2, "by_memory": 0, "by_luck": 2, "passed_over": 0}], "perfect_tries": 2}');
CREATE TABLE scores (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    person TEXT NOT NULL,
    player TEXT NOT NULL,
    pairs INTEGER NOT NULL,
    won INTEGER NOT NULL,
    solitaire_cards INTEGER,
    solitaire_tries INTEGER,
    PRIMARY KEY (game, person)
) WITHOUT ROWID;
INSERT INTO "scores" VALUES(1,'ben','Ben',2,1,NULL,NULL);
INSERT INTO "scores" VALUES(1,'zoë','Zoë',1,0,NULL,NULL);
INSERT INTO "scores" VALUES(2,'ben','Ben',2,0,4,2);
CREATE TABLE standings (
    person TEXT PRIMARY KEY,
    player TEXT NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    most_pairs INTEGER NOT NULL,
    solitaire TEXT NOT NULL
);
INSERT INTO "standings" VALUES('zoë','Zoë',1,0,1,'[]');
INSERT INTO "standings" VALUES('ben','Ben',2,1,2,'[[4, 2]]');
CREATE TABLE trackers (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    hints TEXT NOT NULL,
    memory BLOB
);
INSERT INTO "trackers" VALUES(1,'{"deck": "standard", "study": false, "area": [[0.0, 0.0], [1.0, 1.0]], "added": [], "dropped": [], "first_row": "top"}',NULL);
INSERT INTO "trackers" VALUES(2,'{"deck": "standard", "study": false, "area": [[0.0, 0.0], [1.0, 1.0]], "added": [], "dropped": [], "first_row": "top"}',NULL);
INSERT INTO "trackers" VALUES(3,'{"deck": "standard", "study": false, "area": [[0.0, 0.0], [1.0, 1.0]], "added": [], "dropped": [], "first_row": "top"}',X'302039');
CREATE INDEX pictures_by_age ON pictures (game, bytes);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',3);
COMMIT;
