#!/usr/bin/env bats
# The HTML report, its figures and tables, and the reports behind them.

load review-helpers

# record FILE LINES COVERED: prints a tracefile's record.
record() {
	echo "SF:$1"
	seq "$2" | awk -v covered="$3" '{ print "DA:" $1 "," ($1 <= covered) }'
	echo end_of_record
}

# two_components RUN BALLOC DIR: a run that covers so many of balloc's 20 lines, and of dir's 80.
two_components() {
	{
		record fs/ext4/balloc.c 20 "$2"
		record fs/ext4/dir.c 80 "$3"
	} >"$1.info"
	fscov import --run "$1" --fs ext4 "$1.info" >/dev/null
}

@test "Contrib is +0.6 and -0.1 in the paper's own example" {
	two_components high 8 2
	two_components low 1 9
	same "$(pick 1,3,7,8 contrib --run high,low)" "high,dir,-0.6000,0.36
high,balloc,0.6000,0.36
low,balloc,-0.1000,0.01
low,dir,0.1000,0.01"
	fscov report --html site --run high,low
	grep -q '>+0.6000<' site/figures/contrib.svg
	grep -q '>−0.1000<' site/figures/contrib.svg
	grep -q 'variance 3.60 × 10⁻¹' site/figures/contrib.svg
}

@test "in every figure the parts add up to the totals of the summary" {
	demo_source
	echo 'static void unused(void) { blocks = 0; } void never(void) { unused(); }' >>demo.c
	demo_run program
	two_components some 8 2
	two_components none 0 0
	two_components all 20 80
	fscov annotate --run program demo.c:27 Evolution
	fscov report --html site --run program,some,none,all
	fscov report summary --run program,some,none,all --format json | "$TESTS/tools/add-up-figures" site
}

@test "coverage in scope leaves out the lines that are OutOfScope" {
	two_components r 10 40
	fscov annotate dir.c:41-60 OutOfScope/debug
	same "$(pick 3-7 scope)" 100,50,50.00,20,62.50
}

@test "the curve counts each line once, and adds up the tests' times" {
	tracefile a 1=1 2=0 3=0 4=0
	tracefile b 1=1 2=1 3=1 4=0
	fscov import --run r a.info b.info
	same "$(pick 3- curve)" $'a,1,,1,25.00\nb,2,,3,75.00'
	query 'UPDATE test SET seconds = 400 * id'
	same "$(pick 5 curve)" $'400.000\n1200.000'
	fscov report --html site
	grep -q 'test time (minutes)' site/figures/curve.svg
}

@test "the set-up has what the run recorded, and no path" {
	demo_run r
	query "UPDATE run SET fs = 'xfs', suite = '/home/me/xfstests'; INSERT INTO run_setting VALUES (1, 'CPUs', '1')"
	fscov merge --db copy.db fscov.db
	same "$(pick 3,4 setup --db copy.db | head -n 4)" $'File system,xfs\nSuite,xfstests\nCPUs,1\nTests,2'
}

@test "it prints the first page, and writes each table in four forms" {
	demo_run cause
	same "$(fscov report --html site)" site/index.html
	for table in site/tables/*.csv; do
		python3 -m json.tool "${table%csv}json" >/dev/null
		grep -q '^| ' "${table%csv}md"
		grep -qF '\end{tabular}' "${table%csv}tex"
	done
	same "$(head -n 1 site/tables/causes.csv)" 'cause,run cause'
	same "$(cat site/tables/components.csv)" "$(fscov report contrib --format csv)"
	same "$(awk -F, '{ sum += $2 } END { printf "%.0f", sum }' site/tables/causes.csv)" 100
}

@test "names stay text in HTML, SVG, LaTeX and CSV" {
	local name='=<b>&"\input{x}$%_'
	demo_run "$name"
	fscov report --html site
	for figure in site/figures/*.svg; do
		python3 -c 'import sys, xml.etree.ElementTree as e
assert sys.argv[2] in [text.text for text in e.parse(sys.argv[1]).iter()]' "$figure" "$name"
	done
	grep -qF '=\textless{}b\textgreater{}\&"\textbackslash{}input\{x\}\$\%\_' site/tables/causes.tex
	grep -qF '<td>=&lt;b&gt;&amp;&quot;' site/index.html
	grep -q "^cause,\"'=<b>" site/tables/causes.csv
}

@test "a report replaces an earlier one, and nothing else" {
	two_components a 1 1
	two_components b 2 2
	fscov report --html site --run a,b
	echo mine >site/data/mine.js
	fscov report --html site --run b
	fscov report --html fresh --run b
	same "$(diff -r fresh site)" 'Only in site/data: mine.js'
	mkdir -p home/data
	refused 1 'not a report' report --html home
	refused 1 'cannot make' report --html a.info
	refused 2 'takes only --run' report --html site --cause Evolution
}

@test "in a browser, the site on disk leads from a bar to the source, and keeps text as text" {
	demo_run '<i>r'
	query "UPDATE test SET name = '<b>' || name"
	fscov annotate --gate demo.c:20 Evolution --note '<img src=x>' --author '<u>me'
	tracefile bare 1=1 2=0
	fscov import --run bare bare.info
	fscov report --html site --run '<i>r,bare'
	in_browser OnDisk
}
