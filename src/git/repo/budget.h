/* What merging and reviewing do about a size budget's two files. */
#pragma once

#include "process/git.h"

gboolean rt_is_budget_file (const char *path);

/* Writes an attributes file at `path` that gives those files ratchet's merge driver, and keeps the
 * owner's own global attributes. */
gboolean rt_budget_driver_write (const char *project, const char *path, GError **error);

/* Makes one git command use that file and the driver. No config is written. */
void rt_budget_driver_use (RtCommand *command, const char *path);

/* Lines that warn of how `changes`, the RtChanges of `checkout` since `fork`, loosen a budget. */
GStrv rt_changes_flag_budgets (GPtrArray *changes, const char *checkout, const char *fork);
