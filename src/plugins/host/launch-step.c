/* What plugins do to a launch. Whatever goes wrong, the launch goes on. */
#include "base/error.h"
#include "plugins/host/host.h"

#include <glib/gi18n.h>

/* Linux starts no program with a word or variable over 128 KiB, or with about 2 MiB in all. */
#define MAX_EDIT_BYTES (120 << 10)
#define MAX_LAUNCH_BYTES (1 << 20)

typedef struct
{
  RtPlugins *host;
  RtAgent *agent;
  RtLaunch *launch;
  GTask *done;
  guint timeout_id;
} Step;

static GPtrArray *
list_applying (Step *step)
{
  GPtrArray *plugins = rt_plugins_list_in_order (step->host);

  for (guint i = plugins->len; i-- > 0;)
    {
      RtPlugin *plugin = plugins->pdata[i];

      if (plugin->parts == NULL
          || rt_plugin_is_off_in (plugin, rt_agent_get_project_id (step->agent)))
        g_ptr_array_remove_index (plugins, i);
    }
  return plugins;
}

static gboolean
check_size (const RtLaunch *launch, GError **error)
{
  gsize total = 0;

  for (guint i = 0; i < launch->edits->len; i++)
    {
      const RtEdit *edit = launch->edits->pdata[i];

      gsize size = strlen (edit->name ?: "") + strlen (edit->value ?: "");

      if (size > MAX_EDIT_BYTES)
        return rt_fail (error, RT_ERROR_INVALID,
                        _ ("an option or variable is longer than 120 KiB"));

      /* Each also takes a pointer, a separator and a terminator. */
      total += size + sizeof (char *) + 2;
    }
  return total <= MAX_LAUNCH_BYTES
         || rt_fail (error, RT_ERROR_INVALID,
                     _ ("the options and variables of all plugins are longer than 1 MiB"));
}

static void
apply (Step *step, RtPlugin *plugin)
{
  g_autoptr (GError) error = NULL;

  for (guint i = 0; error == NULL && i < plugin->parts->len; i++)
    {
      RtPartClass *class = RT_PART_GET_CLASS (plugin->parts->pdata[i]);

      if (class->apply != NULL)
        class->apply (plugin->parts->pdata[i], step->agent, step->launch, &error);
    }
  if (error == NULL && check_size (step->launch, &error))
    return;
  rt_launch_skip (step->launch, plugin->name, error->message);
  rt_plugin_log (plugin, "%s", rt_json_string (step->launch->notes, plugin->name));
}

static void
finish (Step *step)
{
  g_autoptr (GPtrArray) plugins = list_applying (step);

  g_signal_handlers_disconnect_by_data (step->host, step);
  g_clear_handle_id (&step->timeout_id, g_source_remove);
  for (guint i = 0; i < plugins->len; i++)
    apply (step, plugins->pdata[i]);
  g_task_return_boolean (step->done, TRUE);
  g_object_unref (step->done);
  g_object_unref (step->host);
  g_free (step);
}

static gboolean
is_preparing (RtPlugin *plugin)
{
  for (guint i = 0; i < plugin->parts->len; i++)
    {
      RtPartClass *class = RT_PART_GET_CLASS (plugin->parts->pdata[i]);

      if (class->is_preparing != NULL && class->is_preparing (plugin->parts->pdata[i]))
        return TRUE;
    }
  return FALSE;
}

static void
finish_if_prepared (Step *step)
{
  g_autoptr (GPtrArray) plugins = list_applying (step);

  for (guint i = 0; i < plugins->len; i++)
    if (is_preparing (plugins->pdata[i]))
      return;
  finish (step);
}

static gboolean
timeout_cb (gpointer user_data)
{
  Step *step = user_data;

  step->timeout_id = 0;
  finish (step);
  return G_SOURCE_REMOVE;
}

static void
prepare (RtPlugin *plugin)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_ref (plugin->parts);

  for (guint i = 0; plugin->parts == parts && i < parts->len; i++)
    if (RT_PART_GET_CLASS (parts->pdata[i])->prepare != NULL)
      RT_PART_GET_CLASS (parts->pdata[i])->prepare (parts->pdata[i]);
}

static void
refreshed_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  Step *step = user_data;
  g_autoptr (GPtrArray) plugins = list_applying (step);

  for (guint i = 0; i < plugins->len; i++)
    prepare (plugins->pdata[i]);
  step->timeout_id = g_timeout_add (RT_PLUGIN_CALL_MS, timeout_cb, step);
  g_signal_connect_swapped (step->host, "changed", G_CALLBACK (finish_if_prepared), step);
  finish_if_prepared (step);
}

void
rt_plugins_launch_step (RtAgent *agent, RtLaunch *launch, GTask *done, gpointer user_data)
{
  Step step = { g_object_ref (user_data), agent, launch, g_object_ref (done) };

  rt_plugins_scan_async (step.host, refreshed_cb, g_memdup2 (&step, sizeof step));
}
