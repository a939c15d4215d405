#!/usr/bin/env bats
# The command line, and choosing tests and kernels, which need no guest.

load helpers

# A stand-in for a built xfstests, as far as listing its tests goes.
listed_suite() {
	mkdir -p suite/{ltp,tests/{generic,xfs,ext4}}
	touch suite/check
	install /dev/null suite/ltp/fsx
	printf '# groups\n001 auto quick\n002 auto\n003 quick dangerous\n' >suite/tests/generic/group.list
	echo '010 auto quick' >suite/tests/xfs/group.list
	echo '020 auto' >suite/tests/ext4/group.list
}

chosen() {
	fscov run --list --suite suite --fs xfs "$@" | xargs
}

@test "every command has help with an example" {
	for command in $(fscov --help | sed -n 's/^  \([a-z]*\)  .*/\1/p'); do
		fscov "$command" --help | grep -q '^Example'
	done
	[ -n "$command" ]
}

@test "wrong usage exits with 2 and says where to look" {
	refused 2 "unknown command 'frob'" frob
	refused 2 'fscov report --help' report --frob
	refused 2 'choose from summary' report frob
	refused 2 'choose from table' report --format frob
	refused 2 '--fs ext4' run
}

@test "a failure to write the results is an error" {
	run -1 bash -c "'$FSCOV' --help >/dev/full"
	[[ $output == *'cannot write'* ]]
}

@test "tests are chosen by name, pattern and group, as ./check chooses them" {
	listed_suite
	same "$(chosen)" 'generic/001 generic/002 xfs/010'
	same "$(chosen -gquick -x dangerous -j2)" 'generic/001 xfs/010'
	same "$(chosen -g xfs/quick)" xfs/010
	same "$(chosen 'generic/00[23]' -e generic/002)" generic/003
}

@test "a list of exclusions works as people save it" {
	listed_suite
	printf '\xef\xbb\xbf# slow\r\n\r\n generic/001 # hangs\r\nXFS/010' >list
	same "$(chosen -E list)" generic/002
}

@test "shards hold every test once" {
	listed_suite
	same "$(chosen --shard 1/2) / $(chosen --shard 2/2)" 'generic/001 xfs/010 / generic/002'
	refused 2 'from 1 to N' run --fs xfs --shard 0/2
}

configs() {
	fscov run --list generic/xattrs generic/acls "$@" | sed -n 's| generic/acls||p' | xargs
}

@test "configurations are chosen by name, from the user's file too" {
	export XDG_CONFIG_HOME=$PWD
	mkdir fscov
	printf '\xef\xbb\xbf# mine\r\n\r\n[ XFS/Mine ]\r\nmkfs_options = -b size=2048 # small\r\n' >fscov/configs.ini
	same "$(configs --fs ext4,xfs --config 1k,mine)" 'ext4 1k xfs 1k xfs Mine'
	[[ $(configs --fs btrfs --config all) == 'btrfs default '*'btrfs zstd'* ]]
	refused 2 "'zstd'*ext4: default" run --fs ext4 --config zstd
}

@test "a local.config gives a configuration for each section, and a mistake names its line" {
	printf '%s\n' 'export TEST_DEV=/dev/sdb' FSTYP=xfs '[small]' 'MKFS_OPTIONS="-b size=1024"' \
		'[quota]' 'MOUNT_OPTIONS="-o uquota"' '[other]' FSTYP=ext4 >local.config
	same "$(configs --fs xfs --config local.config)" 'xfs small xfs quota'
	for mistake in 'MKFS_OPTION=-b 1024' DEVICES=tape 'MKFS_OPTIONS="-b' "MKFS_OPTIONS=\$MORE" '[a b]'; do
		printf '[ext4/a]\n%s\n' "$mistake" >bad.ini
		refused 1 'bad.ini:2: ' run --list --fs ext4 --config bad.ini
	done
}

@test "a shuffle depends only on its seed" {
	order() {
		fscov run --list --fs ext4 --shuffle "$1"
	}
	same "$(order 1)" "$(order 1)"
	same "$(order 1 | sort)" "$(order 2 | sort)"
	[ "$(order 1)" != "$(order 2)" ]
}

@test "the built-in suite has at least 40 tests for each file system" {
	for fs in ext4 xfs btrfs; do
		[ "$(fscov run --list --fs $fs | wc -l)" -ge 40 ]
	done
}

@test "an unknown file system, test, group or suite gets one message" {
	listed_suite
	refused 2 'ntfs*ext4' run --fs ntfs
	refused 1 generic/999 run --fs xfs --suite suite generic/999
	refused 1 qiuck run --fs xfs --suite suite -g qiuck
	refused 1 'not a suite' run --fs xfs --suite nowhere
	rm suite/ltp/fsx
	refused 1 'not built; run make' run --fs xfs --suite suite
}

@test "a missing package is named with the command that installs it" {
	mkdir -p linux/kernel/gcov && touch linux/Kbuild
	run -1 env PATH=/nowhere "$FSCOV" kernel --source linux
	[[ $output == *'install'*bison* ]]
}

@test "doctor names each fix" {
	run -1 env PATH=/nowhere "$FSCOV" doctor
	[[ $output == *'apt-get install gcc'*'install mmdebstrap'*'install qemu-system-x86'* ]]
	[[ $output =~ Classifying\ +ok ]]
}

@test "kernel refuses a source that it cannot build without changing it" {
	mkdir -p linux/kernel/gcov
	refused 1 'not the source of a Linux kernel' kernel --source linux
	touch linux/Kbuild linux/.config
	refused 1 'configured in place' kernel --source linux
}
