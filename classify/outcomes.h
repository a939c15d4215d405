/* Where a decision leads: to an error, to a retry, or to nothing that speaks for itself. */
#pragma once

#include "classify/conditions.h"

/* The statement that runs next if @operand, having @value, decides its condition. May be NULL. */
const Node *outcome_side(Analysis *a, const Node *operand, bool value);

/* What the `outcome` rules make of the path that begins with the statement @side. Takes NULL. */
Verdict outcome_of_side(Analysis *a, const Node *side);

/* Whether @subject holds an error code, and @want is for an error. */
bool outcome_wants_error(Analysis *a, const Node *subject, Want want);

/* Whether @operand has @value only when something has failed. */
bool outcome_is_error(Analysis *a, const Node *operand, bool value);

/* A weak verdict, if @node lies in the arm that handles an error code. */
Verdict outcome_around(Analysis *a, const Node *node);
