# shellcheck shell=bash

load ../helpers

# add_test NAME COMMAND: a test of the plain suite in ./suite.
add_test() {
	mkdir -p suite/tests/generic
	printf '#!/bin/bash\nset -e\n%s\n' "$2" >"suite/tests/generic/$1"
	chmod +x "suite/tests/generic/$1"
}
