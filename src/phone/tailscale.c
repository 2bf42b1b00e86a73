#include "phone/tailscale.h"

#include "base/error.h"
#include "base/json.h"
#include "base/text.h"
#include "process/environment.h"
#include "process/run.h"

#include <glib/gi18n.h>

#define HTTPS_PORT 443
#define MAX_NAME_LENGTH 253

static const int https_ports[] = { HTTPS_PORT, 8443, 8444, 8445 };

/* Takes `taken`, and gives its output. */
static char *
run (RtCommand *taken, GError **error)
{
  g_autoptr (RtCommand) command = taken;
  g_autofree char *program = rt_environment_find_program ("tailscale");
  g_autoptr (RtOutput) output = NULL;

  command->timeout_ms = RT_TAILSCALE_TIMEOUT_MS;
  if (program == NULL)
    rt_fail (error, RT_ERROR_SETUP,
             _ ("Tailscale is not installed. Install it on this PC and on the phone, or use the "
                "local network instead (“ratchet phone on --lan”)."));
  else
    output = rt_run (command, NULL, error);
  if (output != NULL && output->code != 0)
    rt_fail (error, RT_ERROR_SETUP, _ ("Tailscale says: %s"), output->err);
  return output != NULL && output->code == 0 ? g_steal_pointer (&output->out) : NULL;
}

static char *
find_name (GError **error)
{
  g_autofree char *text = run (rt_command_new (NULL, "tailscale", "status", "--json", NULL), error);
  g_autoptr (JsonObject) status = text != NULL ? rt_json_parse_object (text, -1, error) : NULL;
  const char *name = rt_json_string_at (rt_json_array (status, "CertDomains"), 0);

  if (status == NULL)
    return NULL;
  if (!rt_json_string_is (status, "BackendState", "Running"))
    rt_fail (error, RT_ERROR_SETUP, _ ("Tailscale is not connected. Run “tailscale up” first."));
  else if (name == NULL || !rt_text_is_word (name, ".-", MAX_NAME_LENGTH))
    rt_fail (error, RT_ERROR_SETUP,
             _ ("Your tailnet has no HTTPS yet. Turn on MagicDNS and HTTPS Certificates under DNS "
                "in Tailscale’s admin console."));
  else
    return g_strdup (name);
  return NULL;
}

static JsonObject *
read_config (GError **error)
{
  g_autofree char *text =
      run (rt_command_new (NULL, "tailscale", "serve", "status", "--json", NULL), error);

  if (text == NULL)
    return NULL;

  /* Where nothing was ever served, there is no object. */
  return *g_strstrip (text) == '{' ? rt_json_parse_object (text, -1, error) : json_object_new ();
}

static char *
name_target (guint16 port)
{
  return g_strdup_printf ("http://127.0.0.1:%u", port);
}

static gboolean
has_port (JsonObject *config, int https_port)
{
  g_autofree char *key = g_strdup_printf ("%d", https_port);

  return rt_json_member (rt_json_object (config, "TCP"), key) != NULL;
}

static gboolean
is_ours (JsonObject *config, const char *name, int https_port, guint16 port)
{
  g_autofree char *key = g_strdup_printf ("%s:%d", name, https_port);
  g_autofree char *target = name_target (port);
  JsonObject *handlers =
      rt_json_object (rt_json_object (rt_json_object (config, "Web"), key), "Handlers");

  return rt_json_string_is (rt_json_object (handlers, "/"), "Proxy", target);
}

/* Each running `tailscale serve` has a config of its own. One of ours is on its way out, and moving
 * to the next port for it would unpair every phone. */
static gboolean
is_taken (JsonObject *config, const char *name, int https_port, guint16 port)
{
  JsonObject *sessions = rt_json_object (config, "Foreground");
  g_autoptr (GList) ids = rt_json_list_keys (sessions);

  for (GList *id = ids; id != NULL; id = id->next)
    {
      JsonObject *session = rt_json_object (sessions, id->data);

      if (has_port (session, https_port) && !is_ours (session, name, https_port, port))
        return TRUE;
    }
  return has_port (config, https_port);
}

char *
rt_tailscale_find_url (guint16 port, GError **error)
{
  g_autofree char *name = find_name (error);
  g_autoptr (JsonObject) config = name != NULL ? read_config (error) : NULL;

  if (config == NULL)
    return NULL;
  for (guint i = 0; i < G_N_ELEMENTS (https_ports); i++)
    if (!is_taken (config, name, https_ports[i], port))
      return g_uri_join (G_URI_FLAGS_NONE, "https", NULL, name,
                         https_ports[i] != HTTPS_PORT ? https_ports[i] : -1, "", NULL, NULL);
  rt_fail (error, RT_ERROR_SETUP,
           _ ("Tailscale Serve already uses ports 443 and 8443 to 8445. Free one of them."));
  return NULL;
}

RtCommand *
rt_tailscale_new_serve (const char *url, guint16 port, GError **error)
{
  g_autoptr (GUri) uri = g_uri_parse (url, G_URI_FLAGS_SCHEME_NORMALIZE, error);
  g_autofree char *target = name_target (port);
  g_autofree char *flag = NULL;

  if (uri == NULL)
    return NULL;
  flag = g_strdup_printf ("--https=%d", g_uri_get_port (uri));
  return rt_command_new (NULL, "tailscale", "serve", flag, "--set-path=/", target, NULL);
}
