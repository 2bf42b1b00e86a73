#include "ui/transcript/composer.h"

#include "base/object.h"
#include "base/text.h"
#include "ui/pages.h"
#include "ui/transcript/attachments.h"
#include "ui/transcript/command-list.h"
#include "ui/transcript/incoming-text.h"
#include "ui/transcript/long-text.h"

#include <glib/gi18n.h>

#define PROMPT_HEIGHT 130
#define STORE_DELAY_MS 500

struct _RtComposer
{
  GtkBox parent_instance;
  RtCommandList *commands;
  RtAttachments *attachments;
  GtkWidget *problem;
  GtkScrolledWindow *scroller;
  GtkTextView *view;
  GtkTextBuffer *buffer;
  GtkWidget *placeholder;
  GtkWidget *send;

  RtAgent *agent;
  RtDraft *draft;
  char *project_id;
  guint store_id;
  gboolean composing; /* The input method holds text that is not in the buffer yet. */
  gboolean sending;
};

/* A message on its way, whose draft the composer may no longer show when it has gone. */
typedef struct
{
  RtComposer *composer;
  RtDraft *draft;
  char *text; /* What the draft had at the start. */
  GStrv image_paths;
} Errand;

G_DEFINE_FINAL_TYPE (RtComposer, rt_composer, GTK_TYPE_BOX)

static guint changed_signal;
static guint submit_signal;

static Errand *
errand_new (RtComposer *self)
{
  Errand errand = { g_object_ref (self), self->draft, g_strdup (rt_draft_get_text (self->draft)),
                    rt_draft_dup_image_paths (self->draft) };

  return g_memdup2 (&errand, sizeof errand);
}

static void
errand_free (Errand *errand)
{
  g_object_unref (errand->composer);
  g_free (errand->text);
  g_strfreev (errand->image_paths);
  g_free (errand);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Errand, errand_free)

char *
rt_composer_dup_text (RtComposer *self)
{
  return rt_long_text_dup_whole (self->buffer);
}

GPtrArray *
rt_composer_dup_images (RtComposer *self, GError **error)
{
  return self->draft != NULL ? rt_draft_read_images (self->draft, error) : g_ptr_array_new ();
}

gboolean
rt_composer_is_ready (RtComposer *self)
{
  g_autofree char *text = NULL;

  g_object_get (self->buffer, "text", &text, NULL);
  return self->draft != NULL && !self->sending && !rt_attachments_is_busy (self->attachments)
         && (!rt_text_is_blank (text) || gtk_widget_get_visible (GTK_WIDGET (self->attachments)));
}

static void
show_problem (RtComposer *self, const char *message)
{
  g_autofree char *shown = rt_text_reveal (message);

  gtk_label_set_label (GTK_LABEL (self->problem), shown);
  gtk_widget_set_visible (self->problem, message != NULL);
}

static void
update_cb (RtComposer *self)
{
  gtk_widget_set_visible (self->placeholder,
                          gtk_text_buffer_get_char_count (self->buffer) == 0 && !self->composing);
  gtk_widget_set_sensitive (self->send, rt_composer_is_ready (self));
  g_signal_emit (self, changed_signal, 0);
}

static void
store (gpointer data)
{
  RtComposer *self = data;
  g_autofree char *text = rt_composer_dup_text (self);

  g_clear_handle_id (&self->store_id, g_source_remove);
  if (self->draft != NULL)
    rt_draft_set_text (self->draft, text);
}

static void
store_pending (RtComposer *self)
{
  if (self->store_id != 0)
    store (self);
}

static void
text_changed_cb (RtComposer *self)
{
  g_autofree char *text = NULL;

  /* Megabytes are too much to store at each key. */
  if (self->draft == NULL || !rt_long_text_is_held (self->buffer))
    store (self);
  else if (self->store_id == 0)
    self->store_id = g_timeout_add_once (STORE_DELAY_MS, store, self);
  g_object_get (self->buffer, "text", &text, NULL);
  rt_command_list_update (self->commands, self->project_id, text);
  show_problem (self, NULL);
  update_cb (self);
}

