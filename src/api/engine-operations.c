#include "api/operations.h"

#include "settings/keys.h"

static JsonNode *
quit (RtCall *call, GError **error)
{
  g_signal_emit_by_name (rt_call_get_engine (call), "quit");
  return rt_call_done (TRUE);
}

static void
event_cb (RtCall *call, RtEvent *event)
{
  rt_call_emit (call, rt_json_of_object (event->json));
}

static JsonNode *
stream_events (RtCall *call, GError **error)
{
  g_signal_connect_object (rt_engine_get_bus (rt_call_get_engine (call)), "event",
                           G_CALLBACK (event_cb), call, G_CONNECT_SWAPPED);
  return NULL;
}

static void
doctor_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RtCall) call = user_data;
  GError *error = NULL;
  JsonArray *checks = rt_doctor_run_finish (result, &error);

  rt_call_finish (call, rt_json_take_array (checks), error);
}

static JsonNode *
doctor (RtCall *call, GError **error)
{
  rt_doctor_run_async (rt_engine_get_settings (rt_call_get_engine (call)), RT_DOCTOR_ALL,
                       rt_call_get_cancellable (call), doctor_cb, g_object_ref (call));
  return NULL;
}

static JsonNode *
read_setting (RtCall *call, const RtSettingKey *key)
{
  gboolean hidden = key->secret && rt_call_get_caller (call)->kind != RT_CALLER_OWNER;

  return rt_json_of_string (
      hidden ? NULL
             : rt_settings_get (rt_engine_get_settings (rt_call_get_engine (call)), key->name));
}

static JsonNode *
config_get (RtCall *call, GError **error)
{
  const RtSettingKey *key = rt_setting_key_find (rt_call_get_string (call, "key"), error);

  return key != NULL ? read_setting (call, key) : NULL;
}

static JsonNode *
config_list (RtCall *call, GError **error)
{
  JsonArray *settings = json_array_new ();

  for (const RtSettingKey *key = rt_setting_keys; key->name != NULL; key++)
    json_array_add_object_element (settings,
                                   rt_json_build ("key", rt_json_of_string (key->name), "value",
                                                  read_setting (call, key), NULL));
  return rt_json_take_array (settings);
}

static JsonNode *
config_set (RtCall *call, GError **error)
{
  RtSettings *settings = rt_engine_get_settings (rt_call_get_engine (call));

  return rt_call_done (rt_settings_set (settings, rt_call_get_string (call, "key"),
                                        rt_call_get_string (call, "value"), error));
}

const RtOperation rt_engine_operations[] = {
  { "engine.quit", quit, RT_CALLER_OWNER },
  { "engine.events", stream_events, RT_CALLERS_READING },
  { "doctor.run", doctor, RT_CALLERS_READING },
  { "config.get", config_get, RT_CALLERS_READING },
  { "config.list", config_list, RT_CALLERS_READING },
  { "config.set", config_set, RT_CALLER_OWNER },
  { NULL },
};
