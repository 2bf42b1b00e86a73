/* Changing limits: init, grant and tighten. */
#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"
#include "base/text.h"
#include "budget/approvals.h"
#include "budget/format.h"
#include "budget/grants.h"
#include "budget/languages.h"
#include "budget/mark.h"
#include "budget/survey.h"

#include <glib/gi18n.h>
#include <sys/stat.h>

static gboolean
measure_all (RtSurvey *self, GError **error)
{
  RtListedFile *file;

  if (!rt_survey_measure (self, error))
    return FALSE;
  if (self->unreadable->len == 0)
    return TRUE;
  file = self->unreadable->pdata[0];
  return rt_fail (error, RT_ERROR_SETUP, _ ("Cannot read %s: %s"), file->path,
                  g_strerror (file->cause));
}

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
  if (!measure_all (self, error))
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

static int
compare_strings (const void *a, const void *b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

static RtBudgetConfig *
config_for_listing (RtListing *listing)
{
  g_autoptr (GHashTable) found = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree const char **extensions = NULL;
  guint count;

  for (guint i = 0; i < listing->files->len; i++)
    {
      RtListedFile *file = &g_array_index (listing->files, RtListedFile, i);
      RtExtension extension;
      struct stat info;

      rt_extension_init (&extension, file->path);
      if (rt_extension_is_code (extension.text) && !g_hash_table_contains (found, extension.text)
          && ((file->flags & RT_FILE_SPARSE)
              || (fstatat (listing->fd, file->path, &info, 0) == 0 && S_ISREG (info.st_mode))))
        g_hash_table_add (found, g_strdup (extension.text));
    }
  if (g_hash_table_size (found) == 0)
    g_hash_table_add (found, g_strdup (".py"));
  extensions = (const char **) g_hash_table_get_keys_as_array (found, &count);
  qsort (extensions, count, sizeof *extensions, compare_strings);
  return rt_budget_config_new (extensions);
}

/* Starting over with work in hand would make that work free. */
static gboolean
check_committed (RtSurvey *self, GError **error)
{
  g_autoptr (RtOutput) output = NULL;
  char *at = NULL;

  if (self->repo->commit == NULL)
    return TRUE;
  output = rt_budget_repo_run (
      self->repo,
      rt_git_new (self->root, "status", "--porcelain", "-z", "-uall", "--no-renames", NULL), error);
  for (char *line; output != NULL && (line = rt_budget_repo_next_field (output, &at)) != NULL;)
    if (rt_survey_find (self, line + 3) != NULL)
      return rt_fail (error, RT_ERROR_USAGE,
                      _ ("%s has changes that are not committed. Commit or stash them first."),
                      line + 3);
  return output != NULL;
}

static guint
record_sizes (RtSurvey *self, gint64 max_file_lines, gint64 slack)
{
  RtBudgetLimits *limits = &self->config->limits;

  json_object_unref (limits->groups);
  json_object_unref (limits->files);
  *limits = (RtBudgetLimits){ json_object_new (), json_object_new (), max_file_lines, slack };
  for (guint i = 0; i < self->rules->groups->len; i++)
    rt_budget_limits_set (limits, rt_budget_config_group_name (self->rules, i),
                          MIN (self->totals[i] + slack, RT_BUDGET_MAX_LINES));
  for (guint i = 0; i < self->counted->len; i++)
    {
      RtListedFile *file = g_array_index (self->counted, RtCounted, i).file;

      if (file->now.lines > max_file_lines)
        json_object_set_int_member (limits->files, file->path, file->now.lines);
    }
  return json_object_get_size (limits->files);
}

RtBudgetReport *
rt_budget_init (const RtBudgetQuery *query, gint64 max_file_lines, gint64 slack, gboolean force,
                guint *frozen, GError **error)
{
  g_autoptr (RtSurvey) self = rt_survey_open (query, RT_SURVEY_CREATE, error);
  g_autoptr (RtBudgetConfig) trusted = NULL;
  gboolean is_missing;

  if (self == NULL)
    return NULL;
  is_missing = g_error_matches (self->config_error, RT_ERROR, RT_ERROR_NOT_FOUND);
  if (!force && (!is_missing || self->trusted != NULL))
    {
      rt_fail (error, RT_ERROR_USAGE,
               is_missing ? _ ("%s was deleted, but git has it. Restore it, or add --force.")
                          : _ ("%s exists already. Add --force to record the sizes anew."),
               RT_BUDGET_CONFIG);
      return NULL;
    }

  /* The sizes go by today's groups alone. Whether they are allowed is for a check to say. */
  trusted = g_steal_pointer (&self->trusted);
  g_clear_error (&self->config_error);
  if ((self->listing = rt_listing_open (self->repo, self->root, error)) == NULL)
    return NULL;
  if (self->config == NULL)
    self->config = config_for_listing (self->listing);
  if (!measure_all (self, error)
      || ((!is_missing || trusted != NULL) && !check_committed (self, error)))
    return NULL;
  *frozen = record_sizes (self, max_file_lines, slack);
  return rt_survey_save (self, NULL, error) ? rt_survey_report (self, 0, error) : NULL;
}
