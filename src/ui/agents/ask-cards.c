#include "ui/agents/ask-cards.h"

#include "ui/agents/callout.h"
#include "ui/widgets/steady.h"
#include "ui/widgets/toast.h"

#include <glib/gi18n.h>

struct _RtAskCards
{
  GtkBox parent_instance;
  RtAsks *asks;
};

G_DEFINE_FINAL_TYPE (RtAskCards, rt_ask_cards, GTK_TYPE_BOX)

static const char *
get_id (gpointer card)
{
  return g_object_get_data (card, "ask");
}

static void
answer (GtkWidget *card, gboolean approve)
{
  RtAskCards *self = RT_ASK_CARDS (gtk_widget_get_parent (card));
  g_autofree char *id = g_strdup (get_id (card));
  g_autoptr (GError) error = NULL;

  if (!rt_asks_answer (self->asks, id, approve, &error))
    rt_show_error (GTK_WIDGET (self), _ ("Cannot Answer"), error);
}

static void
reject_cb (GtkWidget *card)
{
  answer (card, FALSE);
}

static void
approve_cb (GtkWidget *card)
{
  answer (card, TRUE);
}

static void
add_card (RtAskCards *self, JsonObject *ask, RtAgent *agent)
{
  g_autofree char *title =
      agent != NULL ? g_strdup (rt_agent_get_title (agent))
                    : g_strdup_printf (_ ("Question From %s"), rt_json_string (ask, "plugin"));
  RtCallout *card =
      rt_callout_add (GTK_BOX (self), "waiting", title, rt_json_string (ask, "question"));
  GtkWidget *button;

  g_object_set_data_full (G_OBJECT (card), "ask", g_strdup (rt_json_string (ask, "id")), g_free);
  gtk_widget_set_focusable (GTK_WIDGET (card), TRUE);
  gtk_accessible_update_property (GTK_ACCESSIBLE (card), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  if (agent != NULL)
    {
      button = rt_callout_add_button (card, _ ("Show"), NULL);
      gtk_widget_add_css_class (button, "flat");
      gtk_widget_set_tooltip_text (button, _ ("Show the Agent"));
      gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", rt_agent_get_id (agent));
      gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.show-agent");
    }
  button = rt_callout_add_button (card, _ ("Reject"), NULL);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (reject_cb), card);
  button = rt_callout_add_button (card, _ ("Approve"), NULL);
  gtk_widget_add_css_class (button, "suggested-action");
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (approve_cb), card);
}

static void
disturb (RtAskCards *self)
{
  rt_steady_disturb (RT_STEADY (gtk_widget_get_ancestor (GTK_WIDGET (self), RT_TYPE_STEADY)));
}

void
rt_ask_cards_update (RtAskCards *self, RtEngine *engine, JsonArray *asks, gboolean name_agents,
                     GtkWidget *refuge)
{
  GtkWidget *next;
  guint kept = 0;

  self->asks = rt_engine_get_asks (engine);

  /* Asks keep their order, and new ones come last. */
  for (GtkWidget *card = gtk_widget_get_first_child (GTK_WIDGET (self)); card != NULL; card = next)
    {
      next = gtk_widget_get_next_sibling (card);
      if (rt_json_string_is (rt_json_object_at (asks, kept), "id", get_id (card)))
        {
          kept++;
          continue;
        }

      /* GTK would hand the focus to the next button, and a second Enter would press that. */
      if (gtk_widget_get_focus_child (GTK_WIDGET (self)) == card)
        gtk_widget_grab_focus (next != NULL ? next : refuge);
      gtk_box_remove (GTK_BOX (self), card);
      disturb (self);
    }
  for (guint i = kept; i < rt_json_length (asks); i++)
    {
      JsonObject *ask = rt_json_object_at (asks, i);
      const char *agent_id = name_agents ? rt_json_string (ask, "agentId") : NULL;

      add_card (self, ask,
                agent_id != NULL ? rt_agents_lookup (rt_engine_get_agents (engine), agent_id)
                                 : NULL);
      disturb (self);
    }
  gtk_widget_set_visible (GTK_WIDGET (self), rt_json_length (asks) > 0);
}

gboolean
rt_ask_cards_focus (RtAskCards *self)
{
  GtkWidget *card = gtk_widget_get_first_child (GTK_WIDGET (self));

  return card != NULL && gtk_widget_grab_focus (card);
}

static void
rt_ask_cards_class_init (RtAskCardsClass *klass)
{
}

static void
rt_ask_cards_init (RtAskCards *self)
{
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
}
