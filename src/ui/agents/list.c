#include "ui/agents/list.h"

#include "base/object.h"
#include "ui/agents/card.h"
#include "ui/pages.h"

#include <glib/gi18n.h>

/* GTK builds 200 rows at once before it recycles any, which would stall the window. So the list
 * starts short and grows as it is scrolled, until there is nothing more to build. */
#define ROWS_AT_ONCE 12
#define RECYCLED_FROM 200

struct _RtAgentList
{
  GtkBox parent_instance;
  RtAgents *agents;
  RtRoster *roster;
  GtkSliceListModel *slice;
  GtkSingleSelection *selection;
  RtAgent *selected;
  guint grow_source;
  GtkWidget *header;
  GtkToggleButton *archived;
  GtkSearchBar *search_bar;
  GtkEditable *search;
  AdwBin *warning_slot;
  GtkScrolledWindow *scroller;
  GtkListView *view;
  GtkWidget *nothing;
};

G_DEFINE_FINAL_TYPE (RtAgentList, rt_agent_list, GTK_TYPE_BOX)

static guint selected_signal;

static void
restore_selection (RtAgentList *self)
{
  gtk_single_selection_set_selected (self->selection,
                                     rt_roster_find (self->roster, self->selected));
}

static void
grow_past (RtAgentList *self, guint position)
{
  guint size = position < RECYCLED_FROM ? position + ROWS_AT_ONCE : G_MAXINT;

  gtk_slice_list_model_set_size (self->slice,
                                 MAX (size, gtk_slice_list_model_get_size (self->slice)));
  restore_selection (self);
}

static void
grow_cb (gpointer data)
{
  RtAgentList *self = data;

  self->grow_source = 0;
  grow_past (self, gtk_slice_list_model_get_size (self->slice));
}

/* This may run while the list is laid out, when it must not change. */
static void
scrolled_cb (RtAgentList *self, GtkAdjustment *adjustment)
{
  double page = gtk_adjustment_get_page_size (adjustment);

  if (self->grow_source == 0 && page > 0
      && gtk_adjustment_get_value (adjustment) + 1.5 * page >= gtk_adjustment_get_upper (adjustment)
      && gtk_slice_list_model_get_size (self->slice)
             < g_list_model_get_n_items (G_LIST_MODEL (self->roster)))
    self->grow_source = g_idle_add_once (grow_cb, self);
}

static void
scroll_to (RtAgentList *self, guint position)
{
  gtk_widget_activate_action (GTK_WIDGET (self->view), "list.scroll-to-item", "u", position);
}

static void
update_emptiness (RtAgentList *self)
{
  gboolean empty = g_list_model_get_n_items (G_LIST_MODEL (self->roster)) == 0
                   && rt_agents_is_loaded (self->agents);
  gboolean searching = *gtk_editable_get_text (self->search) != '\0';
  gboolean archived = gtk_toggle_button_get_active (self->archived);

  gtk_widget_set_visible (GTK_WIDGET (self->scroller), !empty);
  gtk_widget_set_visible (self->nothing, empty);
  g_object_set (self->header, "title", archived ? _ ("Archived") : _ ("Agents"), NULL);
  if (empty)
    g_object_set (self->nothing, "icon-name",
                  searching ? "system-search-symbolic" : "rt-archive-symbolic", "title",
                  searching  ? _ ("No Results Found")
                  : archived ? _ ("No Archived Agents")
                             : _ ("All Agents Are Archived"),
                  "description",
                  searching  ? _ ("Try other words")
                  : archived ? _ ("Archive an agent that you are done with, to keep it here")
                             : _ ("Start a new task, or show the archived agents"),
                  NULL);
}

static void
regrouped_cb (RtAgentList *self)
{
  restore_selection (self);
  update_emptiness (self);

  /* GTK holds on to the top row, and would put an agent that needs the owner above it, unseen. */
  if (gtk_adjustment_get_value (gtk_scrolled_window_get_vadjustment (self->scroller)) < 1)
    scroll_to (self, 0);
}

static void
scroll_to_selected (RtAgentList *self)
{
  guint position = rt_roster_find (self->roster, self->selected);

  if (position == G_MAXUINT)
    return;
  if (position >= gtk_slice_list_model_get_size (self->slice))
    grow_past (self, position);
  restore_selection (self);
  scroll_to (self, position);
}

static void
filter_cb (RtAgentList *self)
{
  gtk_slice_list_model_set_size (self->slice, ROWS_AT_ONCE);
  rt_roster_filter (self->roster, gtk_toggle_button_get_active (self->archived),
                    gtk_editable_get_text (self->search));
  update_emptiness (self);
  if (*gtk_editable_get_text (self->search) == '\0')
    scroll_to_selected (self);
}

