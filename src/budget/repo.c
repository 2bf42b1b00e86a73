#include "budget/repo.h"

#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"
#include "base/sandbox.h"
#include "base/text.h"
#include "budget/cache.h"
#include "process/environment.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <unistd.h>

/* The stamp, the commit, its name, the watched paths, and the trusted files. */
#define STATE_TYPE "(tmsmsaaya(aymay))"

/* The path that a one-line file of git's holds after `label`, or NULL. */
static char *
read_pointer (const char *folder, const char *name, const char *label, const char *relative_to)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autofree char *text = rt_file_read (path, PATH_MAX, NULL, NULL);

  if (text == NULL || !g_str_has_prefix (text, label))
    return NULL;
  return g_canonicalize_filename (g_strchomp (text + strlen (label)), relative_to);
}

static void
find_top (RtBudgetRepo *self)
{
  g_autofree char *folder = g_strdup (self->folder);

  for (;;)
    {
      g_autofree char *dot_git = g_build_filename (folder, ".git", NULL);
      g_autofree char *head = g_build_filename (dot_git, "HEAD", NULL);
      char *slash = strrchr (folder, '/');

      if (access (head, F_OK) == 0)
        self->git_dir = g_steal_pointer (&dot_git);
      else
        self->git_dir = read_pointer (folder, ".git", "gitdir: ", folder);
      if (self->git_dir != NULL)
        break;
      if (slash[1] == '\0')
        return;
      slash[slash == folder] = '\0';
    }
  self->top = g_steal_pointer (&folder);
  self->common_dir = read_pointer (self->git_dir, "commondir", "", self->git_dir);
  if (self->common_dir == NULL)
    self->common_dir = g_strdup (self->git_dir);
}

static void
watch (RtBudgetRepo *self, const char *folder, const char *path)
{
  g_autofree char *expanded = *path == '~' ? rt_path_expand (path) : g_strdup (path);

  g_hash_table_add (self->watched, g_path_is_absolute (expanded)
                                       ? rt_sandbox_map_host_path (expanded)
                                       : g_build_filename (folder, expanded, NULL));
}

static void
watch_usual_files (RtBudgetRepo *self)
{
  static const char *const names[] = { "HEAD",        "index",           "config",
                                       "packed-refs", "config.worktree", "reftable/tables.list",
                                       "info/exclude" };
  static const char *const variables[] = { "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM" };
  g_autofree char *branch = read_pointer (self->git_dir, "HEAD", "ref: ", self->common_dir);

  /* As git has it. A Flatpak's own is another. */
  g_autofree char *named = rt_environment_get ("XDG_CONFIG_HOME");
  g_autofree char *config = rt_path_expand (rt_text_is_blank (named) ? "~/.config" : named);

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      watch (self, self->git_dir, names[i]);
      watch (self, self->common_dir, names[i]);
    }

  /* A branch can stand for another. */
  while (branch != NULL && g_hash_table_add (self->watched, g_strdup (branch)))
    {
      g_autofree char *previous = branch;

      branch = read_pointer ("/", previous, "ref: ", self->common_dir);
    }
  for (guint i = 0; i < G_N_ELEMENTS (variables); i++)
    {
      g_autofree char *path = rt_environment_get (variables[i]);

      watch (self, self->top, path != NULL ? path : "/etc/gitconfig");
    }
  watch (self, g_get_home_dir (), ".gitconfig");
  watch (self, config, "git/config");
  watch (self, config, "git/ignore");
}

static gboolean
watch_configured_files (RtBudgetRepo *self, GError **error)
{
  g_autoptr (RtOutput) output = rt_budget_repo_run (
      self, rt_git_new (self->top, "config", "--list", "--show-origin", "-z", NULL), error);
  char *at = NULL;
  char *origin;
  char *setting;

  if (output == NULL)
    return FALSE;
  while ((origin = rt_output_next_field (output, &at)) != NULL
         && (setting = rt_output_next_field (output, &at)) != NULL)
    {
      const char *value = strchr (setting, '\n');
      g_autofree char *file = NULL;
      g_autofree char *folder = NULL;

      if (g_str_has_prefix (setting, "core.excludesfile\n"))
        watch (self, self->top, value + 1);
      if (!g_str_has_prefix (origin, "file:"))
        continue;
      file = g_canonicalize_filename (origin + strlen ("file:"), self->top);
      folder = g_path_get_dirname (file);
      watch (self, "/", file);
      if (g_str_has_prefix (setting, "include") && value != NULL)
        watch (self, folder, value + 1);
    }
  return TRUE;
}

