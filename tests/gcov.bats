#!/usr/bin/env bats
# Counts from gcno and gcda files, with each compiler's own gcov as the oracle.

load helpers

line_counts() {
	query "SELECT group_concat(line || '=' || count, ' ') FROM line_counts WHERE file = '$1'"
}

# set_counters VALUE...: overwrites the first counters of a.gcda, as GCC 12 lays them out.
set_counters() {
	python3 - "$@" <<-'END'
		import struct, sys
		data = bytearray(open("a.gcda", "rb").read())
		at = data.index(struct.pack("<I", 0x01A10000)) + 8
		struct.pack_into(f"<{len(sys.argv) - 1}Q", data, at, *map(int, sys.argv[1:]))
		open("a.gcda", "wb").write(data)
	END
}

branching_program() {
	cat >a.c <<-'END'
		int main(int argc, char **argv)
		{
			if (argc > 1)
				argc = 7;
			else
				argc = 0;
			return 0;
		}
	END
	build_program
	./a.out
}

@test "random programs built by GCC 12 have gcov's counts" {
	"$TESTS/tools/compare-random-programs" gcc 1 6
}

@test "random programs built by GCC 11 have its gcov's counts" {
	"$TESTS/tools/compare-random-programs" gcc-11 4 7 --gcov gcov-11
}

@test "random programs built by Clang have llvm-cov's counts" {
	"$TESTS/tools/compare-random-programs" clang 1 4 --gcov 'llvm-cov gcov' --text
}

@test "random programs built by a further GCC have its gcov's counts" {
	[ -n "$OTHER_GCC" ] || skip "set OTHER_GCC to a GCC 9 or later, with its gcov beside it"
	"$TESTS/tools/compare-random-programs" "$OTHER_GCC" 1 6 --gcov "${OTHER_GCC%gcc*}gcov${OTHER_GCC##*gcc}"
}

@test "a function that is never called has zeros" {
	printf 'int idle(int x)\n{\n\treturn x;\n}\nint main(void) { return 0; }\n' >a.c
	build_program && measure one
	fscov import --build . --run r counters/one
	same "$(line_counts a.c)" "1=0 3=0 5=1"
}

@test "both functions that a macro defines on one line are kept" {
	cat >a.c <<-'END'
		#define PAIR(n) int n##_a(void) { return 0; } int n##_b(void) { return 0; }
		PAIR(f)
		int main(void) { return f_a() + f_a() + f_b(); }
	END
	build_program && measure one
	fscov import --build . --run r counters/one
	same "$(query 'SELECT function, count FROM functions WHERE line = 2')" $'f_a|2\nf_b|1'
	"$TESTS/tools/compare-with-gcov" --build . counters/one
}

@test "a header's function sums over objects, and one name can stand on two lines" {
	cat >h.h <<-'END'
		static inline int shared(void) { return 0; }
		#ifdef FIRST
		static int twin(void) { return 0; }
		#else
		static int twin(void) { return 1; }
		#endif
	END
	printf '#define FIRST\n#include "h.h"\nint main(void) { return shared() + shared() + shared() + twin(); }' >a.c
	printf '#include "./x/../h.h"\nint idle(void) { return shared() + twin(); }' >b.c
	mkdir x
	build_program && measure one
	fscov import --build . --run r counters/one
	same "$(query "SELECT line, function, count FROM functions WHERE file = 'h.h'")" \
		$'1|shared|3\n3|twin|1\n5|twin|0'
	fscov export >out.info
	same "$(grep 'FNDA.*twin' out.info)" $'FNDA:1,twin\nFNDA:0,twin.5'
}

@test "a count of six thousand million is stored exactly" {
	branching_program
	set_counters 6000000000 0
	fscov import --build . --run r .
	same "$(query 'SELECT max(count) FROM line_counts')" 6000000000
}

@test "torn counters give no negative count, and cover no line by arithmetic alone" {
	cat >a.c <<-'END'
		int main(int argc, char **argv)
		{
			volatile int x = 0;
			if (argc > 0)
				x = 1;
			return 0;
		}
	END
	build_program && ./a.out
	set_counters 5 7
	fscov import --build . --run r .
	same "$(query 'SELECT count(*) FROM line_counts WHERE count < 0 OR count > 12')" 0
	same "$(query 'SELECT branches_covered FROM line_counts WHERE line = 4')" 1
}

