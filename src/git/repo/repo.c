#include "git/repo/repo.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/text.h"
#include "git/repo/record.h"
#include "process/git.h"

#include <glib/gi18n.h>

#define NAMES_SHOWN 5

static void
checkout_free (gpointer data)
{
  RtCheckout *self = data;

  g_free (self->path);
  g_free (self->git_dir);
  g_free (self->head);
  g_free (self->branch);
  g_free (self->lock);
  g_clear_pointer (&self->record, json_object_unref);
  g_free (self);
}

void
rt_repo_free (RtRepo *self)
{
  g_free (self->project);
  g_free (self->common_dir);
  g_ptr_array_unref (self->checkouts);
  g_array_unref (self->branches);
  g_free (self->strings);
  g_free (self);
}

static const char *
after (const char *text, const char *prefix)
{
  return g_str_has_prefix (text, prefix) ? text + strlen (prefix) : NULL;
}

static void
parse_checkouts (RtRepo *self, GPtrArray *fields)
{
  RtCheckout *checkout = NULL;

  for (guint i = 0; i < fields->len; i++)
    {
      const char *field = fields->pdata[i];
      const char *path = after (field, "worktree ");
      const char *head = after (field, "HEAD ");
      const char *branch = after (field, "branch " RT_LOCAL_REFS);
      const char *lock = after (field, "locked");

      /* Before 2.48, git repeats a relative path from a hand-edited gitdir file as it is. */
      if (path != NULL && !g_path_is_absolute (path))
        checkout = NULL;
      else if (path != NULL)
        {
          checkout = g_new0 (RtCheckout, 1);
          checkout->path = g_strdup (path);
          checkout->main = self->checkouts->len == 0;
          g_ptr_array_add (self->checkouts, checkout);
        }
      else if (checkout == NULL)
        continue;
      else if (head != NULL && head[strspn (head, "0")] != '\0')
        rt_text_set (&checkout->head, head);
      else if (branch != NULL)
        rt_text_set (&checkout->branch, branch);
      else if (lock != NULL && checkout->lock == NULL)
        checkout->lock = g_strstrip (g_strdup (lock));
    }
}

/* Read from the repo's side, which is still there when a worktree's folder is not. */
static void
find_git_dirs (RtRepo *self)
{
  g_autofree char *folder = g_build_filename (self->common_dir, "worktrees", NULL);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *git_dir = g_build_filename (folder, name, NULL);
      g_autofree char *file = g_build_filename (git_dir, "gitdir", NULL);
      g_autofree char *link = NULL;
      g_autofree char *parent = NULL;
      g_autofree char *path = NULL;
      RtCheckout *checkout;

      if (!g_file_get_contents (file, &link, NULL, NULL))
        continue;
      parent = g_path_get_dirname (link);
      path = g_canonicalize_filename (parent, git_dir);
      checkout = rt_repo_lookup_path (self, path);
      if (checkout != NULL)
        rt_text_set (&checkout->git_dir, git_dir);
    }
}

static gboolean
read_checkouts (RtRepo *self, const char *folder, gboolean in_main, GError **error)
{
  g_autoptr (GPtrArray) fields =
      rt_git_list (rt_git_new (folder, "worktree", "list", "--porcelain", "-z", NULL), error);
  RtCheckout *first;

  if (fields == NULL)
    return FALSE;
  parse_checkouts (self, fields);
  if (self->checkouts->len == 0)
    return rt_git_fail_unexpected ("worktree list", error);
  first = self->checkouts->pdata[0];
  first->git_dir = g_strdup (self->common_dir);

  /* For a submodule, git lists the repo's own folder as the main checkout. */
  if (g_str_equal (first->path, self->common_dir))
    {
      g_autofree char *top = rt_git_read (
          rt_git_new (in_main ? folder : self->common_dir, "rev-parse", "--show-toplevel", NULL),
          NULL, NULL);

      if (top != NULL)
        rt_text_set (&first->path, top);
    }
  self->project = g_strdup (first->path);
  find_git_dirs (self);
  for (guint i = 0; i < self->checkouts->len; i++)
    {
      RtCheckout *checkout = self->checkouts->pdata[i];
      g_autofree char *link = g_build_filename (checkout->path, ".git", NULL);

      checkout->missing = checkout->git_dir == NULL || !g_file_test (link, G_FILE_TEST_EXISTS);
      checkout->record = rt_record_load (checkout->path, error);
      if (checkout->record == NULL)
        return FALSE;
    }
  return TRUE;
}

