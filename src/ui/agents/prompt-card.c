#include "ui/agents/prompt-card.h"

#include "base/text.h"
#include "ui/agents/questions.h"
#include "ui/agents/request.h"
#include "ui/pages.h"
#include "ui/text/markdown-view.h"
#include "ui/widgets/toast.h"

#include <glib/gi18n.h>

struct _RtPromptCard
{
  GtkBox parent_instance;
  RtAgent *agent;
  char *prompt_id;
  RtQuestions *questions;
  GtkLabel *title;
  GtkWidget *subagent;
  AdwBin *body;
  GtkLabel *rules;
  GtkWidget *verdicts;
  GtkButton *decline;
  GtkWidget *always;
  GtkButton *allow;
  GtkWidget *denial;
  GtkEditable *reason;
  GtkButton *deny;
};

G_DEFINE_FINAL_TYPE (RtPromptCard, rt_prompt_card, GTK_TYPE_BOX)

static void
answer (RtPromptCard *self, const RtAnswer *given)
{
  /* The answer takes the card away. */
  g_autoptr (RtPromptCard) held = g_object_ref (self);
  g_autoptr (GError) error = NULL;

  if (!rt_agent_answer (held->agent, held->prompt_id, given, &error))
    rt_show_error (GTK_WIDGET (held), _ ("Cannot Answer"), error);
}

static void
allow_cb (RtPromptCard *self)
{
  g_auto (GStrv) choices = self->questions ? rt_questions_dup_choices (self->questions) : NULL;

  if (self->questions == NULL || choices != NULL)
    answer (self, &(RtAnswer){ RT_VERDICT_ALLOW, .choices = (const char *const *) choices });
}

static void
always_cb (RtPromptCard *self)
{
  answer (self, &(RtAnswer){ RT_VERDICT_ALWAYS });
}

static void
deny_cb (RtPromptCard *self)
{
  answer (self, &(RtAnswer){ RT_VERDICT_DENY, .message = gtk_editable_get_text (self->reason) });
}

static void
ask_reason_cb (RtPromptCard *self)
{
  gtk_widget_show (self->denial);
  gtk_widget_grab_focus (GTK_WIDGET (self->reason));
  gtk_widget_hide (self->verdicts);
}

static void
take_back_cb (RtPromptCard *self)
{
  gtk_widget_show (self->verdicts);
  gtk_widget_grab_focus (GTK_WIDGET (self->decline));
  gtk_widget_hide (self->denial);
}

static void
choices_cb (RtPromptCard *self)
{
  g_auto (GStrv) choices = rt_questions_dup_choices (self->questions);

  gtk_widget_set_sensitive (GTK_WIDGET (self->allow), choices != NULL);
}

static void
set_words (RtPromptCard *self, const char *allow, const char *decline, const char *deny)
{
  gtk_button_set_label (self->allow, allow);
  gtk_button_set_label (self->decline, decline);
  gtk_button_set_label (self->deny, deny);
}

static GtkWidget *
build_questions (RtPromptCard *self, JsonArray *questions)
{
  set_words (self, _ ("Answer"), _ ("Decline…"), _ ("Decline"));
  self->questions = rt_questions_new (questions);
  g_signal_connect_swapped (self->questions, "changed", G_CALLBACK (choices_cb), self);
  g_signal_connect_swapped (self->questions, "submitted", G_CALLBACK (allow_cb), self);
  choices_cb (self);
  return GTK_WIDGET (self->questions);
}

static GtkWidget *
build_plan (RtPromptCard *self, const char *plan)
{
  set_words (self, _ ("Approve"), _ ("Keep Planning…"), _ ("Send Back"));
  return rt_markdown_view_new (plan != NULL ? plan : "");
}

static GtkWidget *
build_permission (RtPromptCard *self, RtPrompt *prompt)
{
  set_words (self, _ ("Allow"), _ ("Deny…"), _ ("Deny"));
  return rt_request_view_new (prompt);
}

