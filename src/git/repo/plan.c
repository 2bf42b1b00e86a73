#include "git/repo/plan.h"

#include "base/error.h"
#include "base/text.h"
#include "git/repo/base.h"
#include "git/repo/record.h"
#include "process/git.h"
#include "projects/project.h"

#include <glib/gi18n.h>

#define MAX_SLUG_CHARS 40
#define MAX_BRANCH_BYTES 200

char *
rt_branch_name_suggest (const char *title)
{
  g_autofree char *line = rt_text_summarize (title, 4 * MAX_SLUG_CHARS);
  g_autofree char *ascii = g_str_to_ascii (line, "C");
  g_auto (GStrv) words = g_regex_split_simple ("[^A-Za-z0-9]+", ascii, 0, 0);
  GString *name = g_string_new (NULL);

  for (guint i = 0; words[i] != NULL; i++)
    {
      if (name->len > 0 && name->len + strlen (words[i]) >= MAX_SLUG_CHARS)
        break;
      if (*words[i] != '\0')
        g_string_append_printf (name, "%s%.*s", name->len > 0 ? "-" : "", MAX_SLUG_CHARS, words[i]);
    }
  if (name->len == 0)
    g_string_append (name, "task");
  return g_string_free (g_string_ascii_down (name), FALSE);
}

char *
rt_plan_dup_path (const RtRepo *repo, const char *name)
{
  g_autofree char *basename = g_path_get_basename (repo->project);
  g_autofree char *slug = rt_branch_name_suggest (basename);
  g_autofree char *id = rt_project_id_for_path (repo->project);
  g_autofree char *folder = g_strdup_printf ("%s-%.8s", slug, id);

  return rt_worktrees_path (folder, name);
}

gboolean
rt_plan_check_repo (const RtRepo *repo, GError **error)
{
  return repo->branches->len > 0
         || rt_fail (
             error, RT_ERROR_REFUSED,
             _ ("%s has no commits yet, and a worktree needs one. Commit first, or work in the folder itself."),
             repo->project);
}

static char *
number (const char *name, guint n)
{
  return n == 1 ? g_strdup (name) : g_strdup_printf ("%s-%u", name, n);
}

/* The first folder for `branch` that is free, or that an earlier plan holds for it. */
static char *
find_folder (const RtRepo *repo, const char *branch, gboolean *planned, GError **error)
{
  g_autofree char *slug = rt_branch_name_suggest (branch);

  for (guint n = 1;; n++)
    {
      g_autofree char *name = number (slug, n);
      g_autofree char *path = rt_plan_dup_path (repo, name);
      g_autoptr (JsonObject) record = rt_record_load (path, error);

      *planned = rt_json_string_is (record, "stage", "planned")
                 && rt_json_string_is (record, "branch", branch);
      if (*planned
          || (record != NULL && rt_json_string (record, "stage") == NULL
              && !rt_json_bool (record, "retired") && !g_file_test (path, G_FILE_TEST_EXISTS)
              && rt_repo_lookup_path (repo, path) == NULL))
        return g_steal_pointer (&path);
      if (record == NULL)
        return NULL;
    }
}

/* git keeps refs as files, so "a" and "a/b" cannot both be branches. */
static const RtBranch *
find_clash (const RtRepo *repo, const char *name)
{
  for (guint i = 0; i < repo->branches->len; i++)
    {
      const RtBranch *branch = &g_array_index (repo->branches, RtBranch, i);
      gsize shared = MIN (strlen (name), strlen (branch->name));

      if (branch->local && strncmp (name, branch->name, shared) == 0
          && (name[shared] == '/' || branch->name[shared] == '/'))
        return branch;
    }
  return NULL;
}

static char *
name_from_title (const RtRepo *repo, const char *title)
{
  g_autofree char *slug = rt_branch_name_suggest (title);

  for (guint n = 1;; n++)
    {
      g_autofree char *name = number (slug, n);
      gboolean planned;

      g_free (find_folder (repo, name, &planned, NULL));
      if (!planned && rt_repo_find_branch (repo, name) == NULL && find_clash (repo, name) == NULL)
        return g_steal_pointer (&name);
    }
}

