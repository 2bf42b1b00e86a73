/* Making a report. */
#include "base/error.h"
#include "base/text.h"
#include "budget/survey.h"

#include <glib/gi18n.h>

#define HIDDEN_CODE_SHOWN 5

static void
file_free (gpointer data)
{
  g_free (((RtBudgetFile *) data)->path);
  g_free (data);
}

static void
group_free (gpointer data)
{
  RtBudgetGroup *group = data;

  g_free (group->name);
  g_ptr_array_unref (group->grew);
  g_free (group);
}

void
rt_budget_report_free (RtBudgetReport *self)
{
  g_free (self->root);
  g_free (self->against);
  g_free (self->commit);
  g_free (self->damage);
  g_ptr_array_unref (self->groups);
  g_ptr_array_unref (self->ceilings);
  g_ptr_array_unref (self->violations);
  g_ptr_array_unref (self->near_files);
  g_ptr_array_unref (self->new_grants);
  g_ptr_array_unref (self->warnings);
  g_free (self);
}

static RtBudgetFile *
file_new (RtSurvey *self, const RtListedFile *file, gint64 lines)
{
  RtBudgetFile result = { g_strdup (file->path), lines, rt_survey_get_cap (self, file->path),
                          file->now.lines != file->base.lines };

  return g_memdup2 (&result, sizeof result);
}

static int
compare_growth (gconstpointer a, gconstpointer b)
{
  gint64 difference = (*(RtBudgetFile **) b)->lines - (*(RtBudgetFile **) a)->lines;

  return CLAMP (difference, -1, 1);
}

static int
compare_room (gconstpointer a, gconstpointer b)
{
  const RtBudgetFile *first = *(RtBudgetFile **) a;
  const RtBudgetFile *second = *(RtBudgetFile **) b;
  gint64 difference = (first->cap - first->lines) - (second->cap - second->lines);

  return CLAMP (difference, -1, 1);
}

static void
add_groups (RtSurvey *self, RtBudgetReport *report)
{
  g_autoptr (GList) names = json_object_get_members (self->rules->limits.groups);

  for (guint i = 0; i < self->rules->groups->len; i++)
    {
      const char *name = rt_budget_config_group_name (self->rules, i);
      RtBudgetGroup group = { g_strdup (name), self->totals[i], rt_survey_get_limit (self, name),
                              g_ptr_array_new_with_free_func (file_free) };

      g_ptr_array_add (report->groups, g_memdup2 (&group, sizeof group));
    }
  for (GList *name = names; name != NULL; name = name->next)
    for (guint i = 0; i < report->groups->len; i++)
      if (g_str_equal (name->data, ((RtBudgetGroup *) report->groups->pdata[i])->name))
        g_ptr_array_add (report->ceilings, report->groups->pdata[i]);
}

static gboolean
add_growth (RtSurvey *self, RtBudgetReport *report, GError **error)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new ();

  for (guint i = 0; self->repo->commit != NULL && i < self->counted->len; i++)
    g_ptr_array_add (files, g_array_index (self->counted, RtCounted, i).file);
  if (!rt_listing_count_base (self->listing, files, error))
    return FALSE;
  for (guint i = 0; i < files->len; i++)
    {
      RtListedFile *file = files->pdata[i];
      RtBudgetGroup *group =
          report->groups->pdata[g_array_index (self->counted, RtCounted, i).group];

      if (file->now.lines > file->base.lines)
        g_ptr_array_add (group->grew, file_new (self, file, file->now.lines - file->base.lines));
    }
  for (guint i = 0; i < report->groups->len; i++)
    g_ptr_array_sort (((RtBudgetGroup *) report->groups->pdata[i])->grew, compare_growth);
  return TRUE;
}

static gboolean
add_near_files (RtSurvey *self, RtBudgetReport *report, GError **error)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new ();

  for (guint group = 0; group < report->groups->len; group++)
    for (guint i = 0; i < self->counted->len; i++)
      {
        RtCounted *counted = &g_array_index (self->counted, RtCounted, i);
        gint64 cap = counted->group == group ? rt_survey_get_cap (self, counted->file->path) : -1;

        if (cap >= 0 && 10 * (cap - counted->file->now.lines) <= cap)
          g_ptr_array_add (files, counted->file);
      }
  if (!rt_listing_count_base (self->listing, files, error))
    return FALSE;
  for (guint i = 0; i < files->len; i++)
    {
      RtListedFile *file = files->pdata[i];

      g_ptr_array_add (report->near_files, file_new (self, file, file->now.lines));
    }
  g_ptr_array_sort (report->near_files, compare_room);
  return TRUE;
}

