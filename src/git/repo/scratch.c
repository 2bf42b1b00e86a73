#include "git/repo/scratch.h"

#include "base/error.h"
#include "base/files.h"
#include "git/repo/budget.h"
#include "git/repo/record.h"

#include <glib/gi18n.h>
#include <unistd.h>

struct _RtScratch
{
  char *project;
  char *folder;
  char *index;
  char *alternates; /* NULL once objects are kept. */
  char *attributes; /* NULL until a merge has needed the size budget's driver. */
};

/* What an engine that was killed left behind. */
static gpointer
sweep (gpointer unused)
{
  g_autofree char *folder = rt_worktrees_path (".scratch", NULL);

  rt_file_remove_tree (folder, NULL);
  return NULL;
}

RtScratch *
rt_scratch_new (const RtRepo *repo, GError **error)
{
  static GOnce swept = G_ONCE_INIT;
  g_autofree char *folder = rt_worktrees_path (".scratch", "XXXXXX");
  g_autofree char *objects = g_strescape (repo->common_dir, NULL);
  RtScratch *self;

  g_once (&swept, sweep, NULL);
  if (!rt_file_make_parents (folder, error))
    return NULL;
  if (g_mkdtemp (folder) == NULL)
    {
      rt_fail_errno (error, _ ("Cannot create %s"), folder);
      return NULL;
    }
  self = g_new0 (RtScratch, 1);
  self->project = g_strdup (repo->project);
  self->index = g_build_filename (folder, "index", NULL);
  self->folder = g_steal_pointer (&folder);

  /* Quoted, or a colon in the path would split it. */
  self->alternates = g_strdup_printf ("\"%s/objects\"", objects);
  return self;
}

void
rt_scratch_free (RtScratch *self)
{
  rt_file_remove_tree (self->folder, NULL);
  g_free (self->project);
  g_free (self->folder);
  g_free (self->index);
  g_free (self->alternates);
  g_free (self->attributes);
  g_free (self);
}

void
rt_scratch_keep_objects (RtScratch *self)
{
  g_clear_pointer (&self->alternates, g_free);
}

char *
rt_scratch_new_entry (guint mode, const char *id, const char *path)
{
  return g_strdup_printf ("%o %s\t%s", mode, id, path);
}

gboolean
rt_scratch_set_index (RtScratch *self, const char *folder, GPtrArray *entries, GError **error)
{
  unlink (self->index);
  return entries->len == 0
         || rt_git_do (rt_git_feed (rt_scratch_use (self, rt_git_new (folder, "update-index", "-z",
                                                                      "--index-info", NULL)),
                                    entries),
                       NULL, error);
}

static gboolean
copy_index (RtScratch *self, const char *git_dir, GError **error)
{
  g_autoptr (GFile) from = g_file_new_build_filename (git_dir, "index", NULL);
  g_autoptr (GFile) to = g_file_new_for_path (self->index);

  unlink (self->index);

  /* git compares files' times with the index's own, so that has to carry over. */
  return !g_file_query_exists (from, NULL)
         || g_file_copy (from, to, G_FILE_COPY_ALL_METADATA, NULL, NULL, NULL, error);
}

RtCommand *
rt_scratch_use (RtScratch *self, RtCommand *command)
{
  /* A split index would leave its shared half in the repo. */
  rt_git_configure (command, "core.splitIndex=false");
  rt_command_setenv (command, "GIT_INDEX_FILE", self->index);
  if (self->alternates != NULL)
    {
      rt_command_setenv (command, "GIT_OBJECT_DIRECTORY", self->folder);
      rt_command_setenv (command, "GIT_ALTERNATE_OBJECT_DIRECTORIES", self->alternates);
    }
  return command;
}

char *
rt_scratch_commit (RtScratch *self, const char *tree, const char *parent, const char *second_parent,
                   GError **error)
{
  /* The owner may have told git no name. */
  RtCommand *command =
      rt_git_new (self->project, "-c", "user.name=ratchet", "-c", "user.email=ratchet@localhost",
                  "commit-tree", "--no-gpg-sign", "-m", "Uncommitted work", tree, NULL);

  if (parent != NULL)
    rt_command_add (command, "-p", parent, NULL);
  if (second_parent != NULL)
    rt_command_add (command, "-p", second_parent, NULL);
  return rt_git_read (rt_scratch_use (self, command), NULL, error);
}

static char *
write_tree (RtScratch *self, const RtCheckout *checkout, GError **error)
{
  return rt_git_read (rt_scratch_use (self, rt_git_new (checkout->path, "write-tree", NULL)), NULL,
                      error);
}

char *
rt_scratch_snapshot (RtScratch *self, const RtCheckout *checkout, GError **error)
{
  g_autofree char *staged_tree = NULL;
  g_autofree char *staged = NULL;
  g_autofree char *tree = NULL;

  if (!copy_index (self, checkout->git_dir, error))
    return NULL;

  /* An index in mid-conflict has no tree. */
  staged_tree = write_tree (self, checkout, NULL);
  if (staged_tree != NULL)
    staged = rt_scratch_commit (self, staged_tree, checkout->head, NULL, NULL);

  /* It fails for a nested repo with no commit, and adds the rest all the same. */
  rt_git_do (
      rt_scratch_use (self, rt_git_new (checkout->path, "add", "--all", "--ignore-errors", NULL)),
      NULL, NULL);
  tree = write_tree (self, checkout, error);
  return tree != NULL ? rt_scratch_commit (self, tree, checkout->head, staged, error) : NULL;
}

RtCommand *
rt_scratch_merge_alike (RtScratch *self, RtCommand *command)
{
  if (self->attributes != NULL)
    rt_budget_driver_use (command, self->attributes);
  return command;
}

static gboolean
needs_budget_driver (RtScratch *self, GPtrArray *fields)
{
  for (guint i = 1; self->attributes == NULL && i < fields->len; i++)
    if (rt_is_budget_file (fields->pdata[i]))
      return TRUE;
  return FALSE;
}

char *
rt_scratch_merge (RtScratch *self, const char *ours, const char *theirs, GPtrArray *conflicts,
                  GError **error)
{
  g_autoptr (RtCommand) command =
      rt_scratch_use (self, rt_git_new (self->project, "merge-tree", "--write-tree", "--name-only",
                                        "--no-messages", "-z", ours, theirs, NULL));
  g_autoptr (RtOutput) output = rt_run (rt_scratch_merge_alike (self, command), NULL, error);
  g_autoptr (GPtrArray) fields = NULL;

  if (output == NULL)
    return NULL;
  fields = rt_git_split (output);
  if (fields->len == 0)
    {
      rt_fail (error, RT_ERROR_FAILED,
               _ ("git could not try the merge, which needs version 2.38 or later: %s"),
               output->err);
      return NULL;
    }
  if (needs_budget_driver (self, fields))
    {
      self->attributes = g_build_filename (self->folder, "attributes", NULL);
      return rt_budget_driver_write (self->project, self->attributes, error)
                 ? rt_scratch_merge (self, ours, theirs, conflicts, error)
                 : NULL;
    }
  for (guint i = 1; i < fields->len; i++)
    g_ptr_array_add (conflicts, g_strdup (fields->pdata[i]));

  /* Such as a folder that was renamed in two ways. */
  if (output->code != 0 && fields->len == 1)
    g_ptr_array_add (conflicts, g_strdup (_ ("a renamed folder")));
  return g_strdup (fields->pdata[0]);
}
