#include "cli/commands.h"

#include <glib/gi18n.h>

const RtCliSection rt_cli_sections[] = {
  { N_ ("Agents"), rt_agent_commands },
  { NULL, rt_transcript_commands },
  { N_ ("Worktrees"), rt_worktree_commands },
  { N_ ("Plugins"), rt_plugin_commands },
  { N_ ("Catalogs"), rt_catalog_commands },
  { N_ ("Projects"), rt_project_commands },
  { N_ ("Size budget"), rt_budget_commands },
  { N_ ("Away"), rt_away_commands },
  { N_ ("Phone"), rt_phone_commands },
  { N_ ("Engine"), rt_engine_commands },
  { NULL },
};

/* How many of `argv`'s words name `command`: 0 if they name another. */
static guint
match (const RtCliCommand *command, char **argv)
{
  gsize first = strcspn (command->name, " ");

  if (strlen (argv[0]) != first || strncmp (command->name, argv[0], first) != 0)
    return 0;
  if (command->name[first] == '\0')
    return 1;
  return g_strcmp0 (command->name + first + 1, argv[1]) == 0 ? 2 : 0;
}

const RtCliCommand *
rt_cli_find_command (char **words, guint *length)
{
  for (const RtCliSection *section = rt_cli_sections; section->commands != NULL; section++)
    for (const RtCliCommand *command = section->commands; command->name != NULL; command++)
      {
        *length = match (command, words);
        if (*length > 0)
          return command;
      }
  return NULL;
}
