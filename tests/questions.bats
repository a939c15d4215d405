#!/usr/bin/env bats
# tests, report tests, minimize, diff and sql.

load helpers

# Three tests of one program: "small" runs line 12, "large" line 14, and "none" neither.
three_tests() {
	cat >a.c <<-'END'
		#include <stdlib.h>
		static int sum;
		static inline __attribute__((always_inline)) void note(int n)
		{
			sum += n;
		}
		void add(int n)
		{
			if (n > 1000)
				abort();
			if (n < 10)
				note(n + 1);
			else
				sum += labs(n -
					    10);
		}
		int main(int argc, char **argv)
		{
			for (int i = 1; i < argc; i++)
				add(atoi(argv[i]));
			return 0;
		}
	END
	build_program
	measure small 1 2 3
	measure large 50
	measure none
	fscov import --build . --run r counters/*
}

ask() {
	fscov tests "$@" | tr -s ' '
}

# patch_of SED: writes the change that SED makes to a.c as forward.patch, and its undoing as back.patch.
patch_of() {
	sed "$1" a.c >changed
	diff -u --label a/a.c --label b/a.c a.c changed >forward.patch || true
	diff -u --label a/a.c --label b/a.c changed a.c >back.patch || true
}

# timed TEST=SECONDS...
timed() {
	for pair; do
		query "UPDATE test SET seconds = ${pair#*=} WHERE name = '${pair%=*}'"
	done
}

@test "tests names who ran a line or a function, and how often" {
	three_tests
	same "$(ask a.c:9)" $'small 3\nlarge 1'
	same "$(ask "$PWD/a.c:14")" 'large 1'
	same "$(ask add)" $'small 3\nlarge 1'
	same "$(ask a.c:10)" ''
	same "$(ask add --format csv)" $'test,count,seconds,run\nsmall,3,,r\nlarge,1,,r'
}

@test "tests finds a function that was inlined everywhere" {
	three_tests
	same "$(ask note)" 'small 3'
}

@test "tests says what is wrong with a place" {
	three_tests
	refused 1 'a.c:13 has no code*nearest*12' tests a.c:13
	refused 1 'no file b.c' tests b.c:1
	refused 1 'no function subtract' tests subtract
	refused 2 'FILE:LINE or FUNCTION' tests a.c:0
}

@test "tests asks the latest run that measured the file" {
	three_tests
	tracefile other 1=1
	fscov import --run later other.info
	same "$(ask add)" $'small 3\nlarge 1'
}

@test "tests --diff gives tests for the touched lines, and the lines that none runs" {
	three_tests
	patch_of '10s/abort()/exit(1)/; 12s/+ 1/- 1/'
	same "$(ask --diff forward.patch)" $'small\n# no test runs a.c:10'
	same "$(ask --diff back.patch)" $'small\n# no test runs a.c:10'
	same "$(sed 's/$/\r/' forward.patch | ask --diff -)" $'small\n# no test runs a.c:10'
}

@test "tests --diff counts a continued line and an insertion, but not a comment" {
	three_tests
	patch_of '15s/10/11/'
	same "$(ask --diff forward.patch)" large
	patch_of '11a sum++,'
	same "$(ask --diff forward.patch)" small
	patch_of '11a /* a remark */'
	same "$(ask --diff forward.patch)" ''
	patch_of '16a int unrelated;'
	same "$(ask --diff forward.patch)" '# no counts for a.c:17, which is outside the measured functions'
}

@test "tests --diff takes the quickest test, and finds a hunk that has moved" {
	three_tests
	patch_of '9s/1000/2000/'
	sed -i 's/^@@ -6,7 +6,7/@@ -106,7 +106,7/' forward.patch
	timed small=1 large=9 none=1
	same "$(ask --diff forward.patch)" small
	timed small=20
	same "$(ask --diff forward.patch)" large
}

@test "tests --diff refuses a patch that is cut short or of other code" {
	three_tests
	patch_of '9s/1000/2000/'
	head -n -2 forward.patch >cut.patch
	refused 1 'cut.patch:9: the patch is cut short' tests --diff cut.patch
	sed 's/1000/3000/' forward.patch >other.patch
	refused 1 'a.c:6 fits*neither' tests --diff other.patch
	refused 1 'no hunks' tests --diff a.c
}

@test "tests --diff follows a rename, and takes an empty patch" {
	three_tests
	patch_of '15s/10/11/'
	same "$(sed 's|b/a.c|b/moved.c|' forward.patch | ask --diff -)" large
	fscov tests --diff /dev/null
}

two_filesystems() {
	for fs in ext4 xfs; do
		printf '%s\n' SF:fs/$fs/inode.c DA:1,1 end_of_record >"on-$fs.info"
		fscov import --run $fs --fs $fs "on-$fs.info"
		printf '%s\n' "+++ b/fs/$fs/inode.c" '@@ -1 +1 @@' -old +new >>both.patch
	done
}

@test "a question reaches the latest run of each file system" {
	two_filesystems
	same "$(ask --diff both.patch | xargs)" '# run ext4 on-ext4 # run xfs on-xfs'
	refused 1 'could be fs/ext4/inode.c or fs/xfs/inode.c' tests inode.c:1
}

@test "the run that was added to last is the default, and takes no other file system" {
	two_filesystems
	cat on-*.info >both.info
	cp on-ext4.info more.info
	fscov import --run ext4 more.info
	same "$(fscov report files --path ./fs/ext4 --format csv | cut -d, -f1 | xargs)" 'run ext4'
	refused 1 "run 'ext4' is not of xfs" import --run ext4 --fs xfs both.info
}

