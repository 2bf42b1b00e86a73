/* `ratchet`: finds the command and runs it. With none, it becomes the window. */
#include "base/error.h"
#include "base/paths.h"
#include "base/store.h"
#include "cli/budget/commands.h"
#include "cli/output.h"
#include "process/command.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <locale.h>
#include <unistd.h>

#define USAGE_WIDTH 33

/* Commands that only ratchet's own wiring calls have no summary. */
static guint
list_commands (const char *first_word)
{
  g_autofree char *prefix =
      first_word != NULL ? g_strconcat (first_word, " ", NULL) : g_strdup ("");
  guint count = 0;

  for (guint i = 0; rt_cli_sections[i].commands != NULL; i++)
    {
      if (first_word == NULL && rt_cli_sections[i].title != NULL)
        rt_print_heading (_ (rt_cli_sections[i].title));
      for (const RtCliCommand *command = rt_cli_sections[i].commands; command->name != NULL;
           command++)
        if (command->summary != NULL && g_str_has_prefix (command->name, prefix))
          {
            g_autofree char *usage = g_strconcat (command->name, " ", command->arguments, NULL);

            rt_print ("  %s%*s  %s\n", usage,
                      (int) MAX (0, USAGE_WIDTH - g_utf8_strlen (usage, -1)), "",
                      _ (command->summary));
            count++;
          }
    }
  return count;
}

static void
print_help (void)
{
  rt_print (_ (
      "Usage: ratchet [-C DIR] [COMMAND]\n\nRuns Claude Code agents side by side. With no command, it opens the window.\n"));
  list_commands (NULL);
  rt_print (_ ("\n“ratchet COMMAND --help” shows a command’s options.\n"));
}

static gboolean
is_help (const char *word)
{
  return word != NULL && g_strv_contains ((const char *[]){ "help", "--help", "-h", NULL }, word);
}

static gboolean
check_encoding (char **argv, GError **error)
{
  for (guint i = 0; argv[i] != NULL; i++)
    if (!g_utf8_validate (argv[i], -1, NULL))
      return rt_fail (error, RT_ERROR_USAGE, _ ("An argument is not UTF-8 text: %s"), argv[i]);
  return TRUE;
}

static gboolean
is_budget_command (const RtCliCommand *command)
{
  for (const RtCliCommand *other = rt_budget_commands; other->name != NULL; other++)
    if (other == command)
      return TRUE;
  return FALSE;
}

/* Agents and hooks get English, whatever the owner's language. So does all of the size budget but
 * its help, as scripts match its words. */
static gboolean
is_read_by_programs (RtCli *cli)
{
  return g_getenv (RT_TOKEN_VARIABLE) != NULL
         || (is_budget_command (cli->command) && !is_help (cli->words[1]));
}

static gboolean
dispatch (RtCli *cli, char **argv, GError **error)
{
  guint length;

  cli->command = rt_cli_find_command (argv, &length);
  if (cli->command != NULL)
    {
      /* The name's last word stands where option parsing expects the program's. */
      cli->words = g_strdupv (argv + length - 1);
      if (is_read_by_programs (cli))
        setlocale (LC_MESSAGES, "C");
      if (is_budget_command (cli->command))
        return rt_budget_cli_run (cli);
      return check_encoding (argv, error) && cli->command->run (cli, error);
    }
  if (list_commands (argv[0]) == 0)
    return rt_fail (error, RT_ERROR_USAGE,
                    _ ("There is no command “%s”. “ratchet --help” lists them."), argv[0]);
  return is_help (argv[1])
         || rt_fail (error, RT_ERROR_USAGE, _ ("“ratchet %s” needs one of the commands above."),
                     argv[0]);
}

static gboolean
become_window (char **argv, GError **error)
{
  g_autofree char *program = rt_libexec_path ("ratchet-window");

  execv (program, argv);
  return rt_fail (error, RT_ERROR_SETUP, _ ("Cannot open the window: %s: %s"), program,
                  g_strerror (errno));
}

/* Goes where -C DIR says, and returns the words after it. */
static char **
change_folder (char **words, GError **error)
{
  while (words[0] != NULL && g_str_has_prefix (words[0], "-C"))
    {
      const char *attached = *words++ + 2;
      const char *folder = *attached != '\0' ? attached + (*attached == '=') : *words++;

      if (folder == NULL || words[0] == NULL)
        rt_fail (error, RT_ERROR_USAGE, _ ("error: -C needs a folder, then a command"));
      else if (chdir (folder) != 0)
        rt_fail (error, RT_ERROR_USAGE, _ ("error: Cannot go to %s: %s"), folder,
                 g_strerror (errno));
      else
        continue;
      return NULL;
    }
  return words;
}

static void
run (RtCli *cli, char **words, GError **error)
{
  if (is_help (words[0]))
    print_help ();
  else if (strlen (words[0]) > 2 && g_str_has_prefix ("--version", words[0]))
    rt_print ("ratchet %s\n", PACKAGE_VERSION);
  else
    dispatch (cli, words, error);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  RtCli cli = { 0 };

  rt_i18n_init ();
  if (argc < 2 || g_str_equal (argv[1], "--background")
      || g_str_equal (argv[1], "--gapplication-service"))
    become_window (argv, &error);
  else if ((argv = change_folder (argv + 1, &error)) != NULL)
    run (&cli, argv, &error);

  rt_store_flush ();
  if (error == NULL && cli.exit_code == 0)
    rt_print_finish (&error);
  g_strfreev (cli.words);
  g_clear_pointer (&cli.client, rt_client_free);
  if (error == NULL)
    return cli.exit_code;
  rt_print_error ("%s", error->message);
  return rt_error_get_exit_code (error);
}
