/* Recording today's sizes as a new budget. */
#include "base/error.h"
#include "budget/languages.h"
#include "budget/survey.h"

#include <glib/gi18n.h>
#include <sys/stat.h>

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
  for (char *line; output != NULL && (line = rt_output_next_field (output, &at)) != NULL;)
    if (rt_survey_find (self, line + strnlen (line, 3)) != NULL)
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
  if (!rt_survey_measure_all (self, error)
      || ((!is_missing || trusted != NULL) && !check_committed (self, error)))
    return NULL;
  *frozen = record_sizes (self, max_file_lines, slack);
  return rt_survey_save (self, NULL, error) ? rt_survey_report (self, 0, error) : NULL;
}