static guint64
take_stamp (RtBudgetRepo *self, const char *start)
{
  static const char *const variables[] = { "HOME=", "XDG_CONFIG_HOME=", "GIT_CONFIG", "GIT_TEST_",
                                           "GIT_CEILING_" };
  g_auto (GStrv) environment = rt_environment_dup ();
  guint64 sum = rt_cache_hash_string (rt_cache_hash_string (0, self->top), start);
  GHashTableIter iter;
  gpointer path;

  for (guint i = 0; environment[i] != NULL; i++)
    for (guint j = 0; j < G_N_ELEMENTS (variables); j++)
      if (g_str_has_prefix (environment[i], variables[j]))
        sum += rt_cache_hash_string (0, environment[i]);
  g_hash_table_iter_init (&iter, self->watched);
  while (g_hash_table_iter_next (&iter, &path, NULL))
    {
      guint64 stamp = rt_cache_stamp_path (AT_FDCWD, path, self->began);

      if (stamp == RT_STAMP_UNSURE)
        return RT_STAMP_UNSURE;
      sum += rt_cache_hash_string (stamp, path);
    }
  return sum;
}

static gboolean
load_state (RtBudgetRepo *self, const char *start)
{
  g_autofree char *path = g_build_filename (self->cache_dir, "state", NULL);
  g_autoptr (GBytes) bytes = rt_cache_load (path);
  g_autoptr (GVariant) state = NULL;
  g_autoptr (GVariantIter) watched = NULL;
  g_autoptr (GVariantIter) texts = NULL;
  g_autofree char *commit = NULL;
  g_autofree char *against = NULL;
  GVariant *text;
  guint64 stamp;
  char *name;

  if (bytes == NULL)
    return FALSE;
  state = g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE (STATE_TYPE), bytes, FALSE));
  g_variant_get (state, STATE_TYPE, &stamp, &commit, &against, &watched, &texts);
  while (g_variant_iter_next (watched, "^ay", &name))
    g_hash_table_add (self->watched, name);
  if (!rt_cache_stamps_match (stamp, take_stamp (self, start)))
    {
      g_hash_table_remove_all (self->watched);
      return FALSE;
    }
  while (g_variant_iter_next (texts, "(^aym@ay)", &name, &text))
    {
      g_hash_table_insert (self->texts, name,
                           text != NULL ? g_variant_dup_bytestring (text, NULL) : NULL);
      g_clear_pointer (&text, g_variant_unref);
    }
  self->stamp = stamp;
  self->commit = g_steal_pointer (&commit);
  self->against = g_steal_pointer (&against);
  return TRUE;
}

static void
save_state (RtBudgetRepo *self)
{
  g_autofree char *path = g_build_filename (self->cache_dir, "state", NULL);
  g_autoptr (GVariantBuilder) watched = g_variant_builder_new (G_VARIANT_TYPE ("aay"));
  g_autoptr (GVariantBuilder) texts = g_variant_builder_new (G_VARIANT_TYPE ("a(aymay)"));
  g_autoptr (GVariant) state = NULL;
  g_autoptr (GString) data = NULL;
  GHashTableIter iter;
  gpointer name;
  gpointer text;

  g_hash_table_iter_init (&iter, self->watched);
  while (g_hash_table_iter_next (&iter, &name, NULL))
    g_variant_builder_add (watched, "^ay", name);
  g_hash_table_iter_init (&iter, self->texts);
  while (g_hash_table_iter_next (&iter, &name, &text))
    g_variant_builder_add (texts, "(^aym@ay)", name,
                           text != NULL ? g_variant_new_bytestring (text) : NULL);
  state = g_variant_ref_sink (
      g_variant_new (STATE_TYPE, self->stamp, self->commit, self->against, watched, texts));
  data = g_string_new_len (g_variant_get_data (state), (gssize) g_variant_get_size (state));
  rt_cache_save (path, data);
}

static gboolean
is_commit_id (const char *text)
{
  return text != NULL && rt_text_is_word (text, "", 64);
}

/* `commit` stays NULL if the name is no commit. Only a repo that git rejects is an error. */
static gboolean
resolve (RtBudgetRepo *self, const char *name, GError **error)
{
  g_autofree char *peeled = g_strconcat (name, "^{commit}", NULL);
  g_autoptr (RtCommand) command =
      rt_git_new (self->top, "rev-parse", "--verify", "-q", "--end-of-options", peeled, NULL);
  g_autoptr (RtOutput) output = rt_run (command, self->query->cancellable, error);

  if (output == NULL)
    return FALSE;
  if (output->code == 0 && is_commit_id (g_strchomp (output->out)))
    {
      self->commit = g_strdup (output->out);
      self->against = g_strdup (name);
    }
  return output->code == 0 || output->code == 1
         || rt_fail (error, RT_ERROR_SETUP, "%s", output->err);
}

