/* The JSON that the report's pages load. reports/web/data.js describes it. */
#pragma once

#include "reports/study.h"

/* @author is NULL for a site on disk. */
GBytes *page_overview(const Study *study, const char *author);
GBytes *page_run(Store *store, const Run *run, GError **error);
GBytes *page_evidence(Store *store, const Run *run, GError **error);

/* Appends, as members of an object, what the reviews after number @since did to @run. -1: all. */
bool page_add_reviews(GString *json, Store *store, const Run *run, int64_t since, GError **error);

/* Runs of one build share their sources, under the index of the first. */
unsigned page_source_run(const Study *study, unsigned run);

/* A run's counts, and the lines of each of its tests. */
typedef struct RunSamples RunSamples;
RunSamples *run_samples_new(Store *store, Run *run, GError **error);
void run_samples_free(RunSamples *samples);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RunSamples, run_samples_free)

GBytes *page_counts(const RunSamples *samples, uint32_t file);
