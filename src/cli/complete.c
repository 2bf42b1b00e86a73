/* Shell completion, from the table of commands and their own help. */
#include "base/text.h"
#include "cli/commands.h"
#include "cli/output.h"

#include <glib/gi18n.h>

#define PATIENCE G_TIME_SPAN_SECOND

static void
offer (const char *typed, const char *word, const char *description)
{
  g_autofree char *line = rt_text_summarize (description, 80);

  if (word != NULL && g_str_has_prefix (word, typed))
    rt_print ("%s\t%s\n", word, line);
}

/* `first` is the word before, or NULL. */
static void
offer_commands (const char *first, const char *typed)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (const RtCliSection *section = rt_cli_sections; section->commands != NULL; section++)
    for (const RtCliCommand *command = section->commands; command->name != NULL; command++)
      {
        g_auto (GStrv) name = g_strsplit (command->name, " ", 2);

        if (command->summary == NULL)
          continue;
        if (first == NULL && g_hash_table_add (seen, g_strdup (name[0])))
          offer (typed, name[0], name[1] == NULL ? _ (command->summary) : NULL);
        else if (g_strcmp0 (first, name[0]) == 0)
          offer (typed, name[1], _ (command->summary));
      }
}

static void
offer_options (const RtCliCommand *command, const char *typed)
{
  g_autofree char *line = g_strconcat ("/proc/self/exe ", command->name, " --help", NULL);
  g_autoptr (GRegex) option =
      g_regex_new ("^ +(?:-\\w.*?, )?(--[\\w-]+)(?:[= ][^ ]+)? +(.*)$", G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *help = NULL;

  if (!g_spawn_command_line_sync (line, &help, NULL, NULL, NULL))
    return;
  for (g_regex_match (option, help, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_auto (GStrv) parts = g_match_info_fetch_all (match);

      offer (typed, parts[1], parts[2]);
    }
}

/* A press of Tab starts no engine. */
static void
offer_arguments (const RtCliCommand *command, const char *typed)
{
  static const struct
  {
    const char *pattern; /* Of a command's name and arguments. */
    const char *operation;
    const char *word;
    const char *description;
  } kinds[] = {
    { "^(approve|reject) ", "asks.list", "id", "question" },
    { "^\\w+ ID", "agents.list", "id", "name" },
    { "^plugin \\w+ \\[?NAME", "plugins.list", "name", "status" },
    { "^config \\w+ KEY", "config.list", "key", "value" },
    { "^phone revoke ", "phone.list", "id", "name" },
  };
  g_autofree char *usage = g_strconcat (command->name, " ", command->arguments, NULL);
  g_autoptr (RtClient) client = rt_client_connect ();

  for (guint i = 0; client != NULL && i < G_N_ELEMENTS (kinds); i++)
    if (g_regex_match_simple (kinds[i].pattern, usage, 0, 0))
      {
        g_autoptr (JsonNode) result = NULL;
        JsonArray *items;

        rt_client_set_deadline (client, g_get_monotonic_time () + PATIENCE);
        result = rt_client_call (client, kinds[i].operation, NULL, NULL, NULL, NULL);
        items = rt_json_node_array (result);
        for (guint j = 0; j < rt_json_length (items); j++)
          offer (typed, rt_json_string (rt_json_object_at (items, j), kinds[i].word),
                 rt_json_string (rt_json_object_at (items, j), kinds[i].description));
        return;
      }
}

gboolean
rt_cli_complete (RtCli *cli, GError **error)
{
  g_autofree char *typed = NULL;
  const RtCliCommand *command = NULL;
  guint length = 0;
  guint before;

  if (!rt_cli_parse (cli, NULL, 1, G_MAXUINT, error))
    return FALSE;
  before = g_strv_length (cli->words) - 1;
  typed = g_steal_pointer (&cli->words[before]);
  if (before > 0)
    command = rt_cli_find_command (cli->words, &length);
  if (before < 2)
    offer_commands (cli->words[0], typed);
  if (command != NULL && command->summary != NULL && *typed == '-')
    offer_options (command, typed);
  else if (command != NULL && before == length)
    offer_arguments (command, typed);
  return TRUE;
}
