# make          builds build/fscov          make demo   measures ext4, XFS and btrfs
# make test     runs every test             make lint   runs the linters
# make fuzz     fuzzes the file readers     make bench  times fscov beside its peers
# V=1 shows the commands.

BUILD ?= build
CFLAGS ?= -O2 -g
LIBRARIES := gio-unix-2.0 gmodule-no-export-2.0 sqlite3 libzstd jansson libmicrohttpd libarchive libelf
PARTS := base cov store classify vm reports

Q := $(if $(V),,@)
say = $(if $(V),,@printf '  %-7s %s\n' '$(1)' '$@')

# Expanded late, and only once the packages are there. The libraries' warnings are not ours.
LIBRARY_CFLAGS = $(eval LIBRARY_CFLAGS := \
	$$(patsubst -I%,-isystem %,$$(shell pkg-config --cflags $(LIBRARIES))))$(LIBRARY_CFLAGS)
LDLIBS = $(shell pkg-config --libs $(LIBRARIES)) -lcsv -lm
# libclang is loaded when it is needed, so only its headers take part in the build.
BASE_CFLAGS := -std=gnu11 -D_GNU_SOURCE -I. -isystem /usr/lib/llvm-19/include
WARNINGS := -Wall -Wextra -Werror -Wshadow -Wmissing-prototypes

LIBRARY_SOURCES := $(wildcard $(PARTS:%=%/*.c))
LIBRARY_OBJECTS := $(LIBRARY_SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/embedded.o
CLI_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard cli/*.c))

# Programs that run in the guest, under the names that they are embedded by.
GUEST_PROGRAMS := vm/guest/collector workloads/suite/bin/fstool
EMBEDDED := schema.sql vm/kernel.config vm/filesystems.ini vm/configs.ini vm/image-packages \
	$(filter-out %.c %.h,$(wildcard vm/guest/* classify/rules/* reports/web/*.*)) \
	$(wildcard workloads/suite/*.sh workloads/suite/lib/* workloads/suite/tests/*/*)

# The report's pages colour C with this, so it is embedded too.
JAVASCRIPT ?= /usr/share/javascript
PACKAGED := highlight.js/highlight.min.js

.PHONY: all clean demo FORCE
.DELETE_ON_ERROR:

all: $(BUILD)/fscov

$(BUILD)/packages: scripts/packages scripts/install-packages
	$(Q)scripts/install-packages build
	$(Q)mkdir -p $(@D) && touch $@

$(BUILD)/fscov: $(CLI_OBJECTS) $(LIBRARY_OBJECTS)
	$(call say,LD)
	$(Q)$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS)

$(BUILD)/%.o: %.c | $(BUILD)/packages
	$(call say,CC)
	$(Q)mkdir -p $(@D)
	$(Q)$(CC) $(BASE_CFLAGS) $(LIBRARY_CFLAGS) $(WARNINGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# Static, so that they need nothing from the guest's root and start fast under emulation.
$(BUILD)/guest/vm/guest/collector: vm/guest/collector.c vm/guest/protocol.h
$(BUILD)/guest/workloads/suite/bin/fstool: $(wildcard workloads/suite/src/*.[ch])
$(GUEST_PROGRAMS:%=$(BUILD)/guest/%): | $(BUILD)/packages
	$(call say,GUEST)
	$(Q)mkdir -p $(@D)
	$(Q)gcc $(BASE_CFLAGS) -Wall -Wextra -Werror -O2 -static -s -o $@ $(filter %.c,$^)

# Rewritten only when the list changes, so that removing a file also rebuilds.
$(BUILD)/embedded.xml: FORCE
	$(Q)mkdir -p $(@D)
	$(Q)printf '<gresources><gresource prefix="/fscov">%s</gresource></gresources>\n' \
		'$(patsubst %,<file>%</file>,$(EMBEDDED) $(GUEST_PROGRAMS) $(PACKAGED))' > $@.new
	$(Q)cmp -s $@.new $@ || cp $@.new $@

$(BUILD)/embedded.o: $(BUILD)/embedded.xml $(EMBEDDED) $(GUEST_PROGRAMS:%=$(BUILD)/guest/%)
	$(call say,EMBED)
	$(Q)glib-compile-resources --sourcedir=. --sourcedir=$(BUILD)/guest \
		--sourcedir=$(JAVASCRIPT) --generate-source --target=$(BUILD)/embedded.c $<
	$(Q)$(CC) $(LIBRARY_CFLAGS) -c -o $@ $(BUILD)/embedded.c

demo: $(BUILD)/fscov
	$(Q)scripts/install-packages run
	$(Q)scripts/demo $< $(BUILD)/demo

clean:
	rm -rf $(BUILD)

include tests/checks.mk

-include $(wildcard $(BUILD)/*/*.d $(BUILD)/*/*/*.d)
