/* One shell runs all the steps, so they go on without the engine. It holds their output until the
 * end, since a hook that printed to a dead engine's pipe would die half-way. */
#include "git/repo/landing.h"

#include "base/error.h"

#include <glib/gi18n.h>

/* The shell's exit code when the checkout is as it was. */
#define CODE_UNTOUCHED 10

/* Takes `command`. */
static void
add_step (GString *script, const char *before, RtCommand *command)
{
  g_autoptr (RtCommand) taken = command;
  g_autofree char *words = NULL;

  g_ptr_array_insert (taken->argv, 1, g_strdup ("-C"));
  g_ptr_array_insert (taken->argv, 2, g_strdup (taken->cwd));
  words = rt_command_quote ((const char *const *) taken->argv->pdata);
  g_string_append_printf (script, "%s%s", before, words);
}

static void
add_merge (GString *script, const RtLanding *self, RtScratch *scratch)
{
  RtCommand *merge = rt_git_new (self->path, "merge", "--quiet", NULL);

  if (self->squash)
    rt_command_add (merge, "--squash", "--ff", self->commit, NULL);
  else
    rt_command_add (merge, "--commit", "--no-squash", "--no-edit", "--message", self->message,
                    self->commit, NULL);
  add_step (script, "\n", rt_scratch_merge_alike (scratch, merge));
  if (self->squash)
    add_step (script, " && ",
              rt_git_new (self->path, "commit", "--quiet", "--message", self->message, NULL));
  g_string_append (script, " && exit");
}

/* After a hook or the signing has refused. A commit that someone made meanwhile stays. */
static void
add_roll_back (GString *script, const RtLanding *self)
{
  add_step (script, "\nto=$(", rt_git_new (self->path, "rev-parse", "HEAD", NULL));
  g_string_append_printf (script, ")\n[ \"$to\" = %s ] && to=%s", self->onto, self->before);
  add_step (script, "\n", rt_git_new (self->path, "reset", "--quiet", "--merge", NULL));
  g_string_append_printf (script, " \"$to\" && exit %d\nexit 1", CODE_UNTOUCHED);
}

static char *
build_script (const RtLanding *self, RtScratch *scratch)
{
  GString *script = g_string_new (NULL);

  if (self->check_out == NULL)
    add_step (script, "look() { ", rt_git_new (self->path, "status", "--porcelain", NULL));
  g_string_append (script, self->check_out == NULL ? " 2>&1; }\n" : "look() { :; }\n");
  g_string_append (script, "was=$(look)\nsaid=$(exec 2>&1\ntrue");
  if (self->check_out != NULL)
    add_step (script, " && ",
              rt_git_new (self->project, "worktree", "add", "--quiet", "--", self->path,
                          self->check_out, NULL));
  if (!g_str_equal (self->onto, self->before))
    add_step (script, " && ",
              rt_git_new (self->path, "merge", "--quiet", "--ff-only", self->onto, NULL));
  g_string_append_printf (script, " || exit %d", CODE_UNTOUCHED);
  add_merge (script, self, scratch);
  add_roll_back (script, self);

  /* A git that fails in mid-write leaves files that no reset knows of. */
  g_string_append_printf (script,
                          ")\ncode=$?\n[ $code != %d ] || [ \"$(look)\" = \"$was\" ] || code=1",
                          CODE_UNTOUCHED);
  if (self->check_out != NULL)
    add_step (script, "\n>/dev/null 2>&1 ",
              rt_git_new (self->project, "worktree", "remove", "--force", self->path, NULL));
  g_string_append (script, "\nprintf %s \"$said\" >&2\nexit $code");
  return g_string_free (script, FALSE);
}

gboolean
rt_landing_run (const RtLanding *self, RtScratch *scratch, GError **error)
{
  g_autofree char *script = build_script (self, scratch);
  g_autoptr (RtCommand) command = rt_git_new (self->project, NULL, NULL);
  g_autoptr (RtOutput) output = NULL;
  const char *said;

  /* The shell takes git's place, and passes its environment on. */
  g_ptr_array_set_size (command->argv, 0);
  rt_command_add (command, "sh", "-c", script, NULL);
  output = rt_run (command, NULL, error);
  if (output == NULL || output->code == 0)
    return output != NULL;
  said = *output->err != '\0' ? output->err
                              : _ ("git or one of its hooks refused, and gave no reason");
  if (output->code == CODE_UNTOUCHED)
    return rt_fail (error, RT_ERROR_FAILED, _ ("Nothing was merged: %s"), said);
  return rt_fail (error, RT_ERROR_FAILED, _ ("The merge failed; see “git status” in %s: %s"),
                  self->path, said);
}
