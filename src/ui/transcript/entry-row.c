#include "ui/transcript/entry-row.h"

#include "base/error.h"
#include "base/object.h"
#include "base/text.h"
#include "claude/tools.h"
#include "ui/text/code-view.h"
#include "ui/text/markdown-view.h"
#include "ui/text/pieces.h"
#include "ui/transcript/thumbnail.h"
#include "ui/transcript/tool-details.h"

#include <glib/gi18n.h>

/* The owner's choice is kept on the entry, which outlives its rows. */
#define FOLD_KEY "rt-fold"
#define LABEL_BYTES 4000
#define LONG_TEXT_ROWS 20
#define THUMBNAIL_SIZE 96
#define FOLD_INDENT 24

typedef enum
{
  FOLD_UNTOUCHED,
  FOLD_OPEN,
  FOLD_CLOSED,
} Fold;

struct _RtEntryRow
{
  GtkBox parent_instance;
  RtAgent *agent;
  RtEntry *entry;
  GListModel *entries; /* For a failure: the list that it is in. */
  GtkButton *summary;  /* For an entry that folds. */
  AdwBin *body;
  GCancellable *loading;
};

G_DEFINE_FINAL_TYPE (RtEntryRow, rt_entry_row, GTK_TYPE_BOX)

static guint unfolding_signal;

static GtkWidget *
plain_text_new (const char *text)
{
  g_autofree char *shown = NULL;

  if (strnlen (text, LABEL_BYTES) == LABEL_BYTES)
    return rt_code_view_new (_ ("Text"), text, NULL, LONG_TEXT_ROWS);
  shown = rt_text_reveal (text);
  return rt_paragraph_new (g_strchomp (shown));
}

static GtkWidget *
caption_new (const char *text)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, "ellipsize",
                       PANGO_ELLIPSIZE_END, "css-classes",
                       (const char *[]){ "caption-heading", "dim-label", NULL }, NULL);
}

static GtkWidget *
images_new (RtAgent *agent, GStrv files)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

  for (guint i = 0; files[i] != NULL && i < RT_MESSAGE_MAX_IMAGES; i++)
    {
      g_autofree char *path = rt_agent_dup_path (agent, files[i]);

      gtk_box_append (GTK_BOX (box), rt_thumbnail_new (path, THUMBNAIL_SIZE));
    }
  return rt_sideways_new (box);
}

static GtkWidget *
said_new (RtAgent *agent, RtEntry *entry)
{
  GtkBox *bubble = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                 6, "css-classes", (const char *[]){ "said", NULL }, NULL);

  if (entry->plugin != NULL)
    {
      g_autofree char *name = rt_text_summarize (entry->plugin, 80);
      g_autofree char *from = g_strdup_printf (_ ("From the plugin %s"), name);

      gtk_box_append (bubble, caption_new (from));
    }
  if (entry->images != NULL)
    gtk_box_append (bubble, images_new (agent, entry->images));
  if (!rt_text_is_blank (entry->text))
    gtk_box_append (bubble, plain_text_new (entry->text));
  if (entry->time > 0)
    {
      g_autoptr (GDateTime) time = g_date_time_new_from_unix_local (entry->time / 1000);
      g_autofree char *when = time != NULL ? g_date_time_format (time, "%c") : NULL;

      gtk_widget_set_tooltip_text (GTK_WIDGET (bubble), when);
    }
  return GTK_WIDGET (bubble);
}

static GtkWidget *
aside_new (const char *icon, const char *text, gboolean is_error)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *image = g_object_new (GTK_TYPE_IMAGE, "icon-name", icon, "valign", GTK_ALIGN_START,
                                   "margin-top", 2, NULL);

  gtk_box_append (GTK_BOX (box), image);
  gtk_box_append (GTK_BOX (box), plain_text_new (text));
  gtk_widget_add_css_class (box, is_error ? "failure" : "aside");
  gtk_widget_add_css_class (is_error ? image : box, is_error ? "error" : "dim-label");
  return box;
}

