#!/usr/bin/env bats
# A run outlives what dies under it, and records each test exactly once.
# shellcheck disable=SC2016 # the guest expands the tests' variables

load helpers

LINKS='mount $TEST_DEV $TEST_DIR; for i in 1 2 3; do ln -s target $TEST_DIR/link$i; done'

verdicts() {
	query "SELECT substr(name, 9) || '=' || verdict FROM test ORDER BY name" | xargs
}

# start_and_wait: starts a run of three tests, and returns within the second, with $runner and $children.
start_and_wait() {
	add_test a :
	add_test b 'echo b has begun >/dev/console; sleep 4'
	add_test c :
	env --default-signal=INT "$FSCOV" run --fs ext4 --suite suite 2>progress 3>&- &
	runner=$!
	timeout 300 sh -c 'until grep -q generic/a progress; do sleep 0.1; done'
	timeout 60 sh -c "until grep -q 'b has begun' /proc/$(pgrep -P $runner qemu)/cwd/console.log; do sleep 0.1; done"
	children=$(pgrep -d, -P $runner)
	[[ $(ps -o comm= -p "$children" | sort | xargs) == ganesha*qemu* ]]
}

children_have_gone() {
	timeout 10 sh -c "while ps -o stat= -p $children | grep -qv Z; do sleep 0.1; done"
}

@test "a panic or a hang marks its test, keeps its counts, and the run goes on" {
	add_test a-panics "$LINKS; echo c >/proc/sysrq-trigger"
	# With no reboot to follow, a panic spins for ever with interrupts off.
	add_test b-hangs "$LINKS; echo 0 >/proc/sys/kernel/panic; echo c >/proc/sysrq-trigger"
	add_test c-warns 'echo "WARNING: CPU: 0 at fs/made/up.c:1" >/dev/kmsg'
	fscov run --fs ext4 --suite suite --timeout 6s
	same "$(verdicts)" 'a-panics=crash b-hangs=timeout c-warns=fail'
	[[ $(query 'SELECT reason FROM test') == 'Kernel panic'*'no end after'*'WARNING: CPU'* ]]
	same "$(fscov tests ext4_symlink | xargs)" 'generic/a-panics 3 generic/b-hangs 3'
}

@test "a killed QEMU marks its test, and the run goes on" {
	start_and_wait
	pkill -KILL -P $runner qemu
	wait $runner
	same "$(verdicts)" 'a=pass b=crash c=pass'
	children_have_gone
}

@test "a killed NFS server is started again, and no test is blamed" {
	start_and_wait
	pkill -KILL -P $runner ganesha
	wait $runner
	same "$(verdicts)" 'a=pass b=pass c=pass'
}

@test "Ctrl-C leaves no process or mount, and keeps the finished tests" {
	mounts=$(cat /proc/mounts)
	start_and_wait
	kill -INT $runner
	wait $runner || ended=$?
	same "$ended" 130
	run -1 ps -p "$children"
	same "$(cat /proc/mounts)" "$mounts"
	same "$(verdicts)" a=pass
	add_test b :
	refused 1 'the suite has changed' run --resume
}

@test "a killed fscov leaves no process, and --resume runs what is left" {
	start_and_wait
	kill -KILL $runner
	children_have_gone
	same "$(fscov run --resume --list | xargs)" 'generic/b generic/c'
	mkdir -p other/arch/x86/boot
	cp "$(query 'SELECT tree FROM build')/.config" other
	echo another kernel >other/arch/x86/boot/bzImage
	refused 1 'the kernel has changed' run --resume --build other
	fscov run --resume
	fscov run --resume
	same "$(verdicts)" 'a=pass b=pass c=pass'
}

@test "guests share one run, and shards merge into it, with every test once" {
	for name in a b c d e f g; do
		add_test $name 'hostname'
	done
	fscov run --db 1.db --fs ext4 --run r --suite suite --shard 1/2 -j 2
	same "$(DB=1.db query 'SELECT count(*), count(DISTINCT text) FROM test_log')" '4|2'
	fscov run --db 2.db --fs ext4 --run r --suite suite --shard 2/2 --resume
	fscov merge 1.db 2.db
	same "$(verdicts)" 'a=pass b=pass c=pass d=pass e=pass f=pass g=pass'
}

@test "each configuration is a run with its options and disks, and a bad one stops only itself" {
	add_test shows 'mount $MOUNT_OPTIONS ${TEST_RTDEV:+-o rtdev=$TEST_RTDEV} $TEST_DEV $TEST_DIR
		echo $(stat -fc %S $TEST_DIR) $(grep -o -e prjquota -e rtdev /proc/mounts) $SCRATCH_DEV_POOL'
	printf '%s\n' '[xfs/bad]' 'MKFS_OPTIONS=-b size=7' \
		'[xfs/mine]' 'MKFS_OPTIONS="-b size=1024"' 'MOUNT_OPTIONS=-o prjquota' DEVICES=pool >mine.ini
	refused 1 "mkfs.xfs refuses '-b size=7'" run --fs xfs --run r --suite suite --config ./mine.ini,realtime
	same "$(query "SELECT run, trim(log, char(10)) FROM test_results ORDER BY run")" \
		$'r-mine|1024 prjquota /dev/vdc /dev/vdd /dev/vde /dev/vdf /dev/vdg\nr-realtime|4096 rtdev'
}
