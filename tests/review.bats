#!/usr/bin/env bats
# annotate, and what becomes of reviews when runs and code change.

load review-helpers

# reviewed [OPTION]...: each line that has its cause from a review, as LINE,CAUSE.
reviewed() {
	pick 4,7,9 lines "$@" | sed -n 's/,review$//p' | xargs
}

states() {
	pick 4,7 reviews "$@" | xargs
}

@test "a line, a range and a function take a cause in any letter case" {
	demo_run r
	fscov annotate demo.c:27 envdependency/OS --note 'no memory'
	fscov annotate demo.c:4-6 Evolution
	fscov annotate shrink OutOfScope/dead
	same "$(reviewed)" "5,Evolution 6,Evolution 9,OutOfScope 11,OutOfScope 12,OutOfScope 27,EnvDependency"
	same "$(pick 5,11,12,15 reviews | head -n 1)" "lines,EnvDependency,os,no memory"
	fscov why demo.c:27 | grep -q 'Review .*no memory'
}

@test "labelling a gate labels all behind it, from its own line or from one of those" {
	demo_run r
	fscov annotate --gate demo.c:19 Configuration
	fscov annotate --gate demo.c:11 Evolution
	same "$(pick 3,4,5 causes | grep -E '^(Conf|Evol)')" $'Configuration,,6\nEvolution,,4'
	same "$(pick 3,5,11 gates | head -n 2)" $'6,19,Configuration\n4,22,Evolution'
}

@test "the latest review of a line prevails, whatever its kind" {
	demo_run r
	fscov annotate grow Unknown
	fscov annotate --gate demo.c:19 Configuration
	fscov annotate demo.c:6 Evolution
	same "$(reviewed)" "3,Configuration 5,Configuration 6,Evolution 7,Configuration 8,Configuration 20,Configuration"
	same "$(pick 4,10 reviews | xargs)" "replaced,0 current,5 current,1"
}

@test "undoing a review brings back the one before it, and then the rules" {
	demo_run r
	ruled=$(fscov report lines)
	first=$(fscov annotate demo.c:27 Evolution)
	second=$(fscov annotate demo.c:27 Configuration)
	fscov annotate --undo "$second"
	same "$(reviewed)" 27,Evolution
	refused 1 'undone already' annotate --undo "$second"
	fscov annotate --undo "$first"
	same "$(fscov report lines)" "$ruled"
	same "$(states)" "undone,27 undone,27 undo,27 undo,27"
}

@test "one author does not overwrite another without being told" {
	demo_run r
	fscov annotate --gate demo.c:27 Evolution --author ann
	unchanged_by refused 1 'bob says Unknown where ann said Evolution' annotate --gate demo.c:27 Unknown --author bob
	unchanged_by refused 1 'where ann said' annotate demo.c:25-28 Unknown --author bob
	fscov annotate demo.c:25-28 Unknown --author bob --force
	same "$(pick 4,11,13 reviews | xargs)" "replaced,Evolution,ann current,Unknown,bob"
}

@test "a review that cannot be right is refused, and changes nothing" {
	demo_run r
	fscov classify
	unchanged_by refused 1 'choose from MissingFeature' annotate demo.c:27 Laziness
	unchanged_by refused 1 'which has storage, os' annotate demo.c:27 EnvDependency/dead
	unchanged_by refused 1 'no uncovered line' annotate demo.c:15 Evolution
	unchanged_by refused 1 'has only 29 lines' annotate demo.c:27-99 Evolution
	unchanged_by refused 1 'before the first' annotate demo.c:27-3 Evolution
	unchanged_by refused 1 'neither a gate' annotate --gate demo.c:15 Evolution
	unchanged_by refused 1 'not UTF-8' annotate demo.c:27 Evolution --note $'\xff'
	unchanged_by refused 1 'there is no review' annotate --undo r0
	refused 2 'a place and a cause' annotate demo.c:27
}

# 35 of 50 agree, and 25 would by chance, so kappa is (35 - 25) / (50 - 25).
@test "agreement is Cohen's kappa, between reviewers and with the rules" {
	# shellcheck disable=SC2046 # one word a line
	tracefile t $(seq -f %g=0 50)
	fscov import --run r t.info
	fscov annotate a.c:1-25 Evolution --author ann
	fscov annotate a.c:26-50 Unknown --author ann
	fscov annotate a.c:1-20 Evolution --author bob
	fscov annotate a.c:21-25 Unknown --author bob --force
	fscov annotate a.c:26-35 Evolution --author bob --force
	fscov annotate a.c:36-50 Unknown --author bob
	same "$(pick 3-7 agreement)" "ann,bob,50,70.00,0.4000
ann,(rules),50,50.00,0.0000
bob,(rules),50,40.00,0.0000"
}

