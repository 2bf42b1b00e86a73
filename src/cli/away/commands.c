#include "cli/commands.h"

#include "base/error.h"
#include "cli/output.h"

#include <glib/gi18n.h>

static void
print_state (JsonNode *result)
{
  JsonObject *away = json_node_get_object (result);

  rt_print ("%s\n", rt_json_string (away, "status"));
  if (rt_json_string (away, "summary") != NULL)
    rt_print (_ ("While you were away: %s\n"), rt_json_string (away, "summary"));
}

static void
print_status (JsonNode *result)
{
  JsonObject *away = json_node_get_object (result);

  print_state (result);
  rt_print_section (_ ("What it does"), rt_json_array (away, "rules"));
  rt_print_section (_ ("Your list"), rt_json_array (away, "commands"));
  rt_print_section (_ ("You have allowed these before; “ratchet away allow COMMAND” adds one"),
                    rt_json_array (away, "suggestions"));
}

static gboolean
status (RtCli *cli, GError **error)
{
  return rt_cli_parse (cli, NULL, 0, 0, error)
         && rt_cli_show (cli, "away.status", NULL, print_status, error);
}

static gboolean
turn_on (RtCli *cli, GError **error)
{
  g_autofree char *duration = NULL;
  g_autofree char *until = NULL;
  const GOptionEntry options[] = {
    { "for", 0, 0, G_OPTION_ARG_FILENAME, &duration, N_ ("End after this long, such as 2h"),
      "TIME" },
    { "until", 0, 0, G_OPTION_ARG_FILENAME, &until, N_ ("End at this time of day, such as 18:30"),
      "TIME" },
    { NULL },
  };

  if (!rt_cli_parse (cli, options, 0, 0, error))
    return FALSE;
  if (duration != NULL && until != NULL)
    return rt_fail (error, RT_ERROR_USAGE, _ ("Give --for or --until, not both"));
  return rt_cli_show (
      cli, "away.on",
      rt_json_build ("for", rt_json_of_string (duration), "until", rt_json_of_string (until), NULL),
      print_status, error);
}

static gboolean
turn_off (RtCli *cli, GError **error)
{
  return rt_cli_parse (cli, NULL, 0, 0, error)
         && rt_cli_show (cli, "away.off", NULL, print_state, error);
}

static void
print_warning (JsonNode *result)
{
  const char *warning = rt_json_string (json_node_get_object (result), "warning");

  if (warning != NULL)
    rt_print_styled (RT_STYLE_WARNING, "%s\n", warning);
}

static gboolean
change_list (RtCli *cli, const char *operation, GError **error)
{
  return rt_cli_parse (cli, NULL, 1, 1, error)
         && rt_cli_show (cli, operation, rt_cli_args (cli, "command", NULL, NULL), print_warning,
                         error);
}

static gboolean
allow (RtCli *cli, GError **error)
{
  return change_list (cli, "away.allow", error);
}

static gboolean
drop (RtCli *cli, GError **error)
{
  return change_list (cli, "away.drop", error);
}

static void
print_log (JsonNode *result)
{
  JsonArray *log = json_node_get_array (result);

  for (guint i = 0; i < rt_json_length (log); i++)
    {
      JsonObject *decision = rt_json_object_at (log, i);
      g_autofree char *when = rt_format_minute (rt_json_int (decision, "time"));
      gboolean left = rt_json_string_is (decision, "decision", "left");

      rt_print_styled (RT_STYLE_DIM, "%s  ", when);
      rt_print_styled (left ? RT_STYLE_WARNING : RT_STYLE_GOOD, "%s",
                       left                                                   ? _ ("left for you")
                       : rt_json_string_is (decision, "decision", "answered") ? _ ("answered")
                                                                              : _ ("allowed"));
      rt_print ("  %s\n", rt_json_string (decision, "subject"));
      rt_print_styled (RT_STYLE_DIM, "%18s%s · %s\n", "", rt_json_string (decision, "agent"),
                       rt_json_string (decision, "rule"));
    }
  if (rt_json_length (log) == 0)
    rt_print (_ ("Away mode has decided nothing yet.\n"));
}

static gboolean
list_log (RtCli *cli, GError **error)
{
  return rt_cli_parse (cli, NULL, 0, 0, error)
         && rt_cli_show (cli, "away.log", NULL, print_log, error);
}

const RtCliCommand rt_away_commands[] = {
  { "away on", "", N_ ("Keep agents moving while you are gone"), turn_on },
  { "away off", "", N_ ("Come back, and see what happened"), turn_off },
  { "away status", "", N_ ("Show Away mode’s rules and your list of commands"), status },
  { "away allow", "COMMAND", N_ ("Let Away mode allow a command; end it in * for any arguments"),
    allow },
  { "away drop", "COMMAND", N_ ("Take a command off the list"), drop },
  { "away log", "", N_ ("List what Away mode decided, and by which rule"), list_log },
  { NULL },
};