static void
selection_cb (RtAgentList *self)
{
  RtAgent *agent = gtk_single_selection_get_selected_item (self->selection);

  if (agent != NULL && agent != self->selected)
    g_signal_emit (self, selected_signal, 0, self->selected = agent);
}

static void
activate_cb (RtAgentList *self, guint position)
{
  g_autoptr (RtAgent) agent = g_list_model_get_item (G_LIST_MODEL (self->roster), position);

  if (agent != NULL)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.show-agent", "s", rt_agent_get_id (agent));
}

static void
search_activate_cb (RtAgentList *self)
{
  filter_cb (self);
  activate_cb (self, 0);
}

void
rt_agent_list_bind (RtAgentList *self, RtAgents *agents)
{
  g_autoptr (GtkListItemFactory) factory = NULL;

  self->agents = agents;
  self->roster = rt_roster_new (agents);
  self->slice = gtk_slice_list_model_new (G_LIST_MODEL (self->roster), 0, ROWS_AT_ONCE);
  self->selection = g_object_new (GTK_TYPE_SINGLE_SELECTION, "autoselect", FALSE, NULL);
  gtk_single_selection_set_model (self->selection, G_LIST_MODEL (self->slice));
  factory = rt_agent_card_factory_new (self->roster);
  g_object_set (self->view, "factory", factory, "model", self->selection, NULL);
  g_signal_connect_object (self->selection, "notify::selected-item", G_CALLBACK (selection_cb),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->roster, "regrouped", G_CALLBACK (regrouped_cb), self,
                           G_CONNECT_SWAPPED);
  for (guint i = 0; i < 2; i++)
    g_signal_connect_object (gtk_scrolled_window_get_vadjustment (self->scroller),
                             i == 0 ? "changed" : "value-changed", G_CALLBACK (scrolled_cb), self,
                             G_CONNECT_SWAPPED);
  g_signal_connect_object (agents, "loaded", G_CALLBACK (update_emptiness), self,
                           G_CONNECT_SWAPPED);
  update_emptiness (self);
}

void
rt_agent_list_reveal (RtAgentList *self, RtAgent *agent)
{
  if (rt_roster_find (self->roster, agent) == G_MAXUINT)
    {
      gtk_search_bar_set_search_mode (self->search_bar, FALSE);
      gtk_toggle_button_set_active (self->archived, rt_agent_is_archived (agent));
      filter_cb (self);
    }
  self->selected = agent;
  scroll_to_selected (self);
  g_signal_emit (self, selected_signal, 0, agent);
}

void
rt_agent_list_search (RtAgentList *self)
{
  gtk_search_bar_set_search_mode (self->search_bar, TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
}

AdwBin *
rt_agent_list_get_warning_slot (RtAgentList *self)
{
  return self->warning_slot;
}

static void
rt_agent_list_dispose (GObject *object)
{
  RtAgentList *self = RT_AGENT_LIST (object);

  g_clear_handle_id (&self->grow_source, g_source_remove);
  G_OBJECT_CLASS (rt_agent_list_parent_class)->dispose (object);
  g_clear_object (&self->selection);
  g_clear_object (&self->slice);
}

static void
rt_agent_list_class_init (RtAgentListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rt_agent_list_dispose;
  selected_signal = rt_signal_new ("selected", RT_TYPE_AGENT_LIST, RT_TYPE_AGENT);
  gtk_widget_class_set_template_from_resource (widget_class, RT_RESOURCES "/agents/list.ui");
  gtk_widget_class_bind_template_child (widget_class, RtAgentList, header);
  gtk_widget_class_bind_template_child (widget_class, RtAgentList, archived);
  gtk_widget_class_bind_template_child (widget_class, RtAgentList, search_bar);
  gtk_widget_class_bind_template_child (widget_class, RtAgentList, search);
  gtk_widget_class_bind_template_child (widget_class, RtAgentList, warning_slot);
  gtk_widget_class_bind_template_child (widget_class, RtAgentList, scroller);
  gtk_widget_class_bind_template_child (widget_class, RtAgentList, view);
  gtk_widget_class_bind_template_child (widget_class, RtAgentList, nothing);
  gtk_widget_class_bind_template_callback (widget_class, filter_cb);
  gtk_widget_class_bind_template_callback (widget_class, activate_cb);
  gtk_widget_class_bind_template_callback (widget_class, search_activate_cb);
}

static void
rt_agent_list_init (RtAgentList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_search_bar_connect_entry (self->search_bar, self->search);
}