static GtkWidget *
body_new (RtEntryRow *self, RtEntry *entry)
{
  switch (entry->kind)
    {
    case RT_ENTRY_SAID:
      return said_new (self->agent, entry);
    case RT_ENTRY_TOOL:
      return rt_tool_details_new (entry);
    case RT_ENTRY_ANSWER:
      return aside_new ("mail-reply-sender-symbolic", entry->text, FALSE);
    case RT_ENTRY_NOTICE:
      return aside_new ("dialog-information-symbolic", entry->text, FALSE);
    case RT_ENTRY_ERROR:
      return aside_new ("dialog-warning-symbolic", entry->text, TRUE);
    default:
      return rt_markdown_view_new (entry->text);
    }
}

static void
loaded_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (RtExcerpt) page = rt_excerpt_read_finish (result, &error);
  RtEntryRow *self = user_data;

  if (rt_error_is_cancelled (error))
    return;
  adw_bin_set_child (self->body, page != NULL
                                     ? body_new (self, page->entries->pdata[0])
                                     : aside_new ("dialog-warning-symbolic", error->message, TRUE));
}

static Fold
get_fold (RtEntryRow *self)
{
  return GPOINTER_TO_INT (g_object_get_data (G_OBJECT (self->entry), FOLD_KEY));
}

/* An edit that was made is worth seeing unasked. */
static gboolean
is_unfolded (RtEntryRow *self)
{
  RtEntry *entry = self->entry;

  if (get_fold (self) != FOLD_UNTOUCHED)
    return get_fold (self) == FOLD_OPEN;
  return rt_tool_edits_files (entry->tool) && entry->state == RT_TOOL_DONE
         && !rt_entry_has_more (entry);
}

static void toggle_cb (RtEntryRow *self);

static GtkWidget *
preview_new (RtEntryRow *self)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *all = rt_show_more_new (_ ("Load the Whole Text"));

  g_signal_connect_swapped (all, "clicked", G_CALLBACK (toggle_cb), self);
  gtk_box_append (GTK_BOX (box), body_new (self, self->entry));
  gtk_box_append (GTK_BOX (box), all);
  return box;
}

static gboolean
is_waiting (RtEntryRow *self)
{
  GListModel *prompts = rt_agent_get_prompts (self->agent);

  for (guint i = 0; rt_entry_is_open (self->entry) && i < g_list_model_get_n_items (prompts); i++)
    {
      g_autoptr (RtPrompt) prompt = g_list_model_get_item (prompts, i);

      if (g_strcmp0 (rt_prompt_get_tool_use_id (prompt), self->entry->call_id) == 0)
        return TRUE;
    }
  return FALSE;
}

static void
show_summary (RtEntryRow *self)
{
  rt_tool_show_summary (self->summary, self->entry, is_unfolded (self), is_waiting (self));
}

static void
refresh_cb (RtEntryRow *self)
{
  gboolean unfolded = is_unfolded (self);
  gboolean has_body = unfolded || self->summary == NULL;

  g_cancellable_cancel (self->loading);
  g_clear_object (&self->loading);
  if (self->summary != NULL)
    show_summary (self);
  gtk_widget_set_visible (GTK_WIDGET (self->body), has_body);
  if (!has_body || !rt_entry_has_more (self->entry))
    adw_bin_set_child (self->body, has_body ? body_new (self, self->entry) : NULL);
  else if (!unfolded)
    adw_bin_set_child (self->body, preview_new (self));
  else
    {
      if (adw_bin_get_child (self->body) == NULL)
        adw_bin_set_child (self->body, caption_new (_ ("Loading…")));
      self->loading = g_cancellable_new ();
      rt_excerpt_read_async (self->agent, RT_EXCERPT_WHOLE, self->entry->id, 1, self->loading,
                             loaded_cb, self);
    }
}

static void
toggle_cb (RtEntryRow *self)
{
  gboolean opens = self->summary == NULL || !is_unfolded (self);

  g_object_set_data (G_OBJECT (self->entry), FOLD_KEY,
                     GINT_TO_POINTER (opens ? FOLD_OPEN : FOLD_CLOSED));
  if (opens)
    g_signal_emit (self, unfolding_signal, 0);
  refresh_cb (self);
}

static gboolean
folds (RtEntry *entry)
{
  return entry->kind == RT_ENTRY_TOOL || entry->kind == RT_ENTRY_THINKING;
}

static gboolean
is_one_line (RtEntry *entry)
{
  return folds (entry) || entry->kind == RT_ENTRY_ANSWER || entry->kind == RT_ENTRY_NOTICE;
}

