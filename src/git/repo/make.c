#include "git/repo/make.h"

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "git/repo/base.h"
#include "git/repo/include.h"
#include "git/repo/record.h"
#include "git/repo/rescue.h"
#include "process/git.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <sys/file.h>

#define MAX_WARNING_CHARS 200
#define LOCK_PAUSE (50 * G_TIME_SPAN_MILLISECOND)

static const char *
get_source (const RtMaking *self)
{
  return rt_json_string (self->record, "tracks") ?: rt_json_string (self->record, "base");
}

gboolean
rt_make_has_same_source (const RtMaking *self, const RtMaking *other)
{
  return rt_json_string_is (other->record, "project", rt_json_string (self->record, "project"))
         && g_strcmp0 (get_source (self), get_source (other)) == 0;
}

gboolean
rt_make_fetch (RtMaking *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (RtRepo) repo = rt_repo_open (rt_json_string (self->record, "project"), error);
  const RtBranch *source = repo != NULL ? rt_repo_find_branch (repo, get_source (self)) : NULL;
  g_autoptr (GError) failure = NULL;
  g_autofree char *text = NULL;

  if (source == NULL || rt_base_fetch (repo, source, cancellable, &failure))
    return repo != NULL;
  text = g_strdup_printf (
      _ ("Could not fetch %s, so this worktree may start from an older commit: %s"),
      get_source (self), failure->message);
  g_string_append_printf (self->log, "%s\n", text);
  self->warning = rt_text_summarize (text, MAX_WARNING_CHARS);
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

/* What is left of an attempt that was cut short, or of a worktree that was deleted by hand. */
static gboolean
clear_remains (RtMaking *self, const RtRepo *repo, GError **error)
{
  RtCheckout *remains = rt_repo_lookup_path (repo, self->path);
  g_autofree char *saved = NULL;

  if (remains == NULL)
    return TRUE;
  if (remains->branch != NULL)
    json_object_set_string_member (self->record, "branch", remains->branch);
  if (!rt_rescue_files (remains, &saved, error))
    return FALSE;
  if (saved != NULL)
    g_string_append_printf (self->log, _ ("Moved what was left of this worktree to %s\n"), saved);
  if (remains->branch == NULL && remains->head != NULL)
    {
      g_autofree char *ref = rt_rescue_commit (repo, remains, remains->head, error);

      if (ref == NULL)
        return FALSE;
      g_string_append_printf (self->log, _ ("Kept its detached HEAD as %s\n"), ref);
    }
  return rt_git_do (
      rt_git_new (repo->project, "worktree", "remove", "--force", "--force", self->path, NULL),
      NULL, error);
}

static RtCommand *
build_command (RtMaking *self, const RtRepo *repo, GError **error)
{
  const char *name = rt_json_string (self->record, "branch");
  const RtBranch *source = rt_repo_find_branch (repo, get_source (self));
  gboolean tracks = rt_json_string (self->record, "tracks") != NULL;
  const RtBranch *start;

  if (rt_repo_lookup_ref (repo, RT_LOCAL_REFS, name) != NULL)
    return rt_git_new (repo->project, "worktree", "add", "--quiet", "--", self->path, name, NULL);
  if (source == NULL || !rt_json_bool (self->record, "ownsBranch"))
    {
      rt_fail (error, RT_ERROR_NOT_FOUND, _ ("The branch “%s” no longer exists. Start a new task."),
               source == NULL ? get_source (self) : name);
      return NULL;
    }
  start = rt_base_resolve (repo, source).tip;
  json_object_set_string_member (self->record, "start", start->commit);

  /* A branch that tracked its base would be pushed there by a plain `git push`. */
  return rt_git_new (repo->project, "worktree", "add", "--quiet", tracks ? "--track" : "--no-track",
                     "-b", name, "--", self->path, start->ref, NULL);
}

/* git writes files one at a time unless told otherwise. The owner's own setting wins. */
static void
use_all_cores (RtCommand *command, const RtRepo *repo)
{
  g_autofree char *chosen =
      rt_git_read (rt_git_new (repo->project, "config", "checkout.workers", NULL), NULL, NULL);

  if (chosen == NULL)
    rt_git_configure (command, "checkout.workers=0");
}

/* What a killed engine started works on, and a git that then fails deletes whatever is at the path.
 * So each holds a lock, as its standard input, which git passes to no hook or filter. */
static gboolean
take_lock (RtMaking *self, GCancellable *cancellable, GError **error)
{
  g_autofree char *path = rt_record_dup_path (self->path, "checkout.lock");

  if (self->lock < 0 && (self->lock = open (path, O_RDWR | O_CREAT | O_CLOEXEC, 0600)) < 0)
    return rt_fail_errno (error, _ ("Cannot create %s"), path);

  /* A flock() that blocks could not be stopped. */
  while (flock (self->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    if (g_cancellable_set_error_if_cancelled (cancellable, error))
      return FALSE;
    else
      g_usleep (LOCK_PAUSE);
  return TRUE;
}

gboolean
rt_make_checkout (RtMaking *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (RtRepo) repo = take_lock (self, cancellable, error)
                                ? rt_repo_open (rt_json_string (self->record, "project"), error)
                                : NULL;
  RtCommand *command = NULL;

  /* A worktree that is made again must not pass for ready if this is cut short. */
  json_object_set_object_member (self->record, "copied", json_object_new ());
  if (repo != NULL
      && (rt_json_string_is (self->record, "stage", "planned")
          || rt_record_set_stage (self->path, self->record, "planned", error))
      && clear_remains (self, repo, error))
    command = build_command (self, repo, error);
  if (command == NULL)
    return FALSE;
  command->input_fd = self->lock;
  use_all_cores (command, repo);
  return rt_git_do (command, cancellable, error)
         && rt_record_set_stage (self->path, self->record, "checked-out", error);
}

/* A submodule without an index was never checked out to the end. git would leave it empty, or
 * stumble over its lock or its missing commits. */
#define FINISH_SUBMODULE                                                                           \
  "index=$(git rev-parse --git-path index) && [ ! -e \"$index\" ] || exit 0\n"                     \
  "rm -f \"$index.lock\"\n"                                                                        \
  "git fetch --quiet origin || :\n"                                                                \
  "git cat-file -e $sha1 || git fetch --quiet origin $sha1\n"                                      \
  "git checkout --quiet --force $sha1 || :"

static gboolean
run_submodule (RtMaking *self, const char *action, const char *argument, GCancellable *cancellable,
               GError **error)
{
  RtCommand *command =
      rt_git_new (self->path, "submodule", "--quiet", action, "--recursive", argument, NULL);

  command->input_fd = self->lock;
  return rt_git_do (command, cancellable, error);
}

gboolean
rt_make_fill (RtMaking *self, GCancellable *cancellable, GError **error)
{
  g_autofree char *modules = g_build_filename (self->path, ".gitmodules", NULL);

  if (!take_lock (self, cancellable, error)
      || !rt_include_copy (rt_json_string (self->record, "project"), self->path, self->record,
                           self->log, cancellable, error))
    return FALSE;
  if (self->log->len > 0 && !rt_record_save (self->path, self->record, error))
    return FALSE;
  if (!g_file_test (modules, G_FILE_TEST_EXISTS)
      || (run_submodule (self, "foreach", FINISH_SUBMODULE, cancellable, error)
          && run_submodule (self, "update", "--init", cancellable, error)))
    return TRUE;
  g_prefix_error (error, _ ("Could not fill the submodules: "));
  return FALSE;
}
