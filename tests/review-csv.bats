#!/usr/bin/env bats
# Reviews in CSV files, and the ways that spreadsheets save them.

load review-helpers

# Leaves reviews.csv, and blank.db with the same run and no reviews.
exported() {
	demo_run r
	fscov classify >/dev/null
	cp fscov.db blank.db
	fscov annotate --gate demo.c:19 OnDiskState/runtime --author 'Zoë' --note $'a, "b"; c\r\nd\xc2\xa0'
	fscov annotate shrink Evolution --author ann --note '=1+1'
	fscov annotate --undo "$(fscov annotate demo.c:27 Unknown --note "'@home")"
	fscov annotate --export >reviews.csv
}

# resave PYTHON: the rows of reviews.csv, after that statement has changed `rows` or `style`.
resave() {
	python3 -c 'import csv, sys
rows, style = list(csv.reader(open("reviews.csv", encoding="utf-8"))), {"lineterminator": "\n"}
exec(sys.argv[1])
csv.writer(sys.stdout, **style).writerows(rows)' "$1"
}

# gives_the_same: what is on standard input brings a blank database to the same reviews and causes.
gives_the_same() {
	cp blank.db copy.db
	fscov annotate --db copy.db --import -
	same "$(fscov annotate --db copy.db --export)" "$(cat reviews.csv)"
	same "$(fscov report lines --db copy.db)" "$(fscov report lines)"
}

@test "an export brings back every review with its history, and a second import adds none" {
	exported
	gives_the_same <reviews.csv
	unchanged_by fscov annotate --import reviews.csv
	grep -q ",'=1+1," reviews.csv
	same "$(DB=copy.db query "SELECT note FROM review WHERE kind != 'gate'" | head -n 2)" $'=1+1\n\'@home'
}

@test "the ways that spreadsheets save it give the same result" {
	exported
	resave 'style["delimiter"] = ";"' | gives_the_same
	resave 'style["quoting"] = csv.QUOTE_ALL' | gives_the_same
	resave 'style["delimiter"] = "\t"' | iconv -f UTF-8 -t UTF-16 | gives_the_same
	sed '1s/^/\xef\xbb\xbf/' reviews.csv | gives_the_same
	sed 's/$/\r/' reviews.csv | gives_the_same
	resave 'rows[2:2] = [[], [""] * 14]; rows += [[""] * 14]' | gives_the_same
	resave 'rows[:0] = [["Reviews; of ext4"], []]' | gives_the_same
	resave 'rows = [row[::-1] + ["remark"] for row in rows]' | gives_the_same
	resave 'for row in rows:
		for i in 0, 1, 7, 8, 12, 13: row[i] = row[i].upper()
rows[0] = [name.replace("_", " ").title() for name in rows[0]]' | gives_the_same
}

@test "a row that was changed is a new review of the same code, by whoever imports it" {
	exported
	sed 's/,Evolution,/,Configuration,/' reviews.csv >edited.csv
	fscov annotate --import edited.csv --author bob
	unchanged_by fscov annotate --import edited.csv --author bob
	same "$(pick 4,11,13 reviews --path demo.c | grep -E ',(ann|bob)$' | xargs)" \
		"replaced,Evolution,ann current,Configuration,bob"
}

@test "a changed row does not overwrite a review that was made since the export" {
	exported
	fscov annotate shrink Unknown --author cy --force
	sed 's/,Evolution,/,Configuration,/' reviews.csv >edited.csv
	unchanged_by refused 1 'row 3: cy has reviewed this code since' annotate --import edited.csv --author bob
	fscov annotate --import edited.csv --author bob --force
	same "$(pick 4,7 lines | grep ^11,)" 11,Configuration
}

@test "an exported row whose line was changed lands on no other code" {
	exported
	sed 's/,9,12,/,5,8,/' reviews.csv >edited.csv
	unchanged_by refused 1 'row 3: its file or lines' annotate --import edited.csv
	fscov annotate --db blank.db --import edited.csv
	same "$(DB=blank.db query "SELECT state FROM reviews WHERE author = 'ann'")" stale
}

