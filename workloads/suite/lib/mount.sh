# shellcheck shell=bash
# The file system under test. A test has one at a time, and works in it by relative paths.

fs_dev=$SCRATCH_DEV
fs_mnt=$SCRATCH_MNT
fs_workdir=$SCRATCH_MNT
fs_options=
fs_mounted=false

# Small, so that mkfs and the checker are quick. mkfs.xfs refuses less than 300 MiB.
fs_megabytes=512

# use_test_fs: an empty directory on TEST_DEV, for a test that needs no mkfs and no checker.
use_test_fs() {
	fs_dev=$TEST_DEV fs_mnt=$TEST_DIR fs_workdir=$TEST_DIR
	mount_fs ''
	fs_workdir=$(mktemp -d -p "$TEST_DIR")
	at_exit remove_workdir
	chmod 755 "$fs_workdir"
	cd "$fs_workdir" || exit
}

remove_workdir() {
	$fs_mounted || mount -t "$FSTYP" "$fs_dev" "$fs_mnt" || return
	fs_mounted=true
	rm -rf "$fs_workdir"
}

# use_scratch_fs: a new file system on SCRATCH_DEV, with the user's options.
use_scratch_fs() {
	local options
	read -ra options <<<"${MKFS_OPTIONS-}"
	format_fs "${options[@]}"
	mount_fs ''
}

# format_fs MKFS_OPTION...: for a test that is about a format, so MKFS_OPTIONS does not apply.
format_fs() {
	case $FSTYP in
	ext4) quietly mkfs.ext4 -F -b 4096 "$@" "$fs_dev" "${fs_megabytes}m" ;;
	xfs) quietly mkfs.xfs -f -d "size=${fs_megabytes}m" "$@" "$fs_dev" ;;
	btrfs) quietly mkfs.btrfs -f -b "${fs_megabytes}m" "$@" "$fs_dev" ;;
	*) skip "the suite cannot format $FSTYP" ;;
	esac
}

# mount_fs OPTIONS: mounts with MOUNT_OPTIONS and these, and enters the file system.
mount_fs() {
	local user_options=${MOUNT_OPTIONS-}
	fs_options=$1
	user_options=${user_options#-o}
	mount -t "$FSTYP" -o "${user_options# },$fs_options" "$fs_dev" "$fs_mnt" || return
	fs_mounted=true
	cd "$fs_workdir" || exit
}

unmount_fs() {
	cd /
	if $fs_mounted; then
		umount "$fs_mnt" && fs_mounted=false
	fi
}

# cycle_mount: after this, everything is read from the disk.
cycle_mount() {
	cycle_mount_with "$fs_options"
}

# cycle_mount_with OPTIONS
cycle_mount_with() {
	unmount_fs
	mount_fs "$1"
}

# remount OPTIONS: changes options in place.
remount() {
	mount -o "remount,$1" "$fs_mnt"
}

mount_options() {
	findmnt -no OPTIONS "$fs_mnt"
}

# What the checker needs to find a file system's other devices.
checker_options=()

# check_fs: unmounts, and fails if the file system's own checker finds fault.
check_fs() {
	unmount_fs
	case $FSTYP in
	ext4) quietly e2fsck -fn "${checker_options[@]}" "$fs_dev" ;;
	xfs) quietly xfs_repair -nP -o bhash=1024 "${checker_options[@]}" "$fs_dev" ;;
	btrfs) quietly btrfs check "${checker_options[@]}" "$fs_dev" ;;
	esac
}

# verify_fs: the usual end of a test on SCRATCH_DEV.
verify_fs() {
	expect_unchanged_by cycle_mount
	check_fs
}

free_kilobytes() {
	sync -f .
	echo $(($(stat -f -c '%f * %S' .) / 1024))
}

at_exit unmount_fs
