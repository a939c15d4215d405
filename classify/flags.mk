
# Stored causes are worked out anew by a classifier that was built from other sources.
CLASSIFIER_SOURCES := $(sort $(wildcard classify/*.[ch]))
BASE_CFLAGS += -DCLASSIFIER_CHECKSUM=$(firstword $(shell cat $(CLASSIFIER_SOURCES) | cksum))
$(BUILD)/classify/classify.o: $(CLASSIFIER_SOURCES)
.DEFAULT_GOAL := all
