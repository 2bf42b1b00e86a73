#include "ui/agents/attention.h"

#include "base/text.h"
#include "ui/agents/ask-cards.h"
#include "ui/agents/callout.h"
#include "ui/agents/prompt-card.h"
#include "ui/pages.h"
#include "ui/widgets/box.h"
#include "ui/widgets/fit.h"
#include "ui/widgets/steady.h"

#include <glib/gi18n.h>

struct _RtAttention
{
  AdwBin parent_instance;
  char *shown_callouts;
  RtFit *scroller;
  RtSteady *steady;
  GtkBox *prompts;
  RtAskCards *asks;
  GtkBox *callouts;
};

G_DEFINE_FINAL_TYPE (RtAttention, rt_attention, ADW_TYPE_BIN)

static gboolean
holds_focus (gpointer widget)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (widget));

  return focus != NULL && (focus == widget || gtk_widget_is_ancestor (focus, widget));
}

/* Each card sits in a row, which is what takes the focus for it. */
static GtkWidget *
row_new (GtkWidget *card)
{
  GtkWidget *row = g_object_new (ADW_TYPE_BIN, "child", card, "focusable", TRUE, NULL);

  gtk_widget_add_css_class (row, "prompt-row");
  gtk_accessible_update_relation (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_RELATION_LABELLED_BY, card,
                                  NULL, -1);
  return row;
}

static void
update_prompts (RtAttention *self, RtAgent *agent, GtkWidget *refuge)
{
  GListModel *prompts = rt_agent_get_prompts (agent);
  g_autoptr (GPtrArray) cards = g_ptr_array_new ();
  GtkWidget *next;

  for (guint i = 0; i < g_list_model_get_n_items (prompts); i++)
    {
      g_autoptr (RtPrompt) prompt = g_list_model_get_item (prompts, i);

      g_ptr_array_add (cards, rt_prompt_card_get (agent, prompt));
    }
  for (GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (self->prompts)); row; row = next)
    {
      next = gtk_widget_get_next_sibling (row);
      if (g_ptr_array_remove (cards, adw_bin_get_child (ADW_BIN (row))))
        continue;

      /* GTK would hand the focus to the next button, and a second Enter would press that. */
      if (holds_focus (row))
        gtk_widget_grab_focus (next != NULL ? next : refuge);
      adw_bin_set_child (ADW_BIN (row), NULL);
      gtk_box_remove (self->prompts, row);
      rt_fit_scroll_to_top (self->scroller);
      rt_steady_disturb (self->steady);
    }
  for (guint i = 0; i < cards->len; i++)
    {
      gtk_box_append (self->prompts, row_new (cards->pdata[i]));
      rt_steady_disturb (self->steady);
    }
}

static void
add_ending (RtAttention *self, RtAgent *agent)
{
  static const struct
  {
    const char *title;
    const char *button;
    const char *action;
  } ways_out[] = {
    [RT_TROUBLE_NONE] = { N_ ("Failed"), N_ ("Resume"), "agent.resume" },
    [RT_TROUBLE_SIGN_IN] = { N_ ("Sign-In Needed"), N_ ("Resume"), "agent.resume" },
    [RT_TROUBLE_CONVERSATION_LOST] = { N_ ("Conversation Lost"), N_ ("Start Fresh"),
                                       "agent.fresh" },
    [RT_TROUBLE_UNTRUSTED] = { N_ ("Not Started"), N_ ("Review and Trust…"), "agent.trust" },
  };
  RtOutcome outcome = rt_agent_get_outcome (agent);
  RtTrouble trouble = rt_agent_get_trouble (agent);
  const char *title = outcome == RT_OUTCOME_STOPPED       ? _ ("Stopped")
                      : outcome == RT_OUTCOME_INTERRUPTED ? _ ("Interrupted")
                                                          : _ (ways_out[trouble].title);
  const char *text = trouble == RT_TROUBLE_UNTRUSTED
                         ? _ ("This folder has Claude settings that you have not trusted yet.")
                         : rt_agent_get_error (agent);

  /* After a failed set-up, say, there is no conversation to resume. */
  gboolean never_began = outcome == RT_OUTCOME_FAILED && trouble == RT_TROUBLE_NONE
                         && rt_agent_get_session (agent)->model == NULL;

  if (outcome != RT_OUTCOME_NONE && outcome != RT_OUTCOME_OK)
    rt_callout_add_button (
        rt_callout_add (self->callouts, outcome == RT_OUTCOME_STOPPED ? "stopped" : "failed", title,
                        text),
        never_began ? _ ("Retry") : _ (ways_out[trouble].button), ways_out[trouble].action);
}

static void
update_callouts (RtAttention *self, RtAgent *agent, GtkWidget *refuge)
{
  g_auto (GStrv) work = rt_agent_dup_background (agent);
  g_autofree char *background =
      rt_agent_get_status (agent) == RT_STATUS_DONE ? g_strjoinv ("\n", work) : g_strdup ("");
  const char *error = rt_agent_get_error (agent);
  g_autofree char *all =
      g_strdup_printf ("%d %d %s\n%s", rt_agent_get_outcome (agent), rt_agent_get_trouble (agent),
                       error ? error : "", background);

  if (!rt_text_set (&self->shown_callouts, all))
    return;
  if (holds_focus (self->callouts))
    gtk_widget_grab_focus (refuge);
  rt_box_clear (self->callouts);
  add_ending (self, agent);
  if (*background != '\0')
    rt_callout_add_button (
        rt_callout_add (self->callouts, "working", _ ("Still Running"), background), _ ("Stop"),
        "agent.stop");
}

void
rt_attention_update (RtAttention *self, RtEngine *engine, RtAgent *agent, GtkWidget *refuge)
{
  update_prompts (self, agent, refuge);
  rt_ask_cards_update (self->asks, engine, rt_agent_get_asks (agent), FALSE, refuge);
  update_callouts (self, agent, refuge);
  gtk_widget_set_visible (GTK_WIDGET (self),
                          gtk_widget_get_first_child (GTK_WIDGET (self->prompts)) != NULL
                              || rt_agent_get_asks (agent) != NULL
                              || gtk_widget_get_first_child (GTK_WIDGET (self->callouts)) != NULL);
}

gboolean
rt_attention_focus (RtAttention *self)
{
  GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (self->prompts));

  return row != NULL ? gtk_widget_grab_focus (row) : rt_ask_cards_focus (self->asks);
}

static void
rt_attention_finalize (GObject *object)
{
  g_free (RT_ATTENTION (object)->shown_callouts);
  G_OBJECT_CLASS (rt_attention_parent_class)->finalize (object);
}

static void
rt_attention_class_init (RtAttentionClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rt_attention_finalize;
  g_type_ensure (RT_TYPE_ASK_CARDS);
  g_type_ensure (RT_TYPE_FIT);
  g_type_ensure (RT_TYPE_STEADY);
  gtk_widget_class_set_template_from_resource (widget_class, RT_RESOURCES "/agents/attention.ui");
  gtk_widget_class_bind_template_child (widget_class, RtAttention, scroller);
  gtk_widget_class_bind_template_child (widget_class, RtAttention, steady);
  gtk_widget_class_bind_template_child (widget_class, RtAttention, prompts);
  gtk_widget_class_bind_template_child (widget_class, RtAttention, asks);
  gtk_widget_class_bind_template_child (widget_class, RtAttention, callouts);
}

static void
rt_attention_init (RtAttention *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
