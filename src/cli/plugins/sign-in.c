#include "cli/plugins/sign-in.h"
#include "base/error.h"
#include "cli/output.h"
#include "plugins/oauth/redirect-address.h"

#include <glib/gi18n.h>
#include <unistd.h>

#define MAX_SECRET_BYTES 4096

static JsonObject *
server_args (RtCli *cli)
{
  return rt_cli_args (cli, "name", "server", rt_json_of_string (cli->words[1]));
}

/* On stderr, which leaves stdout to --json. */
static void
open_cb (JsonNode *item, gpointer no_browser)
{
  rt_print_aside ("%s\n%s\n", _ ("Sign in at this address:"), rt_json_node_string (item));
  if (!*(gboolean *) no_browser && isatty (STDERR_FILENO))
    g_app_info_launch_default_for_uri (rt_json_node_string (item), NULL, NULL);
}

static void
explain_registration (GError **error)
{
  g_autoptr (GError) cause = g_steal_pointer (error);
  g_autofree char *redirect = g_strdup_printf (RT_OAUTH_REDIRECT, RT_OAUTH_PORT);

  rt_fail (error, RT_ERROR_SETUP,
           _ ("%s\nRegister one with the redirect address %s, and give its id with --client-id."),
           cause->message, redirect);
}

gboolean
rt_cli_connect_plugin (RtCli *cli, GError **error)
{
  g_autofree char *client_id = NULL;
  gboolean has_secret = FALSE;
  gboolean no_browser = FALSE;
  int port = 0;
  const GOptionEntry options[] = { { "client-id", 0, 0, G_OPTION_ARG_FILENAME, &client_id,
                                     N_ ("Use a client that you registered yourself"), "ID" },
                                   { "client-secret-stdin", 0, 0, G_OPTION_ARG_NONE, &has_secret,
                                     N_ ("Read that client’s secret from standard input"), NULL },
                                   { "port", 0, 0, G_OPTION_ARG_INT, &port,
                                     N_ ("The port of that client’s redirect address"), "PORT" },
                                   { "no-browser", 0, 0, G_OPTION_ARG_NONE, &no_browser,
                                     N_ ("Only print the address"), NULL },
                                   { NULL } };
  g_autofree char *secret = NULL;
  g_autoptr (JsonNode) plugin = NULL;
  JsonObject *args;

  if (!rt_cli_parse (cli, options, 1, 2, error))
    return FALSE;
  if (client_id == NULL && (has_secret || port != 0))
    return rt_fail (error, RT_ERROR_USAGE, _ ("--port and --client-secret-stdin need --client-id"));
  if (port < 0 || port > G_MAXUINT16)
    return rt_fail (error, RT_ERROR_USAGE, _ ("A port is a number from 1 to 65535"));
  if (has_secret && (secret = rt_cli_read_text ("-", MAX_SECRET_BYTES, error)) == NULL)
    return FALSE;
  args = server_args (cli);
  json_object_set_member (args, "clientId", rt_json_of_string (client_id));
  json_object_set_member (args, "clientSecret",
                          rt_json_of_string (secret != NULL ? g_strstrip (secret) : NULL));
  json_object_set_int_member (args, "port", port);
  plugin = rt_cli_stream (cli, "plugins.connect", args, open_cb, &no_browser, error);
  if (g_error_matches (*error, RT_ERROR, RT_ERROR_SETUP))
    explain_registration (error);
  else if (plugin != NULL && cli->json)
    rt_print_json (plugin);
  else if (plugin != NULL)
    rt_print ("%s\n", _ ("Signed in. Agents that start from now on can use it."));
  return plugin != NULL;
}

gboolean
rt_cli_disconnect_plugin (RtCli *cli, GError **error)
{
  return rt_cli_parse (cli, NULL, 1, 2, error)
         && rt_cli_show (cli, "plugins.disconnect", server_args (cli), NULL, error);
}
