/* Keeps a generated copy of the plugin's Claude extras ready, and gives it to each launch. */
#include "base/clock.h"
#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"
#include "plugins/extras/choices.h"
#include "plugins/extras/copies.h"
#include "plugins/extras/copy.h"
#include "plugins/extras/handover.h"
#include "plugins/extras/servers.h"
#include "plugins/host/host.h"
#include "plugins/model/wrapping.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE (RtExtrasPart, rt_extras_part, RT, EXTRAS_PART, RtPart)

struct _RtExtrasPart
{
  RtPart parent_instance;
  char *copy; /* The name of its folder. */
  char *view; /* Within that. */
  GCancellable *generating;
  GError *problem;
  JsonObject *headers; /* These two are by server. */
  JsonObject *reports;
  GQuark heard;          /* With each agent: its last list of servers that went into `reports`. */
  gboolean owes_headers; /* To live agents. */
};

G_DEFINE_FINAL_TYPE (RtExtrasPart, rt_extras_part, RT_TYPE_PART)

typedef struct
{
  RtManifest *manifest;
  char *folder;
  char *data;
  JsonObject *choices;
  char *target;
} Job;

static gboolean
is_wanted (const RtManifest *manifest)
{
  return manifest->extras_name != NULL;
}

static void
job_free (gpointer data)
{
  Job *job = data;

  rt_manifest_unref (job->manifest);
  g_free (job->folder);
  g_free (job->data);
  json_object_unref (job->choices);
  g_free (job->target);
  g_free (job);
}

static void
generate_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  GError *error = NULL;

  rt_extras_generate (job->manifest, job->folder, job->data, job->choices, job->target, cancellable,
                      &error);
  rt_task_return (task, error);
}

static void update (RtPart *part);

static void
generated_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  RtExtrasPart *self = RT_EXTRAS_PART (source);
  RtPlugin *plugin = rt_part_get_plugin (RT_PART (self));

  if (g_task_get_cancellable (G_TASK (result)) != self->generating)
    {
      rt_plugins_sweep_copies (plugin->host);
      return;
    }
  g_clear_object (&self->generating);
  g_clear_error (&self->problem);
  if (!g_task_propagate_boolean (G_TASK (result), &self->problem))
    rt_plugin_log (plugin, "%s", self->problem->message);

  /* The owner may have chosen anew meanwhile. */
  update (RT_PART (self));
  rt_plugin_changed (plugin);
}

static void
generate (RtExtrasPart *self)
{
  RtPlugin *plugin = rt_part_get_plugin (RT_PART (self));
  Job job = { rt_manifest_ref (plugin->manifest), g_strdup (plugin->folder),
              rt_home_path ("plugin-data", plugin->name, NULL), rt_extras_list_choices (plugin),
              rt_copy_path (self->copy) };
  g_autoptr (GTask) task =
      g_task_new (self, self->generating = g_cancellable_new (), generated_cb, NULL);

  g_free (rt_plugin_dup_data_folder (plugin, NULL));
  g_free (self->view);
  self->view = rt_extras_name_view (job.choices);
  g_task_set_task_data (task, g_memdup2 (&job, sizeof job), job_free);
  g_task_run_in_thread (task, generate_thread);
}

static void
drop_copy (RtExtrasPart *self)
{
  RtPlugins *host = rt_part_get_plugin (RT_PART (self))->host;

  if (self->copy == NULL)
    return;
  g_cancellable_cancel (self->generating);
  g_clear_object (&self->generating);
  g_clear_error (&self->problem);
  g_hash_table_remove (host->copies, self->copy);
  g_clear_pointer (&self->copy, g_free);
  rt_plugins_sweep_copies (host);
}

