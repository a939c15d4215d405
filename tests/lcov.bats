#!/usr/bin/env bats
# LCOV in, and every format out.

load helpers

CLEAN='TN:
SF:fs/demo/a.c
FN:3,open_it
FNDA:4,open_it
DA:3,4
DA:4,0
DA:5,6000000000
BRDA:3,0,0,4
BRDA:3,0,1,0
end_of_record'

# means_the_same FILE: it imports as $CLEAN does.
means_the_same() {
	rm -f fscov.db
	fscov import --run r "$1"
	same "$(fscov export | grep -E '^(SF|FN|FNDA|DA|BRDA):' | sort)" \
		"$(grep -vE '^(TN|end)' <<<"$CLEAN" | sort)"
}

edited() {
	sed -E "$1" <<<"$CLEAN" >t.info
	means_the_same t.info
}

@test "a tracefile as editors and other systems save it means the same" {
	edited ''
	edited 's/$/\r/'
	edited '1s/^/\xef\xbb\xbfCoverage of Monday\n\n# a comment\n/'
	edited 's/^([A-Z]+):/\L\1: /; s/end_of_record/END_OF_RECORD /'
	edited 's/,/, /g; s/$/\n/'
	tr '\n' '\r' <<<"$CLEAN" >cr.info
	means_the_same cr.info
	gzip <<<"$CLEAN" >t.info.gz
	means_the_same t.info.gz
	means_the_same <(echo "$CLEAN")
}

@test "the records of LCOV 2, checksums and absolute paths mean the same" {
	edited 's/^FN:3,/VER:x\nFN:3,6,/; s/^BRDA:3,0,(.)/BRDA:3,e0,f(a, b) is \1/'
	edited 's/^FN:.*/FNL:7,3,6/; s/^FNDA:/FNA:7,/'
	edited 's/^DA:.*/&,aGVsbG8/'
	edited 's|SF:fs/demo/|SF:/home/fs/linux/fs/demo/./x/../|'
}

@test "tracefiles that were joined are summed, and count each line once" {
	{ printf %s "$CLEAN" && echo "$CLEAN"; } >joined.info
	fscov import --run r joined.info
	same "$(query 'SELECT tests, lines, covered FROM summary')" '1|3|2'
	same "$(query 'SELECT count FROM line_counts')" $'8\n0\n12000000000'
}

@test "TN names the test, and the file's name stands in for it" {
	printf '%s\n' "${CLEAN/TN:/TN:first}" "${CLEAN/TN:/TN:second}" >a.info
	gzip <<<"$CLEAN" >third.info.gz
	fscov import --run r a.info third.info.gz
	same "$(query 'SELECT name FROM test')" $'first\nsecond\nthird'
}

@test "an ordinary program's directories named fs stay apart" {
	printf 'SF:/app/%s/fs/util.c\nDA:1,1\nend_of_record\n' disk net >t.info
	fscov import --run r t.info
	same "$(query 'SELECT file FROM files' | xargs)" '/app/disk/fs/util.c /app/net/fs/util.c'
}

@test "negative and wrapped counts cover nothing" {
	tracefile t 1=-2 2=18446744073709551614 3=1.5e3
	fscov import --run r t.info
	same "$(query 'SELECT count FROM line_counts')" $'0\n0\n1500'
}

@test "a bad tracefile is refused with its name and line, and changes nothing" {
	echo "$CLEAN" >good.info
	fscov import --run r good.info
	refuse() {
		unchanged_by refused 1 "bad.info$1" import --run other good.info bad.info
	}
	head -n 6 good.info >bad.info
	refuse ':6: the file is cut short'
	cat good.info >>bad.info
	refuse ':7: *cut short'
	sed 's/DA:4,0/DA:4,many/' good.info >bad.info
	refuse ":6: cannot read 'DA:4,many'"
	sed 's/DA:4,0/DA:4000000000,0/' good.info >bad.info
	refuse ':6: *past the limit'
	head -c 3M /dev/zero | tr '\0' x >bad.info
	refuse ':1: *longer than the limit'
	iconv -t UTF-16 good.info >bad.info
	refuse ':1: *not UTF-8'
	gzip <good.info | head -c -12 >bad.info
	refuse '*cut short'
	: >bad.info
	refuse ' is not an LCOV tracefile'
}

