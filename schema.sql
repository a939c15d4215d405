-- The format of an fscov database. `PRAGMA user_version` holds its version, and
-- `PRAGMA application_id` is "fscv". Any SQLite can read the tables and views here; `fscov sql`
-- adds per-test rows and source text, which docs/database.md describes.

--------------------------------------------------------------------------------------------------
-- What was measured

-- The instrumented objects of one compilation.
CREATE TABLE build (
	id INTEGER PRIMARY KEY,
	digest TEXT NOT NULL UNIQUE, -- of the plan and the sources, as they are stored
	kernel TEXT,                 -- its release, if it is a kernel
	tree TEXT,                   -- the build directory, which may since have changed or gone
	first_file INTEGER NOT NULL, -- the plan's files are numbered on from this file.id
	plan BLOB NOT NULL           -- the arrays of cov/plan.h, as one zstd frame
);

CREATE TABLE file (
	id INTEGER PRIMARY KEY,
	build INTEGER NOT NULL REFERENCES build,
	path TEXT NOT NULL, -- from the root of the source tree
	UNIQUE (build, path)
);

-- Absent for a file that was not at hand.
CREATE TABLE source (
	file INTEGER PRIMARY KEY REFERENCES file,
	text BLOB NOT NULL -- one zstd frame
);

-- One file system under one configuration.
CREATE TABLE run (
	id INTEGER PRIMARY KEY,
	name TEXT NOT NULL UNIQUE,
	batch TEXT NOT NULL, -- shared by the runs that one command made
	build INTEGER NOT NULL REFERENCES build,
	fs TEXT,
	suite TEXT,
	started TEXT NOT NULL -- ISO 8601, in UTC
);

-- What a run's guests were given, in words and in the order of the rows. An import has none.
CREATE TABLE run_setting (
	run INTEGER NOT NULL REFERENCES run,
	name TEXT NOT NULL,
	value TEXT NOT NULL,
	UNIQUE (run, name)
);

-- What `fscov run` was asked to do, for --resume. A run that was imported or merged has no row.
CREATE TABLE run_order (
	run INTEGER PRIMARY KEY REFERENCES run,
	config TEXT NOT NULL, -- its name. The next four are what that meant at the time
	mkfs_options TEXT NOT NULL,
	mount_options TEXT NOT NULL,
	test_mount_options TEXT NOT NULL,
	devices TEXT NOT NULL,
	test_limit INTEGER NOT NULL, -- 0: none
	timeout INTEGER NOT NULL,    -- seconds
	save_counters TEXT,
	kernel_digest TEXT NOT NULL,
	suite_digest TEXT NOT NULL
);

CREATE TABLE ordered_test (
	run INTEGER NOT NULL REFERENCES run,
	position INTEGER NOT NULL,
	name TEXT NOT NULL,
	PRIMARY KEY (run, position)
) WITHOUT ROWID;

--------------------------------------------------------------------------------------------------
-- Each test. A test, its counts and its share of the totals are committed together.

CREATE TABLE test (
	id INTEGER PRIMARY KEY,
	run INTEGER NOT NULL REFERENCES run,
	name TEXT NOT NULL,
	verdict TEXT CHECK (verdict IN ('pass', 'fail', 'skip', 'crash', 'timeout')), -- NULL: imported
	reason TEXT,   -- for any verdict but a pass
	seconds REAL,  -- NULL: imported
	lines INTEGER, -- of the run's own that it covered. NULL: it has no counts, as after a skip
	UNIQUE (run, name)
);

CREATE TABLE test_log (
	test INTEGER PRIMARY KEY REFERENCES test,
	text TEXT NOT NULL
);

-- The plan's counters as a "sparse vector". That is cut into segments of 4,096 values, so that one
-- function can be read without the rest. It holds, as 32-bit little-endian numbers, the offset in
-- the blob at which each segment ends; then the segments. A segment of zeros is empty. Any other is
-- a zstd frame of pairs in LEB128: how many zeros come before the next value, and that value.
CREATE TABLE test_counters (
	test INTEGER PRIMARY KEY REFERENCES test,
	counters BLOB NOT NULL
);

-- Follows from the counters, and spares solving them to compare tests.
CREATE TABLE test_coverage (
	test INTEGER PRIMARY KEY REFERENCES test,
	lines BLOB NOT NULL -- a bit for each line of the plan, in 64-bit words, as one zstd frame
);