@test "a row that was changed on its way to another database is a new review there, and survives a merge" {
	exported
	sed 's/,Evolution,/,Configuration,/' reviews.csv | fscov annotate --db blank.db --import - --author bob
	fscov merge blank.db
	same "$(pick 4,11,13 reviews | grep -E ',(ann|bob)$' | xargs)" "replaced,Evolution,ann current,Configuration,bob"
}

@test "importing an old file again undoes no later work, and says so" {
	exported
	printf 'file,line,cause,time\ndemo.c,20,Evolution,2020-01-01 10:00:00\ndemo.c,23,Evolution\n' >mine.csv
	fscov annotate --import mine.csv --force
	later=$(fscov annotate demo.c:23 Unknown)
	unchanged_by fscov annotate --import mine.csv 2>said
	grep -q "Row 3 is older.*--undo $later" said
	sed -E 's|,20[0-9-]+T[0-9:]+Z,|,1/4/2027 13:42,|' reviews.csv >rewritten.csv
	unchanged_by fscov annotate --import rewritten.csv
}

@test "a function that does not fit its line is refused, and columns that were not read are named" {
	demo_run r
	refused 1 'row 2: *demo.c:27 is not in grow' annotate --import - <<<$'file,line,function,cause\ndemo.c,27,grow,Unknown'
	run -0 fscov annotate --import - <<<$'file,line,cause,Notes,remark\ndemo.c,27,Unknown,kept,lost'
	[[ $output == *'not read: remark'* ]]
	same "$(pick 15 reviews)" kept
}

@test "rows written by hand need only a place and a cause" {
	demo_run r
	cat >mine.csv <<-'END'
		File,Line,Function,Kind,Cause
		demo.c,27,,,evolution
		demo.c,,shrink,,OutOfScope/dead
		demo.c,5,,gate,Configuration
	END
	fscov annotate --import mine.csv
	unchanged_by fscov annotate --import mine.csv
	same "$(pick 11 reviews | xargs)" "Evolution OutOfScope Configuration"
	same "$(pick 5,7,10 reviews | xargs)" "lines,27,1 function,9,3 gate,19,6"
}

@test "an import with a bad row names it and changes nothing" {
	demo_run r
	fscov classify
	bad() {
		printf 'file,line,cause,time,id\ndemo.c,20,Evolution\n\n%s\n' "$2" >bad.csv
		unchanged_by refused 1 "bad.csv: row 4: *$1" annotate --import bad.csv
	}
	bad 'is no cause' demo.c,27,Laziness
	bad 'is no cause' demo.c,27
	bad "no line's number" demo.c,2.7,Evolution
	bad 'no uncovered line' demo.c,15,Evolution
	bad 'no file other.c' other.c,27,Evolution
	bad 'write it as' demo.c,27,Evolution,01/02/2024
	bad 'yet to come' demo.c,27,Evolution,2999-01-01T00:00:00Z
	bad 'did not give' demo.c,27,Evolution,,7
	bad 'not all that was exported' demo.c,27,Evolution,,r0123456789abcdef
	bad 'more cells' demo.c,27,Evolution,,,extra
	bad 'quotation mark' 'demo.c,27,"Evolution'
	bad 'row 2 gives the same code' demo.c,20,Unknown
	printf 'file,cause\n\xe9' >bad.csv
	refused 1 'line 2 is not UTF-8' annotate --import bad.csv
	refused 1 'no row names the columns file and cause' annotate --import /dev/null
}

@test "reviews find their code in a database that never saw the version they were made on" {
	exported
	rm fscov.db
	sed -i -e '1a /* moved */' -e 's/return -12/return -ENOMEM/' -e '1i #include <errno.h>' demo.c
	demo_run new
	fscov annotate --import reviews.csv
	same "$(query "SELECT state, line FROM reviews WHERE author = 'ann' OR kind = 'gate' ORDER BY number" | xargs)" \
		"current|21 current|11"
}
