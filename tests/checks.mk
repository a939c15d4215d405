# The targets that check fscov: test, lint, fuzz and bench. The Makefile includes this.

.PHONY: test test-programs lint lint-packages lint-format lint-shell lint-python lint-web fuzz bench

SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*.c))
FUZZ_SECONDS ?= 600
FUZZ_READERS ?= gcno gcda lcov

# TESTS names the files to run. The default is all.
test: $(BUILD)/fscov
	$(Q)scripts/install-packages run test
	$(Q)$(MAKE) --no-print-directory BUILD=$(BUILD)/sanitized CFLAGS='$(SANITIZE)' test-programs
	$(Q)tests/run $(BUILD) $(TESTS)

test-programs: $(BUILD)/fscov $(UNIT_TESTS)

$(BUILD)/tests/%.o: WARNINGS :=

$(UNIT_TESTS) $(BUILD)/tests/fuzz/fuzzer: %: %.o $(BUILD)/tests/fuzz/targets.o $(LIBRARY_OBJECTS)
	$(call say,LD)
	$(Q)$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS)

fuzz:
	$(Q)scripts/install-packages build test
	$(Q)$(MAKE) --no-print-directory BUILD=$(BUILD)/fuzz CC=clang WARNINGS= \
		CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' LDFLAGS=-fsanitize=fuzzer \
		$(BUILD)/fuzz/tests/fuzz/fuzzer
	$(Q)tests/fuzz/run $(BUILD)/fuzz/tests/fuzz/fuzzer $(FUZZ_SECONDS) $(FUZZ_READERS)

bench: $(BUILD)/fscov
	$(Q)scripts/install-packages bench
	$(Q)bench/speed --fscov $<

ALL_FILES := $(shell find * .ci -path $(firstword $(subst /, ,$(BUILD))) -prune -o -type f -print)
# Those in tests/classify are inputs, whose layout is part of what is tested.
C_FILES := $(filter-out tests/classify/%,$(filter %.c %.h,$(ALL_FILES)))
scripts_in = $(shell awk 'FNR == 1 { if (/$(1)/) print FILENAME; nextfile }' $(ALL_FILES))
SHELL_FILES = $(sort $(filter %.sh %.bash %.bats,$(ALL_FILES)) $(call scripts_in,^.(!.*sh$$| shellcheck)))
PYTHON_FILES = $(sort $(filter %.py,$(ALL_FILES)) $(call scripts_in,^.!.*python))
TIDY_STAMPS := $(patsubst %,$(BUILD)/tidy/%.ok,$(filter %.c,$(C_FILES)))

lint: lint-format lint-shell lint-python lint-web $(TIDY_STAMPS)

lint-packages: | $(BUILD)/packages
	$(Q)scripts/install-packages lint

lint-format: lint-packages
	$(Q)clang-format --dry-run --Werror $(C_FILES)

lint-shell: lint-packages
	$(Q)shellcheck --external-sources --source-path=SCRIPTDIR:workloads/suite $(SHELL_FILES)

lint-python: lint-packages
	$(Q)black --quiet --check --diff --line-length 100 $(PYTHON_FILES)
	$(Q)flake8 --max-line-length 100 --extend-ignore E203 $(PYTHON_FILES)

# A Node.js that is not Debian's does not know where Debian's modules are.
# The default format of eslint needs packages that Debian only recommends.
lint-web: lint-packages
	$(Q)tsc --checkJs --project jsconfig.json
	$(Q)NODE_PATH=/usr/share/nodejs eslint --format unix reports/web

$(BUILD)/tidy/%.ok: % $(filter %.h,$(C_FILES)) .clang-tidy | lint-packages
	$(call say,TIDY)
	$(Q)mkdir -p $(@D)
	$(Q)clang-tidy --quiet $< -- $(BASE_CFLAGS) $(LIBRARY_CFLAGS) >$@.log 2>&1 || ! cat $@.log
	$(Q)touch $@
