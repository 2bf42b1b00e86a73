#include "plugins/oauth/sign-in.h"

#include "api/operations.h"
#include "api/plugins/operations.h"

static void
finished_cb (GObject *plugin, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RtCall) call = user_data;
  GError *error = NULL;

  if (rt_plugin_sign_in_finish (RT_PLUGIN (plugin), result, &error))
    rt_call_return (call, rt_json_take_object (rt_plugin_to_json (RT_PLUGIN (plugin))));
  else
    rt_call_return_error (call, error);
}

/* Its one item is the address to open. */
static JsonNode *
connect_plugin (RtCall *call, RtPlugin *plugin, GError **error)
{
  RtConnectRequest request = { rt_call_get_string (call, "server"),
                               rt_call_get_string (call, "clientId"),
                               rt_call_get_string (call, "clientSecret"),
                               (guint16) rt_json_int (rt_call_get_args (call), "port") };

  rt_plugin_connect_async (plugin, &request, rt_call_emit_text, rt_call_get_cancellable (call),
                           finished_cb, g_object_ref (call));
  return NULL;
}

static JsonNode *
disconnect_plugin (RtCall *call, RtPlugin *plugin, GError **error)
{
  rt_plugin_disconnect_async (plugin, rt_call_get_string (call, "server"), finished_cb,
                              g_object_ref (call));
  return NULL;
}

static JsonNode *
connect_row (RtCall *call, GError **error)
{
  return rt_call_with_plugin (call, connect_plugin);
}

static JsonNode *
disconnect_row (RtCall *call, GError **error)
{
  return rt_call_with_plugin (call, disconnect_plugin);
}

const RtOperation rt_sign_in_operations[] = {
  { "plugins.connect", connect_row, RT_CALLER_OWNER },
  { "plugins.disconnect", disconnect_row, RT_CALLER_OWNER },
  { NULL },
};
