/* The operations on plugins that are not installed yet. */
#include "api/operations.h"

#include "base/paths.h"
#include "plugins/formats/readers.h"

static void
added_cb (GObject *plugins, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RtCall) call = user_data;
  GError *error = NULL;
  g_autoptr (RtAdded) added = rt_plugins_add_finish (RT_PLUGINS (plugins), result, &error);
  JsonArray *list;

  if (added == NULL)
    {
      rt_call_return_error (call, error);
      return;
    }
  list = json_array_new ();
  for (guint i = 0; i < added->plugins->len; i++)
    json_array_add_object_element (list, rt_plugin_to_json (added->plugins->pdata[i]));
  rt_call_return (call, rt_json_take_object (rt_json_build (
                            "plugins", rt_json_take_array (list), "errors",
                            rt_json_of_strv ((const char *const *) added->errors->pdata), NULL)));
}

/* Its items are lines of progress. */
static JsonNode *
add (RtCall *call, GError **error)
{
  RtAddRequest request = { rt_call_get_string (call, "kind"),
                           rt_call_require_string (call, "source", error),
                           rt_call_get_string (call, "cwd") };

  if (request.source != NULL)
    rt_plugins_add_async (rt_call_get_plugins (call), &request, rt_call_emit_text,
                          rt_call_get_cancellable (call), added_cb, g_object_ref (call));
  return NULL;
}

static void
validate_thread (GTask *task, gpointer source, gpointer path, GCancellable *cancellable)
{
  GError *error = NULL;
  g_autofree char *folder = rt_path_resolve_folder (path, &error);
  g_autoptr (RtManifest) manifest = folder != NULL ? rt_readers_inspect (folder, &error) : NULL;
  g_autoptr (GError) refusal = NULL;
  JsonObject *json;

  if (manifest == NULL)
    {
      g_task_return_error (task, error);
      return;
    }
  json = rt_manifest_to_json (manifest);
  if (!rt_readers_check_runnable (manifest, &refusal))
    json_object_set_string_member (json, "refusal", refusal->message);
  g_task_return_pointer (task, rt_json_take_object (json), (GDestroyNotify) json_node_unref);
}

static void
validated_cb (GObject *call, GAsyncResult *result, gpointer user_data)
{
  GError *error = NULL;
  JsonNode *value = g_task_propagate_pointer (G_TASK (result), &error);

  rt_call_finish (RT_CALL (call), value, error);
}

static JsonNode *
validate (RtCall *call, GError **error)
{
  const char *folder = rt_call_require_string (call, "folder", error);
  g_autoptr (GTask) task = NULL;

  if (folder == NULL)
    return NULL;
  task = g_task_new (call, NULL, validated_cb, NULL);
  g_task_set_task_data (task, g_strdup (folder), g_free);
  g_task_run_in_thread (task, validate_thread);
  return NULL;
}

const RtOperation rt_plugin_source_operations[] = {
  { "plugins.add", add, RT_CALLER_OWNER },
  { "plugins.validate", validate, RT_CALLER_OWNER | RT_CALLER_PROGRAM },
  { NULL },
};
