#include "git/repo/include.h"

#include "base/error.h"
#include "base/files.h"
#include "git/repo/record.h"
#include "process/git.h"

#include <glib/gi18n.h>
#include <sys/stat.h>

#define INCLUDE_FILE ".worktreeinclude"
#define MAX_INCLUDE_BYTES (1 << 20)
#define COPY_FLAGS (G_FILE_COPY_NOFOLLOW_SYMLINKS | G_FILE_COPY_ALL_METADATA)

/* NULL if there is no such file. */
static char *
dup_stamp (const char *path)
{
  struct stat status;

  if (lstat (path, &status) != 0)
    return NULL;
  return g_strdup_printf ("%" G_GINT64_FORMAT " %" G_GINT64_FORMAT ".%ld", (gint64) status.st_size,
                          (gint64) status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

/* Only what the worktree ignores, or the next commit would publish a secret. */
static GPtrArray *
keep_ignored (const char *path, GPtrArray *names, GError **error)
{
  g_autoptr (RtCommand) command =
      rt_git_feed (rt_git_new (path, "check-ignore", "-z", "--stdin", NULL), names);
  g_autoptr (RtOutput) output = rt_run (command, NULL, error);

  /* Code 1 says that none is ignored. */
  if (output != NULL && output->code != 0 && output->code != 1)
    {
      rt_fail (error, RT_ERROR_FAILED, _ ("Cannot copy the files of %s: %s"), INCLUDE_FILE,
               output->err);
      return NULL;
    }
  return output != NULL ? rt_git_split (output) : NULL;
}

static gboolean
copy_file (const char *project, const char *path, const char *name, JsonObject *copied,
           GCancellable *cancellable, GError **error)
{
  g_autoptr (GFile) from = g_file_new_build_filename (project, name, NULL);
  g_autoptr (GFile) to = g_file_new_build_filename (path, name, NULL);
  g_autofree char *unfinished_path = rt_record_dup_path (path, "copying");
  g_autoptr (GFile) unfinished = g_file_new_for_path (unfinished_path);
  g_autofree char *folder = g_path_get_dirname (g_file_peek_path (to));
  g_autofree char *key = g_uri_escape_string (name, "/", TRUE);
  g_autofree char *stamp = dup_stamp (g_file_peek_path (to));

  /* One that an interrupted attempt left has no stamp, and so counts as edited if it differs. */
  if (stamp != NULL && !json_object_has_member (copied, key))
    json_object_set_string_member (copied, key, "");
  if (stamp != NULL || g_str_has_suffix (name, "/"))
    return TRUE;
  /* Its folders are as open as those that git makes, for a container that reads the worktree. */
  if (g_mkdir_with_parents (folder, 0777) != 0)
    return rt_fail_errno (error, _ ("Cannot create %s"), folder);

  /* It arrives whole or not at all, since a later attempt leaves alone what is there. */
  g_file_delete (unfinished, NULL, NULL);
  if (!g_file_copy (from, unfinished, COPY_FLAGS, cancellable, NULL, NULL, error)
      || !g_file_move (unfinished, to, COPY_FLAGS, NULL, NULL, NULL, error))
    return FALSE;
  stamp = dup_stamp (g_file_peek_path (to));
  json_object_set_string_member (copied, key, stamp);
  return TRUE;
}

/* git reads only UTF-8 with LF or CRLF, and takes all else for patterns that match nothing. */
static gboolean
copy_patterns (const char *file, const char *copy, GError **error)
{
  gsize length;
  g_autofree char *text = rt_file_read (file, MAX_INCLUDE_BYTES, &length, error);

  if (text == NULL)
    return FALSE;
  if (!g_utf8_validate (text, length, NULL))
    return rt_fail (error, RT_ERROR_INVALID, _ ("%s is not UTF-8. Save it as that, and try again."),
                    file);
  return rt_file_make_parents (copy, error)
         && rt_file_write (copy, g_strdelimit (text, "\r", '\n'), -1, error);
}

gboolean
rt_include_copy (const char *project, const char *path, JsonObject *record, GString *log,
                 GCancellable *cancellable, GError **error)
{
  g_autofree char *file = g_build_filename (project, INCLUDE_FILE, NULL);
  g_autofree char *patterns = rt_record_dup_path (path, INCLUDE_FILE);
  g_autoptr (GPtrArray) matches = NULL;
  g_autoptr (GPtrArray) ignored = NULL;
  g_autofree char *names = NULL;

  if (!g_file_test (file, G_FILE_TEST_IS_REGULAR))
    return TRUE;
  if (!copy_patterns (file, patterns, error))
    return FALSE;
  matches = rt_git_list (rt_git_new (project, "ls-files", "-z", "--others", "--ignored",
                                     "--exclude-from", patterns, NULL),
                         error);
  ignored = matches != NULL ? keep_ignored (path, matches, error) : NULL;
  if (ignored == NULL)
    return FALSE;
  if (rt_json_object (record, "copied") == NULL)
    json_object_set_object_member (record, "copied", json_object_new ());
  for (guint i = 0; i < ignored->len; i++)
    if (!copy_file (project, path, ignored->pdata[i], rt_json_object (record, "copied"),
                    cancellable, error))
      return FALSE;
  names = rt_names_summarize (ignored);
  if (ignored->len > 0)
    g_string_append_printf (log, _ ("Copied %s\n"), names);
  if (matches->len == 0)
    g_string_append_printf (log, _ ("%s matches no untracked file\n"), INCLUDE_FILE);
  if (matches->len > ignored->len)
    g_string_append_printf (
        log, _ ("Matches of %s that were not copied, since git does not ignore them: %u\n"),
        INCLUDE_FILE, matches->len - ignored->len);
  return TRUE;
}

GPtrArray *
rt_include_list_edited (const RtRepo *repo, const RtCheckout *checkout)
{
  JsonObject *copied = rt_json_object (checkout->record, "copied");
  g_autoptr (GList) keys = rt_json_list_keys (copied);
  GPtrArray *edited = g_ptr_array_new_with_free_func (g_free);

  for (GList *key = keys; key != NULL; key = key->next)
    {
      g_autofree char *name = g_uri_unescape_string (key->data, NULL);
      g_autofree char *copy = g_build_filename (checkout->path, name, NULL);
      g_autofree char *original = g_build_filename (repo->project, name, NULL);
      g_autofree char *stamp = dup_stamp (copy);

      if (stamp != NULL && !rt_json_string_is (copied, key->data, stamp)
          && !rt_git_do (rt_git_new (repo->project, "diff", "--no-index", "--no-ext-diff",
                                     "--no-textconv", "--quiet", "--", original, copy, NULL),
                         NULL, NULL))
        g_ptr_array_add (edited, g_steal_pointer (&name));
    }
  return edited;
}