@test "report skips ranks the reasons, and JUnit has every verdict" {
	for name in a b c d e; do
		tracefile $name 1=1
	done
	fscov import --run r ./*.info
	refused 1 'no verdicts' export --format junit
	query "UPDATE test SET verdict = 'skip', reason = iif(name = 'a', 'rare', 'no <fio>');
		UPDATE test SET verdict = iif(name = 'd', 'fail', 'crash') WHERE name >= 'd';
		INSERT INTO test_log SELECT id, ']]>' || char(27) FROM test"
	same "$(fscov report skips --format csv | cut -d, -f3- | tail -n +2)" $'2,b,no <fio>\n1,a,rare'
	fscov export --format junit | python3 -c '
import sys, xml.etree.ElementTree as xml
suite = xml.parse(sys.stdin).getroot()
assert [suite.get(n) for n in ("tests", "skipped", "failures", "errors")] == ["5", "3", "1", "1"]
assert suite.find("testcase[@name=\"d\"]/failure").text == "]]>?"'
}

@test "report tests gives each test's lines, and those that only it covers" {
	tracefile a 1=1 2=1 3=0 4=0
	tracefile b 2=1 3=1 4=1
	fscov import --run r a.info b.info
	timed a=1.5
	same "$(fscov report tests --format csv | cut -d, -f3,5-7)" \
		$'test,seconds,lines,unique_lines\na,1.500,2,1\nb,,3,2'
}

# A greedy choice takes 003 first, and then needs both of the others too.
overlapping_tests() {
	tracefile generic-001 1=1 2=1 5=1
	tracefile generic-002 3=1 4=1 6=1
	tracefile generic-003 1=1 2=1 3=1 4=1
	tracefile xfs-004 1=1 2=1 3=1 4=1 5=1 6=1 7=0
	fscov import --run r ./*.info
}

@test "minimize lists the quickest tests with the same coverage, as ./check names them" {
	overlapping_tests
	same "$(fscov minimize)" xfs/004
	timed generic-001=10 generic-002=11 generic-003=5 xfs-004=60
	same "$(fscov minimize)" $'generic/001\ngeneric/002'
}

@test "minimize --budget covers the most that fits, and needs times" {
	overlapping_tests
	refused 1 'times are unknown' minimize --budget 1m
	timed generic-001=10 generic-002=11 generic-003=5 xfs-004=60
	same "$(fscov minimize --budget 15s)" $'generic/003\ngeneric/001'
	refused 1 'within the budget' minimize --budget 1s
	refused 2 'not a duration' minimize --budget soon
}

@test "--fail-under fails below the threshold, and not at it" {
	tracefile a 1=1 2=0
	fscov import --run r a.info
	fscov report summary --fail-under 50
	refused 1 'covers 50% *under 50.1%' report summary --fail-under 50.1%
	refused 2 percentage report summary --fail-under half
	refused 2 'report summary' report files --fail-under 50
}

@test "the summary and the tests can be narrowed to a path or a component" {
	printf '%s\n' SF:fs/ext4/namei.c DA:1,1 DA:2,1 end_of_record \
		SF:fs/ext4/mballoc.c DA:1,1 DA:2,0 DA:3,0 DA:4,0 end_of_record >t.info
	fscov import --run r --fs ext4 t.info
	same "$(fscov report summary --path namei.c --format csv | cut -d, -f7-9 | tail -n 1)" 2,2,100.00
	same "$(fscov report tests --component balloc --format csv | cut -d, -f6 | tail -n 1)" 1
	refused 1 'covers 25%' report summary --component balloc --fail-under 50
}

@test "diff pairs lines across versions by their text" {
	three_tests
	sed -i '1a /* two lines */\n/* more */' a.c
	sed -i 's/abort()/exit(1)/' a.c
	build_program && measure later 50
	fscov import --build . --run later counters/later
	same "$(fscov diff r later --by line --format csv | cut -d, -f2,4 | tail -n +2)" \
		$'7,lost\n8,lost\n12,new_uncovered\n14,lost\n10,gone_uncovered'
	same "$(fscov diff later r --format csv | tail -n 1 | cut -d, -f1-3)" total,3,0
	fscov diff r later | grep -q '^component'
}

@test "sql has each test's counts as rows" {
	three_tests
	sql() {
		fscov sql --format csv "$1" | tail -n +2
	}
	same "$(sql "SELECT test, count FROM test_lines WHERE file = 'a.c' AND line = 9")" $'large,1\nsmall,3'
	same "$(sql "SELECT function, count FROM test_functions WHERE test = 'small'")" $'add,3\nmain,1'
	same "$(sql "SELECT test, branch, count FROM test_branches WHERE line = 11")" $'large,1,1\nsmall,0,3'
	same "$(sql "SELECT count(*) FROM test_lines WHERE line = 9 OR test = 'small'")" \
		"$(sql "SELECT count(*) FROM test_lines WHERE +line = 9 OR +test = 'small'")"
	same "$(sql 'SELECT line, sum(count) FROM test_lines GROUP BY line')" \
		"$(sql 'SELECT line, count FROM line_counts WHERE count')"
	same "$(sql 'SELECT substr(unzstd(text), 1, 8) FROM source')" '#include'
}

@test "sql can change no file" {
	three_tests
	unchanged_by refused 1 read-only sql 'DELETE FROM test'
	unchanged_by refused 1 'one statement' sql 'SELECT 1; DELETE FROM test'
	refused 1 '' sql "VACUUM INTO 'copy.db'"
	refused 1 'not authorized' sql "ATTACH 'copy.db' AS copy"
	[ ! -e copy.db ]
}

@test "a name that looks like a formula or markup stays text" {
	tracefile '=SUM(A1)|<b>' 1=1
	fscov import --run r ./*.info
	fscov report tests --format csv | grep -F ",'=SUM(A1)|<b>,"
	fscov report tests --format md | grep -F '=SUM(A1)\|\<b\>'
}
