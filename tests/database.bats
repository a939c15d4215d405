#!/usr/bin/env bats
# The database keeps what it was given, whatever happens to fscov or the disk.

load helpers

# many_tests N: as many tracefiles, each of which covers 20,000 lines.
many_tests() {
	seq -f 'DA:%g,7' 20000 | sed '1i SF:fs/demo/a.c' | sed '$a end_of_record' >many
	for ((i = 0; i < $1; i++)); do
		ln -s many "t$i.info"
	done
}

# Each stored test is whole, and the totals are the sum of exactly those.
check_whole() {
	same "$(query 'PRAGMA integrity_check')" ok
	same "$(query 'SELECT count(*) FROM test')" "$(query 'SELECT count(*) FROM test_counters')"
	same "$(query 'SELECT count(*) * 7 FROM test')" \
		"$(query 'SELECT sum(count) FROM line_counts WHERE line = 20000')"
}

@test "kill -9 at any moment of an import leaves only whole tests" {
	many_tests 8
	started=$(date +%s%N)
	fscov import --run first t*.info
	microseconds=$((($(date +%s%N) - started) / 1000))
	for tenth in 1 3 5 6 7 8 9 10 11; do
		timeout -s KILL "$((microseconds * tenth / 10))e-6" "$FSCOV" import --run "r$tenth" t*.info || true
		check_whole
	done
	fscov import --run last t0.info
}

@test "kill -9 at any moment of the first import leaves nothing, or all of it" {
	many_tests 2
	started=$(date +%s%N)
	fscov import --run timed t*.info
	microseconds=$((($(date +%s%N) - started) / 1000))
	for tenth in 2 5 7 8 9 10; do
		rm fscov.db*
		timeout -s KILL "$((microseconds * tenth / 10))e-6" "$FSCOV" import --run first t*.info || true
		fscov import --run second t0.info
		check_whole
	done
}

@test "a full disk is an error, and loses nothing" {
	many_tests 2
	mkdir small
	export -f same query check_whole refused fscov
	export DB=small/fscov.db
	unshare --map-root-user --mount true || skip "cannot make a mount namespace"
	unshare --map-root-user --mount bash -ec '
		mount -t tmpfs -o size=4M tmpfs small
		fscov import --db small/fscov.db --run first t0.info
		head -c 100K /dev/zero >small/spare
		cat /dev/zero >small/filler || rm small/spare
		refused 1 full import --db small/fscov.db --run second t1.info
		rm small/filler
		check_whole
		fscov import --db small/fscov.db --run second t1.info'
}

@test "readers work while a writer holds the database" {
	tracefile a 1=1 2=0
	fscov import --run r a.info
	same "$(query 'PRAGMA journal_mode')" wal
	printf '%s\n' 'BEGIN IMMEDIATE; DELETE FROM test;' \
		".system timeout 20 '$FSCOV' tests a.c:1 >seen" | sqlite3 fscov.db
	grep '^a ' seen
}

@test "a newer format, another program's database and a missing one are refused" {
	refused 1 'no database fscov.db' report summary
	[ ! -e fscov.db ]
	tracefile a 1=1
	fscov import --run r a.info
	same "$(query 'PRAGMA user_version')" 1
	query 'PRAGMA user_version = 2'
	unchanged_by refused 1 'format 2*newer fscov' import --run s a.info
	rm fscov.db
	query 'CREATE TABLE other (x)'
	unchanged_by refused 1 'not an fscov database' import --run r a.info
}

two_databases() {
	echo 'int main(int argc, char **argv) { return argc > 5; }' >a.c
	build_program
	measure one && measure two x
	fscov import --db one.db --build . --run r counters/one
	fscov import --db two.db --build . --run r counters/two
}

@test "merge adds up runs of one name and build, and no test twice" {
	two_databases
	DB=two.db query "UPDATE test SET verdict = 'fail', seconds = 2; INSERT INTO test_log VALUES (1, 'oh')"
	fscov merge one.db two.db
	fscov merge two.db
	same "$(query 'SELECT run, count FROM line_counts')" 'r|2'
	same "$(query 'SELECT name, verdict, seconds, text FROM test JOIN test_log ON test = id')" 'two|fail|2.0|oh'
	same "$(query 'SELECT count(*) FROM source')" 1
}

@test "merge refuses to add counts of another build, and --prefix keeps both" {
	two_databases
	echo 'int more(void) { return 1; }' >>a.c
	build_program && measure three
	fscov import --build . --run r counters/three
	unchanged_by refused 1 'one.db*another build*--prefix' merge one.db
	fscov merge --prefix old- one.db two.db
	same "$(query 'SELECT run, tests FROM summary')" $'old-r|2\nr|1'
}

@test "merge refuses two results for one test" {
	tracefile a 1=1
	fscov import --run r a.info
	tracefile a 1=2
	fscov import --db other.db --run r a.info
	unchanged_by refused 1 'another result for a' merge other.db
}
