/* Where a decision leads: to an error, to a retry, or to nothing that speaks for itself. */
#pragma once

#include "classify/conditions.h"

/* The statement that runs next if @operand, having @value, decides its condition. May be NULL. */
const Node *outcome_side(Analysis *a, const Node *operand, bool value);

/* What the `outcome` rules make of the path that begins with the statement @side. Takes NULL. */
Verdict outcome_of_side(Analysis *a, const Node *side);

/* Whether @subject holds an error code, and @want is for an error. */
bool outcome_wants_error(Analysis *a, const Node *subject, Want want);

/* Whether @operand has @value just when a call has failed, */
bool outcome_is_failed_call(Analysis *a, const Node *operand, bool value);
/* or when it has returned a code that is an answer, such as -ENOENT, */
bool outcome_is_answer(Analysis *a, const Node *operand, bool value);
/* or only when something or other has gone wrong. */
bool outcome_is_error(Analysis *a, const Node *operand, bool value);

/* A weak verdict, if @node lies in code that runs only after an error. */
Verdict outcome_around(Analysis *a, const Node *node);
