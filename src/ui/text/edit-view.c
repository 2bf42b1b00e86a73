#include "ui/text/edit-view.h"

#include "base/text.h"
#include "claude/tools.h"
#include "ui/text/code-view.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#define BRIEF_ROWS 14

/* More edits than this in one call are shown as its JSON. */
#define MAX_EDITS 20

typedef struct
{
  AdwBin *slot;
  char *file;
  guint rows;
  gboolean whole_file;
} Pending;

static GtkWidget *
note_new (const char *text)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, "wrap", TRUE, "wrap-mode",
                       PANGO_WRAP_WORD_CHAR, "css-classes", (const char *[]){ "caption", NULL },
                       NULL);
}

static void
diffed_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autofree Pending *pending = user_data;
  g_autofree char *file = pending->file;
  g_autoptr (AdwBin) slot = pending->slot;
  g_autoptr (GError) error = NULL;
  g_autoptr (RtTextDiff) diff = rt_text_diff_finish (result, &error);

  if (gtk_widget_get_parent (GTK_WIDGET (slot)) == NULL)
    return;
  if (diff == NULL)
    adw_bin_set_child (slot, note_new (error->message));
  else if (diff->hunks->len == 0)
    adw_bin_set_child (slot,
                       note_new (pending->whole_file ? _ ("An empty file") : _ ("No change")));
  else
    adw_bin_set_child (slot, rt_code_view_new_diff (_ ("Changes"), diff, file, pending->rows,
                                                    pending->whole_file));
}

/* A fragment ends in mid-file, so whether it ends its line matters only if the two differ. */
static GBytes *
side_new (const char *text, const char *other)
{
  gboolean close =
      *text != '\0' && !g_str_has_suffix (text, "\n") && !g_str_has_suffix (other, "\n");
  char *closed = g_strconcat (text, close ? "\n" : "", NULL);

  return g_bytes_new_take (closed, strlen (closed));
}

/* With no `old_text`, `new_text` is a whole file or cell. */
static void
add_diff (GtkBox *box, const char *path, const char *old_text, const char *new_text, guint rows)
{
  g_autoptr (GBytes) before = old_text != NULL ? side_new (old_text, new_text) : NULL;
  g_autoptr (GBytes) after = side_new (new_text, old_text != NULL ? old_text : "");
  Pending pending = { g_object_ref_sink (ADW_BIN (adw_bin_new ())),
                      g_path_get_basename (path != NULL ? path : ""), rows, old_text == NULL };

  adw_bin_set_child (pending.slot, note_new (_ ("Comparing…")));
  gtk_box_append (box, GTK_WIDGET (pending.slot));
  rt_text_diff_async (before, after, RT_DIFF_CONTEXT_ALL, NULL, diffed_cb,
                      g_memdup2 (&pending, sizeof pending));
}

static void
add_json (GtkBox *box, JsonObject *input, guint rows)
{
  g_autofree char *text = rt_json_print_object (input, TRUE);

  gtk_box_append (box, rt_code_view_new (_ ("Changes"), text, "json", rows));
}

static gboolean
add_replacement (GtkBox *box, const char *path, JsonObject *edit, guint rows)
{
  const char *old_text = rt_json_string (edit, "old_string");
  const char *new_text = rt_json_string (edit, "new_string");

  if (old_text == NULL || new_text == NULL)
    return FALSE;
  if (rt_json_bool (edit, "replace_all"))
    gtk_box_append (box, note_new (_ ("Everywhere in the file:")));
  add_diff (box, path, old_text, new_text, rows);
  return TRUE;
}

static gboolean
add_replacements (GtkBox *box, const char *path, JsonArray *edits, guint rows)
{
  guint count = rt_json_length (edits);
  gboolean understood = count > 0 && count <= MAX_EDITS;

  for (guint i = 0; understood && i < count; i++)
    understood = add_replacement (box, path, rt_json_object_at (edits, i), MAX (rows / count, 6));
  return understood;
}

static gboolean
add_cell (GtkBox *box, JsonObject *input, guint rows)
{
  const char *source = rt_json_string (input, "new_source");
  g_autofree char *cell = rt_text_summarize (rt_json_string (input, "cell_id"), 200);
  gboolean deletes = rt_json_string_is (input, "edit_mode", "delete");
  g_autofree char *note = NULL;

  if (deletes)
    note = g_strdup_printf (_ ("Deletes the cell %s"), cell);
  else if (!rt_json_string_is (input, "edit_mode", "insert"))
    note = g_strdup_printf (_ ("Replaces the cell %s with:"), cell);
  else if (*cell != '\0')
    note = g_strdup_printf (_ ("A new cell after %s:"), cell);
  gtk_box_append (box, note_new (note != NULL ? note : _ ("A new first cell:")));
  if (source != NULL && !deletes)
    add_diff (box, rt_json_string_is (input, "cell_type", "markdown") ? "md" : "py", NULL, source,
              rows);
  return source != NULL || deletes;
}

static gboolean
add_changes (GtkBox *box, const char *tool, JsonObject *input, guint rows)
{
  const char *path = rt_tool_get_subject (tool, input);

  if (g_str_equal (tool, "Edit"))
    return add_replacement (box, path, input, rows);
  if (g_str_equal (tool, "MultiEdit"))
    return add_replacements (box, path, rt_json_array (input, "edits"), rows);
  if (g_str_equal (tool, "NotebookEdit"))
    return add_cell (box, input, rows);
  if (rt_json_string (input, "content") == NULL)
    return FALSE;
  add_diff (box, path, NULL, rt_json_string (input, "content"), rows);
  return TRUE;
}

static GtkWidget *
edit_view_new (const char *tool, JsonObject *input, guint rows)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);

  if (!add_changes (GTK_BOX (box), tool, input, rows))
    add_json (GTK_BOX (box), input, rows);
  return box;
}

GtkWidget *
rt_edit_view_new (const char *tool, JsonObject *input)
{
  return edit_view_new (tool, input, RT_CODE_VIEW_ROWS);
}

GtkWidget *
rt_edit_view_new_brief (const char *tool, JsonObject *input)
{
  return edit_view_new (tool, input, BRIEF_ROWS);
}
