#!/usr/bin/env bats
# Real guests: Debian's kernel under QEMU, with the suite on NFS. The first run builds the kernel.

load ../helpers

# add_test NAME COMMAND: a test of the plain suite in ./suite.
add_test() {
	mkdir -p suite/tests/generic
	printf '#!/bin/bash\nset -e\n%s\n' "$2" >"suite/tests/generic/$1"
	chmod +x "suite/tests/generic/$1"
}

# shellcheck disable=SC2016 # the guest expands these
setup_file() {
	cd "$BATS_FILE_TMPDIR" || return
	local mount='mount $TEST_DEV $TEST_DIR; cd $TEST_DIR' unmount='cd /; umount $TEST_DIR'

	add_test a-nothing :
	add_test b-symlinks "$mount; for i in 1 2 3 4 5 6 7; do ln -s target link\$i; done; $unmount"
	add_test c-nothing :
	add_test d-skips "$mount; mkfifo pipe; $unmount; echo 'not today'; exit 77"
	add_test e-fails "$mount; echo data >file; $unmount; echo 'went wrong'; exit 3"
	add_test f-network 'grep -q "10.0.2.100:/suite .* nfs4 ro" /proc/mounts
		for address in 10.0.2.2/2049 10.0.2.3/53 10.0.2.100/22; do
			! timeout 0.5 bash -c "exec 3<>/dev/tcp/$address" || exit 1
		done'
	add_test g-disks '[ "$(blockdev --getsize64 $TEST_DEV $SCRATCH_DEV | uniq)" = $((10 << 30)) ]'
	fscov run --fs ext4,xfs,btrfs -j 3 --run r --suite suite --save-counters counters
	TREE=$(query 'SELECT tree FROM build LIMIT 1')
	export TREE MEASURED=$PWD/fscov.db
}

measured() {
	DB=$MEASURED query "$1"
}

@test "a test that does nothing covers nothing, before or after one that does" {
	same "$(measured "SELECT count(*), sum(lines) FROM test WHERE name GLOB '*-nothing'")" '6|0'
}

@test "a function that one test calls is credited to it alone, with the exact count" {
	for function in ext4_symlink xfs_vn_symlink btrfs_symlink; do
		same "$(fscov tests --db "$MEASURED" $function | tr -s ' ')" 'generic/b-symlinks 7'
	done
}

@test "a skipped test has its reason, and adds nothing to the totals" {
	same "$(measured "SELECT DISTINCT verdict, reason, lines FROM test WHERE name GLOB '*-skips'")" \
		'skip|not today|'
	same "$(measured "SELECT sum(count) FROM functions WHERE function = 'ext4_mknod'")" 0
}

@test "a failing test is a result, with its log and its coverage" {
	same "$(measured "SELECT DISTINCT verdict, reason, lines > 1000, text LIKE 'went wrong%'
		FROM test JOIN test_log ON test = id WHERE name GLOB '*-fails'")" 'fail|went wrong|1|1'
}

@test "the guest has its suite on NFS, two disks of 10 GiB, and no other network" {
	same "$(measured "SELECT verdict, count(*) FROM test WHERE name GLOB '*/[fg]-*' GROUP BY 1")" 'pass|6'
}

@test "every count of a real harvest equals gcov's" {
	for fs in ext4 xfs btrfs; do
		mkdir -p $fs/generic-e-fails/fs
		for directory in $fs $([ $fs != ext4 ] || echo jbd2); do
			cp -r "$BATS_FILE_TMPDIR/counters/generic-e-fails/fs/$directory" $fs/generic-e-fails/fs
		done
		"$TESTS/tools/compare-with-gcov" --db "$MEASURED" --run r-$fs --build "$TREE" $fs/*
	done
}

@test "saved counters import as the counts that the run stored" {
	fscov import --build "$TREE" --run r-xfs --fs xfs "$BATS_FILE_TMPDIR"/counters/*
	fscov export >imported.info
	fscov export --db "$MEASURED" --run r-xfs | cmp imported.info -
}

@test "every uncovered line has a component and a cause, and the parts add up" {
	fscov report causes --db "$MEASURED" >/dev/null
	same "$(measured 'SELECT count(*) FROM uncovered_lines')" \
		"$(measured 'SELECT sum(lines - covered) FROM summary')"
	same "$(measured 'SELECT sum(lines), sum(covered) FROM components')" \
		"$(measured 'SELECT sum(lines), sum(covered) FROM summary')"
}

@test "the built-in suite's quickest tests pass" {
	fscov run --fs ext4,xfs,btrfs -j 3 -g smoke
	same "$(query 'SELECT fs, passed > 0, failed FROM summary ORDER BY fs')" \
		$'btrfs|1|0\next4|1|0\nxfs|1|0'
}

@test "a panic or a hang marks its test, and the run goes on" {
	add_test a-panics 'echo c >/proc/sysrq-trigger'
	add_test b-hangs 'sleep 1000'
	add_test c-passes :
	fscov run --fs ext4 --suite suite --timeout 5s
	same "$(query 'SELECT verdict FROM test')" $'crash\ntimeout\npass'
	[[ $(query 'SELECT reason FROM test LIMIT 1') == 'Kernel panic'* ]]
}

@test "Ctrl-C leaves no process or mount, and keeps the finished tests" {
	add_test a-passes :
	add_test b-hangs 'sleep 1000'
	mounts=$(cat /proc/mounts)
	env --default-signal=INT "$FSCOV" run --fs ext4 --suite suite 2>progress 3>&- &
	runner=$!
	timeout 300 sh -c 'until grep -q a-passes progress; do sleep 0.1; done'
	children=$(pgrep -d, -P $runner)
	[[ $(ps -o comm= -p "$children" | sort | xargs) == ganesha*qemu* ]]
	kill -INT $runner
	wait $runner || ended=$?
	same "$ended" 130
	run -1 ps -p "$children"
	same "$(cat /proc/mounts)" "$mounts"
	same "$(query 'SELECT name, verdict FROM test')" 'generic/a-passes|pass'
}

@test "a kernel without gcov is refused, with the option to turn on" {
	mkdir plain
	grep -v GCOV_KERNEL "$TREE/.config" >plain/.config
	refused 1 CONFIG_GCOV_KERNEL run --fs ext4 --build plain
}

@test "xfstests runs unchanged, with the verdicts of its own ./check" {
	[ -n "$XFSTESTS" ] || skip "set XFSTESTS to a built xfstests"
	fscov run --fs ext4 --suite "$XFSTESTS" generic/002 generic/108 generic/004
	same "$(query 'SELECT name, verdict, lines > 0 FROM test')" \
		$'generic/002|pass|1\ngeneric/108|skip|\ngeneric/004|pass|1'
}
