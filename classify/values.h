/* What would have to change for an expression to take a value that it never took. */
#pragma once

#include "classify/conditions.h"

/* Goes by the names in @node alone, and so asks about no other gate. */
Verdict values_by_names(Analysis *a, const Node *node, Want want);

/* Goes by those, and then by whatever gives it its value. */
Verdict values_explain(Analysis *a, const Node *node, Want want);