static void
warn_of_hidden_code (RtSurvey *self, RtBudgetReport *report)
{
  GArray *all = self->listing->hidden;

  for (guint i = 0, shown = 0; i < all->len && shown < HIDDEN_CODE_SHOWN; i++)
    {
      RtListingHidden *hidden = &g_array_index (all, RtListingHidden, i);
      g_autofree char *code = rt_listing_find_code (self->listing, hidden->path);
      g_autofree char *warning = NULL;
      gboolean is_stray;

      if (code == NULL || rt_budget_config_place (self->rules, code, &is_stray) < 0)
        continue;
      if (*hidden->rule_file == '\0')
        warning = g_strdup_printf (_ ("%s is not counted, as %s is a git repo of its own"), code,
                                   hidden->path);
      else
        warning = g_strdup_printf (_ ("%s is not counted, as an uncommitted rule in %s ignores it"),
                                   code, hidden->rule_file);
      g_ptr_array_add (report->warnings, rt_text_reveal_line (warning));
      shown++;
    }
}

static gboolean
has_group_over (const RtBudgetReport *report)
{
  for (guint i = 0; i < report->violations->len; i++)
    if (((RtBudgetViolation *) report->violations->pdata[i])->kind == RT_BUDGET_GROUP_OVER)
      return TRUE;
  return FALSE;
}

RtBudgetReport *
rt_survey_report (RtSurvey *self, RtBudgetDetail detail, GError **error)
{
  g_autoptr (RtBudgetReport) report = g_new0 (RtBudgetReport, 1);
  gboolean with_reasons = (detail & RT_BUDGET_WITH_REASONS) != 0;

  report->root = g_strdup (self->root);
  report->against = g_strdup (self->repo->against);
  report->commit = g_strdup (self->repo->commit);
  report->slack = rt_survey_get_limit (self, RT_BUDGET_TARGET_SLACK);
  report->groups = g_ptr_array_new_with_free_func (group_free);
  report->ceilings = g_ptr_array_new ();
  report->violations = g_ptr_array_new_with_free_func ((GDestroyNotify) rt_budget_violation_free);
  report->near_files = g_ptr_array_new_with_free_func (file_free);
  report->new_grants = g_ptr_array_new_with_free_func ((GDestroyNotify) rt_budget_grant_free);
  report->warnings = g_steal_pointer (&self->warnings);
  if (self->config_error != NULL
      && !g_error_matches (self->config_error, RT_ERROR, RT_ERROR_NOT_FOUND))
    report->damage = g_strdup (self->config_error->message);
  else if (self->log_error != NULL)
    report->damage = g_strdup (self->log_error->message);
  for (guint i = 0; i < self->config->warnings->len; i++)
    g_ptr_array_add (report->warnings, g_strdup (self->config->warnings->pdata[i]));
  add_groups (self, report);
  if (!rt_survey_find_violations (self, report, with_reasons, error))
    return NULL;
  if (((detail & RT_BUDGET_WITH_GROWTH) || (with_reasons && has_group_over (report)))
      && !add_growth (self, report, error))
    return NULL;
  if ((detail & RT_BUDGET_WITH_NEAR_FILES) && !add_near_files (self, report, error))
    return NULL;
  if (with_reasons && self->trusted != NULL)
    warn_of_hidden_code (self, report);
  for (guint i = 0; i < self->log->len;)
    if (((RtBudgetGrant *) self->log->pdata[i])->is_new)
      g_ptr_array_add (report->new_grants, g_ptr_array_steal_index (self->log, i));
    else
      i++;
  return g_steal_pointer (&report);
}

RtBudgetReport *
rt_budget_check (const RtBudgetQuery *query, RtBudgetDetail detail, GError **error)
{
  g_autoptr (RtSurvey) survey = rt_survey_open (query, RT_SURVEY_READ, error);

  if (survey == NULL)
    return NULL;
  if (survey->config_error == NULL
      && !rt_budget_config_check_ceilings (survey->config,
                                           survey->trusted != NULL ? &survey->config_error : error)
      && survey->trusted == NULL)
    return NULL;
  return rt_survey_measure (survey, error) ? rt_survey_report (survey, detail, error) : NULL;
}

GPtrArray *
rt_budget_list_grants (const RtBudgetQuery *query, GError **error)
{
  g_autoptr (RtSurvey) survey = rt_survey_open (query, RT_SURVEY_READ, error);

  if (survey == NULL || !rt_survey_check_intact (survey, error))
    return NULL;
  rt_survey_replay_grants (survey);
  return g_steal_pointer (&survey->log);
}