static void
offer_always (RtPromptCard *self, const char *const *rules)
{
  g_autofree char *joined = g_strjoinv (", ", (GStrv) rules);
  g_autofree char *text = g_strdup_printf (_ ("Always Allow lets every agent in %1$s use %2$s"),
                                           rt_agent_get_project_name (self->agent), joined);
  g_autofree char *shown = rt_text_reveal_line (text);

  g_object_set (self->rules, "label", shown, "visible", rules[0] != NULL, NULL);
  gtk_widget_set_visible (self->always, rules[0] != NULL);
  gtk_accessible_update_relation (GTK_ACCESSIBLE (self->always),
                                  GTK_ACCESSIBLE_RELATION_DESCRIBED_BY, self->rules, NULL, -1);
}

GtkWidget *
rt_prompt_card_get (RtAgent *agent, RtPrompt *prompt)
{
  RtPromptCard *self = g_object_get_data (G_OBJECT (prompt), "card");
  JsonObject *input = rt_prompt_get_input (prompt);
  g_autofree char *heading = NULL;
  g_autofree char *summary = NULL;

  if (self != NULL)
    return GTK_WIDGET (self);
  self = g_object_new (RT_TYPE_PROMPT_CARD, NULL);
  g_object_set_data_full (G_OBJECT (prompt), "card", g_object_ref_sink (self), g_object_unref);
  heading = rt_prompt_dup_heading (prompt);
  gtk_label_set_text (self->title, heading);
  self->agent = agent;
  self->prompt_id = g_strdup (rt_prompt_get_id (prompt));
  if (rt_prompt_get_kind (prompt) == RT_PROMPT_QUESTION)
    adw_bin_set_child (self->body, build_questions (self, rt_json_array (input, "questions")));
  else if (rt_prompt_get_kind (prompt) == RT_PROMPT_PLAN)
    adw_bin_set_child (self->body, build_plan (self, rt_json_string (input, "plan")));
  else
    adw_bin_set_child (self->body, build_permission (self, prompt));
  gtk_widget_set_visible (GTK_WIDGET (self->body),
                          gtk_widget_get_visible (adw_bin_get_child (self->body)));
  offer_always (self, rt_prompt_get_always_rules (prompt));
  gtk_widget_set_visible (self->subagent, rt_prompt_is_from_subagent (prompt));
  summary = rt_prompt_summarize (prompt);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, summary,
                                  -1);
  return GTK_WIDGET (self);
}

static void
rt_prompt_card_finalize (GObject *object)
{
  g_free (RT_PROMPT_CARD (object)->prompt_id);
  G_OBJECT_CLASS (rt_prompt_card_parent_class)->finalize (object);
}

static void
rt_prompt_card_class_init (RtPromptCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rt_prompt_card_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, RT_RESOURCES "/agents/prompt-card.ui");
  gtk_widget_class_bind_template_child (widget_class, RtPromptCard, title);
  gtk_widget_class_bind_template_child (widget_class, RtPromptCard, subagent);
  gtk_widget_class_bind_template_child (widget_class, RtPromptCard, body);
  gtk_widget_class_bind_template_child (widget_class, RtPromptCard, rules);
  gtk_widget_class_bind_template_child (widget_class, RtPromptCard, verdicts);
  gtk_widget_class_bind_template_child (widget_class, RtPromptCard, decline);
  gtk_widget_class_bind_template_child (widget_class, RtPromptCard, always);
  gtk_widget_class_bind_template_child (widget_class, RtPromptCard, allow);
  gtk_widget_class_bind_template_child (widget_class, RtPromptCard, denial);
  gtk_widget_class_bind_template_child (widget_class, RtPromptCard, reason);
  gtk_widget_class_bind_template_child (widget_class, RtPromptCard, deny);
  gtk_widget_class_bind_template_callback (widget_class, allow_cb);
  gtk_widget_class_bind_template_callback (widget_class, always_cb);
  gtk_widget_class_bind_template_callback (widget_class, deny_cb);
  gtk_widget_class_bind_template_callback (widget_class, ask_reason_cb);
  gtk_widget_class_bind_template_callback (widget_class, take_back_cb);
}

static void
rt_prompt_card_init (RtPromptCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
