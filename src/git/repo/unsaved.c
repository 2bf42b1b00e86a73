#include "git/repo/unsaved.h"

#include "base/text.h"
#include "git/repo/include.h"
#include "git/repo/measure.h"
#include "git/repo/modules.h"

#include <glib/gi18n.h>

static void
add_reason (GString *reasons, const char *format, GPtrArray *names, const GError *error)
{
  g_autofree char *text =
      error != NULL ? rt_text_summarize (error->message, 200) : rt_names_summarize (names);

  if (*text == '\0')
    return;
  g_string_append (reasons, "\n• ");
  g_string_append_printf (reasons,
                          error != NULL ? _ ("work that could not be checked: %s") : format, text);
}

static gboolean
has_landed (const RtRepo *repo, const RtCheckout *checkout)
{
  const RtBranch *branch = rt_base_find (repo, checkout);
  g_autofree char *fork = branch != NULL ? rt_base_find_fork (repo, branch, checkout, NULL) : NULL;
  g_autoptr (RtScratch) scratch = NULL;
  RtBase base;

  if (fork == NULL || g_str_equal (fork, checkout->head))
    return fork != NULL;
  base = rt_base_resolve (repo, branch);
  scratch = rt_scratch_new (repo, NULL);
  return scratch != NULL && rt_checkout_is_squashed (repo, scratch, checkout, &base);
}

static void
check_commits (const RtRepo *repo, const RtCheckout *checkout, GString *reasons)
{
  g_autofree char *own = g_strconcat ("--exclude=", checkout->branch, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) commits = rt_git_list (
      rt_git_new (repo->project, "log", "-z", "--no-show-signature", "--format=%h %<(40,trunc)%s",
                  checkout->head, "--not", own, "--branches", "--remotes", "--tags", "--", NULL),
      &error);

  for (guint i = 0; commits != NULL && i < commits->len; i++)
    g_strchomp (commits->pdata[i]);
  add_reason (reasons, _ ("commits that are neither merged nor pushed: %s"), commits, error);
}

/* Adds each repo at or below `folder` that has a commit or stash of its own. */
static void
check_modules (const char *folder, const char *name, GPtrArray *names)
{
  g_autoptr (GPtrArray) repos = rt_modules_list (folder);

  for (guint i = 0; i < repos->len; i++)
    {
      const char *git_dir = repos->pdata[i];
      g_autofree char *own =
          rt_git_read (rt_git_new (git_dir, "--git-dir=.", "--work-tree=.", "rev-list", "-1",
                                   "--all", "--not", "--remotes", "--tags", NULL),
                       NULL, NULL);

      if (own == NULL || *own != '\0')
        g_ptr_array_add (names,
                         g_strconcat (name, git_dir + strlen (folder) + (*name == '\0'), NULL));
    }
}

/* What `git status` keeps quiet about: edits of files marked assume-unchanged or skip-worktree, and
 * submodules whose repo lies inside the worktree. */
static void
check_index (const RtCheckout *checkout, GPtrArray *modules, GString *reasons)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) entries =
      rt_git_list (rt_git_new (checkout->path, "ls-files", "--stage", "-v", "-z", NULL), &error);
  g_autoptr (GPtrArray) hidden = g_ptr_array_new ();

  /* Each is "TAG MODE ID STAGE\tPATH". */
  for (guint i = 0; entries != NULL && i < entries->len; i++)
    {
      char *entry = entries->pdata[i];
      char *name = strchr (entry, '\t');
      g_autofree char *path = NULL;

      if (name == NULL || name == entry)
        {
          rt_git_fail_unexpected ("ls-files", &error);
          break;
        }
      path = g_build_filename (checkout->path, ++name, NULL);
      if (g_str_has_prefix (entry + 2, "160000"))
        {
          g_autofree char *git_dir = g_build_filename (path, ".git", NULL);

          check_modules (git_dir, name, modules);
        }
      else if ((*entry == 'S' || g_ascii_islower (*entry))
               && g_file_test (path, G_FILE_TEST_IS_REGULAR))
        {
          g_autofree char *id = rt_git_read (
              rt_git_new (checkout->path, "hash-object", "--", name, NULL), NULL, NULL);

          if (id == NULL || strstr (entry, id) == NULL)
            g_ptr_array_add (hidden, name);
        }
    }
  add_reason (reasons, _ ("edits that git was told to overlook: %s"), hidden, error);
}

static void
check_files (const RtRepo *repo, const RtCheckout *checkout, GString *reasons)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) uncommitted = rt_checkout_list_uncommitted (checkout, TRUE, &error);
  g_autoptr (GPtrArray) edited = rt_include_list_edited (repo, checkout);

  add_reason (reasons, _ ("uncommitted or untracked files: %s"), uncommitted, error);
  add_reason (reasons, _ ("files that were copied in and then edited: %s"), edited, NULL);
}

/* Most ignored files can be made again. Secrets and a repo's own commits cannot. */
static void
check_ignored (const RtRepo *repo, const RtCheckout *checkout, GString *reasons)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) ignored =
      rt_git_list (rt_git_new (checkout->path, "ls-files", "-z", "--others", "--ignored",
                               "--exclude-standard", "--directory", NULL),
                   &error);
  g_autoptr (GPtrArray) precious = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; ignored != NULL && i < ignored->len; i++)
    {
      const char *name = ignored->pdata[i];
      g_autofree char *git_dir = g_build_filename (checkout->path, name, ".git", NULL);
      g_autofree char *twin = g_build_filename (repo->project, name, NULL);

      if (g_str_has_suffix (name, "/"))
        check_modules (git_dir, name, precious);
      else if (g_regex_match_simple ("(^|/)\\.env[^/]*$", name, G_REGEX_RAW, 0)
               && !g_file_test (twin, G_FILE_TEST_EXISTS))
        g_ptr_array_add (precious, g_strdup (name));
    }
  add_reason (reasons, _ ("ignored .env files or repos that were made here: %s"), precious, error);
}

char *
rt_checkout_describe_unsaved (const RtRepo *repo, const RtCheckout *checkout, gboolean *landed)
{
  g_autoptr (GPtrArray) modules = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *modules_folder = rt_checkout_dup_modules_path (checkout);
  GString *reasons = g_string_new (NULL);

  *landed = has_landed (repo, checkout);
  if (!*landed && checkout->head != NULL)
    check_commits (repo, checkout, reasons);
  if (!checkout->missing)
    {
      check_files (repo, checkout, reasons);
      check_ignored (repo, checkout, reasons);
      check_index (checkout, modules, reasons);
    }
  else if (g_file_test (checkout->path, G_FILE_TEST_EXISTS))
    g_string_append_printf (reasons, "\n• %s", _ ("a folder that git no longer knows"));
  check_modules (modules_folder, "", modules);
  add_reason (reasons, _ ("commits in submodules: %s"), modules, NULL);
  return g_string_free (reasons, FALSE);
}
