#include "ui/agents/questions.h"

#include "base/object.h"
#include "base/text.h"
#include "ui/widgets/box.h"

#include <glib/gi18n.h>

/* It has a box for each question, which ends in the check buttons and then the entry. */
struct _RtQuestions
{
  GtkBox parent_instance;
};

G_DEFINE_FINAL_TYPE (RtQuestions, rt_questions, GTK_TYPE_BOX)

static guint changed_signal;
static guint submitted_signal;

static void
changed_cb (RtQuestions *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static void
submit_cb (RtQuestions *self)
{
  g_signal_emit (self, submitted_signal, 0);
}

/* For a single choice, the owner's own words replace the option. */
static void
own_words_cb (GtkEditable *entry, GtkCheckButton *option)
{
  if (*gtk_editable_get_text (entry) != '\0')
    gtk_check_button_set_active (option, FALSE);
}

static GtkCheckButton *
option_new (JsonObject *option)
{
  const char *label = rt_json_string (option, "label");
  const char *description = rt_json_string (option, "description");
  const char *preview = rt_json_string (option, "preview");
  GtkBox *words = rt_column_new (0);
  GtkCheckButton *button = g_object_new (GTK_TYPE_CHECK_BUTTON, "child", words, NULL);
  GtkLabel *name = rt_box_add_text (words, label, NULL);

  if (!rt_text_is_blank (description))
    rt_box_add_text (words, description, "aside");
  if (!rt_text_is_blank (preview))
    rt_box_add_text (words, preview, "verbatim");
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  gtk_label_get_text (name), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  description != NULL ? description : "", -1);
  g_object_set_data_full (G_OBJECT (button), "label", g_strdup (label), g_free);
  return button;
}

static void
add_question (RtQuestions *self, JsonObject *question)
{
  JsonArray *options = rt_json_array (question, "options");
  gboolean single = !rt_json_bool (question, "multiSelect");
  GtkBox *box = rt_column_new (2);
  GtkLabel *text = rt_box_add_text (box, rt_json_string (question, "question"), "question");
  g_autofree char *name = g_strdup_printf (_ ("Your own answer to: %s"), gtk_label_get_text (text));
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "placeholder-text", _ ("Something else"),
                                   "margin-top", 4, NULL);
  GtkCheckButton *first = NULL;

  for (guint i = 0; i < rt_json_length (options); i++)
    {
      GtkCheckButton *option = option_new (rt_json_object_at (options, i));

      if (single)
        {
          gtk_check_button_set_group (option, first);
          g_signal_connect_object (entry, "changed", G_CALLBACK (own_words_cb), option, 0);
        }
      first = first != NULL ? first : option;
      g_signal_connect_swapped (option, "toggled", G_CALLBACK (changed_cb), self);
      gtk_box_append (box, GTK_WIDGET (option));
    }
  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  g_signal_connect_swapped (entry, "changed", G_CALLBACK (changed_cb), self);
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (submit_cb), self);
  gtk_box_append (box, entry);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (box));
}

RtQuestions *
rt_questions_new (JsonArray *questions)
{
  RtQuestions *self = g_object_new (RT_TYPE_QUESTIONS, "orientation", GTK_ORIENTATION_VERTICAL,
                                    "spacing", 14, NULL);

  for (guint i = 0; i < rt_json_length (questions); i++)
    add_question (self, rt_json_object_at (questions, i));
  return self;
}

/* Words that were typed before an option was picked go along, since they are still on screen. */
static char *
read_choice (GtkWidget *box)
{
  GString *choice = g_string_new (NULL);

  for (GtkWidget *child = gtk_widget_get_first_child (box); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      const char *part = NULL;

      if (GTK_IS_EDITABLE (child))
        part = gtk_editable_get_text (GTK_EDITABLE (child));
      else if (GTK_IS_CHECK_BUTTON (child)
               && gtk_check_button_get_active (GTK_CHECK_BUTTON (child)))
        part = g_object_get_data (G_OBJECT (child), "label");
      if (!rt_text_is_blank (part))
        rt_text_append_item (choice, ", ", part);
    }
  return g_string_free (choice, FALSE);
}

GStrv
rt_questions_dup_choices (RtQuestions *self)
{
  g_autoptr (GStrvBuilder) choices = g_strv_builder_new ();

  for (GtkWidget *box = gtk_widget_get_first_child (GTK_WIDGET (self)); box != NULL;
       box = gtk_widget_get_next_sibling (box))
    {
      g_autofree char *choice = read_choice (box);

      if (*choice == '\0')
        return NULL;
      g_strv_builder_add (choices, choice);
    }
  return g_strv_builder_end (choices);
}

static void
rt_questions_class_init (RtQuestionsClass *klass)
{
  changed_signal = rt_signal_new ("changed", RT_TYPE_QUESTIONS, G_TYPE_NONE);
  submitted_signal = rt_signal_new ("submitted", RT_TYPE_QUESTIONS, G_TYPE_NONE);
}

static void
rt_questions_init (RtQuestions *self)
{
}
