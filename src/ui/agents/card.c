#include "ui/agents/card.h"

#include "base/text.h"
#include "ui/agents/format.h"
#include "ui/pages.h"
#include "ui/widgets/box.h"

#include <glib/gi18n.h>

struct _RtAgentCard
{
  GtkBox parent_instance;
  RtRoster *roster;
  RtAgent *agent;
  char *shown_extras;
  GtkLabel *heading;
  GtkWidget *body;
  GtkImage *icon;
  GtkLabel *title;
  GtkLabel *plugin;
  GtkLabel *time;
  GtkLabel *status;
  GtkLabel *place;
  GtkLabel *cost;
  GtkBox *extras;
};

G_DEFINE_FINAL_TYPE (RtAgentCard, rt_agent_card, GTK_TYPE_BOX)

static const char *const group_titles[] = { N_ ("Needs You"), N_ ("Working"), N_ ("Done") };

static void
update_heading (RtAgentCard *self)
{
  guint count = self->agent != NULL ? rt_roster_count_led_by (self->roster, self->agent) : 0;
  g_autofree char *markup = NULL;

  gtk_widget_set_visible (GTK_WIDGET (self->heading), count > 0);
  if (count == 0)
    return;
  markup = g_markup_printf_escaped ("%s  <span alpha='50%%'>%u</span>",
                                    _ (group_titles[rt_agent_get_group (self->agent)]), count);
  gtk_label_set_markup (self->heading, markup);
}

static GtkBox *
add_extra (RtAgentCard *self, const char *icon, const char *text, const char *tooltip)
{
  GtkBox *row = g_object_new (GTK_TYPE_BOX, "spacing", 6, "visible", FALSE, "css-classes",
                              (const char *[]){ "extra", "caption", NULL }, NULL);

  /* For a visible widget's new tooltip, GTK waits for the display to say where the pointer is. */
  gtk_widget_set_tooltip_text (GTK_WIDGET (row), tooltip);
  gtk_widget_show (GTK_WIDGET (row));
  gtk_box_append (row, g_object_new (GTK_TYPE_IMAGE, "icon-name", icon, NULL));
  gtk_box_append (row, g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", TRUE,
                                     "ellipsize", PANGO_ELLIPSIZE_END, NULL));
  gtk_box_append (self->extras, GTK_WIDGET (row));
  return row;
}

static void
stop_cb (RtAgentCard *self)
{
  rt_agent_stop (self->agent);
}

static void
add_background (RtAgentCard *self, const char *text)
{
  g_autofree char *tooltip = g_strdup_printf (_ ("Still running: %s"), text);
  GtkWidget *stop = gtk_button_new_with_label (_ ("Stop"));
  GtkBox *row = add_extra (self, "rt-working-symbolic", text, tooltip);

  g_signal_connect_swapped (stop, "clicked", G_CALLBACK (stop_cb), self);
  gtk_widget_add_css_class (GTK_WIDGET (row), "running");
  gtk_box_append (row, stop);
}

/* Few cards have notes or background work, so these rows are not in the template. */
static void
update_extras (RtAgentCard *self)
{
  g_autoptr (JsonNode) node = rt_json_take_array (rt_agent_dup_notes (self->agent));
  JsonArray *notes = json_node_get_array (node);
  g_auto (GStrv) work = rt_agent_dup_background (self->agent);
  g_autofree char *background =
      rt_agent_get_status (self->agent) == RT_STATUS_DONE ? g_strjoinv (", ", work) : g_strdup ("");
  g_autofree char *printed = rt_json_print (node, FALSE);
  g_autofree char *all = g_strconcat (printed, background, NULL);

  if (!rt_text_set (&self->shown_extras, all))
    return;
  rt_box_clear (self->extras);
  for (guint i = 0; i < rt_json_length (notes); i++)
    {
      JsonObject *note = rt_json_object_at (notes, i);
      g_autofree char *text = rt_text_summarize (rt_json_string (note, "text"), 500);
      const char *plugin = rt_json_string (note, "plugin");
      g_autofree char *tooltip =
          g_str_has_prefix (text, plugin)
              ? g_strdup (text)
              : g_strconcat (plugin, C_ ("between a label and its text", ": "), text, NULL);

      add_extra (self, "rt-plugins-symbolic", text, tooltip);
    }
  if (*background != '\0')
    add_background (self, background);
  gtk_widget_set_visible (GTK_WIDGET (self->extras),
                          rt_json_length (notes) > 0 || *background != '\0');
}

