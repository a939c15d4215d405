# shellcheck shell=bash
# shellcheck disable=SC2034,SC2154 # tmp belongs to verdict.sh, and fs_* to mount.sh
# Block devices beyond the two disks: spare ones, and one that fails on demand.

export DM_DISABLE_UDEV=1 # dmsetup then makes its own nodes, and never waits for udevd

loops=()

# add_loops COUNT: sparse devices in memory, each the size of the file system, in $loops.
add_loops() {
	local i image
	for ((i = 0; i < $1; i++)); do
		image=$tmp/loop${#loops[@]}
		truncate -s "${fs_megabytes}m" "$image"
		loops+=("$(losetup --find --show "$image")")
	done
	at_exit losetup --detach "${loops[@]: -$1}"
	at_exit unmount_fs
}

faulty_name=suite-faulty

# use_faulty_disk: puts a device-mapper layer over SCRATCH_DEV. Call it before formatting.
use_faulty_disk() {
	faulty_sectors=$((fs_megabytes * 2048))
	dmsetup create "$faulty_name" --table "0 $faulty_sectors linear $SCRATCH_DEV 0"
	at_exit dmsetup remove --retry "$faulty_name"
	at_exit unmount_fs
	fs_dev=/dev/mapper/$faulty_name
}

# set_disk working|failing|dropping-writes
set_disk() {
	local target
	case $1 in
	working) target="linear $SCRATCH_DEV 0" ;;
	failing) target=error ;;
	dropping-writes) target="flakey $SCRATCH_DEV 0 0 1 1 drop_writes" ;;
	esac
	dmsetup load "$faulty_name" --table "0 $faulty_sectors $target"
	# By default dmsetup would freeze the file system, and so write everything out.
	dmsetup resume --nolockfs "$faulty_name"
}

# lose_power: forgets all that has not reached the disk, and mounts again, replaying the log.
lose_power() {
	set_disk dropping-writes
	restore_power
}

restore_power() {
	unmount_fs
	set_disk working
	mount_fs "$fs_options"
}

# damage DEVICE OFFSET: overwrites 16 bytes behind the file system's back.
damage() {
	xfs_io -c "pwrite -q -S 0x5a $2 16" -c fsync "$1"
}