--------------------------------------------------------------------------------------------------
-- The sums over a run's tests

CREATE TABLE run_total (
	run INTEGER PRIMARY KEY REFERENCES run,
	tests INTEGER NOT NULL, -- how many are in the sums
	counters BLOB NOT NULL, -- a sparse vector
	points BLOB NOT NULL    -- a sparse vector of the counts of lines, functions and branches
);

CREATE TABLE run_file (
	run INTEGER NOT NULL REFERENCES run,
	file INTEGER NOT NULL REFERENCES file,
	own INTEGER NOT NULL, -- 0 for code inlined from elsewhere, which is left out of every total
	lines INTEGER NOT NULL,
	lines_covered INTEGER NOT NULL,
	functions INTEGER NOT NULL,
	functions_covered INTEGER NOT NULL,
	branches INTEGER NOT NULL,
	branches_covered INTEGER NOT NULL,
	PRIMARY KEY (run, file)
) WITHOUT ROWID;

CREATE TABLE run_line (
	run INTEGER NOT NULL REFERENCES run,
	file INTEGER NOT NULL REFERENCES file,
	line INTEGER NOT NULL,
	count INTEGER NOT NULL,
	branches INTEGER NOT NULL,
	branches_covered INTEGER NOT NULL,
	PRIMARY KEY (run, file, line)
) WITHOUT ROWID;

CREATE TABLE run_function (
	run INTEGER NOT NULL REFERENCES run,
	file INTEGER NOT NULL REFERENCES file,
	line INTEGER NOT NULL,
	name TEXT NOT NULL,
	count INTEGER NOT NULL,
	PRIMARY KEY (run, file, line, name)
) WITHOUT ROWID;

-- In every view, `run` is a run's name, `file` is a path and `coverage` is a percentage.

CREATE VIEW summary AS
SELECT r.name AS run, r.fs,
	(SELECT count(*) FROM test WHERE run = r.id) AS tests,
	(SELECT count(*) FROM test WHERE run = r.id AND verdict = 'pass') AS passed,
	(SELECT count(*) FROM test WHERE run = r.id AND verdict IN ('fail', 'crash', 'timeout')) AS failed,
	(SELECT count(*) FROM test WHERE run = r.id AND verdict = 'skip') AS skipped,
	sum(lines) AS lines, sum(lines_covered) AS covered,
	100.0 * sum(lines_covered) / sum(lines) AS coverage,
	100.0 * sum(functions_covered) / sum(functions) AS function_coverage,
	100.0 * sum(branches_covered) / sum(branches) AS branch_coverage
FROM run r LEFT JOIN run_file f ON f.run = r.id AND own
GROUP BY r.name;

CREATE VIEW skips AS
SELECT r.name AS run, r.fs, count(*) AS tests, reason, min(t.name) AS example
FROM run r JOIN test t ON t.run = r.id AND verdict = 'skip'
GROUP BY r.name, reason;

CREATE VIEW test_results AS
SELECT r.name AS run, r.fs, t.name AS test, verdict, reason, seconds, text AS log
FROM run r JOIN test t ON t.run = r.id LEFT JOIN test_log l ON l.test = t.id;

CREATE VIEW files AS
SELECT r.name AS run, r.fs, path AS file, lines, lines_covered AS covered,
	100.0 * lines_covered / lines AS coverage,
	functions, functions_covered, branches, branches_covered
FROM run r JOIN run_file f ON f.run = r.id AND own JOIN file ON file.id = f.file;

CREATE VIEW functions AS
SELECT r.name AS run, r.fs, path AS file, line, n.name AS function, count
FROM run r JOIN run_file f ON f.run = r.id AND own JOIN file ON file.id = f.file
	JOIN run_function n ON n.run = r.id AND n.file = f.file;

-- Inlined headers too.
CREATE VIEW line_counts AS
SELECT r.name AS run, r.fs, path AS file, line, count, l.branches, l.branches_covered
FROM run r JOIN file ON file.build = r.build JOIN run_line l ON l.run = r.id AND l.file = file.id;

--------------------------------------------------------------------------------------------------
-- Why lines were missed. docs/causes.md explains gates, causes and remedies.