@test "a later tracefile joins a run that has all its lines, and no other" {
	tracefile a 1=1 2=0
	tracefile b 2=5
	tracefile c 3=1
	fscov import --run r a.info
	fscov import --run r b.info
	same "$(query 'SELECT tests, covered FROM summary')" '2|2'
	unchanged_by refused 1 'another build*fs/demo/a.c' import --run r c.info
	unchanged_by refused 1 "already has a test 'b'" import --run r b.info
}

@test "an exported run imports as the same counts" {
	"$TESTS/tools/random-program" 3
	build_program && measure one
	fscov import --build . --run r counters/one
	fscov export >r.info
	fscov import --db again.db --run r r.info
	fscov export --db again.db | diff r.info -
}

@test "genhtml loads an export with no warning, and agrees on the totals" {
	"$TESTS/tools/random-program" 3
	build_program && measure generic-001
	fscov import --build . --run r counters/*
	fscov export --test generic/001 >t.info
	genhtml --branch-coverage -o html t.info >out 2>errors
	same "$(cat errors)" ''
	grep -F "($(query "SELECT covered || ' of ' || lines FROM summary") lines)" out
}

@test "an export accounts for inlined code, at which genhtml 2 would stop" {
	printf '%s\n' SF:a.c FN:1,3,idle FN:10,12,inlined_too DA:1,0 DA:6,7 DA:10,0 DA:11,2 \
		BRDA:11,0,0,0 BRDA:11,0,1,0 end_of_record >t.info
	fscov import --run r t.info
	same "$(fscov export | grep -E '^(FN|FNDA|BRDA):' | xargs)" \
		"FN:1,idle FN:6,inlined.6 FN:10,inlined_too FNDA:0,idle FNDA:7,inlined.6 FNDA:2,inlined_too BRDA:11,0,0,0 BRDA:11,0,1,0 BRDA:11,0,2,2"
	same "$(fscov export --format lcov2 | grep ^FN: | xargs)" 'FN:1,3,idle FN:10,12,inlined_too'
}

@test "JSON and Cobertura hold the counts, whatever bytes the names have" {
	echo "$CLEAN" >t.info
	sed -i 's/open_it/a<"\xe9\x01>\&/' t.info
	fscov import --run r t.info
	fscov export --format json >t.json
	fscov export --format cobertura >t.xml
	python3 - <<-'END'
		import json, xml.etree.ElementTree as xml
		(file,) = json.load(open("t.json"))["files"]
		assert [line["count"] for line in file["lines"]] == [4, 0, 6000000000]
		assert file["functions"][0]["name"] == 'a<"\ufffd\x01>&'
		root = xml.parse("t.xml").getroot()
		assert (root.get("lines-valid"), root.get("lines-covered")) == ("3", "2")
		lines = root.findall("packages/package/classes/class[@filename='fs/demo/a.c']/lines/line")
		assert [line.get("hits") for line in lines] == ["4", "0", "6000000000"]
		assert lines[0].get("condition-coverage") == "50% (1/2)"
	END
}

need_samples() {
	SAMPLES=$TESTS/../../shared/inputs
	[ -d "$SAMPLES" ] || skip "the sample inputs are not beside this checkout"
}

@test "the sample tracefiles mean what their README says" {
	need_samples
	for file in "$SAMPLES"/lcov/*.info; do
		[[ $file == */cut-short.info ]] || means_the_same "$file"
	done
	unchanged_by refused 1 'cut-short.info:[1-9]*' import --run s "$SAMPLES/lcov/cut-short.info"
}