static void
preedit_changed_cb (RtComposer *self, const char *preedit)
{
  self->composing = preedit != NULL && *preedit != '\0';
  update_cb (self);
}

static void
chosen_cb (RtComposer *self, const char *text)
{
  gtk_text_buffer_set_text (self->buffer, text, -1);
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
}

static void
paste_cb (RtComposer *self)
{
  if (self->draft != NULL && !rt_attachments_paste (self->attachments))
    rt_incoming_text_paste (self->view);
  g_signal_stop_emission_by_name (self->view, "paste-clipboard");
}

static void
show_draft (RtComposer *self, RtDraft *draft)
{
  store_pending (self);

  /* Replacing the text goes by way of an empty one, which no draft should be told. */
  self->draft = NULL;
  gtk_text_view_reset_im_context (self->view);
  rt_long_text_reset (self->buffer, draft != NULL ? rt_draft_get_text (draft) : "");
  self->draft = draft;
  rt_incoming_text_set_draft (self->view, draft);
  show_problem (self, NULL);
  rt_attachments_show (self->attachments, draft);
}

void
rt_composer_clear (RtComposer *self)
{
  g_clear_handle_id (&self->store_id, g_source_remove);
  if (self->draft != NULL)
    rt_draft_clear (self->draft);
  show_draft (self, self->draft);
}

static void
said_cb (GObject *agent, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (Errand) sent = user_data;
  RtComposer *self = sent->composer;
  g_autoptr (GError) error = NULL;

  self->sending = FALSE;
  store_pending (self);
  if (rt_agent_say_finish (RT_AGENT (agent), result, &error))
    rt_draft_remove_sent (sent->draft, sent->text, (const char *const *) sent->image_paths);
  if (self->view == NULL)
    return;
  if (error != NULL)
    show_problem (self, error->message);
  else if (sent->draft == self->draft)
    {
      show_draft (self, self->draft);
      g_signal_emit (self, submit_signal, 0);
    }
  update_cb (self);
}

/* A small message goes at once, so that the next key finds the composer empty. */
static gboolean
say (RtComposer *self, GError **error)
{
  g_autoptr (GPtrArray) images = rt_composer_dup_images (self, error);
  RtMessage message = { rt_draft_get_text (self->draft), images };

  if (images == NULL)
    return FALSE;
  if (images->len > 0 || rt_long_text_is_held (self->buffer))
    {
      self->sending = TRUE;
      rt_agent_say_async (self->agent, &message, said_cb, errand_new (self));
      update_cb (self);
      return TRUE;
    }
  if (!rt_agent_say (self->agent, &message, error))
    return FALSE;
  rt_composer_clear (self);
  g_signal_emit (self, submit_signal, 0);
  return TRUE;
}

static void
submit (RtComposer *self)
{
  g_autoptr (GError) error = NULL;

  if (!rt_composer_is_ready (self))
    return;
  store_pending (self);
  if (self->agent == NULL)
    g_signal_emit (self, submit_signal, 0);
  else if (!say (self, &error))
    show_problem (self, error->message);
}

static gboolean
key_pressed_cb (RtComposer *self, guint key, guint code, GdkModifierType state,
                GtkEventController *controller)
{
  if (key == GDK_KEY_KP_Enter || key == GDK_KEY_ISO_Enter)
    key = GDK_KEY_Return;

  /* While something is half composed, every key belongs to the input method. */
  if (self->composing || (state & (GDK_SHIFT_MASK | GDK_ALT_MASK)) != 0)
    return FALSE;
  if (key != GDK_KEY_Return)
    return rt_command_list_handle_key (self->commands, key);

  /* Some input methods compose in a window of their own, and show us nothing of it. */
  if (!gtk_text_view_im_context_filter_keypress (
          self->view, gtk_event_controller_get_current_event (controller))
      && !rt_command_list_handle_key (self->commands, key))
    submit (self);
  return TRUE;
}