gboolean
rt_repo_read_branches (RtRepo *self, GError **error)
{
  char *rest;
  char *text = rt_git_read (
      rt_git_new (self->project, "for-each-ref", "--sort=-committerdate",
                  "--format=%(refname) %(objectname) %(upstream) %(upstream:remotename) "
                  "%(upstream:remoteref) %(symref)",
                  RT_LOCAL_REFS, RT_REMOTE_REFS, NULL),
      NULL, error);

  if (text == NULL)
    return FALSE;
  g_free (self->strings);
  self->strings = rest = text;
  g_array_set_size (self->branches, 0);
  while (rest != NULL && *rest != '\0')
    {
      char *line = strsep (&rest, "\n");
      RtBranch branch;

      branch.ref = strsep (&line, " ");
      branch.commit = strsep (&line, " ");
      branch.upstream = strsep (&line, " ");
      branch.remote = strsep (&line, " ");
      branch.remote_ref = strsep (&line, " ");
      branch.target = line;
      branch.local = g_str_has_prefix (branch.ref, RT_LOCAL_REFS);
      branch.name = after (branch.ref, branch.local ? RT_LOCAL_REFS : RT_REMOTE_REFS);
      if (branch.name != NULL && branch.target != NULL)
        g_array_append_val (self->branches, branch);
    }
  return TRUE;
}

RtRepo *
rt_repo_open (const char *folder, GError **error)
{
  g_autoptr (RtRepo) self = g_new0 (RtRepo, 1);
  g_autofree char *real = rt_path_resolve_folder (folder, error);
  g_autoptr (GError) failure = NULL;
  g_autofree char *text = NULL;
  g_auto (GStrv) dirs = NULL;

  self->checkouts = g_ptr_array_new_with_free_func (checkout_free);
  self->branches = g_array_new (FALSE, FALSE, sizeof (RtBranch));
  if (real == NULL)
    return NULL;
  text = rt_git_read (rt_git_new (real, "rev-parse", "--path-format=absolute", "--git-dir",
                                  "--git-common-dir", NULL),
                      NULL, &failure);
  if (text == NULL)
    {
      g_autofree char *shown = rt_path_abbreviate (folder);

      if (strstr (failure->message, "not a git repository (or any") != NULL)
        rt_fail (error, RT_ERROR_NOT_FOUND,
                 _ ("Worktrees and reviews need a git repository, and %s is not in one."), shown);
      else
        rt_fail (error, RT_ERROR_NOT_FOUND, _ ("Cannot open a git repository at %1$s: %2$s"), shown,
                 failure->message);
      return NULL;
    }
  dirs = g_strsplit (text, "\n", 2);
  if (g_strv_length (dirs) < 2 || !g_path_is_absolute (dirs[1]))
    {
      rt_git_fail_unexpected ("rev-parse", error);
      return NULL;
    }
  self->common_dir = g_strdup (dirs[1]);
  return read_checkouts (self, real, g_str_equal (dirs[0], dirs[1]), error)
                 && rt_repo_read_branches (self, error)
             ? g_steal_pointer (&self)
             : NULL;
}

const RtBranch *
rt_repo_lookup_ref (const RtRepo *self, const char *prefix, const char *name)
{
  for (guint i = 0; name != NULL && i < self->branches->len; i++)
    {
      const RtBranch *branch = &g_array_index (self->branches, RtBranch, i);

      if (g_strcmp0 (after (branch->ref, prefix), name) == 0)
        return branch;
    }
  return NULL;
}