-- The syntax trees of a build, so that it can be classified again with its tree gone.
CREATE TABLE facts (
	digest TEXT PRIMARY KEY, -- of the objects' stamps, the sources that were parsed, and the format
	build INTEGER NOT NULL REFERENCES build,
	nodes BLOB NOT NULL      -- those of classify/facts.h, as one zstd frame
);

-- A run's classification is current while `tests` equals run_total.tests, and `digest` is this
-- fscov's. All the tables below are then replaced together.
CREATE TABLE classification (
	run INTEGER PRIMARY KEY REFERENCES run,
	tests INTEGER NOT NULL,
	digest TEXT NOT NULL -- of the built-in rules and the classifier's sources
);

-- The files of `classify --rules`, which apply again whenever the run grows.
CREATE TABLE user_rules (
	run INTEGER NOT NULL REFERENCES run,
	position INTEGER NOT NULL,
	name TEXT NOT NULL,
	text TEXT NOT NULL,
	PRIMARY KEY (run, position)
) WITHOUT ROWID;

-- Each line with code of the run's own files, covered or not, lies in exactly one region.
CREATE TABLE region (
	run INTEGER NOT NULL REFERENCES run,
	file INTEGER NOT NULL REFERENCES file,
	first_line INTEGER NOT NULL,
	last_line INTEGER NOT NULL,
	function TEXT, -- NULL where none is known
	component TEXT NOT NULL,
	lines INTEGER NOT NULL,
	lines_covered INTEGER NOT NULL,
	PRIMARY KEY (run, file, first_line)
) WITHOUT ROWID;

-- What keeps some lines from running. Its cause is the one that the rules give.
CREATE TABLE gate (
	run INTEGER NOT NULL REFERENCES run,
	id INTEGER NOT NULL, -- from 1, by falling `lines`. Each classification numbers anew
	file INTEGER NOT NULL REFERENCES file,
	line INTEGER NOT NULL,
	function TEXT,
	kind TEXT NOT NULL CHECK (kind IN (
		'branch',       -- a condition that never had the needed value
		'case',         -- of a switch, never chosen
		'loop',         -- never entered, or never run to its end
		'entry',        -- a function that only a table or a callback names
		'unreferenced', -- a function that nothing names
		'scope',        -- start-up or debugging code, whatever leads to it
		'none')),       -- no gate was found
	condition TEXT,     -- its source text; for an entry, the slot that holds the function
	needs TEXT,         -- 'true' or 'false', or a case's label
	operand TEXT,       -- the part of a compound condition that blocked
	evaluated INTEGER NOT NULL, -- how often
	counted_line INTEGER NOT NULL, -- the line of `file` whose tests evaluated it, or 0
	cause TEXT NOT NULL,
	subcause TEXT,
	rule TEXT,          -- the name of the rule or the analysis that gave the cause
	rule_source TEXT,   -- a rule's FILE:LINE
	remedy TEXT,        -- in words, such as "mkfs.ext4 -O inline_data"
	remedy_kind TEXT,   -- for programs: "mkfs". docs/rules.md lists the kinds
	remedy_argument TEXT, -- "-O inline_data". NULL if none is known exactly
	lines INTEGER NOT NULL, -- uncovered behind it
	PRIMARY KEY (run, id)
) WITHOUT ROWID;

-- From a gate on a variable, step by step to what would have set it.
CREATE TABLE gate_evidence (
	run INTEGER NOT NULL,
	gate INTEGER NOT NULL,
	position INTEGER NOT NULL,
	file INTEGER NOT NULL REFERENCES file,
	line INTEGER NOT NULL,
	function TEXT,
	note TEXT NOT NULL,
	PRIMARY KEY (run, gate, position),
	FOREIGN KEY (run, gate) REFERENCES gate
) WITHOUT ROWID;

-- How a gate leads to `function`, which never ran. Position 0 is the call nearest the gate, and the
-- last is the one of `function` itself.
CREATE TABLE gate_call (
	run INTEGER NOT NULL,
	gate INTEGER NOT NULL,
	function TEXT NOT NULL,
	position INTEGER NOT NULL,
	file INTEGER NOT NULL REFERENCES file,
	line INTEGER NOT NULL,
	caller TEXT NOT NULL,
	verb TEXT NOT NULL, -- "calls", "passes", "installs" or "queues"
	callee TEXT NOT NULL,
	PRIMARY KEY (run, gate, function, position),
	FOREIGN KEY (run, gate) REFERENCES gate
) WITHOUT ROWID;

