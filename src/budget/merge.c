/* Merging two branches' configs and logs. */
#include "base/error.h"
#include "budget/config.h"
#include "budget/grants.h"
#include "budget/mark.h"

static char *
merge_logs (const char *base_text, const char *our_text, const char *their_text, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (GPtrArray) base = rt_budget_log_parse (base_text, NULL);
  g_autoptr (GPtrArray) ours = rt_budget_log_parse (our_text, &cause);
  g_autoptr (GPtrArray) theirs = rt_budget_log_parse (their_text, &cause);
  GString *merged;

  if (cause == NULL
      && !(rt_budget_log_compare (ours, base) && rt_budget_log_compare (theirs, base)))
    rt_fail (&cause, RT_ERROR_REFUSED, "One branch rewrote %s", RT_BUDGET_LOG);
  if (cause != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return NULL;
    }
  merged = g_string_new (our_text);
  rt_budget_log_compare (theirs, ours);
  for (guint i = 0; i < theirs->len; i++)
    if (((RtBudgetGrant *) theirs->pdata[i])->is_new)
      rt_budget_log_append (merged, theirs->pdata[i]);
  return g_string_free (merged, FALSE);
}

static void
merge_limit (const RtBudgetConfig *base, RtBudgetConfig *ours, const RtBudgetConfig *theirs,
             const char *target)
{
  gint64 was = rt_budget_limits_get (&base->limits, target);
  gint64 our = rt_budget_limits_get (&ours->limits, target);
  gint64 their = rt_budget_limits_get (&theirs->limits, target);
  gint64 shared = rt_budget_mark_count_shared (base->json, ours->json, theirs->json, target);
  gint64 start = rt_budget_limits_get_start (&base->limits, target) + shared;
  gint64 merged;

  if (shared == 0 && (our == was || their == was))
    merged = our == was ? their : our;
  else if (our == RT_NO_LIMIT || their == RT_NO_LIMIT)
    merged = MAX (our, their) > start ? MAX (our, their) : RT_NO_LIMIT;

  /* Two branches that tightened may have given up the same room. */
  else if (our < start && their < start)
    merged = MIN (our, their);
  else
    merged = CLAMP (our + their - start, 0, RT_BUDGET_MAX_LINES);
  rt_budget_limits_set (&ours->limits, target, merged);
}

/* Compares as text, since the order of groups matters. */
static gboolean
same_member (JsonObject *a, JsonObject *b, const char *key)
{
  g_autofree char *first = json_object_has_member (a, key)
                               ? rt_json_print (json_object_get_member (a, key), FALSE)
                               : NULL;
  g_autofree char *second = json_object_has_member (b, key)
                                ? rt_json_print (json_object_get_member (b, key), FALSE)
                                : NULL;

  return g_strcmp0 (first, second) == 0;
}

static gboolean
merge_other_keys (JsonObject *base, JsonObject *ours, JsonObject *theirs, GError **error)
{
  static const char *const limits[] = { "ceilings", "file_ceilings", "max_file_lines",
                                        "slack",    RT_BUDGET_MARK,  NULL };
  g_autoptr (GList) keys =
      g_list_concat (json_object_get_members (base), json_object_get_members (theirs));

  for (GList *item = keys; item != NULL; item = item->next)
    {
      const char *key = item->data;

      if (g_strv_contains (limits, key) || same_member (base, theirs, key)
          || same_member (ours, theirs, key))
        continue;
      if (same_member (base, ours, key) && json_object_has_member (theirs, key))
        json_object_set_member (ours, key, json_object_dup_member (theirs, key));
      else if (same_member (base, ours, key))
        json_object_remove_member (ours, key);
      else
        return rt_fail (error, RT_ERROR_REFUSED, "Both branches changed “%s” in %s", key,
                        RT_BUDGET_CONFIG);
    }
  return TRUE;
}

static char *
merge_configs (const char *base_text, const char *our_text, const char *their_text, GError **error)
{
  g_autoptr (RtBudgetConfig) base = NULL;
  g_autoptr (RtBudgetConfig) ours = NULL;
  g_autoptr (RtBudgetConfig) theirs = NULL;
  g_auto (GStrv) their_targets = NULL;
  g_auto (GStrv) base_targets = NULL;

  if (*base_text == '\0')
    {
      rt_fail (error, RT_ERROR_REFUSED, "Both branches set up a budget of their own");
      return NULL;
    }
  if ((base = rt_budget_config_parse (base_text, error)) == NULL
      || (ours = rt_budget_config_parse (our_text, error)) == NULL
      || (theirs = rt_budget_config_parse (their_text, error)) == NULL)
    return NULL;
  their_targets = rt_budget_limits_list (&theirs->limits);
  base_targets = rt_budget_limits_list (&base->limits);
  for (guint i = 0; their_targets[i] != NULL; i++)
    merge_limit (base, ours, theirs, their_targets[i]);
  for (guint i = 0; base_targets[i] != NULL; i++)
    if (rt_budget_limits_get (&theirs->limits, base_targets[i]) == RT_NO_LIMIT)
      merge_limit (base, ours, theirs, base_targets[i]);
  rt_budget_mark_merge (base->json, ours->json, theirs->json);
  return merge_other_keys (base->json, ours->json, theirs->json, error)
             ? rt_budget_config_print (ours)
             : NULL;
}

char *
rt_budget_merge (const char *path, const char *base, const char *ours, const char *theirs,
                 GError **error)
{
  return g_str_has_suffix (path, RT_BUDGET_LOG) ? merge_logs (base, ours, theirs, error)
                                                : merge_configs (base, ours, theirs, error);
}
