#include "ui/transcript/long-text.h"

#include <glib/gi18n.h>

#define MAX_BYTES (32 << 10)
#define END_CHARS 200
#define HELD_KEY "rt-long-texts"

static GHashTable *
get_held (GtkTextBuffer *buffer)
{
  return g_object_get_data (G_OBJECT (buffer), HELD_KEY);
}

static void
insert_cb (GtkTextBuffer *buffer, GtkTextIter *place, const char *text, int length)
{
  g_autofree char *size = NULL;
  g_autofree char *shown = NULL;
  const char *start;
  const char *end;
  char *mark;

  if (length <= MAX_BYTES)
    return;
  start = g_utf8_offset_to_pointer (text, END_CHARS);
  end = g_utf8_offset_to_pointer (text + length, -END_CHARS);
  size = g_format_size (end - start);
  mark =
      g_strdup_printf (_ ("[Long text %u: %s]"), g_hash_table_size (get_held (buffer)) + 1, size);
  g_hash_table_insert (get_held (buffer), mark, g_strndup (start, end - start));
  shown = g_strdup_printf ("%.*s%s%.*s", (int) (start - text), text, mark,
                           (int) (text + length - end), end);
  g_signal_stop_emission_by_name (buffer, "insert-text");
  gtk_text_buffer_insert (buffer, place, shown, -1);
}

void
rt_long_text_guard (GtkTextBuffer *buffer)
{
  g_object_set_data_full (G_OBJECT (buffer), HELD_KEY,
                          g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
                          (GDestroyNotify) g_hash_table_unref);
  g_signal_connect (buffer, "insert-text", G_CALLBACK (insert_cb), NULL);
}

static gboolean
begins_cb (gpointer mark, gpointer text, gpointer at)
{
  if (!g_str_has_prefix (*(char **) at, mark))
    return FALSE;
  *(char **) at += strlen (mark);
  return TRUE;
}

char *
rt_long_text_dup_whole (GtkTextBuffer *buffer)
{
  GString *whole = g_string_new (NULL);
  g_autofree char *shown = NULL;

  g_object_get (buffer, "text", &shown, NULL);
  for (char *at = shown; *at != '\0';)
    {
      const char *text = g_hash_table_find (get_held (buffer), begins_cb, &at);

      if (text != NULL)
        g_string_append (whole, text);
      else
        g_string_append_c (whole, *at++);
    }
  return g_string_free (whole, FALSE);
}

gboolean
rt_long_text_is_held (GtkTextBuffer *buffer)
{
  return g_hash_table_size (get_held (buffer)) > 0;
}

void
rt_long_text_reset (GtkTextBuffer *buffer, const char *text)
{
  g_hash_table_remove_all (get_held (buffer));
  gtk_text_buffer_set_text (buffer, text, -1);
}

void
rt_long_text_paste (GtkTextView *view, const char *text)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (view);

  gtk_text_buffer_begin_user_action (buffer);
  gtk_text_buffer_delete_selection (buffer, TRUE, TRUE);
  gtk_text_buffer_insert_at_cursor (buffer, text, -1);
  gtk_text_buffer_end_user_action (buffer);
  gtk_text_view_scroll_mark_onscreen (view, gtk_text_buffer_get_insert (buffer));
}
