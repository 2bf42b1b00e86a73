/* The config file: groups, and limits. */
#pragma once

#include "budget/budget.h"

/* A key that `grant` changes where branches get merged. Without it, equal raises on two branches
 * would leave equal files, and git would keep one raise without asking the merge driver. */
#define RT_BUDGET_MARK "last_grant"

#define RT_NO_LIMIT (-1)

typedef struct
{
  JsonObject *groups; /* Numbers by name. */
  JsonObject *files;  /* Numbers by path. */
  gint64 max_file_lines;
  gint64 slack;
  gint64 scope; /* Never stored: grants alone give it. */
} RtBudgetLimits;

/* These give RT_NO_LIMIT for a group or file that has none. Setting that removes one. */
gint64 rt_budget_limits_find (JsonObject *numbers, const char *key);
gint64 rt_budget_limits_get (const RtBudgetLimits *self, const char *target);
void rt_budget_limits_set (RtBudgetLimits *self, const char *target, gint64 limit);

/* The limit, or where there is none, what a first grant adds to. */
gint64 rt_budget_limits_get_start (const RtBudgetLimits *self, const char *target);

/* The targets of all limits: groups, files, then the two settings. */
GStrv rt_budget_limits_list (const RtBudgetLimits *self);

typedef struct
{
  const char *name;
  GPtrArray *include; /* RtGlob */
  GPtrArray *exclude;
  GStrv extensions;
  gboolean counts_code;
} RtGroupRule;

typedef struct
{
  JsonObject *json;
  GPtrArray *groups; /* RtGroupRule */
  RtBudgetLimits limits;
  GPtrArray *warnings;
} RtBudgetConfig;

/* An error names the key. A group may lack its ceiling, so that a grant can give it one. */
RtBudgetConfig *rt_budget_config_parse (const char *text, GError **error);

/* Source and tests, with no ceilings. */
RtBudgetConfig *rt_budget_config_new (const char *const *extensions);
void rt_budget_config_free (RtBudgetConfig *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RtBudgetConfig, rt_budget_config_free)

/* The file's text, with the limits as they are now. */
char *rt_budget_config_print (RtBudgetConfig *self);

gboolean rt_budget_config_check_ceilings (const RtBudgetConfig *self, GError **error);

/* The number of a path's group, or -1. If only its extension keeps what may be code out of a
 * group, it gives that group and sets `is_stray`. */
int rt_budget_config_place (const RtBudgetConfig *self, const char *path, gboolean *is_stray);

static inline const char *
rt_budget_config_group_name (const RtBudgetConfig *self, guint group)
{
  return ((RtGroupRule *) self->groups->pdata[group])->name;
}
