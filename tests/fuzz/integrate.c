/* The files of other tools that `ratchet integrate` adds to. */
#include "fuzz.h"

#include "base/files.h"
#include "cli/budget/commands.h"
#include "cli/output.h"

#include <fcntl.h>
#include <unistd.h>

static const char *tool;

/* These two stand in for the command line. */
gboolean
rt_budget_cli_parse (RtCli *cli, const RtBudgetOption *options, const char **words,
                     guint word_count, GError **error)
{
  *words = tool;
  return TRUE;
}

void
rt_print (const char *format, ...)
{
}

static char *
integrate_and_read (const char *path, gboolean *worked)
{
  g_autoptr (GError) error = NULL;

  *worked = rt_budget_cli_integrate (NULL, &error);
  g_assert_true (*worked == (error == NULL));
  return rt_file_read (path, G_MAXINT, NULL, NULL);
}

/* A refusal changes nothing, text is only added to, and a second run finds its work done. */
static void
fuzz_integrate (const FuzzInput *input)
{
  static const char *const files[][2] = { { "claude", ".claude/settings.json" },
                                          { "aider", ".aider.conf.yml" },
                                          { "codex", "AGENTS.md" },
                                          { "gemini", ".gemini/settings.json" } };
  g_auto (RtFd) back = open (".", O_PATH | O_CLOEXEC);

  /* The input must not also answer for git, and so name another folder. */
  fuzz_input = &(FuzzInput){ .parts = (char *[]){ NULL } };
  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autofree char *path = NULL;
      g_autofree char *once = NULL;
      g_autofree char *twice = NULL;
      gboolean worked;

      g_assert_no_errno (chdir (fuzz_folder ()));
      tool = files[i][0];
      path = fuzz_write (files[i][1], input->bytes, (gssize) input->length);
      once = integrate_and_read (path, &worked);
      if (!worked)
        g_assert_cmpstr (once, ==, input->bytes);
      else if (!g_str_equal (tool, "claude"))
        g_assert_true (g_str_has_prefix (once, input->bytes));
      twice = integrate_and_read (path, &worked);
      g_assert_cmpstr (twice, ==, once);
    }
  g_assert_no_errno (fchdir (back));
  fuzz_input = input;
}

const FuzzTarget integrate_targets[] = { { "integrate", fuzz_integrate }, { NULL } };
