#!/usr/bin/env bats
# The programs of tests/classify/ are compiled, run and classified.

load helpers

# prepare PROGRAM [FLAG]...: builds it in tree/, and imports one test of it as the run r.
prepare() {
	mkdir -p tree
	cp "$TESTS/classify/$1.c" "$TESTS/classify/kernel.h" tree
	shift
	(cd tree && build_program gcc "$@" && measure first)
	fscov import --build tree --run r tree/counters/first >/dev/null
}

# line_of TEXT: the number of the first line of the program that holds TEXT.
line_of() {
	grep -hnF -m1 -- "$1" tree/*.c | cut -d: -f1
}

# marked PATTERN: "LINE WORDS" for each comment that is PATTERN and then those words.
marked() {
	grep -hn . tree/*.c | sed -n "s|^\([0-9]*\):.*/\* $1 \(.*\) \*/$|\1 \2|p"
}

# The lines that the program marks with => have the gates and causes that it says.
as_marked() {
	local expected
	expected=$(marked '=>')
	[ -n "$expected" ]
	same "$(query "SELECT u.line || ' ' || kind || ' ' || u.cause || coalesce('/' || u.subcause, '')
		FROM uncovered_lines u JOIN gates USING (run, gate)
		WHERE u.line IN ($(cut -d' ' -f1 <<<"$expected" | paste -sd,)) ORDER BY u.line")" \
		"$expected"
}

# gate_of TEXT COLUMNS: those columns of the gate of the line that holds TEXT.
gate_of() {
	query "SELECT $2 FROM gates WHERE gate =
		(SELECT gate FROM uncovered_lines WHERE line = $(line_of "$1"))"
}

# report ARGUMENT...: the rows as CSV, less the run and its file system.
report() {
	fscov report "$@" --format csv | tr -d '\r' | tail -n +2 | cut -d, -f3-
}

@test "each kind of gate is found, through calls, tables, work items and variables" {
	prepare gates
	fscov classify
	as_marked
}

@test "the gates are the same in optimised code" {
	prepare gates -O2
	fscov classify
	as_marked
}

@test "each cause is given" {
	prepare causes
	fscov classify --rules "$TESTS/classify/causes.rules"
	as_marked
	same "$(report causes | wc -l)" 13 # all but init, which gates.c has
}

@test "of a compound condition, the gate is the operand that blocked" {
	prepare gates
	fscov classify
	same "$(gate_of 'sink += 5' 'condition, operand, needs, evaluated')" \
		'demo_has_feature_bigalloc(sb) && sb->depth > 3|sb->depth > 3|true|1'
}

@test "a mount option is learnt from the program's own table, and spelt as that does" {
	prepare causes
	fscov classify
	same "$(gate_of 'sink += 7' 'remedy, remedy_kind, remedy_argument')" \
		'mount -o no_barriers|mount|no_barriers'
}

@test "why gives the gate, its tests, the calls, the rule and the remedy, with the tree gone" {
	prepare gates
	local line gate
	line=$(line_of 'sink -= 1') gate=$(line_of 'if (demo_has_feature_inline_data')
	local calls=("$(line_of 'sink = write_inline')" "$(line_of 'return inline_helper')")
	fscov classify
	rm -r tree
	fscov classify
	same "$(fscov why "gates.c:$line" | sed 's/rules:[0-9]*/rules/; s/with [0-9]* lines/with N lines/')" \
		"gates.c:$line is not covered in run r
Source     sink -= 1; /* => branch Configuration */
Cause      Configuration
Component  other
Gate       gates.c:$gate in demo_mount, with N lines behind it
           demo_has_feature_inline_data(sb)
           was evaluated 1 time, and was never true
Tests      first (1)
Calls      gates.c:${calls[0]}: demo_mount calls write_inline
           gates.c:${calls[1]}: write_inline calls inline_helper
Rule       feature (classify/rules/common.rules)
Remedy     mkfs.FS -O inline_data"
}