static int
get_gap_above (RtEntry *entry, RtEntry *previous)
{
  if (entry->kind == RT_ENTRY_SAID)
    return previous != NULL && previous->kind != RT_ENTRY_SAID ? 24 : 14;
  if (previous == NULL || previous->kind == RT_ENTRY_SAID)
    return 14;
  if (!is_one_line (entry) || !is_one_line (previous))
    return 10;
  return folds (entry) && folds (previous) ? 0 : 4;
}

/* While the agent stands failed, its callout tells why, beside the way out. */
static void
update_failure_cb (RtEntryRow *self)
{
  g_autoptr (RtEntry) last =
      g_list_model_get_item (self->entries, g_list_model_get_n_items (self->entries) - 1);

  gtk_widget_set_visible (GTK_WIDGET (self),
                          last != self->entry || rt_agent_get_error (self->agent) == NULL);
}

static void
follow_failure (RtEntryRow *self, GListModel *entries)
{
  self->entries = g_object_ref (entries);
  g_signal_connect_object (entries, "items-changed", G_CALLBACK (update_failure_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->agent, "changed", G_CALLBACK (update_failure_cb), self,
                           G_CONNECT_SWAPPED);
  update_failure_cb (self);
}

GtkWidget *
rt_entry_row_new (RtAgent *agent, GListModel *entries, RtEntry *entry, RtEntry *previous)
{
  RtEntryRow *self =
      g_object_new (RT_TYPE_ENTRY_ROW, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  GtkWidget *first = NULL;

  self->agent = g_object_ref (agent);
  self->entry = g_object_ref (entry);
  self->body = ADW_BIN (adw_bin_new ());
  if (entry->subagent != NULL)
    gtk_widget_add_css_class (GTK_WIDGET (self), "subagent");
  if (entry->subagent != NULL
      && (previous == NULL || g_strcmp0 (previous->parent_id, entry->parent_id) != 0))
    {
      g_autofree char *name = g_strdup_printf (_ ("Subagent: %s"), entry->subagent);

      gtk_box_append (GTK_BOX (self), first = caption_new (name));
      gtk_widget_set_margin_bottom (first, 4);
    }
  if (folds (entry))
    {
      self->summary = g_object_new (GTK_TYPE_BUTTON, "css-classes",
                                    (const char *[]){ "flat", "fold", NULL }, NULL);
      g_signal_connect_swapped (self->summary, "clicked", G_CALLBACK (toggle_cb), self);
      gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->summary));
      g_object_set (self->body, "margin-start", FOLD_INDENT, "margin-top", 2, "margin-bottom", 6,
                    NULL);
    }
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->body));

  /* Inside the row, so that a subagent's rule runs unbroken through its entries. */
  gtk_widget_set_margin_top (first != NULL ? GTK_WIDGET (self)
                                           : gtk_widget_get_first_child (GTK_WIDGET (self)),
                             first != NULL ? 10 : get_gap_above (entry, previous));
  g_signal_connect_object (entry, "changed", G_CALLBACK (refresh_cb), self, G_CONNECT_SWAPPED);
  if (rt_entry_is_open (entry))
    g_signal_connect_object (rt_agent_get_prompts (agent), "items-changed",
                             G_CALLBACK (show_summary), self, G_CONNECT_SWAPPED);
  if (entry->kind == RT_ENTRY_ERROR)
    follow_failure (self, entries);
  refresh_cb (self);
  return GTK_WIDGET (self);
}

static void
rt_entry_row_dispose (GObject *object)
{
  RtEntryRow *self = RT_ENTRY_ROW (object);

  g_cancellable_cancel (self->loading);
  g_clear_object (&self->loading);
  g_clear_object (&self->entry);
  g_clear_object (&self->entries);
  g_clear_object (&self->agent);
  G_OBJECT_CLASS (rt_entry_row_parent_class)->dispose (object);
}

static void
rt_entry_row_class_init (RtEntryRowClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = rt_entry_row_dispose;
  unfolding_signal = rt_signal_new ("unfolding", RT_TYPE_ENTRY_ROW, G_TYPE_NONE);
}

static void
rt_entry_row_init (RtEntryRow *self)
{
}