static gboolean
check_name (const RtRepo *repo, const char *name, GError **error)
{
  g_autofree char *ref = g_strconcat (RT_LOCAL_REFS, name, NULL);
  g_autofree char *shown = rt_text_summarize (name, MAX_SLUG_CHARS);
  const RtBranch *clash = find_clash (repo, name);

  if (*name == '-')
    return rt_fail (error, RT_ERROR_USAGE, _ ("A branch name cannot start with a dash: “%s”"),
                    shown);
  if (strlen (name) > MAX_BRANCH_BYTES)
    return rt_fail (error, RT_ERROR_USAGE, _ ("A branch name can have %d bytes at most"),
                    MAX_BRANCH_BYTES);
  if (g_str_equal (name, "HEAD") || g_str_equal (name, "@") || g_str_has_prefix (name, "refs/")
      || !rt_git_do (rt_git_new (repo->project, "check-ref-format", ref, NULL), NULL, NULL))
    return rt_fail (error, RT_ERROR_USAGE,
                    _ ("“%s” is not a valid branch name. Use letters, digits, dashes and slashes."),
                    shown);
  return clash == NULL
         || rt_fail (
             error, RT_ERROR_REFUSED,
             _ ("git cannot have a branch “%s” beside the branch “%s”. Choose another name."), name,
             clash->name);
}

static const RtBranch *
choose_base (const RtRepo *repo, const char *name, GError **error)
{
  const RtBranch *base =
      name != NULL ? rt_repo_find_branch (repo, name) : rt_base_find_default (repo);

  if (base == NULL && name != NULL)
    rt_fail (error, RT_ERROR_NOT_FOUND, _ ("There is no branch “%s” to start from"), name);
  else if (base == NULL)
    rt_fail (error, RT_ERROR_USAGE, _ ("%s is on no branch. Choose a base to start from."),
             repo->project);
  return base;
}

static char *
reserve (const RtRepo *repo, const char *branch, const RtBranch *existing,
         const RtWorktreeChoice *choice, const char *plugin, GError **error)
{
  const RtBranch *base = choose_base (repo, choice->base, error);
  gboolean planned = FALSE;
  g_autofree char *path = base != NULL ? find_folder (repo, branch, &planned, error) : NULL;
  g_autoptr (JsonObject) record = NULL;

  if (path == NULL)
    return NULL;
  record = rt_json_build (
      "project", rt_json_of_string (repo->project), "branch", rt_json_of_string (branch), "base",
      rt_json_of_string (base->name), "plugin", rt_json_of_string (plugin), "ownsBranch",
      rt_json_of_bool (existing == NULL || !existing->local), "tracks",
      existing != NULL && !existing->local ? rt_json_of_string (existing->name) : NULL, NULL);
  return (planned && choice->base == NULL) || rt_record_set_stage (path, record, "planned", error)
             ? g_steal_pointer (&path)
             : NULL;
}

static char *
reuse (RtCheckout *checkout, GError **error)
{
  if (checkout->main)
    {
      rt_fail (error, RT_ERROR_REFUSED,
               _ ("The branch “%s” is taken: it is checked out in %s. Choose another name."),
               checkout->branch, checkout->path);
      return NULL;
    }
  if (rt_json_string (checkout->record, "stage") == NULL && checkout->missing)
    {
      rt_fail (
          error, RT_ERROR_REFUSED,
          _ ("The branch “%s” belongs to a worktree whose folder, %s, is gone. Remove that worktree first."),
          checkout->branch, checkout->path);
      return NULL;
    }
  return g_strdup (checkout->path);
}

char *
rt_plan_worktree (const RtRepo *repo, const RtWorktreeChoice *choice, const char *title,
                  const char *plugin, char **branch, GError **error)
{
  gboolean named = choice->branch != NULL && *choice->branch != '\0';
  const RtBranch *existing = NULL;
  RtCheckout *checkout;

  if (!rt_plan_check_repo (repo, error) || (named && !check_name (repo, choice->branch, error)))
    return NULL;
  if (named)
    existing = rt_repo_find_branch (repo, choice->branch);
  if (existing != NULL && choice->base != NULL)
    {
      rt_fail (
          error, RT_ERROR_REFUSED,
          _ ("The name “%s” is taken. Choose another, or give no base to work on that branch as it is."),
          choice->branch);
      return NULL;
    }
  *branch = existing != NULL ? g_strdup (rt_branch_get_short_name (existing))
            : named          ? g_strdup (choice->branch)
                             : name_from_title (repo, title);
  if (existing != NULL)
    existing = rt_repo_lookup_ref (repo, RT_LOCAL_REFS, *branch) ?: existing;
  checkout = rt_repo_lookup_branch (repo, *branch);
  return checkout != NULL ? reuse (checkout, error)
                          : reserve (repo, *branch, existing, choice, plugin, error);
}
