#include "budget/survey.h"

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "budget/format.h"
#include "budget/grants.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <sys/file.h>
#include <unistd.h>

#define FILE_LIMIT ((gsize) 16 << 20)

static const char *
trusted_text (RtSurvey *self, const char *folder, const char *name)
{
  g_autofree char *prefix = rt_budget_repo_dup_prefix (self->repo, folder);
  g_autofree char *path = g_strconcat (prefix, name, NULL);

  return g_hash_table_lookup (self->repo->texts, path);
}

char *
rt_budget_find_root (const char *folder)
{
  g_autofree char *config = g_build_filename (folder, RT_BUDGET_CONFIG, NULL);
  g_autofree char *git = g_build_filename (folder, ".git", NULL);
  g_autofree char *parent = g_path_get_dirname (folder);

  if (access (config, F_OK) == 0)
    return g_strdup (folder);
  return access (git, F_OK) == 0 || g_str_equal (parent, folder) ? NULL
                                                                 : rt_budget_find_root (parent);
}

/* The nearest folder with a trusted config; else the outermost with a config, so that a new one
 * further in takes nothing over; else the top. Outside git it is the nearest with a config. */
static gboolean
find_root (RtSurvey *self, gboolean at_top, GError **error)
{
  RtBudgetRepo *repo = self->repo;
  const char *top = repo->top != NULL ? repo->top : at_top ? repo->folder : "/";
  g_autoptr (GPtrArray) folders = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  const char *root = repo->top != NULL ? repo->top : repo->folder;

  for (char *folder = g_strdup (at_top ? top : repo->folder); folder != NULL;
       folder = g_str_equal (folder, top) ? NULL : g_path_get_dirname (folder))
    {
      g_autofree char *prefix = rt_budget_repo_dup_prefix (repo, folder);

      g_ptr_array_add (folders, folder);
      g_ptr_array_add (paths, g_strconcat (prefix, RT_BUDGET_CONFIG, NULL));
      g_ptr_array_add (paths, g_strconcat (prefix, RT_BUDGET_LOG, NULL));
    }
  if (!rt_budget_repo_read_trusted (repo, paths, error))
    return FALSE;
  for (guint i = 0; i < folders->len; i++)
    {
      g_autofree char *path = g_build_filename (folders->pdata[i], RT_BUDGET_CONFIG, NULL);
      gboolean is_trusted = trusted_text (self, folders->pdata[i], RT_BUDGET_CONFIG) != NULL;

      if (!is_trusted && access (path, F_OK) != 0)
        continue;
      root = folders->pdata[i];
      if (is_trusted || repo->top == NULL)
        break;
    }
  self->root = g_strdup (root);
  return TRUE;
}

/* NULL, with no error, for a file that is not there. */
static char *
read_current (RtSurvey *self, const char *name, GError **error)
{
  g_autofree char *path = g_build_filename (self->root, name, NULL);
  g_autofree char *text = NULL;
  gsize length = 0;

  if (self->repo->query->staged)
    {
      g_autofree char *prefix = rt_budget_repo_dup_prefix (self->repo, self->root);
      g_autofree char *stem = g_strconcat (":0:", prefix, NULL);
      GBytes *bytes;

      if (!rt_budget_repo_read_blob (self->repo, stem, name, &bytes, error))
        return NULL;
      text = bytes != NULL ? g_bytes_unref_to_data (bytes, &length) : NULL;
    }

  /* A budget that was just set up holds for the commit even if it is not staged yet. */
  if (text == NULL && !(self->repo->query->staged && self->trusted != NULL)
      && access (path, F_OK) == 0)
    text = rt_file_read (path, FILE_LIMIT, &length, error);
  if (text == NULL || strlen (text) == length)
    return g_steal_pointer (&text);
  rt_fail (error, RT_ERROR_INVALID, _ ("%s is not UTF-8 text; save it as UTF-8"), name);
  return NULL;
}

static void
read_trusted (RtSurvey *self)
{
  const char *text = trusted_text (self, self->root, RT_BUDGET_CONFIG);
  const char *against = self->repo->against;
  g_autoptr (GError) cause = NULL;
  g_autofree char *warning = NULL;

  self->trusted_log = rt_budget_log_parse (trusted_text (self, self->root, RT_BUDGET_LOG), NULL);
  if (text != NULL && (self->trusted = rt_budget_config_parse (text, &cause)) == NULL)
    warning = g_strdup_printf (_ ("raises are not checked, as the config at %s is broken: %s"),
                               against, cause->message);
  else if (text == NULL && self->repo->query->base != NULL)
    warning = g_strdup_printf (_ ("raises are not checked, as there is no %s at %s"),
                               RT_BUDGET_CONFIG, against);
  if (warning != NULL)
    g_ptr_array_add (self->warnings, rt_text_reveal_line (warning));
}