-- Each uncovered line of the run's own files. While `origin` is 'rule', its cause is its gate's.
CREATE TABLE miss (
	run INTEGER NOT NULL REFERENCES run,
	file INTEGER NOT NULL REFERENCES file,
	line INTEGER NOT NULL,
	function TEXT,
	component TEXT NOT NULL,
	gate INTEGER NOT NULL,
	cause TEXT NOT NULL,
	subcause TEXT,
	origin TEXT NOT NULL CHECK (origin IN ('rule', 'proven', 'review')),
	PRIMARY KEY (run, file, line),
	FOREIGN KEY (run, gate) REFERENCES gate
) WITHOUT ROWID;

-- Code that no test could run, which may be a bug.
CREATE TABLE suspect (
	run INTEGER NOT NULL REFERENCES run,
	file INTEGER NOT NULL REFERENCES file,
	line INTEGER NOT NULL,
	function TEXT NOT NULL,
	component TEXT NOT NULL,
	kind TEXT NOT NULL CHECK (kind IN ('impossible', 'shadowed', 'unreferenced')),
	detail TEXT NOT NULL,
	PRIMARY KEY (run, file, line, function, kind)
) WITHOUT ROWID;

CREATE VIEW regions AS
SELECT r.name AS run, r.fs, path AS file, first_line, last_line, function, component, lines,
	lines_covered AS covered
FROM run r JOIN region g ON g.run = r.id JOIN file ON file.id = g.file;

CREATE VIEW line_components AS
SELECT r.name AS run, r.fs, path AS file, line, function, component, count
FROM run r JOIN region g ON g.run = r.id JOIN file ON file.id = g.file
	JOIN run_line l ON l.run = r.id AND l.file = g.file AND line BETWEEN first_line AND last_line;

CREATE VIEW components AS
SELECT run, fs, component, sum(lines) AS lines, sum(covered) AS covered,
	100.0 * sum(covered) / sum(lines) AS coverage
FROM regions GROUP BY run, component;

CREATE VIEW uncovered_lines AS
SELECT r.name AS run, r.fs, path AS file, line, function, component, cause, subcause, origin, gate
FROM run r JOIN miss m ON m.run = r.id JOIN file ON file.id = m.file;

-- `share` is a percentage of the run's uncovered lines.
CREATE VIEW causes AS
SELECT r.name AS run, r.fs, cause, subcause, count(*) AS lines,
	100.0 * count(*) / (SELECT count(*) FROM miss WHERE run = r.id) AS share
FROM run r JOIN miss m ON m.run = r.id
GROUP BY r.name, cause, subcause;

CREATE VIEW gates AS
SELECT r.name AS run, r.fs, g.id AS gate, path AS file, line, function, kind, condition, needs,
	operand, evaluated, counted_line, cause, subcause, rule, rule_source, remedy, remedy_kind,
	remedy_argument, lines
FROM run r JOIN gate g ON g.run = r.id JOIN file ON file.id = g.file;

CREATE VIEW evidence AS
SELECT r.name AS run, r.fs, gate, position, path AS file, line, function, note
FROM run r JOIN gate_evidence e ON e.run = r.id JOIN file ON file.id = e.file;

CREATE VIEW call_chains AS
SELECT r.name AS run, r.fs, gate, function, position, path AS file, line, caller, verb, callee
FROM run r JOIN gate_call c ON c.run = r.id JOIN file ON file.id = c.file;

CREATE VIEW suspects AS
SELECT r.name AS run, r.fs, path AS file, line, function, component, kind, detail
FROM run r JOIN suspect s ON s.run = r.id JOIN file ON file.id = s.file;

--------------------------------------------------------------------------------------------------
-- What people said. docs/review.md explains it. These first two tables only ever grow, and refer to
-- no run or build, so that nothing which happens to those can lose a review.

