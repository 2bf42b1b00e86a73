#include "cli/commands.h"

#include "base/error.h"
#include "cli/output.h"

#include <glib/gi18n.h>
#include <stdio.h>
#include <unistd.h>

static void
print_status (JsonNode *result)
{
  JsonObject *status = json_node_get_object (result);

  rt_print (_ ("Phone page: %s\n"), rt_json_string (status, "status"));
  if (rt_json_string (status, "fingerprint") != NULL)
    rt_print (_ ("The phone’s browser will warn about ratchet’s own certificate. Its SHA-256 is\n"
                 "  %s\n"),
              rt_json_string (status, "fingerprint"));
  rt_print (_ ("Phone alerts: %s\n"), rt_json_string (status, "alerts"));
}

static gboolean
turn_on (RtCli *cli, GError **error)
{
  g_autofree char *listen = NULL;
  gboolean lan = FALSE;
  gboolean tailscale = FALSE;
  const GOptionEntry options[] = {
    { "tailscale", 0, 0, G_OPTION_ARG_NONE, &tailscale,
      N_ ("Behind Tailscale Serve, which is the default without --listen"), NULL },
    { "lan", 0, 0, G_OPTION_ARG_NONE, &lan,
      N_ ("On the local network, with ratchet’s own certificate"), NULL },
    { "listen", 0, 0, G_OPTION_ARG_FILENAME, &listen, N_ ("Where to listen"), N_ ("ADDRESS:PORT") },
    { NULL },
  };

  if (!rt_cli_parse (cli, options, 0, 0, error))
    return FALSE;
  if (lan && tailscale)
    return rt_fail (error, RT_ERROR_USAGE, _ ("Choose either --tailscale or --lan"));
  return rt_cli_show (cli, "phone.on",
                      rt_json_build ("way",
                                     rt_json_of_string (lan         ? "lan"
                                                        : tailscale ? "tailscale"
                                                                    : NULL),
                                     "listen", rt_json_of_string (listen), NULL),
                      print_status, error);
}

/* For "phone NAME", which is the operation phone.NAME. */
static gboolean
show_status (RtCli *cli, GError **error)
{
  g_autofree char *operation = g_strdelimit (g_strdup (cli->command->name), " ", '.');

  return rt_cli_parse (cli, NULL, 0, 0, error)
         && rt_cli_show (cli, operation, NULL, print_status, error);
}

/* Two rows to a line, and black on white whatever the terminal's colours. */
static void
print_qr (JsonArray *rows)
{
  static const char *const blocks[] = { " ", "▀", "▄", "█" };

  for (guint y = 0; y < rt_json_length (rows); y += 2)
    {
      const char *upper = rt_json_string_at (rows, y);
      const char *lower = rt_json_string_at (rows, y + 1);

      fputs ("\033[30;107m", stdout);
      for (guint x = 0; upper[x] != '\0'; x++)
        fputs (blocks[(upper[x] == '#') + 2 * (lower != NULL && lower[x] == '#')], stdout);
      fputs ("\033[0m\n", stdout);
    }
}

static void
print_offer (JsonNode *result)
{
  JsonObject *offer = json_node_get_object (result);

  if (isatty (STDOUT_FILENO))
    print_qr (rt_json_array (offer, "qr"));
  /* Translators: the pairing code follows. */
  rt_print (_ ("On the phone, open %s\nor open %s and type "), rt_json_string (offer, "link"),
            rt_json_string (offer, "url"));
  rt_print_styled (RT_STYLE_BOLD, "%s\n", rt_json_string (offer, "code"));
  rt_print (_ ("It works once, within 5 minutes.\n"));
}

/* Waits until a device has given the code, and asks about it. */
static gboolean
confirm_request (RtCli *cli, gboolean yes, GError **error)
{
  g_autoptr (JsonNode) result = rt_cli_call (cli, "phone.request", NULL, error);
  JsonObject *request = rt_json_node_object (result);
  g_autofree char *question = NULL;
  g_autoptr (JsonNode) answer = NULL;

  if (request == NULL)
    return FALSE;
  question = g_strdup_printf (_ ("Pair “%s”, which shows the number %s?"),
                              rt_json_string (request, "name"), rt_json_string (request, "check"));
  if (!rt_cli_confirm (question, yes, error))
    {
      if (rt_cli_can_ask ())
        answer = rt_cli_call (cli, "phone.decline", NULL, NULL);
      return FALSE;
    }
  answer = rt_cli_call (cli, "phone.confirm", json_object_ref (request), error);
  if (answer != NULL && cli->json)
    rt_print_json (result);
  else if (answer != NULL)
    rt_print (_ ("Paired “%s”.\n"), rt_json_string (request, "name"));
  return answer != NULL;
}

static gboolean
parse_yes (RtCli *cli, gboolean *yes, GError **error)
{
  return rt_cli_parse_yes (cli, N_ ("Accept the device that gives the code"), 0, yes, error);
}

static gboolean
pair (RtCli *cli, GError **error)
{
  gboolean yes = FALSE;

  if (!parse_yes (cli, &yes, error) || !rt_cli_show (cli, "phone.pair", NULL, print_offer, error))
    return FALSE;
  fflush (stdout);
  if (yes || rt_cli_can_ask ())
    return confirm_request (cli, yes, error);
  if (!cli->json)
    rt_print (_ ("Then confirm it with “ratchet phone confirm”.\n"));
  return TRUE;
}

static gboolean
confirm (RtCli *cli, GError **error)
{
  gboolean yes = FALSE;

  return parse_yes (cli, &yes, error) && confirm_request (cli, yes, error);
}

static void
print_devices (JsonNode *result)
{
  JsonArray *devices = json_node_get_array (result);
  RtTable *table = rt_table_new (3);

  if (rt_json_length (devices) == 0)
    rt_print (_ ("No device is paired. “ratchet phone pair” adds one.\n"));
  for (guint i = 0; i < rt_json_length (devices); i++)
    {
      JsonObject *device = rt_json_object_at (devices, i);

      rt_table_add (table, RT_STYLE_BOLD, rt_json_string (device, "id"));
      rt_table_add (table, RT_STYLE_PLAIN, rt_json_string (device, "name"));
      rt_table_add (table, RT_STYLE_DIM, rt_json_string (device, "status"));
    }
  rt_table_print (table);
}

static gboolean
list (RtCli *cli, GError **error)
{
  return rt_cli_parse (cli, NULL, 0, 0, error)
         && rt_cli_show (cli, "phone.list", NULL, print_devices, error);
}

static gboolean
revoke_device (RtCli *cli, GError **error)
{
  return rt_cli_parse (cli, NULL, 1, 1, error)
         && rt_cli_show (cli, "phone.revoke", rt_cli_args (cli, "id", NULL, NULL), NULL, error);
}

const RtCliCommand rt_phone_commands[] = {
  { "phone on", "[--lan] [--listen …]", N_ ("Serve the phone page"), turn_on },
  { "phone off", "", N_ ("Close its port"), show_status },
  { "phone status", "", N_ ("Show its address, and how the last alert went"), show_status },
  { "phone pair", "[--yes]", N_ ("Show a code, and confirm the device that gives it"), pair },
  { "phone confirm", "[--yes]", N_ ("Confirm the device that gave the code"), confirm },
  { "phone list", "", N_ ("List the paired devices"), list },
  { "phone revoke", "ID", N_ ("Cut a device off"), revoke_device },
  { "phone test", "", N_ ("Send a test alert"), show_status },
  { NULL },
};
