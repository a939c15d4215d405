# shellcheck shell=bash
# shellcheck disable=SC2154 # tmp is set in verdict.sh
# Assertions. Each fails the test, with what it saw, unless its claim holds.

# expect_output TEXT COMMAND...: the command succeeds and prints exactly the text.
expect_output() {
	local output
	output=$("${@:2}") || fail "'${*:2}' failed"
	[[ $output == "$1" ]] || fail "'${*:2}' printed '$output', not '$1'"
}

# expect_match REGEX COMMAND...: the command succeeds and its output has a match.
expect_match() {
	local output
	output=$("${@:2}") || fail "'${*:2}' failed"
	[[ $output =~ $1 ]] || fail "'${*:2}' printed no '$1' in '$output'"
}

# expect_error MESSAGE COMMAND...: the command fails and says so with the message.
expect_error() {
	local output
	if output=$(trap - ERR; "${@:2}" 2>&1); then
		fail "'${*:2}' succeeded, and should have failed with '$1'"
	fi
	[[ $output == *"$1"* ]] || fail "'${*:2}' failed with '$output', not '$1'"
}

# expect_io_error MESSAGE XFS_IO_COMMAND FILE: for the commands that fail with a status of 0.
expect_io_error() {
	local output
	output=$(xfs_io -c "$2" "$3" 2>&1) || true
	[[ $output == *"$1"* ]] || fail "'$2' on $3 printed '$output', not '$1'"
}

# expect_that DESCRIPTION ARITHMETIC
expect_that() {
	(($2)) || fail "expected that $1, but '$2' is false"
}

# expect_stat FILE FORMAT TEXT
expect_stat() {
	expect_output "$3" stat -c "$2" "$1"
}

# expect_content FILE RUNS: 'aa:64k 00:100' is 64 KiB of 0xaa and then 100 zeros.
expect_content() {
	expect_output "$2" fstool content "$1"
}

# expect_layout FILE RUNS: such as 'data:64k hole:1m unwritten:64k shared:64k'.
expect_layout() {
	expect_output "$2" fstool layout "$1"
}

# expect_manifest MANIFEST_FILE DIR
expect_manifest() {
	fstool manifest "$2" >"$1.now"
	cmp -s "$1" "$1.now" && return
	diff "$1" "$1.now" | head -n 10 || true
	fail "the tree at $2 is not as it should be"
}

# expect_same_tree DIR DIR: the same names, modes, owners, link counts, data and attributes.
expect_same_tree() {
	fstool manifest "$1" >"$tmp/tree"
	expect_manifest "$tmp/tree" "$2"
}

# expect_unchanged_by COMMAND...: the working directory's tree is the same after the command.
expect_unchanged_by() {
	fstool manifest . >"$tmp/before"
	"$@"
	expect_manifest "$tmp/before" .
}
