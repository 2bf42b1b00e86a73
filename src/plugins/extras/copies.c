#include "plugins/extras/copies.h"

#include "base/paths.h"
#include "plugins/extras/handover.h"
#include "plugins/host/host.h"
#include "plugins/model/tree.h"

/* With an agent: by plugin, the copy that its last launch took. */
#define AGENT_VALUE "pluginCopies"

/* A copy names the installed `ratchet`, and switching the plugin off and on renews it. */
char *
rt_copy_name (RtPlugin *plugin)
{
  g_autofree char *ratchet = rt_command_path ();
  g_autofree char *inputs = g_strdup_printf (
      "%s %" G_GINT64_FORMAT " " PACKAGE_VERSION " %s %s", plugin->manifest->stamp,
      rt_json_int (rt_plugin_get_record (plugin), "switchedAt"), ratchet, rt_home ());
  g_autofree char *sum = g_compute_checksum_for_string (G_CHECKSUM_SHA256, inputs, -1);

  return g_strdup_printf ("%s@%.12s", plugin->name, sum);
}

char *
rt_copy_path (const char *copy)
{
  return rt_home_path ("plugin-run", "extras", copy, NULL);
}

static JsonObject *
get_agent_copies (RtAgent *agent)
{
  return rt_json_node_object (rt_agent_get_value (agent, AGENT_VALUE));
}

static char *
name_plugin (const char *copy)
{
  return g_strndup (copy, strcspn (copy, "@"));
}

void
rt_copy_note_use (const char *copy, RtAgent *agent)
{
  g_autofree char *plugin = name_plugin (copy);
  JsonObject *copies = rt_json_copy (get_agent_copies (agent));

  json_object_set_string_member (copies, plugin, copy);
  rt_agent_set_value (agent, AGENT_VALUE, rt_json_take_object (copies));
}

gboolean
rt_copy_is_used_by (const char *copy, RtAgent *agent)
{
  g_autofree char *plugin = copy != NULL && rt_agent_is_live (agent) ? name_plugin (copy) : NULL;

  return plugin != NULL && rt_json_string_is (get_agent_copies (agent), plugin, copy);
}

static gboolean
is_used_by_agent (RtAgents *agents, const char *copy)
{
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (agents)); i++)
    {
      g_autoptr (RtAgent) agent = g_list_model_get_item (G_LIST_MODEL (agents), i);

      if (rt_copy_is_used_by (copy, agent))
        return TRUE;
    }
  return FALSE;
}

void
rt_plugins_sweep_copies (RtPlugins *self)
{
  g_autofree char *folder = rt_copy_path (NULL);
  g_autoptr (GPtrArray) copies = NULL;

  if (!self->loaded || self->stopped || !rt_agents_is_loaded (self->services.agents))
    return;
  rt_handover_sweep (self->services.agents);
  copies = rt_tree_list (folder, NULL);
  self->copies_linger = FALSE;
  for (guint i = 0; copies != NULL && i < copies->len; i++)
    {
      g_autofree char *path = rt_copy_path (copies->pdata[i]);

      if (g_hash_table_contains (self->copies, copies->pdata[i]))
        continue;
      if (is_used_by_agent (self->services.agents, copies->pdata[i]))
        self->copies_linger = TRUE;
      else
        rt_plugins_discard (self, path, NULL);
    }
}
