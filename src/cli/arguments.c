/* What the user typed. */
#include "base/error.h"
#include "base/paths.h"
#include "cli/commands.h"
#include "cli/output.h"

#include <glib/gi18n.h>
#include <stdio.h>
#include <unistd.h>

static gboolean
fail_usage (RtCli *cli, const char *problem, GError **error)
{
  return rt_fail (error, RT_ERROR_USAGE, _ ("%s\nUsage: ratchet %s %s"), problem,
                  cli->command->name, cli->command->arguments);
}

gboolean
rt_cli_parse (RtCli *cli, const GOptionEntry *options, guint min_words, guint max_words,
              GError **error)
{
  GStrv words = NULL;
  const GOptionEntry common[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &cli->json, N_ ("Print JSON"), NULL },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &words, NULL, NULL },
    { NULL },
  };
  g_autoptr (GOptionContext) context = g_option_context_new (cli->command->arguments);
  g_autoptr (GError) cause = NULL;
  g_autofree char *program = g_strconcat ("ratchet ", cli->command->name, NULL);

  g_set_prgname (program);
  if (cli->command->summary != NULL)
    g_option_context_set_summary (context, _ (cli->command->summary));
  if (options != NULL)
    g_option_context_add_main_entries (context, options, GETTEXT_PACKAGE);
  g_option_context_add_main_entries (context, common, GETTEXT_PACKAGE);
  if (!g_option_context_parse_strv (context, &cli->words, &cause))
    {
      g_autofree char *problem =
          g_strdup_printf (_ ("%s. Put -- before text that starts with a dash."), cause->message);

      return fail_usage (cli, problem, error);
    }
  g_strfreev (cli->words);
  cli->words = words != NULL ? words : g_new0 (char *, 1);
  if (g_strv_length (cli->words) < min_words)
    return fail_usage (cli, _ ("An argument is missing."), error);
  if (g_strv_length (cli->words) > max_words)
    return fail_usage (
        cli, _ ("There are too many arguments. Put quotes around text that has spaces."), error);
  return TRUE;
}

gboolean
rt_cli_parse_yes (RtCli *cli, const char *help, guint words, gboolean *yes, GError **error)
{
  const GOptionEntry options[] = { { "yes", 'y', 0, G_OPTION_ARG_NONE, yes, help, NULL },
                                   { NULL } };

  return rt_cli_parse (cli, options, words, words, error);
}

JsonObject *
rt_cli_args (RtCli *cli, const char *name, const char *key, JsonNode *value)
{
  return rt_json_build (name, rt_json_of_string (cli->words[0]), key, value, NULL);
}

static char *
dup_with_plain_line_ends (const char *text)
{
  GString *plain = g_string_sized_new (strlen (text));

  for (const char *at = text; *at != '\0'; at++)
    if (at[0] != '\r' || at[1] != '\n')
      g_string_append_c (plain, *at != '\r' ? *at : '\n');
  return g_string_free (plain, FALSE);
}

char *
rt_cli_read_text (const char *word, gsize limit, GError **error)
{
  g_autoptr (GString) text = NULL;
  char data[65536];
  size_t length;

  if (!g_str_equal (word, "-"))
    return g_strdup (word);
  text = g_string_new (NULL);
  while (text->len <= limit && (length = fread (data, 1, sizeof data, stdin)) > 0)
    g_string_append_len (text, data, (gssize) length);
  if (ferror (stdin))
    rt_fail_errno (error, _ ("Cannot read standard input"));
  else if (text->len > limit)
    {
      g_autofree char *size = g_format_size_full (limit, G_FORMAT_SIZE_IEC_UNITS);

      rt_fail (error, RT_ERROR_USAGE, _ ("Standard input is longer than the limit of %s"), size);
    }
  else if (!g_utf8_validate_len (text->str, text->len, NULL))
    rt_fail (error, RT_ERROR_USAGE, _ ("Standard input is not UTF-8 text"));
  else
    return dup_with_plain_line_ends (
        text->str + (g_str_has_prefix (text->str, "\uFEFF") ? strlen ("\uFEFF") : 0));
  return NULL;
}

JsonNode *
rt_cli_path (const char *path)
{
  return rt_json_take_string (rt_path_expand (path != NULL ? path : "."));
}

gboolean
rt_cli_can_ask (void)
{
  return isatty (STDIN_FILENO) && isatty (STDERR_FILENO);
}

gboolean
rt_cli_confirm (const char *question, gboolean yes, GError **error)
{
  char answer[64];

  if (yes)
    return TRUE;
  if (!rt_cli_can_ask ())
    return rt_fail (error, RT_ERROR_REFUSED,
                    _ ("%s There is no terminal to ask on. Add --yes to go ahead."), question);
  /* Translators: the answers are those of your locale; “y” always works. */
  rt_print_aside (_ ("%s [y/N] "), question);
  return (fgets (answer, sizeof answer, stdin) != NULL && rpmatch (answer) == 1)
         || rt_fail (error, RT_ERROR_REFUSED, _ ("Nothing was changed."));
}
