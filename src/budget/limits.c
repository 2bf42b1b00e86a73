#include "budget/config.h"
#include "budget/format.h"

gint64
rt_budget_limits_find (JsonObject *numbers, const char *key)
{
  JsonNode *node = json_object_get_member (numbers, key);

  return node != NULL ? json_node_get_int (node) : RT_NO_LIMIT;
}

gint64
rt_budget_limits_get (const RtBudgetLimits *self, const char *target)
{
  const char *path = rt_budget_target_path (target);

  if (g_str_equal (target, RT_BUDGET_TARGET_FILE_LINES))
    return self->max_file_lines;
  if (g_str_equal (target, RT_BUDGET_TARGET_SLACK))
    return self->slack;
  if (g_str_equal (target, RT_BUDGET_TARGET_SCOPE))
    return self->scope;
  return path != NULL ? rt_budget_limits_find (self->files, path)
                      : rt_budget_limits_find (self->groups, target);
}

void
rt_budget_limits_set (RtBudgetLimits *self, const char *target, gint64 limit)
{
  const char *path = rt_budget_target_path (target);
  JsonObject *numbers = path != NULL ? self->files : self->groups;
  JsonNode *known = json_object_get_member (numbers, path != NULL ? path : target);

  if (g_str_equal (target, RT_BUDGET_TARGET_FILE_LINES))
    self->max_file_lines = limit;
  else if (g_str_equal (target, RT_BUDGET_TARGET_SLACK))
    self->slack = limit;
  else if (g_str_equal (target, RT_BUDGET_TARGET_SCOPE))
    self->scope = limit;
  else if (limit == RT_NO_LIMIT)
    json_object_remove_member (numbers, path != NULL ? path : target);
  /* To replace a member, json-glib goes through all before it. */
  else if (known != NULL)
    json_node_set_int (known, limit);
  else
    json_object_set_int_member (numbers, path != NULL ? path : target, limit);
}

gint64
rt_budget_limits_get_start (const RtBudgetLimits *self, const char *target)
{
  gint64 limit = rt_budget_limits_get (self, target);

  if (limit != RT_NO_LIMIT)
    return limit;
  return rt_budget_target_path (target) != NULL ? self->max_file_lines : 0;
}

GStrv
rt_budget_limits_list (const RtBudgetLimits *self)
{
  g_autoptr (GList) groups = json_object_get_members (self->groups);
  g_autoptr (GList) files = json_object_get_members (self->files);
  GPtrArray *targets = g_ptr_array_new_null_terminated (0, NULL, TRUE);

  for (GList *item = groups; item != NULL; item = item->next)
    g_ptr_array_add (targets, g_strdup (item->data));
  for (GList *item = files; item != NULL; item = item->next)
    g_ptr_array_add (targets, g_strconcat (RT_BUDGET_TARGET_FILE, item->data, NULL));
  g_ptr_array_add (targets, g_strdup (RT_BUDGET_TARGET_FILE_LINES));
  g_ptr_array_add (targets, g_strdup (RT_BUDGET_TARGET_SLACK));
  return (GStrv) g_ptr_array_free (targets, FALSE);
}
