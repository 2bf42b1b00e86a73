#pragma once

#include "budget/budget.h"

/* The three top-level definitions nearest the middle of a file, but for its first, as RtBudgetSeam
 * in line order. `path` tells the language. */
GPtrArray *rt_budget_find_seams (const char *path, const char *text, gsize length);