@test "why follows a gate on a member to what would have set it" {
	prepare gates
	run -0 fscov why "gates.c:$(line_of 'sink += 3')"
	[[ $output == *"gates.c:$(line_of 'journalled = 1'): is set by sb->journalled = 1"* ]]
	[[ $output == *'never ran, because of demo_has_feature_inline_data(sb)'* ]]
}

@test "why says that a covered line is covered, and by which tests" {
	prepare gates
	run -0 fscov why "gates.c:$(line_of 'return sb->features & 2')"
	[[ ${lines[0]} == *'is covered in run r: 3 times, by 1 test' ]]
	same "${lines[2]}" 'Tests      first (3)'
}

@test "why refuses what is not a line with code" {
	prepare gates
	refused 2 'FILE:LINE' why
	refused 2 'FILE:LINE' why demo_mount
	refused 1 'nearest line' why gates.c:1
	refused 1 nowhere.c why nowhere.c:1
}

@test "gates and remedies are ranked by their lines, and account for every one" {
	prepare gates
	[[ $(report gates | head -1) == *',demo_mount,branch,demo_has_feature_inline_data(sb),true,1,'* ]]
	[[ $(report gates --by remedy | head -1) == *',3,Configuration,,mkfs.FS -O inline_data' ]]
	report gates | cut -d, -f1 | sort -c -rn
	same "$(query 'SELECT sum(lines) FROM gates')" "$(query 'SELECT lines - covered FROM summary')"
}

@test "reports count only the lines that pass their filters" {
	prepare causes
	fscov classify --rules "$TESTS/classify/causes.rules"
	same "$(report causes --cause evolution)" 'Evolution,,1,100.00'
	same "$(report gates --cause OnDiskState/recovery --component dir | cut -d, -f1,4)" 1,operate
	same "$(report components --cause Evolution | grep ^dir | cut -d, -f5)" 1
	same "$(report gates --by remedy --cause Evolution --path causes.c)" \
		'1,1,Evolution,,mkfs.FS -O ^extents'
	same "$(report functions --cause Evolution | cut -d, -f3)" operate
	same "$(report functions --component dir | cut -d, -f3)" operate
	same "$(report files --cause Evolution | cut -d, -f1)" causes.c
	same "$(report files --component tree)" ''
}

@test "a filter that nothing can pass is an error, and a path may be only its end" {
	tracefile t 1=0
	fscov import --run r t.info
	same "$(report lines --path demo/a.c | cut -d, -f1)" fs/demo/a.c
	refused 1 "no file*'elsewhere/'" report lines --path elsewhere/
	refused 1 'no cause; choose from' report gates --cause ErrorHandlin
	refused 1 'no sub-cause' report gates --cause Configuration/x
	refused 1 'no component; choose from' report causes --component dirs
}

@test "a remedy with an unknown variable is refused with its line" {
	tracefile t 1=0
	fscov import --run r t.info
	printf '%s\n' '[mine]' 'cause = Configuration' "remedy = mkfs \$foo" >my.rules
	refused 1 'my.rules:3: unknown variable' classify --rules my.rules
}

@test "every line with code, covered or not, has one component" {
	prepare causes
	fscov classify --rules "$TESTS/classify/causes.rules"
	same "$(query 'SELECT count(*), count(DISTINCT line) FROM line_components')" \
		"$(query 'SELECT lines, lines FROM summary')"
	same "$(query "SELECT DISTINCT function FROM line_components WHERE component = 'dir'")" operate
}

@test "the paper's bug, impossible conditions and forgotten functions are suspects, and no more" {
	prepare suspects
	same "$(report suspects | cut -d, -f2,5 | tr , ' ' | sort -n)" "$(marked suspect:)"
	as_marked
	same "$(report suspects --cause OutOfScope/dead | grep -c unreferenced)" 1
}

@test "classifying again changes nothing" {
	prepare causes
	fscov classify
	unchanged_by fscov classify
}

@test "a run that grows is classified again, with the rules that it was given" {
	prepare causes
	cp "$TESTS/classify/causes.rules" .
	fscov classify --rules causes.rules
	rm causes.rules
	(cd tree && measure second 2 3 4)
	fscov import --build tree --run r tree/counters/second
	same "$(report causes --cause MissingFeature/common)" ''
	same "$(report causes --cause Evolution | cut -d, -f3)" 1
	fscov classify
	same "$(report causes --cause Evolution)" ''
}

