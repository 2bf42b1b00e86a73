/* GOption knows no abbreviations, so these commands use getopt. */
#include "base/error.h"
#include "cli/budget/commands.h"
#include "cli/output.h"

#include <getopt.h>
#include <glib/gi18n.h>
#include <stdlib.h>

/* getopt gives a word that is no option as 1, and a short option as its letter. */
#define WORD 1
#define FIRST_OPTION 256

static void
print_help (RtCli *cli, const RtBudgetOption *options)
{
  rt_print (_ ("Usage: ratchet [-C DIR] %s [OPTION…] %s\n\n%s\n\n"), cli->command->name,
            cli->command->arguments,
            cli->command->summary != NULL ? _ (cli->command->summary) : "");
  for (; options->name != NULL; options++)
    {
      g_autofree char *usage = g_strconcat (options->name, " ", options->placeholder, NULL);

      rt_print ("  --%-20s %s\n", usage, _ (options->help));
    }
}

static gboolean
fail_usage (RtCli *cli, const char *problem, const char *word, GError **error)
{
  return rt_fail (error, RT_ERROR_USAGE, "%s: %s. “ratchet %s --help” shows the usage.", problem,
                  word, cli->command->name);
}

gboolean
rt_budget_cli_parse (RtCli *cli, const RtBudgetOption *options, const char **words,
                     guint word_count, GError **error)
{
  g_autoptr (GArray) table = g_array_new (TRUE, TRUE, sizeof (struct option));
  int count = (int) g_strv_length (cli->words);
  const char *problem = NULL;
  const char *culprit = NULL;
  guint taken = 0;

  g_array_append_vals (table, &(struct option){ "help", no_argument, NULL, 'h' }, 1);
  for (int i = 0; options[i].name != NULL; i++)
    {
      struct option entry = { options[i].name, options[i].placeholder != NULL, NULL,
                              FIRST_OPTION + i };

      g_array_append_val (table, entry);
    }

  /* It reads on past a mistake, so that the caller learns whether it runs as a hook. */
  for (gboolean only_words = FALSE; optind < count;)
    {
      const char *word = cli->words[optind];
      int found = only_words
                      ? WORD
                      : getopt_long (count, cli->words, "-:h", (struct option *) table->data, NULL);

      optind += only_words;
      if (found == -1)
        only_words = TRUE;
      else if (found == 'h')
        {
          print_help (cli, options);
          exit (0);
        }
      else if (found >= FIRST_OPTION)
        *options[found - FIRST_OPTION].value = optarg != NULL ? optarg : "";
      else if (found == WORD && taken < word_count)
        words[taken++] = word;
      else if (problem == NULL)
        {
          culprit = word;
          problem = found == WORD  ? "One argument too many"
                    : found == ':' ? "This option needs a value"
                                   : "Unknown or ambiguous option";
        }
    }
  if (problem != NULL)
    return fail_usage (cli, problem, culprit, error);
  return taken == word_count
         || fail_usage (cli, "An argument is missing", cli->command->arguments, error);
}

gboolean
rt_budget_cli_number (const char *text, const char *what, gint64 *number, GError **error)
{
  return text == NULL || g_ascii_string_to_signed (text, 10, 0, RT_BUDGET_MAX_LINES, number, NULL)
         || rt_fail (error, RT_ERROR_USAGE, "%s must be a whole number of 0 or more, not “%s”",
                     what, text);
}
