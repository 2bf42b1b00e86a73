/* Lowering the limits to today's sizes. */
#include "budget/format.h"
#include "budget/survey.h"

static void
change_free (gpointer data)
{
  g_free (((RtBudgetChange *) data)->target);
  g_free (data);
}

static void
add_change (GPtrArray *changes, const char *target, gint64 before, gint64 after)
{
  RtBudgetChange change = { g_strdup (target), before, after };

  g_ptr_array_add (changes, g_memdup2 (&change, sizeof change));
}

/* The least that a limit can be today. */
static gint64
tightest (RtSurvey *self, const char *target, gint64 limit)
{
  const char *path = rt_budget_target_path (target);
  const RtCounted *counted = path != NULL ? rt_survey_find (self, path) : NULL;

  if (path != NULL)
    return counted != NULL
                   && counted->file->now.lines
                          > rt_survey_get_limit (self, RT_BUDGET_TARGET_FILE_LINES)
               ? MIN (limit, counted->file->now.lines)
               : RT_NO_LIMIT;
  for (guint i = 0; i < self->rules->groups->len; i++)
    if (g_str_equal (target, rt_budget_config_group_name (self->rules, i)))
      return MIN (limit, self->totals[i] + rt_survey_get_limit (self, RT_BUDGET_TARGET_SLACK));
  return limit;
}

GPtrArray *
rt_budget_tighten (const RtBudgetQuery *query, gboolean dry_run, GError **error)
{
  g_autoptr (RtSurvey) self = rt_survey_open (query, RT_SURVEY_WRITE, error);
  g_autoptr (GPtrArray) changes = g_ptr_array_new_with_free_func (change_free);
  g_autoptr (GHashTable) moved = g_hash_table_new (g_str_hash, g_str_equal);
  g_auto (GStrv) stored = NULL;
  g_auto (GStrv) targets = NULL;

  if (self == NULL || !rt_survey_check_intact (self, error)
      || !rt_budget_config_check_ceilings (self->config, error))
    return NULL;
  stored = rt_budget_limits_list (&self->config->limits);
  if (!rt_survey_measure_all (self, error))
    return NULL;
  for (guint i = 0; stored[i] != NULL; i++)
    {
      char *to = g_hash_table_lookup (self->moves, stored[i]);

      if (to != NULL && rt_budget_limits_get (&self->config->limits, to) != RT_NO_LIMIT)
        {
          add_change (changes, stored[i], rt_budget_limits_get (&self->config->limits, to),
                      RT_NO_LIMIT);
          g_hash_table_add (moved, to);
        }
    }
  targets = rt_budget_limits_list (&self->config->limits);
  for (guint i = 0; targets[i] != NULL; i++)
    {
      gint64 before = rt_budget_limits_get (&self->config->limits, targets[i]);
      gint64 after = tightest (self, targets[i], before);

      if (g_hash_table_contains (moved, targets[i]))
        before = RT_NO_LIMIT;
      if (after != before)
        add_change (changes, targets[i], before, after);
      rt_budget_limits_set (&self->config->limits, targets[i], after);
    }
  if (changes->len > 0 && !dry_run && !rt_survey_save (self, NULL, error))
    return NULL;
  return g_steal_pointer (&changes);
}