@test "another fscov's causes are worked out anew, but not given up for Unknown" {
	prepare gates
	fscov classify
	query "UPDATE classification SET digest = 'older'; UPDATE miss SET cause = 'Evolution'"
	cp fscov.db older.db
	report causes
	as_marked

	rm -r tree
	DB=older.db query 'DELETE FROM facts'
	same "$(report causes --db older.db | cut -d, -f1 | sort -u)" Evolution
}

@test "a user's file can change the cause and the remedy of a built-in rule" {
	prepare causes
	printf '[dax]\ncause = Configuration\nremedy = mount dax=always\n' >mine.rules
	fscov classify --rules mine.rules
	same "$(gate_of 'sink += 5' 'cause, rule, remedy')" 'Configuration|dax|mount -o dax=always'
}

@test "a feature whose code has run no longer explains what merely hints at it" {
	prepare causes
	printf '[big-directories]\ncause = Configuration\nhint = entries\n' >mine.rules
	fscov classify --rules mine.rules
	same "$(gate_of 'sink += 9' cause)" Configuration
	echo 'serves = read_block' >>mine.rules
	fscov classify --rules mine.rules
	same "$(gate_of 'sink += 9' cause)" OnDiskState
}

@test "rules saved with CRLF, a BOM, capitals and stray blanks mean the same" {
	prepare causes
	printf '\xef\xbb\xbf\r\n [ Block-Maps ] \r\n\r\n  CAUSE=evolution # old\r\nUnless = a,\r\n demo_has_*' \
		>odd.rules
	fscov classify --rules odd.rules
	as_marked
}

@test "a mistake in the rules is reported with its line, and changes nothing" {
	prepare causes
	fscov classify
	while IFS='|' read -r text message; do
		printf '# mine\n%b\n' "$text" >bad.rules
		unchanged_by refused 1 "bad.rules:$message" classify --rules bad.rules
	done <<-'EOF'
		when = x|2: 'when' needs a ?section? above it
		[a]\nwhen = x|2: the new rule ?a? needs
		[a]\ncause = Weather|3: unknown cause 'Weather'; choose from
		[dax]\nwehn = x|3: unknown key 'wehn'
		[dax]\nwhen = IS_DAX(inode)|3: 'IS_DAX(inode)' is not a name
		[dax]\nremedy = pray hard|3: unknown kind of remedy 'pray'
		[dax]\nfinding = luck|3: unknown finding
		[components]\nkitchen = x.c|3: unknown component
		[dax|2: a section is
		[dax]\nIS_DAX|3: expected
	EOF
	refused 1 missing.rules classify --rules missing.rules
}

@test "a program's flags come from its compile_commands.json" {
	mkdir tree
	echo '[{"directory": ".", "file": "flags.c", "command": "gcc -I ../headers -DWITH_DAX -c flags.c"}]' \
		>tree/compile_commands.json
	mkdir headers
	echo '#define DAX_IS_BUILT WITH_DAX' >headers/config.h
	prepare flags -I../headers -DWITH_DAX
	fscov classify
	as_marked
}

@test "the source that was measured is classified, whatever the tree holds now" {
	prepare gates
	sed -i '1i\\n\n' tree/gates.c
	fscov classify
	cp "$TESTS/classify/gates.c" tree
	as_marked
}

@test "a run with no sources, or whose tree has gone, gets components and Unknown" {
	tracefile only 1=1 2=0 3=0
	fscov import --run lcov only.info
	run -0 --separate-stderr report lines
	same "$output" $'fs/demo/a.c,2,,other,Unknown,,rule\nfs/demo/a.c,3,,other,Unknown,,rule'
	# shellcheck disable=SC2154 # run sets it
	[[ $stderr == *'stay Unknown: it was imported without --build'* ]]
	[[ $(fscov why a.c:2) == *'none was found'* ]]

	prepare gates
	mv tree elsewhere
	same "$(report causes | cut -d, -f1)" Unknown
	mv elsewhere tree
	fscov classify
	as_marked
}
