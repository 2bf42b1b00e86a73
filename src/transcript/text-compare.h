/* The module "compare.so", on libgit2. */
#pragma once

#include "transcript/text-diff.h"

/* Fills in an empty diff. */
gboolean rt_text_compare (RtTextDiff *self, GBytes *old_text, GBytes *new_text, guint context,
                          GError **error);
