/* The command line's table of commands, and what a command has to work with. */
#pragma once

#include "api/client.h"

typedef struct _RtCliCommand RtCliCommand;

typedef struct
{
  const RtCliCommand *command;
  GStrv words;     /* After rt_cli_parse(), the arguments that are not options. */
  gboolean json;   /* --json was given. */
  gint64 deadline; /* For calls, in monotonic time. 0 is none. */
  int exit_code;   /* For a command that succeeds with a code of its own. */
  RtClient *client;
} RtCli;

struct _RtCliCommand
{
  const char *name;      /* One or two words, such as "repo add". */
  const char *arguments; /* For the help, such as "ID TEXT". */
  const char *summary;   /* Marked with N_(). */
  gboolean (*run) (RtCli *cli, GError **error);
};

/* Each ends with a NULL name. */
extern const RtCliCommand rt_agent_commands[];
extern const RtCliCommand rt_transcript_commands[];
extern const RtCliCommand rt_worktree_commands[];
extern const RtCliCommand rt_plugin_commands[];
extern const RtCliCommand rt_catalog_commands[];
extern const RtCliCommand rt_project_commands[];
extern const RtCliCommand rt_budget_commands[];
extern const RtCliCommand rt_away_commands[];
extern const RtCliCommand rt_phone_commands[];
extern const RtCliCommand rt_engine_commands[];

typedef struct
{
  const char *title; /* NULL carries on the section before. */
  const RtCliCommand *commands;
} RtCliSection;

/* All of the above. It ends with NULL commands. */
extern const RtCliSection rt_cli_sections[];

/* The command that `words` start with, or NULL. `length` is how many of them name it. */
const RtCliCommand *rt_cli_find_command (char **words, guint *length);

/* `ratchet complete -- WORD…`, for shells: prints what the last word could be, a line each, with
 * a description after a tab. */
gboolean rt_cli_complete (RtCli *cli, GError **error);

/* Takes the options, --json and --help included, and checks how many words are left. `options`
 * may be NULL. Declare text options as G_OPTION_ARG_FILENAME, which no locale converts. */
gboolean rt_cli_parse (RtCli *cli, const GOptionEntry *options, guint min_words, guint max_words,
                       GError **error);

/* The same for a command whose only option is --yes, and which takes exactly `words` words. */
gboolean rt_cli_parse_yes (RtCli *cli, const char *help, guint words, gboolean *yes,
                           GError **error);

/* An operation's arguments: the first word as `name`, and unless `key` is NULL `value`, which it
 * takes. */
JsonObject *rt_cli_args (RtCli *cli, const char *name, const char *key, JsonNode *value);

/* `word`, or for "-" all of standard input, which must be text of at most `limit` bytes. */
char *rt_cli_read_text (const char *word, gsize limit, GError **error);

/* Whether there is a terminal to ask on. */
gboolean rt_cli_can_ask (void);

/* Asks a yes or no question, unless `yes`. No is an error, and so is having no terminal. */
gboolean rt_cli_confirm (const char *question, gboolean yes, GError **error);

/* A path for the engine, which has another current folder. NULL is the current folder. */
JsonNode *rt_cli_path (const char *path);

/* Calls an operation, starting an engine if none runs. Takes `args`, which may be NULL. */
JsonNode *rt_cli_call (RtCli *cli, const char *operation, JsonObject *args, GError **error);

/* The same, with the items of a stream. */
JsonNode *rt_cli_stream (RtCli *cli, const char *operation, JsonObject *args,
                         RtClientItemFunc item_func, gpointer user_data, GError **error);

/* For an operation that only reads: if the engine crashes or hands over, it is called again, with
 * whatever `args` holds by then. It does not take `args`. */
JsonNode *rt_cli_follow (RtCli *cli, const char *operation, JsonObject *args,
                         RtClientItemFunc item_func, gpointer user_data, GError **error);

/* Calls an operation and prints its result: as JSON with --json, else with `print`, if given. */
gboolean rt_cli_show (RtCli *cli, const char *operation, JsonObject *args,
                      void (*print) (JsonNode *result), GError **error);
