#include "ui/transcript/command-list.h"

#include "base/object.h"
#include "base/text.h"
#include "transcript/completion.h"

#include <glib/gi18n.h>

/* The rest scroll in as the selection moves. */
#define VISIBLE_ROWS 5

struct _RtCommandList
{
  AdwBin parent_instance;
  GPtrArray *matches; /* JsonObject */
  guint selected;
  guint first;
  char *typed;
};

G_DEFINE_FINAL_TYPE (RtCommandList, rt_command_list, ADW_TYPE_BIN)

static guint chosen_signal;

static char *
dup_command (RtCommandList *self, guint index)
{
  return g_strconcat ("/", rt_json_string (self->matches->pdata[index], "name"), NULL);
}

static void
choose (RtCommandList *self, guint index)
{
  g_autofree char *command = dup_command (self, index);
  g_autofree char *text = g_strconcat (command, " ", NULL);

  g_signal_emit (self, chosen_signal, 0, text);
}

static void
activated_cb (RtCommandList *self, GtkListBoxRow *row)
{
  choose (self, self->first + gtk_list_box_row_get_index (row));
}

static GtkWidget *
row_new (RtCommandList *self, guint index)
{
  JsonObject *command = self->matches->pdata[index];
  g_autofree char *typed = dup_command (self, index);
  g_autofree char *name = rt_text_summarize (typed, 80);
  g_autofree char *hint = rt_text_summarize (rt_json_string (command, "argumentHint"), 80);
  g_autofree char *about = rt_text_summarize (rt_json_string (command, "description"), 160);
  g_autofree char *markup =
      g_markup_printf_escaped ("<b>%s</b> <span alpha=\"60%%\">%s%s<small>%s</small></span>", name,
                               hint, *about != '\0' ? "\n" : "", about);
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", markup, "use-markup", TRUE, "xalign", 0.0F,
                    "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 20, NULL);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", label, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  return row;
}

static void
show_rows (RtCommandList *self)
{
  GtkListBox *list = g_object_new (GTK_TYPE_LIST_BOX, "can-focus", FALSE, "margin-top", 5, NULL);

  self->first =
      CLAMP (self->first, MAX (self->selected + 1, VISIBLE_ROWS) - VISIBLE_ROWS, self->selected);
  for (guint i = self->first; i < MIN (self->matches->len, self->first + VISIBLE_ROWS); i++)
    gtk_list_box_append (list, row_new (self, i));
  if (!g_str_has_suffix (self->typed, " "))
    gtk_list_box_select_row (
        list, gtk_list_box_get_row_at_index (list, (int) (self->selected - self->first)));
  gtk_accessible_update_property (GTK_ACCESSIBLE (list), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Commands"), -1);
  g_signal_connect_swapped (list, "row-activated", G_CALLBACK (activated_cb), self);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (list));
}

static void
hide_rows (RtCommandList *self)
{
  g_ptr_array_set_size (self->matches, 0);
  adw_bin_set_child (ADW_BIN (self), NULL);
}

void
rt_command_list_update (RtCommandList *self, const char *project_id, const char *text)
{
  g_autoptr (GPtrArray) matches = rt_complete_command (project_id, text);

  hide_rows (self);
  if (matches->len == 0)
    return;
  for (guint i = 0; i < matches->len; i++)
    g_ptr_array_add (self->matches, json_object_ref (matches->pdata[i]));
  rt_text_set (&self->typed, text);
  self->selected = self->first = 0;
  show_rows (self);
}

gboolean
rt_command_list_handle_key (RtCommandList *self, guint key)
{
  guint count = self->matches->len;
  g_autofree char *selected = count > 0 ? dup_command (self, self->selected) : NULL;

  /* After the space, the list is only a hint. */
  if (count == 0 || g_str_has_suffix (self->typed, " "))
    return FALSE;
  if (key == GDK_KEY_Up || key == GDK_KEY_Down)
    {
      self->selected = (self->selected + (key == GDK_KEY_Up ? count - 1 : 1)) % count;
      show_rows (self);
    }
  else if (key == GDK_KEY_Escape)
    hide_rows (self);
  else if (key == GDK_KEY_Tab || (key == GDK_KEY_Return && !g_str_equal (selected, self->typed)))
    choose (self, self->selected);
  else
    return FALSE;
  return TRUE;
}

static void
rt_command_list_finalize (GObject *object)
{
  g_ptr_array_unref (RT_COMMAND_LIST (object)->matches);
  g_free (RT_COMMAND_LIST (object)->typed);
  G_OBJECT_CLASS (rt_command_list_parent_class)->finalize (object);
}

static void
rt_command_list_class_init (RtCommandListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_command_list_finalize;
  chosen_signal = rt_signal_new ("chosen", RT_TYPE_COMMAND_LIST, G_TYPE_STRING);
}

static void
rt_command_list_init (RtCommandList *self)
{
  self->matches = g_ptr_array_new_with_free_func ((GDestroyNotify) json_object_unref);
}