@test "a gcda file that claims a size of 0 is read to its end" {
	branching_program
	mkdir pipe && mkfifo pipe/a.gcda
	cat a.gcda >pipe/a.gcda 3>&- &
	fscov import --build . --run r pipe
	same "$(line_counts a.c)" "1=1 3=1 4=0 6=1 7=1"
}

@test "an archive of counters gives what the directory does" {
	branching_program && measure one
	tar -czf two.tar.gz -C counters one
	fscov import --build . --run r counters/one two.tar.gz
	same "$(query 'SELECT name, lines FROM test')" $'one|4\ntwo|4'
	head -c -30 two.tar.gz >cut.tar.gz
	unchanged_by refused 1 'cut.tar.gz*' import --build . --run r cut.tar.gz
}

@test "damaged counters are refused by name, and the database stays as it was" {
	branching_program && measure good
	fscov import --build . --run r counters/good
	cp -r counters/good counters/also-good
	mkdir bad
	refuse() {
		unchanged_by refused 1 "bad/a.gcda: *$1" import --build . --run r counters/also-good bad
	}
	: >bad/a.gcda
	refuse 'empty*debugfs'
	head -c -9 counters/good/a.gcda >bad/a.gcda
	refuse 'cut short'
	head -c 52 counters/good/a.gcda >bad/a.gcda
	refuse 'main has no counters'
	{ printf 'adcg*99Z' && tail -c +9 counters/good/a.gcda; } >bad/a.gcda
	refuse 'unknown format version'
	truncate -s 10G bad/a.gcda
	refuse 'larger than the limit'
}

@test "counters of an earlier build are refused, with both files named" {
	branching_program && measure old
	echo 'int more(void) { return 1; }' >>a.c
	build_program
	refused 1 'old/a.gcda: of another build than a.gcno' import --build . --run r counters/old
}

@test "a run takes no counters of another build" {
	branching_program && measure old
	fscov import --build . --run r counters/old
	echo 'int more(void) { return 1; }' >>a.c
	build_program && measure new
	unchanged_by refused 1 'another build' import --build . --run r counters/new
}

@test "a gcda file with no gcno is named, and can be left out" {
	branching_program && measure one
	cp counters/one/{a,stray}.gcda
	refused 1 "stray.gcda has no gcno*--exclude 'stray.gcda'" import --build . --run r counters/one
	fscov import --build . --run r --exclude stray.gcda counters/one
	same "$(query 'SELECT covered FROM summary')" 4
}

@test "a gcno file that is cut short is refused by name" {
	branching_program
	truncate -s -7 a.gcno
	refused 1 'a.gcno: the file is cut short' import --build . --run r .
}

@test "two builds that differ only in their lines, or only in their text, are kept apart" {
	for edit in '' '2a /* moved */' 's/7/8/'; do
		[ -f a.c ] || branching_program
		sed -i "$edit" a.c
		rm a.gcda
		build_program clang && ./a.out
		fscov import --build . --run "r$((++n))" .
	done
	same "$(query 'SELECT max(line) FROM line_counts GROUP BY run' | xargs)" '7 8 8'
	same "$(fscov diff r2 r3 --by file --format csv | tail -n 1 | cut -d, -f5,7)" 1,1
}

@test "a build that has moved, or was made through a link, still has its sources" {
	mkdir -p old/src old/build && ln -s old link
	echo 'int main(void) { return 0; }' >old/src/a.c
	(cd link/build && gcc --coverage -c "$PWD/../src/a.c" && gcc --coverage a.o && ./a.out)
	fscov import --run linked --build old/build --source old old/build
	mv old new
	fscov import --run moved --build new/build --source new new/build
	same "$(query 'SELECT DISTINCT path FROM file LEFT JOIN source ON file = id WHERE text NOT NULL')" src/a.c
	same "$(query 'SELECT DISTINCT file FROM files')" src/a.c
}

@test "an object is found by its path in the tree, and --exclude drops it from the totals" {
	mkdir -p app/app && cd app
	echo 'int inner(void); int main(void) { return inner(); }' >util.c
	echo 'int inner(void) { return 0; }' >app/util.c
	gcc --coverage -c app/util.c -o app/util.o && gcc --coverage -c util.c
	gcc --coverage util.o app/util.o && ./a.out
	fscov import --build . --run all .
	fscov import --build . --run outer --exclude app .
	same "$(query 'SELECT run, lines, covered FROM summary')" $'all|2|2\nouter|1|1'
}