static void
update (RtAgentCard *self)
{
  RtAgent *agent = self->agent;
  const char *state = rt_agent_get_state (agent);
  g_autofree char *icon = g_strdup_printf ("rt-%s-symbolic", state);
  g_autofree char *status = rt_agent_dup_status_line (agent);
  g_autofree char *time = rt_format_time (rt_agent_get_updated (agent));
  g_autofree char *place = rt_format_checkout (agent);
  g_autofree char *cost = rt_format_cost (agent);
  g_autofree char *spoken = g_strdup_printf ("%s, %s: %s", rt_agent_get_title (agent),
                                             _ (group_titles[rt_agent_get_group (agent)]), status);

  if (!gtk_widget_has_css_class (self->body, state))
    {
      gtk_widget_set_css_classes (self->body,
                                  (const char *[]){ "horizontal", "agent-card", state, NULL });
      gtk_image_set_from_icon_name (self->icon, icon);
    }
  gtk_label_set_text (self->title, rt_agent_get_title (agent));
  rt_label_show_text (self->plugin, rt_agent_get_plugin (agent));
  gtk_label_set_text (self->status, status);
  gtk_label_set_text (self->time, time);
  gtk_label_set_text (self->place, place);
  gtk_label_set_text (self->cost, cost);
  gtk_widget_set_visible (GTK_WIDGET (self->cost), *cost != '\0');
  gtk_accessible_update_property (GTK_ACCESSIBLE (gtk_widget_get_parent (GTK_WIDGET (self))),
                                  GTK_ACCESSIBLE_PROPERTY_LABEL, spoken, -1);
  update_extras (self);
}

static gboolean
status_tooltip_cb (RtAgentCard *self, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  gtk_tooltip_set_text (tooltip, gtk_label_get_text (self->status));
  return pango_layout_is_ellipsized (gtk_label_get_layout (self->status));
}

/* A list can activate on a single click, but would then also select whatever the pointer passes. */
static void
released_cb (RtAgentCard *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "agents.open", "s", rt_agent_get_id (self->agent));
}

static void
setup_cb (RtRoster *roster, GtkListItem *item)
{
  RtAgentCard *self = g_object_new (RT_TYPE_AGENT_CARD, NULL);

  self->roster = roster;
  gtk_list_item_set_child (item, GTK_WIDGET (self));
}

static void
bind_cb (RtRoster *roster, GtkListItem *item)
{
  RtAgentCard *self = RT_AGENT_CARD (gtk_list_item_get_child (item));

  self->agent = gtk_list_item_get_item (item);
  g_signal_connect_swapped (self->agent, "changed", G_CALLBACK (update), self);
  g_signal_connect_swapped (roster, "regrouped", G_CALLBACK (update_heading), self);
  update (self);
  update_heading (self);
}

static void
unbind_cb (RtRoster *roster, GtkListItem *item)
{
  RtAgentCard *self = RT_AGENT_CARD (gtk_list_item_get_child (item));

  g_signal_handlers_disconnect_by_data (g_steal_pointer (&self->agent), self);
  g_signal_handlers_disconnect_by_data (roster, self);
}

GtkListItemFactory *
rt_agent_card_factory_new (RtRoster *roster)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_object_set_data_full (G_OBJECT (factory), "roster", g_object_ref (roster), g_object_unref);
  g_signal_connect_swapped (factory, "setup", G_CALLBACK (setup_cb), roster);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (bind_cb), roster);
  g_signal_connect_swapped (factory, "unbind", G_CALLBACK (unbind_cb), roster);
  return factory;
}

/* The window gains or loses the focus: a time from yesterday becomes a date without a timer. */
static void
rt_agent_card_state_flags_changed (GtkWidget *widget, GtkStateFlags previous)
{
  RtAgentCard *self = RT_AGENT_CARD (widget);

  GTK_WIDGET_CLASS (rt_agent_card_parent_class)->state_flags_changed (widget, previous);
  if (self->agent != NULL && gtk_widget_get_mapped (widget) && previous & GTK_STATE_FLAG_BACKDROP)
    update (self);
}

static void
rt_agent_card_finalize (GObject *object)
{
  g_free (RT_AGENT_CARD (object)->shown_extras);
  G_OBJECT_CLASS (rt_agent_card_parent_class)->finalize (object);
}

static void
rt_agent_card_class_init (RtAgentCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rt_agent_card_finalize;
  widget_class->state_flags_changed = rt_agent_card_state_flags_changed;
  gtk_widget_class_set_template_from_resource (widget_class, RT_RESOURCES "/agents/card.ui");
  gtk_widget_class_bind_template_child (widget_class, RtAgentCard, heading);
  gtk_widget_class_bind_template_child (widget_class, RtAgentCard, body);
  gtk_widget_class_bind_template_child (widget_class, RtAgentCard, icon);
  gtk_widget_class_bind_template_child (widget_class, RtAgentCard, title);
  gtk_widget_class_bind_template_child (widget_class, RtAgentCard, time);
  gtk_widget_class_bind_template_child (widget_class, RtAgentCard, plugin);
  gtk_widget_class_bind_template_child (widget_class, RtAgentCard, status);
  gtk_widget_class_bind_template_child (widget_class, RtAgentCard, place);
  gtk_widget_class_bind_template_child (widget_class, RtAgentCard, cost);
  gtk_widget_class_bind_template_child (widget_class, RtAgentCard, extras);
  gtk_widget_class_bind_template_callback (widget_class, released_cb);
  gtk_widget_class_bind_template_callback (widget_class, status_tooltip_cb);
}

static void
rt_agent_card_init (RtAgentCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