@test "reviews follow their code to a new version, and one whose code changed is stale" {
	demo_run old
	fscov annotate --gate demo.c:26 Evolution
	fscov annotate grow Configuration
	fscov annotate demo.c:11 Unknown
	sed -i -e '1i /* two more */\n/* lines */' -e 's/blocks \*= 2/blocks *= 3/' demo.c
	demo_run new
	same "$(states)" "current,28 stale,3 current,13"
	same "$(reviewed)" "13,Unknown 29,Evolution"
	same "$(states --run old)" "current,26 current,3 current,11"
}

@test "a review reaches a run that was made and classified before its own" {
	demo_run earlier
	fscov classify
	sed -i 's/blocks += n;/blocks += 2 * n;\nblocks++;/' demo.c
	demo_run later
	fscov annotate demo.c:8 Evolution
	same "$(reviewed --run earlier)" 7,Evolution
}

@test "a review follows its function to another file" {
	demo_run old
	fscov annotate demo.c:6 Evolution
	sed -n -e '2s/^/extern /p' -e 3,8p demo.c >grow.c
	sed -i 3,8d demo.c
	demo_run new
	same "$(pick 4,6,7 reviews)" current,grow.c,5
}

@test "a review follows its file to another directory" {
	demo_run old
	fscov annotate demo.c:6 Evolution
	mkdir lib && mv demo.c lib && rm ./*.gcno
	gcc --coverage -c lib/demo.c && gcc --coverage demo.o && measure moved
	fscov import --build . --run new counters/moved
	same "$(pick 4,6,7 reviews)" current,lib/demo.c,6
}

@test "a review never lands on a line that only looks like its own" {
	cat >demo.c <<-'END'
		int a, b, c;
		int main(void)
		{
			if (a)
				return 1;
			if (b)
				return 1;
			return 0;
		}
	END
	demo_run old
	fscov annotate demo.c:5 Evolution
	fscov annotate demo.c:7 Configuration
	sed -i 's/if (a)/if (c)/' demo.c
	demo_run new
	same "$(states)" "stale,5 current,7"
	sed -i 4,5d demo.c
	demo_run newer
	same "$(reviewed)" 5,Configuration
}

@test "a review of one call's error path does not pass to that of another" {
	printf '%s\n' 'int locked;' 'int attempt(int n) { return n > 9; }' 'int main(void)' '{' \
		'int ret = attempt(1);' 'if (ret) {' 'locked = 0;' 'return 1;' '}' 'locked = 0;' '}' >demo.c
	demo_run old
	fscov annotate demo.c:7 Evolution
	sed -i 's/attempt(1)/locked/' demo.c
	demo_run new
	same "$(states)" stale,7
}

@test "classifying again, more tests, and deleting every run lose no review" {
	demo_run old
	fscov annotate --gate demo.c:26 Evolution
	fscov annotate --gate demo.c:19 Unknown
	fscov classify
	measure large 5000
	fscov import --build . --run old counters/large
	same "$(reviewed)" 27,Evolution
	exported=$(fscov annotate --export)
	fscov delete old
	same "$(fscov annotate --export)" "$exported"
	sed -i -e '1i /* moved */' -e 's/return 0/return 00/' demo.c
	demo_run new
	same "$(states)" "current,27 current,20"
}

@test "deleting a run leaves the others as they were, and no row of its own" {
	demo_run a
	demo_run b
	tracefile t 1=0
	fscov import --run c t.info
	fscov annotate --run a demo.c:27 Evolution
	before=$(fscov report lines --run b,c)
	unchanged_by refused 1 "no run 'x'" delete a x
	fscov delete a
	same "$(fscov report lines --run b,c)" "$before"
	same "$(query 'PRAGMA foreign_key_check')" ''
	fscov delete b c
	same "$(query .dump | awk '/^INSERT/ { print $3 }' | sort -u | xargs)" 'review review_source'
}

@test "a merge brings reviews once, and tells where two authors differ" {
	demo_run r
	cp fscov.db other.db
	fscov annotate demo.c:27 Evolution --author ann
	fscov annotate --db other.db demo.c:27 Unknown --author bob
	fscov annotate --db other.db demo.c:20 Unknown --author bob
	run -0 fscov merge other.db
	[[ $output == *'bob says Unknown where ann said Evolution'* ]]
	fscov merge other.db
	same "$(states)" "replaced,27 current,27 current,20"
	same "$(reviewed)" "20,Unknown 27,Unknown"
}
