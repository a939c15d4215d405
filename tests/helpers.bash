# shellcheck shell=bash
# What every test file loads. $FSCOV is the program, and each test starts in an empty directory.

bats_require_minimum_version 1.5.0

TESTS=$(dirname "${BASH_SOURCE[0]}")
export FSCOV=${FSCOV:-$TESTS/../build/fscov}

setup() {
	cd "$BATS_TEST_TMPDIR" || return
}

fscov() {
	"$FSCOV" "$@"
}

# query SQL: asks the database through sqlite3, with no help from fscov.
query() {
	sqlite3 -cmd '.timeout 10000' -batch -noheader -list "${DB:-fscov.db}" "$1"
}

# same ACTUAL EXPECTED
same() {
	diff -u --label expected --label actual <(echo "$2") <(echo "$1")
}

# refused STATUS PATTERN ARGUMENT...: fscov exits with STATUS, and its error matches PATTERN.
refused() {
	local expected=$1 pattern=$2 actual=0 message
	shift 2
	message=$(fscov "$@" 2>&1 >/dev/null) || actual=$?
	echo "exit $actual: $message"
	# shellcheck disable=SC2053 # it is meant as a pattern
	[[ $actual -eq $expected && $message == *fscov:\ *$pattern* ]]
}

# build_program [COMPILER] [FLAG]...: builds all C files here as ./a.out, with coverage.
build_program() {
	"${@:-gcc}" -w --coverage -c ./*.c
	"${1:-gcc}" --coverage ./*.o
}

# measure TEST [ARGUMENT]...: runs ./a.out, and moves its counters into counters/TEST.
measure() {
	local test=$1
	shift
	./a.out "$@"
	mkdir -p "counters/$test"
	mv ./*.gcda "counters/$test"
}

# tracefile NAME LINE=COUNT...: writes NAME.info, with those lines of fs/demo/a.c.
tracefile() {
	local name=$1
	shift
	{
		echo SF:fs/demo/a.c
		printf 'DA:%s\n' "${@/=/,}"
		echo end_of_record
	} >"$name.info"
}

# unchanged_by COMMAND...: the command leaves the contents of the database as they were.
unchanged_by() {
	local before
	before=$(query .dump | cksum)
	"$@"
	same "$(query .dump | cksum)" "$before"
}
