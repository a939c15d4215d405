/*
 * What the flow graphs add to the counts of lines: for each operand of a condition, whether it was
 * evaluated and whether it went both ways, even where several share a line.
 */
#pragma once

#include "classify/program.h"

/* A block that ends in a choice. */
typedef struct {
	uint64_t counts[2]; /* of its two arcs. The graph does not say which stands for true */
} Fork;

typedef struct Forks Forks;

Forks *forks_new(const Program *program);
void forks_free(Forks *forks);

/*
 * The forks of the plan's @line in the order of evaluation, summed over the copies that inlining
 * made. Sets @n to how many.
 */
const Fork *forks_of_line(const Forks *forks, uint32_t line, unsigned *n);

static inline uint64_t fork_count(const Fork *fork)
{
	return fork->counts[0] + fork->counts[1];
}

static inline bool fork_went_both_ways(const Fork *fork)
{
	return fork->counts[0] && fork->counts[1];
}