CREATE TABLE review (
	id INTEGER PRIMARY KEY,    -- the order in which this database learnt of them
	name TEXT NOT NULL UNIQUE, -- the same in every database. Its end is a digest of what it says
	author TEXT NOT NULL,
	time TEXT NOT NULL,        -- ISO 8601, in UTC
	undoes TEXT,               -- the name of a review that this takes back. It then has no cause
	cause TEXT,
	subcause TEXT,
	note TEXT,
	-- The code that it is about, as its author saw it:
	kind TEXT NOT NULL CHECK (kind IN ('gate', 'function', 'lines')),
	path TEXT NOT NULL,
	first_line INTEGER NOT NULL,
	last_line INTEGER NOT NULL,
	function TEXT,
	gate TEXT,             -- which of those on first_line: its kind, its condition, and what it needs
	version TEXT NOT NULL, -- a digest of the file's text, or of the build if that was not at hand
	fingerprint TEXT,      -- a digest of these lines and their neighbours
	CHECK ((cause IS NULL) != (undoes IS NULL))
);
CREATE INDEX review_by_undoes ON review (undoes);
CREATE INDEX review_by_place ON review (path, first_line);

CREATE TABLE review_source (
	version TEXT PRIMARY KEY,
	text BLOB NOT NULL -- one zstd frame
);

-- Where a review's code is in a classified run. Reviews of other file systems have no row.
CREATE TABLE review_place (
	run INTEGER NOT NULL REFERENCES run,
	review INTEGER NOT NULL REFERENCES review,
	file INTEGER REFERENCES file, -- NULL, as are the lines, if the code has changed
	first_line INTEGER,
	last_line INTEGER,
	PRIMARY KEY (run, review)
) WITHOUT ROWID;
CREATE INDEX review_place_by_line ON review_place (run, file, first_line);

-- The uncovered lines that each placed review speaks of, whether or not it prevails.
CREATE TABLE review_line (
	run INTEGER NOT NULL REFERENCES run,
	file INTEGER NOT NULL REFERENCES file,
	line INTEGER NOT NULL,
	review INTEGER NOT NULL REFERENCES review,
	PRIMARY KEY (run, file, line, review)
) WITHOUT ROWID;
CREATE INDEX review_line_by_review ON review_line (run, review);
CREATE INDEX miss_by_gate ON miss (run, gate);

-- The reviews that give a cause and were not taken back.
CREATE VIEW live_review AS
SELECT * FROM review v
WHERE cause IS NOT NULL AND NOT EXISTS (SELECT 1 FROM review WHERE undoes = v.name);

-- Of several on a line, the latest prevails.
CREATE VIEW decided_line AS
SELECT run, file, line, review FROM review_line l WHERE review = (
	SELECT id FROM review_line k CROSS JOIN live_review ON id = k.review
	WHERE (k.run, k.file, k.line) = (l.run, l.file, l.line) ORDER BY time DESC, id DESC);

-- Every review in every run that it concerns. A stale one has the file and lines that it was made on.
CREATE VIEW reviews AS
SELECT r.name AS run, r.fs, v.id AS number, v.name AS id, kind, coalesce(f.path, v.path) AS file,
	coalesce(p.first_line, v.first_line) AS line, coalesce(p.last_line, v.last_line) AS last_line,
	function, gate, cause, subcause, note, author, time, undoes, version,
	(SELECT count(*) FROM decided_line WHERE run = r.id AND review = v.id) AS lines,
	CASE
	WHEN undoes IS NOT NULL THEN 'undo'
	WHEN EXISTS (SELECT 1 FROM review WHERE undoes = v.name) THEN 'undone'
	WHEN p.file IS NULL THEN 'stale'
	WHEN EXISTS (SELECT 1 FROM decided_line WHERE run = r.id AND review = v.id) THEN 'current'
	WHEN EXISTS (SELECT 1 FROM review_line WHERE run = r.id AND review = v.id) OR EXISTS (
		SELECT 1 FROM review_place q INDEXED BY review_place_by_line
			JOIN live_review w ON w.id = q.review
		WHERE (q.run, q.file, q.first_line, q.last_line) = (r.id, p.file, p.first_line, p.last_line)
			AND w.kind = v.kind AND w.gate IS v.gate AND (w.time, w.id) > (v.time, v.id)
	) THEN 'replaced'
	ELSE 'current' END AS state
FROM run r JOIN review_place p ON p.run = r.id JOIN review v ON v.id = p.review
	LEFT JOIN file f ON f.id = p.file;
