# shellcheck shell=bash
# shellcheck disable=SC2154 # tmp is set in verdict.sh
# Ways to put a file system to work.

# quietly COMMAND...: shows the command's output only if it fails.
quietly() {
	"$@" >"$tmp/output" 2>&1 && return
	cat "$tmp/output"
	fail "'$*' failed"
}

# fill FILE BYTE OFFSET LENGTH: writes one byte, given in hex, over a range.
fill() {
	xfs_io -fc "pwrite -q -b 64k -S 0x$2 $3 $4" "$1"
}

# fill_up FILE: writes 0xaa until it gets an error. xfs_io would stop at a short write, with none.
fill_up() {
	tr '\0' '\252' </dev/zero >"$1"
}

# as_user COMMAND...: runs without privilege.
as_user() {
	setpriv --reuid=fsgqa --regid=fsgqa --clear-groups "$@"
}

# require_io COMMAND: skips the test if the file system does not support the xfs_io command.
require_io() {
	local output
	output=$(xfs_io -fc 'pwrite -q 0 128k' -c "$1" probe 2>&1) || true
	rm probe
	[[ $output != *'not supported'* ]] || skip "$FSTYP does not support ${1%% *} here"
}

require_reflink() {
	require_io 'reflink probe 0 64k 64k'
}

extent_count() {
	xfs_io -rc fsync -c fiemap "$1" | grep -c '\]: [0-9]'
}

# first_sector FILE: where the file starts on the device, or in the address space of btrfs.
first_sector() {
	xfs_io -rc fsync -c fiemap "$1" | awk -F '[ .]+' 'NR == 2 { print $4 }'
}

# churn_names SEED STEPS DIR: random changes to a tree, checked against a twin under $tmp.
churn_names() {
	mkdir -p "$3" "$tmp/twin/$3"
	fstool churn-names "$1" "$2" "$3" "$tmp/twin/$3"
	expect_same_tree "$tmp/twin/$3" "$3"
}

# churn SEED: a little of everything, checked as it goes, for a test of a format or an option.
churn() {
	churn_names "$1" 300 names
	fstool churn-data buffered "$1" 80 buffered
	fstool churn-data mapped "$1" 40 mapped
	fstool churn-data direct "$1" 40 direct
}

# long_names FIRST STEP LAST: names so long that few fill a directory block.
long_names() {
	seq -f %0200g "$@"
}

# fsync_tree: makes the working directory durable file by file, where sync would commit it whole.
fsync_tree() {
	find . \( -type f -o -type d \) -exec sync {} +
}

# shutdown_and_recover: stops ext4 or XFS dead, with no flush of its log, and mounts it again.
shutdown_and_recover() {
	xfs_io -xc shutdown .
	cycle_mount
}
