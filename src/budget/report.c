/* Reports as data. Scripts rely on these keys and their order. */
#include "budget/budget.h"
#include "budget/format.h"

static JsonNode *
violation_json (const RtBudgetViolation *violation)
{
  static const char *const kinds[] = {
    [RT_BUDGET_BAD_CONFIG] = "config",          [RT_BUDGET_BAD_LOG] = "grants-log",
    [RT_BUDGET_UNPAID_RAISE] = "unpaid-raise",  [RT_BUDGET_NARROWED_SCOPE] = "scope",
    [RT_BUDGET_GROUP_OVER] = "budget",          [RT_BUDGET_FILE_OVER] = "file-size",
    [RT_BUDGET_UNREADABLE_FILE] = "unreadable", [RT_BUDGET_BINARY_FILE] = "binary",
    [RT_BUDGET_LONG_LINE] = "long-line",
  };
  JsonArray *seams = json_array_new ();

  for (guint i = 0; violation->seams != NULL && i < violation->seams->len; i++)
    {
      RtBudgetSeam *seam = violation->seams->pdata[i];

      json_array_add_object_element (seams,
                                     rt_json_build ("line", rt_json_of_int (seam->line), "at",
                                                    rt_json_of_string (seam->label), NULL));
    }
  return rt_json_take_object (rt_json_build (
      "kind", rt_json_of_string (kinds[violation->kind]), "target",
      rt_budget_json_of_bytes (violation->target), "measured", rt_json_of_int (violation->measured),
      "ceiling", rt_json_of_int (violation->ceiling), "message",
      rt_json_of_string (violation->message), "fix", rt_json_of_string (violation->fix), "seams",
      rt_json_take_array (seams), "over", rt_json_of_int (violation->measured - violation->ceiling),
      NULL));
}

static JsonNode *
files_json (GPtrArray *files, gboolean with_cap)
{
  JsonArray *array = json_array_new ();

  for (guint i = 0; i < files->len; i++)
    {
      RtBudgetFile *file = files->pdata[i];

      json_array_add_object_element (
          array, rt_json_build ("path", rt_budget_json_of_bytes (file->path), "lines",
                                rt_json_of_int (file->lines), "cap",
                                with_cap ? rt_json_of_int (file->cap) : NULL, NULL));
    }
  return rt_json_take_array (array);
}

static JsonObject *
group_json (const RtBudgetGroup *group, gboolean with_remaining)
{
  return rt_json_build (
      "lines", rt_json_of_int (group->lines), "ceiling", rt_json_of_int (group->ceiling),
      "remaining", with_remaining ? rt_json_of_int (group->ceiling - group->lines) : NULL, NULL);
}

JsonNode *
rt_budget_report_verdict_json (const RtBudgetReport *self)
{
  JsonObject *totals = json_object_new ();
  JsonObject *grew = json_object_new ();
  JsonArray *violations = json_array_new ();
  JsonArray *warnings = json_array_new ();
  JsonObject *json;

  for (guint i = 0; i < self->groups->len; i++)
    {
      RtBudgetGroup *group = self->groups->pdata[i];

      json_object_set_object_member (totals, group->name, group_json (group, FALSE));
      if (group->grew->len > 0)
        json_object_set_member (grew, group->name, files_json (group->grew, FALSE));
    }
  for (guint i = 0; i < self->violations->len; i++)
    json_array_add_element (violations, violation_json (self->violations->pdata[i]));
  for (guint i = 0; i < self->warnings->len; i++)
    json_array_add_string_element (warnings, self->warnings->pdata[i]);
  json = rt_json_build ("ok", rt_json_of_bool (self->violations->len == 0), "against",
                        rt_json_of_string (self->against), "slack", rt_json_of_int (self->slack),
                        "totals", rt_json_take_object (totals), "grew", rt_json_take_object (grew),
                        "violations", rt_json_take_array (violations), "new_grants",
                        self->new_grants->len > 0 ? rt_budget_grants_json (self->new_grants) : NULL,
                        "warnings", self->warnings->len > 0 ? rt_json_of_array (warnings) : NULL,
                        NULL);
  json_array_unref (warnings);
  return rt_json_take_object (json);
}

JsonNode *
rt_budget_report_headroom_json (const RtBudgetReport *self)
{
  JsonObject *groups = json_object_new ();
  JsonObject *over = json_object_new ();

  for (guint i = 0; i < self->ceilings->len; i++)
    {
      RtBudgetGroup *group = self->ceilings->pdata[i];

      json_object_set_object_member (groups, group->name, group_json (group, TRUE));
      if (group->lines > group->ceiling)
        json_object_set_int_member (over, group->name, group->lines - group->ceiling);
    }
  return rt_json_take_object (rt_json_build ("groups", rt_json_take_object (groups), "near_files",
                                             files_json (self->near_files, TRUE), "over",
                                             rt_json_take_object (over), NULL));
}
