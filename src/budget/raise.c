/* Raising a limit by a grant. */
#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"
#include "base/text.h"
#include "budget/approvals.h"
#include "budget/format.h"
#include "budget/grants.h"
#include "budget/mark.h"
#include "budget/survey.h"

#include <glib/gi18n.h>

/* A path from the root comes first, as refusals print those. */
static char *
resolve_file_target (RtSurvey *self, const char *typed, GError **error)
{
  const char *starts[] = { self->root, self->repo->folder };

  for (guint i = g_str_has_prefix (typed, "./"); i < G_N_ELEMENTS (starts); i++)
    {
      g_autofree char *whole = g_canonicalize_filename (typed, starts[i]);
      g_autofree char *folder = g_path_get_dirname (whole);
      g_autofree char *real = realpath (folder, NULL);
      g_autofree char *path = g_build_filename (real ? real : folder, strrchr (whole, '/'), NULL);
      const char *below;

      if (!rt_path_is_within (path, self->root))
        continue;
      below = path + strlen (self->root);
      below += *below == '/';
      if (rt_survey_find (self, below) != NULL)
        return g_strconcat (RT_BUDGET_TARGET_FILE, below, NULL);
    }
  rt_fail (error, RT_ERROR_USAGE,
           _ ("The budget counts no file “%s”, so a grant for it would do nothing"), typed);
  return NULL;
}

static char *
resolve_target (RtSurvey *self, const char *target, GError **error)
{
  const char *path = rt_budget_target_path (target);
  JsonObject *groups = rt_json_object (self->config->json, "groups");
  g_autoptr (GString) names = g_string_new (NULL);

  if (path != NULL)
    return rt_survey_measure (self, error) ? resolve_file_target (self, path, error) : NULL;
  rt_survey_replay_grants (self);
  if (json_object_has_member (groups, target)
      || (rt_budget_limits_get (&self->config->limits, target) != RT_NO_LIMIT
          && !json_object_has_member (self->config->limits.groups, target)))
    return g_strdup (target);
  for (guint i = 0; i < self->config->groups->len; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "",
                            rt_budget_config_group_name (self->config, i));
  rt_fail (error, RT_ERROR_USAGE, _ ("There is no group “%s”. The groups are: %s"), target,
           names->str);
  return NULL;
}

static gboolean
names_merge_driver (const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autofree char *text = rt_file_read (path, 1 << 20, NULL, NULL);

  return text != NULL && strstr (text, "merge=" RT_BUDGET_MERGE_DRIVER) != NULL;
}

static gboolean
needs_mark (RtSurvey *self)
{
  RtBudgetRepo *repo = self->repo;

  return repo->top != NULL
         && (!g_str_equal (repo->git_dir, repo->common_dir)
             || json_object_has_member (self->config->json, RT_BUDGET_MARK)
             || names_merge_driver (repo->top, ".gitattributes")
             || names_merge_driver (repo->common_dir, "info/attributes"));
}

static RtBudgetGrant *
plan_grant (RtSurvey *self, const char *target, gint64 lines, const char *reason, const char *by,
            GError **error)
{
  g_autofree char *why = g_strstrip (g_strdup (reason));
  g_autofree char *who = g_strstrip (g_strdup (by));
  g_autofree char *resolved = NULL;
  gint64 before;

  if (*why == '\0' || *who == '\0')
    {
      rt_fail (error, RT_ERROR_USAGE,
               *why == '\0' ? _ ("A grant needs a reason: add --reason TEXT")
                            : _ ("A grant needs a name: add --by NAME"));
      return NULL;
    }
  if (!rt_survey_check_intact (self, error)
      || (resolved = resolve_target (self, target, error)) == NULL)
    return NULL;

  /* A raise made by hand is not built on. */
  before = rt_survey_get_limit (self, resolved);
  if (before == RT_NO_LIMIT)
    before = rt_survey_get_limit (self, RT_BUDGET_TARGET_FILE_LINES);
  if (self->trusted != NULL)
    before = MIN (before, rt_budget_limits_get_start (&self->trusted->limits, resolved));
  if (lines < 1 || lines > RT_BUDGET_MAX_LINES - before)
    {
      rt_fail (error, RT_ERROR_USAGE, _ ("A grant must be from +1 to +%s lines"),
               RT_COMMAS (RT_BUDGET_MAX_LINES - before));
      return NULL;
    }
  return rt_budget_grant_new (resolved, before, lines, why, who);
}

RtBudgetGrant *
rt_budget_preview_grant (const RtBudgetQuery *query, const char *target, gint64 lines,
                         const char *reason, GError **error)
{
  g_autoptr (RtSurvey) self = rt_survey_open (query, RT_SURVEY_READ, error);

  return self != NULL ? plan_grant (self, target, lines, reason, "?", error) : NULL;
}

RtBudgetGrant *
rt_budget_grant (const RtBudgetQuery *query, const char *target, gint64 lines, const char *reason,
                 const char *by, GError **error)
{
  g_autoptr (RtSurvey) self = rt_survey_open (query, RT_SURVEY_WRITE, error);
  g_autoptr (RtBudgetGrant) grant =
      self != NULL ? plan_grant (self, target, lines, reason, by, error) : NULL;
  g_autoptr (GString) log = NULL;

  if (grant == NULL || !rt_budget_approve (grant, error))
    return NULL;
  rt_budget_limits_set (&self->config->limits, grant->target, grant->after);
  if (needs_mark (self))
    rt_budget_mark_add (self->config->json, grant);
  log = g_string_new (self->log_text);
  rt_budget_log_append (log, grant);
  return rt_survey_save (self, log->str, error) ? g_steal_pointer (&grant) : NULL;
}

char *
rt_budget_dup_user_name (const char *folder)
{
  g_autofree char *name =
      rt_git_read (rt_git_new (folder, "config", "user.name", NULL), NULL, NULL);
  const char *user = g_getenv ("USER");

  return g_strdup (!rt_text_is_blank (name) ? name : user != NULL ? user : "");
}