static void
note_servers_cb (RtExtrasPart *self, RtAgent *agent)
{
  RtPlugin *plugin = rt_part_get_plugin (RT_PART (self));
  JsonArray *servers = rt_agent_get_session (agent)->servers;
  g_autofree char *prefix = NULL;
  gboolean changed = FALSE;

  /* Each list is taken once, or two agents that disagree would take turns. */
  if (servers == NULL || !rt_copy_is_used_by (self->copy, agent)
      || g_object_get_qdata (G_OBJECT (agent), self->heard) == servers)
    return;
  g_object_set_qdata_full (G_OBJECT (agent), self->heard, json_array_ref (servers),
                           (GDestroyNotify) json_array_unref);
  prefix = g_strconcat ("plugin:", plugin->manifest->extras_name, ":", NULL);
  for (guint i = 0; i < rt_json_length (servers); i++)
    {
      const char *name = rt_json_string (rt_json_object_at (servers, i), "name");
      const char *status = rt_json_string (rt_json_object_at (servers, i), "status");

      if (name == NULL || status == NULL || !g_str_has_prefix (name, prefix)
          || rt_json_string_is (self->reports, name + strlen (prefix), status))
        continue;
      json_object_set_string_member (self->reports, name + strlen (prefix), status);
      changed = TRUE;
    }
  if (changed)
    rt_plugin_changed (plugin);
}

static void
stop (RtPart *part)
{
  g_signal_handlers_disconnect_by_data (rt_part_get_plugin (part)->host->services.agents, part);
  drop_copy (RT_EXTRAS_PART (part));
}

/* An agent with an older copy may have other servers under the same names, and gets nothing. */
static void
hand_to_live_agents (RtExtrasPart *self)
{
  RtPlugin *plugin = rt_part_get_plugin (RT_PART (self));
  GListModel *agents = G_LIST_MODEL (plugin->host->services.agents);

  if (!self->owes_headers || plugin->fetching_secrets)
    return;
  self->owes_headers = FALSE;
  for (guint i = 0; i < g_list_model_get_n_items (agents); i++)
    {
      g_autoptr (RtAgent) agent = g_list_model_get_item (agents, i);
      g_autoptr (GError) error = NULL;

      if (rt_copy_is_used_by (self->copy, agent)
          && !rt_handover_write (plugin, agent, self->headers, &error))
        rt_plugin_log (plugin, "%s", error->message);
    }
}

static void
update (RtPart *part)
{
  RtExtrasPart *self = RT_EXTRAS_PART (part);
  RtPlugin *plugin = rt_part_get_plugin (part);
  g_autofree char *copy = rt_copy_name (plugin);
  g_autoptr (JsonObject) choices = rt_extras_list_choices (plugin);
  g_autofree char *view = rt_extras_name_view (choices);

  if (self->heard == 0)
    {
      g_autofree char *key = g_strconcat ("servers of ", plugin->name, NULL);

      self->heard = g_quark_from_string (key);
      g_signal_connect_object (plugin->host->services.agents, "agent-changed",
                               G_CALLBACK (note_servers_cb), self, G_CONNECT_SWAPPED);
    }
  if (g_strcmp0 (copy, self->copy) != 0)
    {
      drop_copy (self);
      self->copy = g_strdup (copy);
      g_hash_table_add (plugin->host->copies, g_steal_pointer (&copy));
      generate (self);
    }
  else if (self->generating == NULL && !g_str_equal (view, self->view))
    generate (self);
  hand_to_live_agents (self);
}

static char *
dup_status (RtPart *part, gboolean *is_problem)
{
  g_autofree char *missing = rt_extras_describe_missing (rt_part_get_plugin (part));

  *is_problem = RT_EXTRAS_PART (part)->problem != NULL;
  if (*is_problem)
    return g_strdup (_ ("its Claude extras cannot be copied"));
  return missing != NULL ? g_strdup_printf (_ ("On · %s"), missing) : NULL;
}

static gboolean
is_preparing (RtPart *part)
{
  return RT_EXTRAS_PART (part)->generating != NULL;
}

static void
prepare (RtPart *part)
{
  if (RT_EXTRAS_PART (part)->problem != NULL && !is_preparing (part))
    generate (RT_EXTRAS_PART (part));
}

