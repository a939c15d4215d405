-- The format of an fscov database. `PRAGMA user_version` holds its version, and
-- `PRAGMA application_id` is "fscv". Any SQLite can read the tables and views here; `fscov sql`
-- adds per-test rows and source text, which docs/database.md describes.

--------------------------------------------------------------------------------------------------
-- What was measured

-- The instrumented objects of one compilation.
CREATE TABLE build (
	id INTEGER PRIMARY KEY,
	digest TEXT NOT NULL UNIQUE, -- counts add up only within one digest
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
-- Why lines were missed

-- A run's classification is current while `tests` equals run_total.tests.
CREATE TABLE classification (
	run INTEGER PRIMARY KEY REFERENCES run,
	tests INTEGER NOT NULL
);

CREATE TABLE run_component (
	run INTEGER NOT NULL REFERENCES run,
	component TEXT NOT NULL,
	lines INTEGER NOT NULL,
	lines_covered INTEGER NOT NULL,
	PRIMARY KEY (run, component)
) WITHOUT ROWID;

-- Each uncovered line of the run's own files.
CREATE TABLE miss (
	run INTEGER NOT NULL REFERENCES run,
	file INTEGER NOT NULL REFERENCES file,
	line INTEGER NOT NULL,
	function TEXT,
	component TEXT NOT NULL,
	cause TEXT NOT NULL,
	subcause TEXT,
	origin TEXT NOT NULL CHECK (origin IN ('rule', 'proven', 'review')),
	PRIMARY KEY (run, file, line)
) WITHOUT ROWID;

CREATE VIEW components AS
SELECT r.name AS run, r.fs, component, lines, lines_covered AS covered,
	100.0 * lines_covered / lines AS coverage
FROM run r JOIN run_component c ON c.run = r.id;

CREATE VIEW uncovered_lines AS
SELECT r.name AS run, r.fs, path AS file, line, function, component, cause, subcause, origin
FROM run r JOIN miss m ON m.run = r.id JOIN file ON file.id = m.file;

-- `share` is a percentage of the run's uncovered lines.
CREATE VIEW causes AS
SELECT r.name AS run, r.fs, cause, subcause, count(*) AS lines,
	100.0 * count(*) / (SELECT count(*) FROM miss WHERE run = r.id) AS share
FROM run r JOIN miss m ON m.run = r.id
GROUP BY r.name, cause, subcause;
