/* Holds the PC awake: for a reaction while any agent is working, and for code while it asks. */
#include "base/error.h"
#include "plugins/parts/inhibitor.h"
#include "plugins/parts/part.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE (RtAwakePart, rt_awake_part, RT, AWAKE_PART, RtPart)

struct _RtAwakePart
{
  RtPart parent_instance;
  GHashTable *working; /* RtAgents, unowned. NULL until it starts. */
  gboolean held_by_code;
  GCancellable *asked; /* For as long as there is a reason. */
  RtInhibitor *inhibitor;
  GError *refusal;
};

G_DEFINE_FINAL_TYPE (RtAwakePart, rt_awake_part, RT_TYPE_PART)

static void
inhibited_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RtAwakePart) self = user_data;
  RtPlugin *plugin = rt_part_get_plugin (RT_PART (self));
  g_autoptr (GError) error = NULL;
  RtInhibitor *inhibitor = rt_inhibitor_new_finish (result, &error);

  if (rt_error_is_cancelled (error))
    return;
  self->inhibitor = inhibitor;
  self->refusal = g_steal_pointer (&error);
  rt_plugin_log (plugin, "%s",
                 inhibitor != NULL ? _ ("Holding the PC awake") : self->refusal->message);
  rt_plugin_changed (plugin);
}

static void
release (RtAwakePart *self)
{
  g_cancellable_cancel (self->asked);
  g_clear_object (&self->asked);
  g_clear_pointer (&self->inhibitor, rt_inhibitor_free);
  g_clear_error (&self->refusal);
}

static void
reconsider (RtAwakePart *self)
{
  RtPlugin *plugin = rt_part_get_plugin (RT_PART (self));
  g_autofree char *reason = NULL;

  if (g_hash_table_size (self->working) == 0 && !self->held_by_code)
    release (self);
  else if (self->asked == NULL)
    {
      reason = g_strdup_printf (self->held_by_code ? _ ("Plugin %s is at work")
                                                   : _ ("An agent is working (plugin %s)"),
                                rt_plugin_get_name (plugin));
      self->asked = g_cancellable_new ();
      rt_inhibitor_new_async (reason, self->asked, inhibited_cb, g_object_ref (self));
    }
  rt_plugin_changed (plugin);
}

static gboolean
follows_agents (RtAwakePart *self)
{
  return rt_plugin_get_manifest (rt_part_get_plugin (RT_PART (self)))->keeps_awake;
}

static void
agent_changed_cb (RtAwakePart *self, RtAgent *agent)
{
  gboolean works = follows_agents (self) && rt_agent_get_status (agent) == RT_STATUS_WORKING;

  if (works ? g_hash_table_add (self->working, agent) : g_hash_table_remove (self->working, agent))
    reconsider (self);
}

void
rt_plugin_hold_awake (RtPlugin *plugin, gboolean hold)
{
  RtAwakePart *self = rt_plugin_find_part (plugin, rt_awake_part_get_type ());

  if (self == NULL || self->held_by_code == hold)
    return;
  self->held_by_code = hold;
  reconsider (self);
}

static void
agents_added_cb (RtAwakePart *self, guint position, guint removed, guint added, GListModel *agents)
{
  for (guint i = position; i < position + added; i++)
    {
      g_autoptr (RtAgent) agent = g_list_model_get_item (agents, i);

      agent_changed_cb (self, agent);
    }
}

static GListModel *
get_agents (RtPart *part)
{
  return G_LIST_MODEL (rt_plugin_get_services (rt_part_get_plugin (part))->agents);
}

static gboolean
is_wanted (const RtManifest *manifest)
{
  return manifest->keeps_awake
         || (manifest->main != NULL && rt_manifest_has_permission (manifest, "awake"));
}

static void
update (RtPart *part)
{
  RtAwakePart *self = RT_AWAKE_PART (part);
  GListModel *agents = get_agents (part);

  if (self->working != NULL)
    return;
  self->working = g_hash_table_new (NULL, NULL);
  g_signal_connect_swapped (agents, "agent-changed", G_CALLBACK (agent_changed_cb), self);
  g_signal_connect_swapped (agents, "items-changed", G_CALLBACK (agents_added_cb), self);
  agents_added_cb (self, 0, 0, g_list_model_get_n_items (agents), agents);
}

static void
stop (RtPart *part)
{
  RtAwakePart *self = RT_AWAKE_PART (part);

  g_signal_handlers_disconnect_by_data (get_agents (part), self);
  release (self);
  g_clear_pointer (&self->working, g_hash_table_unref);
}

gboolean
rt_plugin_holds_awake (RtPlugin *plugin)
{
  RtAwakePart *self = rt_plugin_find_part (plugin, rt_awake_part_get_type ());

  return self != NULL && self->inhibitor != NULL;
}

static char *
dup_status (RtPart *part, gboolean *is_problem)
{
  RtAwakePart *self = RT_AWAKE_PART (part);
  guint count = self->working != NULL ? g_hash_table_size (self->working) : 0;

  if (self->refusal != NULL)
    return g_strdup (self->refusal->message);
  if (self->inhibitor == NULL)
    return count == 0 && follows_agents (self)
               ? g_strdup (_ ("No agent working · the PC may sleep"))
               : NULL;
  if (count == 0)
    return g_strdup (_ ("Holding the PC awake"));
  return g_strdup_printf (ngettext ("Holding the PC awake · %u agent working",
                                    "Holding the PC awake · %u agents working", count),
                          count);
}

static void
rt_awake_part_class_init (RtAwakePartClass *klass)
{
  RtPartClass *part = RT_PART_CLASS (klass);

  part->is_wanted = is_wanted;
  part->update = update;
  part->stop = stop;
  part->dup_status = dup_status;
}

static void
rt_awake_part_init (RtAwakePart *self)
{
}