static gboolean
resolve_base (RtBudgetRepo *self, const char *base, GError **error)
{
  char *fork;

  if (self->top == NULL)
    return rt_fail (error, RT_ERROR_SETUP, _ ("--base needs a git repo, and %s is in none"),
                    self->folder);
  if (!resolve (self, base, error))
    return FALSE;
  if (self->commit == NULL)
    return rt_fail (error, RT_ERROR_USAGE,
                    _ ("“%s” is not a commit. In CI, fetch the full history first."), base);

  /* A shallow clone may not reach back to where the two parted. */
  fork =
      rt_budget_repo_ask (self, rt_git_new (self->top, "merge-base", self->commit, "HEAD", NULL));
  if (fork != NULL)
    {
      g_free (self->commit);
      self->commit = fork;
    }
  return TRUE;
}

static gboolean
is_ours (const char *path)
{
  struct stat info;

  return stat (path, &info) == 0 && info.st_uid == geteuid ();
}

/* Work that was merged in from `branches` has been judged there. */
static void
follow_branches (RtBudgetRepo *self, GStrv branches)
{
  RtCommand *command = rt_git_new (self->top, "merge-base", "--end-of-options", "HEAD", NULL);
  g_autofree char *fork = NULL;

  rt_command_addv (command, (const char *const *) branches);
  fork = rt_budget_repo_ask (self, command);
  if (!is_commit_id (fork) || g_str_equal (fork, self->commit)
      || rt_git_do (rt_git_new (self->top, "merge-base", "--is-ancestor", fork, self->commit, NULL),
                    self->query->cancellable, NULL))
    return;
  rt_text_set (&self->commit, fork);
  rt_text_set (&self->against, fork);
}

static gboolean
find_trusted_commit (RtBudgetRepo *self, GError **error)
{
  const RtBudgetQuery *query = self->query;
  const char *start = query->start != NULL ? query->start : g_getenv (RT_BUDGET_BASE_VARIABLE);
  const char *names =
      query->start != NULL ? query->branches : g_getenv (RT_BUDGET_BRANCHES_VARIABLE);
  g_auto (GStrv) branches = g_strsplit (names != NULL ? names : "", " ", -1);
  g_autofree char *key = g_strconcat (start != NULL ? start : "", names, NULL);
  gsize digits;

  if (query->base != NULL)
    return resolve_base (self, query->base, error);
  if (self->top == NULL)
    return !query->staged
           || rt_fail (error, RT_ERROR_SETUP, _ ("--staged needs a git repo, and %s is in none"),
                       self->folder);
  start = start != NULL ? start : "";
  digits = strspn (start, "0123456789abcdef");

  /* Any other name than a full id can move unseen. Whether to trust another user is git's call. */
  if (!query->uncached && start[digits] == '\0' && (digits == 0 || digits >= 40)
      && is_ours (self->top) && is_ours (self->git_dir))
    {
      self->cache_dir = g_build_filename (self->git_dir, "ratchet-budget", NULL);
      if (load_state (self, key))
        return TRUE;
      watch_usual_files (self);
      for (guint i = 0; branches[i] != NULL; i++)
        watch (self, self->common_dir, branches[i]);
      if (!watch_configured_files (self, error))
        return FALSE;
      self->stamp = take_stamp (self, key);
    }
  if (*start != '\0' && !resolve (self, start, error))
    return FALSE;

  if (self->commit != NULL && branches[0] != NULL)
    follow_branches (self, branches);

  /* The start may yet be fetched, which no stamp would show. */
  if (*start != '\0' && self->commit == NULL)
    self->stamp = RT_STAMP_UNSURE;
  self->is_unsaved = self->commit != NULL || resolve (self, "HEAD", error);
  return self->is_unsaved;
}

RtBudgetRepo *
rt_budget_repo_open (const RtBudgetQuery *query, GError **error)
{
  g_autoptr (RtBudgetRepo) self = g_new0 (RtBudgetRepo, 1);

  self->query = query;
  self->began = rt_cache_now ();
  self->watched = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->texts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  if ((self->folder = realpath (query->folder, NULL)) == NULL)
    {
      rt_fail_errno (error, _ ("Cannot read %s"), query->folder);
      return NULL;
    }
  find_top (self);
  return find_trusted_commit (self, error) ? g_steal_pointer (&self) : NULL;
}

void
rt_budget_repo_free (RtBudgetRepo *self)
{
  if (self->is_unsaved && self->stamp != RT_STAMP_UNSURE)
    save_state (self);
  g_free (self->folder);
  g_free (self->top);
  g_free (self->git_dir);
  g_free (self->common_dir);
  g_free (self->cache_dir);
  g_free (self->commit);
  g_free (self->against);
  g_hash_table_unref (self->watched);
  g_hash_table_unref (self->texts);
  g_free (self);
}

char *
rt_budget_repo_dup_prefix (RtBudgetRepo *self, const char *folder)
{
  const char *below = self->top != NULL ? folder + strlen (self->top) : "";

  below += *below == '/';
  return g_strconcat (below, *below != '\0' ? "/" : "", NULL);
}
