# shellcheck shell=bash
# How a test ends: it cleans up, and then gives its reason as the last line of output.

# A directory for the test's notes and models, off the file system under test.
tmp=$(mktemp -d)
cleanups=()

# The reason goes through a file so that a subshell can give it. The first one is the cause.
set_reason() {
	[[ -e $tmp/reason ]] || echo "${1//$'\n'/ | }" >"$tmp/reason"
}

fail() {
	set_reason "line ${BASH_LINENO[-2]}: $*"
	exit 1
}

skip() {
	set_reason "$*"
	exit 77
}

# skip_on FSTYP REASON
skip_on() {
	[[ $FSTYP != "$1" ]] || skip "$2"
}

# at_exit COMMAND...: runs when the test ends, whatever the verdict. Last in, first out.
at_exit() {
	cleanups=("${*@Q}" "${cleanups[@]}")
}

finish() {
	local status=$? cleanup
	trap - ERR
	set +e
	cd /
	for cleanup in "${cleanups[@]}"; do
		eval "$cleanup" || set_reason "cleaning up failed: $cleanup"
	done
	# The shell ignores the status of some subshells, as in an argument, but their reason stays.
	if [[ -e $tmp/reason ]]; then
		cat "$tmp/reason"
		((status)) || status=1
	fi
	rm -rf "$tmp"
	exit "$status"
}

trap 'fail "status $? from: $BASH_COMMAND"' ERR
trap finish EXIT
