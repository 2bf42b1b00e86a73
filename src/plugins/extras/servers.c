#include "plugins/extras/servers.h"

#include "base/text.h"
#include "plugins/extras/handover.h"
#include "plugins/host/host.h"
#include "plugins/oauth/sign-in.h"

#include <glib/gi18n.h>

static const struct
{
  const char *name;
  const char *reported; /* Claude Code's word for it. */
  const char *line;
} states[] = {
  [RT_SERVER_IDLE] = { "idle", NULL, N_ ("Not in use yet") },
  [RT_SERVER_NEEDS_SETTING] = { "needs-setting" },
  [RT_SERVER_CONNECTING] = { "connecting", "pending",
                             N_ ("Had not answered when the agent began") },
  [RT_SERVER_CONNECTED] = { "connected", "connected", N_ ("Connected") },
  [RT_SERVER_NEEDS_SIGN_IN] = { "needs-sign-in", "needs-auth", N_ ("Needs you to sign in") },
  [RT_SERVER_FAILED] = { "failed", "failed", N_ ("Could not connect") },
};

static const RtPluginSetting *
find_missing (RtPlugin *self, const char *server)
{
  const RtExtra *extra = rt_manifest_find_extra (self->manifest, RT_EXTRA_SERVER, server);

  return extra != NULL ? rt_handover_find_missing (self, extra) : NULL;
}

RtServerState
rt_plugin_get_server_state (RtPlugin *self, const char *server)
{
  const char *reported = rt_plugin_get_server_report (self, server);

  if (find_missing (self, server) != NULL)
    return RT_SERVER_NEEDS_SETTING;
  for (guint i = 0; reported != NULL && i < G_N_ELEMENTS (states); i++)
    if (g_strcmp0 (states[i].reported, reported) == 0)
      return i;
  return RT_SERVER_IDLE;
}

char *
rt_plugin_dup_server_line (RtPlugin *self, const char *server)
{
  const RtPluginSetting *missing = find_missing (self, server);
  const char *sign_in = rt_plugin_describe_sign_in (self, server);
  RtServerState state = rt_plugin_get_server_state (self, server);

  if (missing != NULL)
    return g_strdup_printf (_ ("Needs %s"), missing->label);
  if (sign_in == NULL)
    return g_strdup (_ (states[state].line));
  return g_strjoin (" · ", sign_in, state != RT_SERVER_IDLE ? _ (states[state].line) : NULL, NULL);
}

JsonArray *
rt_plugin_list_servers (RtPlugin *self)
{
  JsonArray *list = json_array_new ();

  for (guint i = 0; i < self->manifest->extras->len; i++)
    {
      const RtExtra *extra = self->manifest->extras->pdata[i];
      g_autofree char *name = NULL;
      g_autofree char *line = NULL;

      if (extra->kind != RT_EXTRA_SERVER)
        continue;
      name = rt_text_reveal_line (extra->name);
      line = rt_plugin_dup_server_line (self, extra->name);
      json_array_add_object_element (
          list,
          rt_json_build (
              "name", rt_json_of_string (name), "state",
              rt_json_of_string (states[rt_plugin_get_server_state (self, extra->name)].name),
              "status", rt_json_of_string (line), "url",
              rt_json_of_string (rt_json_string (extra->json, "url")), "oauthRequired",
              rt_json_of_bool (extra->oauth.required), "signedIn",
              rt_json_of_bool (rt_plugin_get_sign_in_state (self, extra->name) == RT_SIGN_IN_DONE),
              NULL));
    }
  return list;
}
