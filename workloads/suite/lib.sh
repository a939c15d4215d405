# shellcheck shell=bash
# Every test sources this first. From then on, any command that fails fails the test.

set -eEuo pipefail
shopt -s inherit_errexit
umask 022
export LC_ALL=C # tests match error messages and sorted lists

: "${FSTYP:?}" "${TEST_DEV:?}" "${TEST_DIR:?}" "${SCRATCH_DEV:?}" "${SCRATCH_MNT:?}"

. ./lib/verdict.sh
. ./lib/expect.sh
. ./lib/mount.sh
. ./lib/devices.sh
. ./lib/workload.sh