/* What the wrappers of its hooks and servers need from a launch. */
static gboolean
serve_wrappers (RtExtrasPart *self, RtAgent *agent, RtLaunch *launch, GError **error)
{
  RtPlugin *plugin = rt_part_get_plugin (RT_PART (self));
  const char *id = rt_agent_get_id (agent);
  g_autofree char *handover = rt_launch_file_path (id, plugin->name, RT_LAUNCH_HANDOVER);
  g_autofree char *marks = rt_launch_file_path (id, plugin->name, RT_LAUNCH_MARKS);
  g_autofree char *data = rt_plugin_dup_data_folder (plugin, error);
  g_autofree char *missing = rt_extras_describe_missing (plugin);
  g_autofree char *note = g_strconcat (plugin->name, ": ", missing, NULL);

  if (missing != NULL)
    rt_launch_note (launch, plugin->name, note);
  rt_launch_add (launch, plugin->name, RT_EDIT_ENV, RT_AGENT_VARIABLE, id);
  rt_launch_add (launch, plugin->name, RT_EDIT_TEMPORARY, NULL, handover);
  rt_launch_add (launch, plugin->name, RT_EDIT_TEMPORARY, NULL, marks);
  return data != NULL && rt_file_remove_tree (marks, error)
         && rt_handover_write (plugin, agent, self->headers, error);
}

static gboolean
apply (RtPart *part, RtAgent *agent, RtLaunch *launch, GError **error)
{
  RtExtrasPart *self = RT_EXTRAS_PART (part);
  const char *name = rt_part_get_plugin (part)->name;
  g_autofree char *path = rt_copy_path (self->copy);
  g_autofree char *view = g_build_filename (path, self->view, NULL);

  if (self->generating != NULL)
    return rt_fail (error, RT_ERROR_FAILED, _ ("its Claude extras are still being copied"));
  if (self->problem != NULL)
    return rt_fail (error, RT_ERROR_FAILED, _ ("its Claude extras cannot be copied"));
  if (!serve_wrappers (self, agent, launch, error))
    return FALSE;
  rt_launch_add (launch, name, RT_EDIT_PLUGIN_DIR, NULL, view);
  rt_launch_add (launch, name, RT_EDIT_READABLE, NULL, path);
  rt_copy_note_use (self->copy, agent);
  return TRUE;
}

const char *
rt_plugin_get_server_report (RtPlugin *plugin, const char *server)
{
  RtExtrasPart *self = rt_plugin_find_part (plugin, rt_extras_part_get_type ());

  return self != NULL ? rt_json_string (self->reports, server) : NULL;
}

void
rt_plugin_note_new_credentials (RtPlugin *plugin)
{
  RtExtrasPart *self = rt_plugin_find_part (plugin, rt_extras_part_get_type ());

  if (plugin->listed)
    rt_plugin_save_later (plugin,
                          rt_json_build ("credentialsAt", rt_json_of_int (rt_clock_now ()), NULL));
  if (self == NULL)
    return;
  json_object_unref (self->reports);
  self->reports = json_object_new ();
}

void
rt_plugin_set_server_headers (RtPlugin *plugin, const char *server, JsonObject *headers)
{
  RtExtrasPart *self = rt_plugin_find_part (plugin, rt_extras_part_get_type ());

  if (self == NULL)
    return;
  json_object_set_member (self->headers, server, rt_json_of_object (headers));
  self->owes_headers = TRUE;
  hand_to_live_agents (self);
}

static void
rt_extras_part_finalize (GObject *object)
{
  g_free (RT_EXTRAS_PART (object)->view);
  json_object_unref (RT_EXTRAS_PART (object)->headers);
  json_object_unref (RT_EXTRAS_PART (object)->reports);
  G_OBJECT_CLASS (rt_extras_part_parent_class)->finalize (object);
}

static void
rt_extras_part_class_init (RtExtrasPartClass *klass)
{
  RtPartClass *part = RT_PART_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rt_extras_part_finalize;
  part->is_wanted = is_wanted;
  part->update = update;
  part->stop = stop;
  part->dup_status = dup_status;
  part->prepare = prepare;
  part->is_preparing = is_preparing;
  part->apply = apply;
}

static void
rt_extras_part_init (RtExtrasPart *self)
{
  self->headers = json_object_new ();
  self->reports = json_object_new ();
}
