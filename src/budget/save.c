/* Replacing the config and the log together. */
#include "base/error.h"
#include "base/files.h"
#include "budget/survey.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* A file's next version, on disk beside it. */
typedef struct
{
  char *path;
  char *spare;
} Draft;

static void
draft_clear (Draft *draft)
{
  if (draft->spare != NULL)
    unlink (draft->spare);
  g_free (draft->spare);
  g_free (draft->path);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Draft, draft_clear)

static gboolean
draft_write (Draft *draft, const char *root, const char *name, const char *text, GError **error)
{
  g_autofree char *path = g_build_filename (root, name, NULL);
  g_autofree char *spare = NULL;
  g_auto (RtFd) fd = -1;
  struct stat info;

  if ((draft->path = realpath (path, NULL)) == NULL)
    draft->path = g_strdup (path);
  spare = g_strconcat (draft->path, ".XXXXXX", NULL);
  if ((fd = g_mkstemp_full (spare, O_WRONLY | O_CLOEXEC, 0666)) >= 0)
    {
      draft->spare = g_steal_pointer (&spare);
      if (stat (draft->path, &info) == 0)
        fchmod (fd, info.st_mode & 0777);
    }
  return (fd >= 0 && rt_fd_write (fd, text, strlen (text)) && fsync (fd) == 0)
         || rt_fail_errno (error, _ ("Cannot save %s"), path);
}

static gboolean
draft_install (Draft *draft, GError **error)
{
  return rename (draft->spare, draft->path) == 0
         || rt_fail_errno (error, _ ("Cannot save %s"), draft->path);
}

gboolean
rt_survey_save (RtSurvey *self, const char *log_text, GError **error)
{
  g_autofree char *config_text = rt_budget_config_print (self->config);
  g_auto (Draft) config = { 0 };
  g_auto (Draft) log = { 0 };
  g_auto (Draft) old_log = { 0 };

  if (!draft_write (&config, self->root, RT_BUDGET_CONFIG, config_text, error))
    return FALSE;
  if (log_text == NULL)
    return draft_install (&config, error);
  if (!draft_write (&log, self->root, RT_BUDGET_LOG, log_text, error)
      || (self->log_text != NULL
          && !draft_write (&old_log, self->root, RT_BUDGET_LOG, self->log_text, error))
      || !draft_install (&log, error))
    return FALSE;
  if (draft_install (&config, error))
    return TRUE;
  if (self->log_text != NULL)
    draft_install (&old_log, NULL);
  else
    unlink (log.path);
  return FALSE;
}