const char *
rt_branch_get_short_name (const RtBranch *self)
{
  const char *slash = self->local ? NULL : strchr (self->name, '/');

  return slash != NULL ? slash + 1 : self->name;
}

const RtBranch *
rt_repo_find_branch (const RtRepo *self, const char *name)
{
  static const char *const prefixes[] = { RT_LOCAL_REFS, RT_REMOTE_REFS, RT_REMOTE_REFS "origin/" };

  for (guint i = 0; i < G_N_ELEMENTS (prefixes); i++)
    {
      const RtBranch *branch = rt_repo_lookup_ref (self, prefixes[i], name);

      if (branch != NULL)
        return *branch->target != '\0' ? rt_repo_lookup_ref (self, "", branch->target) : branch;
    }
  return NULL;
}

RtCheckout *
rt_repo_lookup_path (const RtRepo *self, const char *path)
{
  for (guint i = 0; i < self->checkouts->len; i++)
    if (g_str_equal (((RtCheckout *) self->checkouts->pdata[i])->path, path))
      return self->checkouts->pdata[i];
  return NULL;
}

RtCheckout *
rt_repo_lookup_branch (const RtRepo *self, const char *branch)
{
  for (guint i = 0; i < self->checkouts->len; i++)
    if (g_strcmp0 (((RtCheckout *) self->checkouts->pdata[i])->branch, branch) == 0)
      return self->checkouts->pdata[i];
  return NULL;
}

RtCheckout *
rt_repo_find_holder (const RtRepo *self, const char *folder, GError **error)
{
  g_autofree char *real = rt_path_resolve_folder (folder, error);
  RtCheckout *best = NULL;

  if (real == NULL)
    return NULL;
  for (guint i = 0; i < self->checkouts->len; i++)
    {
      RtCheckout *checkout = self->checkouts->pdata[i];

      if (rt_path_is_within (real, checkout->path)
          && (best == NULL || strlen (checkout->path) > strlen (best->path)))
        best = checkout;
    }
  if (best == NULL)
    rt_fail (error, RT_ERROR_NOT_FOUND,
             _ ("git has lost track of %s. Run “git worktree repair” there."), folder);
  return best;
}

gboolean
rt_checkout_check_present (const RtCheckout *self, GError **error)
{
  return !self->missing
         || rt_fail (
             error, RT_ERROR_NOT_FOUND,
             _ ("The folder %s is gone. Remove the worktree, or start a task on its branch to get it back."),
             self->path);
}

GPtrArray *
rt_checkout_list_uncommitted (const RtCheckout *self, gboolean untracked, GError **error)
{
  return rt_checkout_list_against (self, NULL, untracked, error);
}

GPtrArray *
rt_checkout_list_against (const RtCheckout *self, const char *index, gboolean untracked,
                          GError **error)
{
  RtCommand *command =
      rt_git_new (self->path, "status", "--porcelain", "-z", "--no-renames",
                  untracked ? "--untracked-files=all" : "--untracked-files=no",
                  untracked ? "--ignore-submodules=none" : "--ignore-submodules=all", NULL);
  GPtrArray *entries;

  rt_command_setenv (command, "GIT_INDEX_FILE", index);
  entries = rt_git_list (command, error);

  /* Each is two letters, a space and the path. */
  for (guint i = 0; entries != NULL && i < entries->len; i++)
    rt_text_set ((char **) &entries->pdata[i],
                 (char *) entries->pdata[i] + strnlen (entries->pdata[i], 3));
  return entries;
}

char *
rt_names_summarize (GPtrArray *names)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < MIN (names->len, NAMES_SHOWN); i++)
    g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", (char *) names->pdata[i]);
  if (names->len > NAMES_SHOWN)
    g_string_append_printf (text, _ (" and %u more"), names->len - NAMES_SHOWN);
  return rt_text_reveal_line (text->str);
}
