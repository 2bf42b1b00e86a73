/* The Agents page: the list beside the selected agent, or a welcome while there is none at all. */
#include "ui/agents/detail.h"
#include "ui/agents/list.h"
#include "ui/agents/new-task.h"
#include "ui/agents/warnings.h"
#include "ui/pages.h"
#include "ui/widgets/badge.h"
#include "ui/widgets/split.h"
#include "ui/widgets/toast.h"

#include <glib/gi18n.h>

#define RT_TYPE_AGENTS_PAGE (rt_agents_page_get_type ())
G_DECLARE_FINAL_TYPE (RtAgentsPage, rt_agents_page, RT, AGENTS_PAGE, GtkBox)

struct _RtAgentsPage
{
  GtkBox parent_instance;
  RtEngine *engine;
  RtAgents *agents;
  RtAgent *selected;
  RtAgentDetail *detail; /* Built for the first agent that is selected. */
  GtkWidget *warnings;
  GtkWidget *welcome;
  AdwBin *warning_slot;
  RtSplit *split;
  RtAgentList *list;
  AdwBin *detail_slot;
};

G_DEFINE_FINAL_TYPE (RtAgentsPage, rt_agents_page, GTK_TYPE_BOX)

static void
update_welcome (RtAgentsPage *self)
{
  gboolean welcome = rt_agents_is_loaded (self->agents)
                     && g_list_model_get_n_items (G_LIST_MODEL (self->agents)) == 0;
  AdwBin *slot = welcome ? self->warning_slot : rt_agent_list_get_warning_slot (self->list);
  AdwBin *old_slot = ADW_BIN (gtk_widget_get_parent (self->warnings));

  gtk_widget_set_visible (self->welcome, welcome);
  gtk_widget_set_visible (GTK_WIDGET (self->split), !welcome);
  if (old_slot != NULL && old_slot != slot)
    adw_bin_set_child (old_slot, NULL);
  adw_bin_set_child (slot, self->warnings);
}

static void
folded_cb (RtAgentsPage *self)
{
  rt_agent_detail_set_narrow (self->detail, rt_split_is_folded (self->split));
}

static void
selected_cb (RtAgentsPage *self, RtAgent *agent)
{
  if (self->detail == NULL)
    {
      self->detail = rt_agent_detail_new (self->engine);
      adw_bin_set_child (self->detail_slot, GTK_WIDGET (self->detail));
      g_signal_connect_object (self->split, "notify::folded", G_CALLBACK (folded_cb), self,
                               G_CONNECT_SWAPPED);
      folded_cb (self);
    }
  self->selected = agent;
  rt_agent_detail_set_agent (self->detail, agent);
}

static gboolean
open_agent (RtAgentsPage *self, const char *id)
{
  RtAgent *agent = rt_agents_lookup (self->agents, id);

  if (agent == NULL)
    return FALSE;
  rt_agent_list_reveal (self->list, agent);
  rt_split_show_detail (self->split);
  return TRUE;
}

static void
show (GtkWidget *page, const char *id)
{
  RtAgentsPage *self = RT_AGENTS_PAGE (page);

  if (open_agent (self, id))
    rt_agent_detail_focus (self->detail);
  else
    rt_toast (page, _ ("That agent no longer exists"));
}

static void
open_cb (GtkWidget *page, const char *action, GVariant *id)
{
  open_agent (RT_AGENTS_PAGE (page), g_variant_get_string (id, NULL));
}

static void
next_cb (GtkWidget *page, const char *action, GVariant *parameter)
{
  RtAgentsPage *self = RT_AGENTS_PAGE (page);
  g_autoptr (GPtrArray) agents = rt_agents_list (self->agents, FALSE);
  guint count = rt_agents_count (self->agents, RT_GROUP_NEEDS_YOU);
  guint current = count;

  g_ptr_array_find (agents, self->selected, &current);
  if (count == 0)
    rt_toast (page, _ ("No agent needs you"));
  else
    show (page, rt_agent_get_id (agents->pdata[current + 1 < count ? current + 1 : 0]));
}

static void
new_task_cb (GtkWidget *page, const char *action, GVariant *parameter)
{
  RtAgentsPage *self = RT_AGENTS_PAGE (page);

  rt_new_task_present (page, self->engine, self->selected);
}

static void
search_cb (GtkWidget *page, const char *action, GVariant *parameter)
{
  RtAgentsPage *self = RT_AGENTS_PAGE (page);

  rt_split_show_list (self->split);
  rt_agent_list_search (self->list);
}

static GtkWidget *
create (RtEngine *engine)
{
  RtAgentsPage *self = g_object_new (RT_TYPE_AGENTS_PAGE, NULL);

  self->engine = engine;
  self->agents = rt_engine_get_agents (engine);
  self->warnings = g_object_ref_sink (rt_warnings_new (rt_engine_get_settings (engine)));
  rt_agent_list_bind (self->list, self->agents);
  g_signal_connect_swapped (self->list, "selected", G_CALLBACK (selected_cb), self);
  g_signal_connect_object (self->agents, "items-changed", G_CALLBACK (update_welcome), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->agents, "loaded", G_CALLBACK (update_welcome), self,
                           G_CONNECT_SWAPPED);
  update_welcome (self);
  return GTK_WIDGET (self);
}

static void
update_badge (GtkWidget *badge, gpointer agents)
{
  rt_badge_set_count (badge, rt_agents_count (agents, RT_GROUP_NEEDS_YOU));
}

static void
bind_badge (RtEngine *engine, GtkWidget *badge)
{
  rt_badge_follow (badge, update_badge, rt_engine_get_agents (engine),
                   (const char *[]){ "agent-changed", "loaded", NULL });
}

static void
rt_agents_page_dispose (GObject *object)
{
  g_clear_object (&RT_AGENTS_PAGE (object)->warnings);
  G_OBJECT_CLASS (rt_agents_page_parent_class)->dispose (object);
}

static void
rt_agents_page_class_init (RtAgentsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rt_agents_page_dispose;
  g_type_ensure (RT_TYPE_AGENT_LIST);
  gtk_widget_class_install_action (widget_class, "agents.open", "s", open_cb);
  gtk_widget_class_install_action (widget_class, "agents.next-waiting", NULL, next_cb);
  gtk_widget_class_install_action (widget_class, "agents.new-task", NULL, new_task_cb);
  gtk_widget_class_install_action (widget_class, "agents.search", NULL, search_cb);
  gtk_widget_class_set_template_from_resource (widget_class, RT_RESOURCES "/agents/page.ui");
  gtk_widget_class_bind_template_child (widget_class, RtAgentsPage, welcome);
  gtk_widget_class_bind_template_child (widget_class, RtAgentsPage, warning_slot);
  gtk_widget_class_bind_template_child (widget_class, RtAgentsPage, split);
  gtk_widget_class_bind_template_child (widget_class, RtAgentsPage, list);
  gtk_widget_class_bind_template_child (widget_class, RtAgentsPage, detail_slot);
}

static void
rt_agents_page_init (RtAgentsPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

const RtPage rt_agents_page = {
  .id = "agents",
  .title = N_ ("Agents"),
  .icon = "rt-agents-symbolic",
  .create = create,
  .bind_badge = bind_badge,
  .show = show,
};
