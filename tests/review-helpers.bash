# shellcheck shell=bash
# A small "file system" for the tests of the HTML report and of reviews.

load helpers

# Its gates, largest first, are on lines 19 (6 lines behind it), 22 (4) and 26 (1).
demo_source() {
	cat >demo.c <<-'END'
		#include <stdlib.h>
		int blocks, wanted;
		void grow(int n)
		{
			blocks += n;
			blocks *= 2;
			wanted = blocks - 1;
		}
		void shrink(int n)
		{
			blocks -= n; /* <img src=x onerror="console.error('markup')"> */
		}
		int main(int argc, char **argv)
		{
			char *buffer = malloc(argc);

			if (argc > 1)
				blocks = atoi(argv[1]);
			if (blocks > 1000)
				grow(argc);
			free(buffer);
			if (blocks < 0) {
				shrink(argc);
			}
			buffer = malloc(blocks + 1);
			if (!buffer)
				return -12;
			return 0;
		}
	END
}

# demo_run NAME [OPTION]...: measures demo.c as it is now, with the tests "plain" and "sized".
demo_run() {
	[ -e demo.c ] || demo_source
	rm -rf counters
	build_program
	measure plain
	measure sized 5
	fscov import --build . --run "$@" counters/* >/dev/null
}

# pick FIELDS REPORT [OPTION]...: those fields of a report's rows, as CSV.
pick() {
	fscov report "${@:2}" --format csv | tail -n +2 | cut -d, -f"$1"
}

# in_browser CLASS: runs those tests of tests/browser/pages.py here, with Debian's Selenium.
in_browser() {
	FSCOV=$FSCOV /usr/bin/python3 -B "$TESTS/browser/pages.py" "$@"
}
