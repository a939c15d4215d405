#!/usr/bin/env bats
# Real guests: Debian's kernel under QEMU, with the suite on NFS. The first run builds the kernel.

load helpers

# shellcheck disable=SC2016 # the guest expands these
setup_file() {
	cd "$BATS_FILE_TMPDIR" || return
	local mount='mount $TEST_DEV $TEST_DIR; cd $TEST_DIR' unmount='cd /; umount $TEST_DIR'

	add_test a-nothing :
	add_test b-symlinks "$mount; for i in 1 2 3 4 5 6 7; do ln -s target link\$i; done; $unmount"
	add_test b-untidy "$mount; (while :; do echo >file; sync; done) & setsid sleep 1000 &"
	add_test c-nothing 'sleep 0.3'
	add_test d-skips "$mount; mkfifo pipe; $unmount; echo 'not today'; exit 77"
	add_test e-fails "$mount; echo data >file; $unmount; echo 'went wrong'; exit 3"
	add_test f-network 'grep -q "10.0.2.100:/suite .* nfs4 ro" /proc/mounts
		for address in 10.0.2.2/2049 10.0.2.3/53 10.0.2.100/22; do
			! timeout 0.5 bash -c "exec 3<>/dev/tcp/$address" || exit 1
		done'
	add_test h-signals 'trap "" TERM; kill 0'
	add_test g-disks '[ "$(blockdev --getsize64 $TEST_DEV $SCRATCH_DEV | uniq)" = $((10 << 30)) ]'
	fscov run --fs ext4,xfs,btrfs -j 3 --run r --suite suite --save-counters counters
	TREE=$(query 'SELECT tree FROM build LIMIT 1')
	export TREE MEASURED=$PWD/fscov.db
}

measured() {
	DB=$MEASURED query "$1"
}

@test "a test that does nothing covers nothing, even after one that leaves work behind" {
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

@test "a test that signals its process group ends only itself" {
	same "$(measured "SELECT DISTINCT verdict FROM test WHERE name GLOB '*-signals'")" pass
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

@test "a database made under sudo belongs to the user" {
	tracefile a 1=1
	SUDO_UID=65534 SUDO_GID=65534 fscov import --run r a.info
	same "$(stat -c %u:%g fscov.db)" 65534:65534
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