static void
set_names (RtComposer *self, const char *label, const char *placeholder)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                  -1);
  gtk_label_set_label (GTK_LABEL (self->placeholder), placeholder);
}

void
rt_composer_set_agent (RtComposer *self, RtAgent *agent)
{
  if (!g_set_object (&self->agent, agent))
    return;
  rt_composer_set_project_id (self, agent != NULL ? rt_agent_get_project_id (agent) : NULL);
  show_draft (self, agent != NULL ? rt_draft_get (rt_agent_get_id (agent)) : NULL);
}

void
rt_composer_set_draft_key (RtComposer *self, const char *key)
{
  set_names (self, _ ("Prompt"), _ ("What should the agent do?"));
  gtk_scrolled_window_set_min_content_height (self->scroller, PROMPT_HEIGHT);
  gtk_widget_hide (self->send);
  show_draft (self, rt_draft_get (key));
}

void
rt_composer_set_project_id (RtComposer *self, const char *project_id)
{
  rt_text_set (&self->project_id, project_id);
}

static gboolean
rt_composer_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (RT_COMPOSER (widget)->view));
}

static void
rt_composer_dispose (GObject *object)
{
  RtComposer *self = RT_COMPOSER (object);

  store_pending (self);

  if (self->view != NULL)
    {
      rt_incoming_text_set_draft (self->view, NULL);

      /* A text view drops its preedit as it goes, when our other children may be gone already. */
      g_signal_handlers_disconnect_by_data (g_steal_pointer (&self->view), self);
    }
  self->draft = NULL;
  g_clear_object (&self->agent);
  g_clear_pointer (&self->project_id, g_free);
  G_OBJECT_CLASS (rt_composer_parent_class)->dispose (object);
}

static void
rt_composer_class_init (RtComposerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rt_composer_dispose;
  widget_class->grab_focus = rt_composer_grab_focus;
  changed_signal = rt_signal_new ("changed", RT_TYPE_COMPOSER, G_TYPE_NONE);
  submit_signal = rt_signal_new ("submit", RT_TYPE_COMPOSER, G_TYPE_NONE);
  g_type_ensure (RT_TYPE_ATTACHMENTS);
  g_type_ensure (RT_TYPE_COMMAND_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               RT_RESOURCES "/transcript/composer.ui");
  gtk_widget_class_bind_template_child (widget_class, RtComposer, commands);
  gtk_widget_class_bind_template_child (widget_class, RtComposer, attachments);
  gtk_widget_class_bind_template_child (widget_class, RtComposer, problem);
  gtk_widget_class_bind_template_child (widget_class, RtComposer, scroller);
  gtk_widget_class_bind_template_child (widget_class, RtComposer, view);
  gtk_widget_class_bind_template_child (widget_class, RtComposer, buffer);
  gtk_widget_class_bind_template_child (widget_class, RtComposer, placeholder);
  gtk_widget_class_bind_template_child (widget_class, RtComposer, send);
  gtk_widget_class_bind_template_callback (widget_class, chosen_cb);
  gtk_widget_class_bind_template_callback (widget_class, update_cb);
  gtk_widget_class_bind_template_callback (widget_class, show_problem);
  gtk_widget_class_bind_template_callback (widget_class, text_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, preedit_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, paste_cb);
  gtk_widget_class_bind_template_callback (widget_class, key_pressed_cb);
  gtk_widget_class_bind_template_callback (widget_class, rt_attachments_pick);
  gtk_widget_class_bind_template_callback (widget_class, submit);
}

static void
rt_composer_init (RtComposer *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  rt_long_text_guard (self->buffer);
  rt_incoming_text_accept (self->view);
  set_names (self, _ ("Message"), _ ("Write a message, or / for commands"));
  rt_attachments_accept_drops (self->attachments, GTK_WIDGET (self));
  update_cb (self);
}
