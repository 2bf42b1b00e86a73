#include "git/repo/deed.h"

#include "base/error.h"
#include "base/text.h"
#include "process/git.h"

#include <glib/gi18n.h>

JsonObject *
rt_deed_report (const char *format, ...)
{
  g_autofree char *summary = NULL;
  va_list arguments;

  va_start (arguments, format);
  summary = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return rt_json_build ("summary", rt_json_of_string (summary), NULL);
}

const char *
rt_deed_get_message (RtDeed *self)
{
  return !rt_text_is_blank (self->request->message) ? self->request->message : self->title ?: self->checkout->branch;
}

gboolean
rt_checkout_check_at_rest (const RtCheckout *checkout, GError **error)
{
  static const char *const signs[] = { "MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD",
                                       "rebase-merge", "rebase-apply" };
  g_autofree char *lock = g_build_filename (checkout->git_dir, "index.lock", NULL);

  /* git would begin the merge, and could then neither finish it nor take it back. */
  if (g_file_test (lock, G_FILE_TEST_EXISTS))
    return rt_fail (error, RT_ERROR_REFUSED,
                    _ ("Another git is at work in %s. Try again; if none is, delete %s."),
                    checkout->path, lock);
  for (guint i = 0; i < G_N_ELEMENTS (signs); i++)
    {
      g_autofree char *sign = g_build_filename (checkout->git_dir, signs[i], NULL);

      if (g_file_test (sign, G_FILE_TEST_EXISTS))
        return rt_fail (error, RT_ERROR_REFUSED,
                        _ ("A merge or rebase is under way in %s. Finish or abort it first."),
                        checkout->path);
    }
  return TRUE;
}

/* The uncommitted files of a worktree that is there, on a branch. */
static GPtrArray *
inspect (const RtCheckout *checkout, GError **error)
{
  if (!rt_checkout_check_present (checkout, error))
    return NULL;
  if (checkout->branch != NULL)
    return rt_checkout_list_uncommitted (checkout, TRUE, error);
  rt_fail (error, RT_ERROR_REFUSED, _ ("%s is on no branch. Run “git switch -c NAME” there first."),
           checkout->path);
  return NULL;
}

static gboolean
commit_all (RtDeed *self, GError **error)
{
  RtCheckout *checkout = self->checkout;
  g_autoptr (GPtrArray) unresolved = rt_git_list (
      rt_git_new (checkout->path, "diff-files", "--name-only", "--diff-filter=U", "-z", NULL),
      error);
  g_autofree char *head = NULL;

  if (unresolved == NULL)
    return FALSE;
  if (unresolved->len > 0)
    {
      g_autofree char *names = rt_names_summarize (unresolved);

      return rt_fail (error, RT_ERROR_REFUSED,
                      _ ("Resolve the conflicts in %s first, and “git add” them"), names);
    }
  if (!rt_git_do (rt_git_new (checkout->path, "add", "--all", NULL), NULL, error)
      || !rt_git_do (rt_git_new (checkout->path, "commit", "--quiet", "--message",
                                 rt_deed_get_message (self), NULL),
                     NULL, error))
    {
      g_prefix_error (error, _ ("Nothing was committed: "));
      return FALSE;
    }
  head = rt_git_read (rt_git_new (checkout->path, "rev-parse", "HEAD", NULL), NULL, error);
  rt_text_set (&checkout->head, head);
  return head != NULL;
}

JsonObject *
rt_deed_commit (RtDeed *self, GError **error)
{
  g_autoptr (GPtrArray) files = inspect (self->checkout, error);

  if (files == NULL)
    return NULL;
  if (files->len == 0)
    return rt_deed_report (_ ("%s has nothing to commit"), self->checkout->branch);
  if (!commit_all (self, error))
    return NULL;
  return rt_deed_report (
      ngettext ("Committed %u file to %s", "Committed %u files to %s", files->len), files->len,
      self->checkout->branch);
}

gboolean
rt_deed_settle (RtDeed *self, GError **error)
{
  g_autoptr (GPtrArray) files = inspect (self->checkout, error);
  g_autofree char *names = NULL;

  if (files == NULL || !rt_checkout_check_at_rest (self->checkout, error))
    return FALSE;
  if (files->len > 0 && self->request->commit)
    return commit_all (self, error);
  if (self->checkout->head == NULL)
    return rt_fail (error, RT_ERROR_REFUSED, _ ("%s has no commits yet"), self->checkout->path);
  if (files->len == 0 || (self->request->force && self->request->action != RT_WORKTREE_UPDATE))
    return TRUE;
  names = rt_names_summarize (files);
  g_set_error (error, RT_GIT_ERROR, RT_GIT_ERROR_UNCOMMITTED, _ ("%s has uncommitted work: %s."),
               self->checkout->branch, names);
  return FALSE;
}
