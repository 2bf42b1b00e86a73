#include "ui/agents/ask-cards.h"
#include "ui/plugins/lines.h"
#include "ui/plugins/sections/sections.h"
#include "ui/widgets/steady.h"

#include <glib/gi18n.h>

struct _RtPluginNow
{
  RtPluginSection parent_instance;
  RtAskCards *asks;
  GtkListBox *list;
  GtkFilterListModel *running;
};

G_DEFINE_FINAL_TYPE (RtPluginNow, rt_plugin_now, RT_TYPE_PLUGIN_SECTION)

static gboolean
is_running (gpointer agent, gpointer name)
{
  return g_strcmp0 (rt_agent_get_plugin (agent), name) == 0
         && rt_agent_get_status (agent) != RT_STATUS_DONE;
}

static void
update_row (AdwActionRow *row, RtAgent *agent)
{
  g_autofree char *status = rt_agent_dup_status_line (agent);

  g_object_set (row, "title", rt_agent_get_title (agent), "subtitle", status, NULL);
}

static GtkWidget *
row_new (gpointer agent, gpointer user_data)
{
  AdwActionRow *row =
      g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable", TRUE, NULL);

  adw_action_row_add_suffix (row, gtk_image_new_from_icon_name ("go-next-symbolic"));
  gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "s", rt_agent_get_id (agent));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "win.show-agent");
  g_signal_connect_object (agent, "changed", G_CALLBACK (update_row), row, G_CONNECT_SWAPPED);
  update_row (row, agent);
  return GTK_WIDGET (row);
}

/* Only a plugin with code starts agents, but ratchet may ask in the name of one without. */
static gboolean
update (RtPluginSection *section, RtPlugin *plugin)
{
  RtPluginNow *self = RT_PLUGIN_NOW (section);
  RtEngine *engine = rt_plugin_section_get_engine (self);
  g_autoptr (JsonArray) asks =
      rt_asks_list (rt_engine_get_asks (engine), rt_plugin_get_name (plugin));
  gboolean has_code = rt_plugin_get_manifest (plugin)->has_code;

  gtk_widget_set_visible (GTK_WIDGET (self->list), has_code);
  rt_ask_cards_update (self->asks, engine, asks, TRUE, GTK_WIDGET (self->list));
  return has_code || rt_json_length (asks) > 0;
}

static void
asks_changed_cb (RtPluginSection *section)
{
  gtk_widget_set_visible (GTK_WIDGET (section),
                          update (section, rt_plugin_section_get_plugin (section)));
}

static void
agent_changed_cb (RtPluginNow *self, RtAgent *agent)
{
  if (g_strcmp0 (rt_agent_get_plugin (agent),
                 rt_plugin_get_name (rt_plugin_section_get_plugin (self)))
      == 0)
    gtk_filter_changed (gtk_filter_list_model_get_filter (self->running),
                        GTK_FILTER_CHANGE_DIFFERENT);
}

static void
attach (RtPluginSection *section, RtEngine *engine, RtPlugin *plugin)
{
  RtPluginNow *self = RT_PLUGIN_NOW (section);
  RtAgents *agents = rt_engine_get_agents (engine);
  GtkCustomFilter *filter =
      gtk_custom_filter_new (is_running, g_strdup (rt_plugin_get_name (plugin)), g_free);
  g_autoptr (GtkFilterListModel) running =
      gtk_filter_list_model_new (g_object_ref (G_LIST_MODEL (agents)), GTK_FILTER (filter));

  self->running = running;
  g_signal_connect_object (rt_engine_get_asks (engine), "changed", G_CALLBACK (asks_changed_cb),
                           self, G_CONNECT_SWAPPED);
  gtk_list_box_bind_model (self->list, G_LIST_MODEL (running), row_new, NULL, NULL);
  g_signal_connect_object (agents, "agent-changed", G_CALLBACK (agent_changed_cb), self,
                           G_CONNECT_SWAPPED);
}

static void
rt_plugin_now_class_init (RtPluginNowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  RT_PLUGIN_SECTION_CLASS (klass)->attach = attach;
  RT_PLUGIN_SECTION_CLASS (klass)->update = update;
  g_type_ensure (RT_TYPE_ASK_CARDS);
  g_type_ensure (RT_TYPE_STEADY);
  gtk_widget_class_set_template_from_resource (widget_class, RT_SECTION_UI ("now"));
  gtk_widget_class_bind_template_child (widget_class, RtPluginNow, list);
  gtk_widget_class_bind_template_child (widget_class, RtPluginNow, asks);
}

static void
rt_plugin_now_init (RtPluginNow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  rt_list_set_placeholder (self->list, _ ("No running agents"));
}