/* A grant writes the log first. Reading it last, we never see a raise without its grant. */
static void
read_config_and_log (RtSurvey *self)
{
  g_autofree char *text = read_current (self, RT_BUDGET_CONFIG, &self->config_error);

  if (text != NULL)
    self->config = rt_budget_config_parse (text, &self->config_error);
  else if (self->config_error == NULL && self->trusted != NULL)
    rt_fail (&self->config_error, RT_ERROR_NOT_FOUND, _ ("%s is gone, but %s has it"),
             RT_BUDGET_CONFIG, self->repo->against);
  else if (self->config_error == NULL)
    rt_fail (&self->config_error, RT_ERROR_NOT_FOUND,
             _ ("There is no %s in %s. “ratchet init” records today’s size there."),
             RT_BUDGET_CONFIG, self->root);
  if (self->config == NULL && self->trusted != NULL)
    self->config = rt_budget_config_parse (trusted_text (self, self->root, RT_BUDGET_CONFIG), NULL);
  self->log_text = read_current (self, RT_BUDGET_LOG, &self->log_error);
  self->log = rt_budget_log_parse (self->log_text, &self->log_error);
  self->log_is_intact = rt_budget_log_compare (self->log, self->trusted_log);
}

RtSurvey *
rt_survey_open (const RtBudgetQuery *query, RtSurveyMode mode, GError **error)
{
  g_autoptr (RtSurvey) self = g_new0 (RtSurvey, 1);

  self->lock = -1;
  self->warnings = g_ptr_array_new_with_free_func (g_free);
  self->moves = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  if ((self->repo = rt_budget_repo_open (query, error)) == NULL
      || !find_root (self, mode == RT_SURVEY_CREATE, error))
    return NULL;
  if (mode != RT_SURVEY_READ
      && ((self->lock = open (self->root, O_RDONLY | O_CLOEXEC)) < 0
          || TEMP_FAILURE_RETRY (flock (self->lock, LOCK_EX)) != 0))
    {
      rt_fail_errno (error, _ ("Cannot lock %s"), self->root);
      return NULL;
    }
  read_trusted (self);
  read_config_and_log (self);
  if (self->config == NULL && mode != RT_SURVEY_CREATE)
    {
      g_propagate_error (error, g_steal_pointer (&self->config_error));
      return NULL;
    }
  return g_steal_pointer (&self);
}

void
rt_survey_free (RtSurvey *self)
{
  g_clear_pointer (&self->listing, rt_listing_free);
  g_clear_pointer (&self->repo, rt_budget_repo_free);
  g_clear_pointer (&self->config, rt_budget_config_free);
  g_clear_pointer (&self->trusted, rt_budget_config_free);
  g_clear_pointer (&self->log, g_ptr_array_unref);
  g_clear_pointer (&self->trusted_log, g_ptr_array_unref);
  g_clear_pointer (&self->warnings, g_ptr_array_unref);
  g_clear_pointer (&self->counted, g_array_unref);
  g_clear_pointer (&self->unreadable, g_ptr_array_unref);
  g_clear_pointer (&self->hidden, g_ptr_array_unref);
  g_clear_error (&self->config_error);
  g_clear_error (&self->log_error);
  g_hash_table_unref (self->moves);
  rt_fd_clear (&self->lock);
  g_free (self->totals);
  g_free (self->log_text);
  g_free (self->root);
  g_free (self);
}

gboolean
rt_survey_check_intact (RtSurvey *self, GError **error)
{
  const GError *cause = self->config_error != NULL ? self->config_error : self->log_error;

  return cause == NULL || rt_fail (error, RT_ERROR_INVALID, "%s", cause->message);
}

gboolean
rt_survey_measure_all (RtSurvey *self, GError **error)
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

void
rt_survey_replay_grants (RtSurvey *self)
{
  const RtBudgetQuery *query = self->repo->query;

  for (guint i = 0; i < self->log->len; i++)
    {
      RtBudgetGrant *grant = self->log->pdata[i];
      const char *moved = g_hash_table_lookup (self->moves, grant->target);
      const char *target = moved != NULL ? moved : grant->target;

      grant->is_accepted =
          grant->is_new && grant->is_complete && (query->accept == NULL || query->accept (grant));
      if (grant->is_accepted && self->trusted != NULL)
        {
          RtBudgetLimits *allowed = &self->trusted->limits;

          rt_budget_limits_set (
              allowed, target,
              MIN (rt_budget_limits_get_start (allowed, target) + grant->lines, G_MAXINT64 / 2));
        }
    }
}

static gint64
lower_limit (gint64 configured, gint64 allowed)
{
  return configured == RT_NO_LIMIT || allowed == RT_NO_LIMIT ? configured
                                                             : MIN (configured, allowed);
}

gint64
rt_survey_get_limit (RtSurvey *self, const char *target)
{
  gint64 configured = rt_budget_limits_get (&self->config->limits, target);
  gint64 allowed =
      self->trusted != NULL ? rt_budget_limits_get (&self->trusted->limits, target) : RT_NO_LIMIT;

  if (g_str_equal (target, RT_BUDGET_TARGET_SCOPE)
      || (configured == RT_NO_LIMIT && rt_budget_target_path (target) == NULL))
    return MAX (allowed, 0);
  return lower_limit (configured, allowed);
}

gint64
rt_survey_get_cap (RtSurvey *self, const char *path)
{
  const RtBudgetLimits *configured = &self->config->limits;
  const RtBudgetLimits *allowed = self->trusted != NULL ? &self->trusted->limits : configured;
  gint64 own = rt_budget_limits_find (configured->files, path);

  if (own == RT_NO_LIMIT)
    return MIN (configured->max_file_lines, allowed->max_file_lines);
  return lower_limit (own, rt_budget_limits_find (allowed->files, path));
}
