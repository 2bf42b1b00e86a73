#include "ui/agents/request.h"

#include "base/paths.h"
#include "base/text.h"
#include "claude/tools.h"
#include "ui/text/code-view.h"
#include "ui/text/edit-view.h"
#include "ui/widgets/box.h"

#include <glib/gi18n.h>

/* A label lays all its text out at once; a code view can take any size. */
#define LABEL_MAX_BYTES 8000

static void
add_verbatim (GtkBox *box, const char *text)
{
  if (strlen (text) > LABEL_MAX_BYTES)
    gtk_box_append (box, rt_code_view_new (_ ("Request"), text, NULL, RT_CODE_VIEW_ROWS));
  else
    gtk_label_set_selectable (rt_box_add_text (box, text, "verbatim"), TRUE);
}

static gboolean
is_in_diff (const char *key, JsonObject *input)
{
  static const char *const keys[] = { "old_string", "new_string", "content",
                                      "edits",      "new_source", NULL };

  return g_strv_contains (keys, key)
         || (g_str_equal (key, "replace_all") && !rt_json_bool (input, key));
}

static void
add_field (GString *fields, const char *key, JsonNode *value)
{
  const char *text = rt_json_node_string (value);
  g_autofree char *printed = text == NULL ? rt_json_print (value, FALSE) : NULL;

  g_string_append_printf (fields, "%s%s: %s", fields->len > 0 ? "\n" : "", key,
                          text != NULL ? text : printed);
}

GtkWidget *
rt_request_view_new (RtPrompt *prompt)
{
  const char *tool = rt_prompt_get_tool (prompt);
  JsonObject *input = rt_prompt_get_input (prompt);
  const char *subject = rt_tool_get_subject (tool, input);
  const char *purpose = g_str_equal (tool, "Bash") ? rt_json_string (input, "description") : NULL;
  gboolean edits = rt_tool_edits_files (tool);
  g_autoptr (GList) keys = rt_json_list_keys (input);
  g_autoptr (GString) fields = g_string_new (NULL);
  GtkBox *box = rt_column_new (8);

  if (purpose != NULL)
    {
      g_autofree char *line = rt_text_summarize (purpose, 300);

      rt_box_add_text (box, line, NULL);
    }
  if (subject != NULL && edits)
    {
      g_autofree char *path = rt_path_abbreviate (subject);

      rt_box_add_text (box, path, "path");
    }
  else if (subject != NULL)
    add_verbatim (box, subject);
  if (edits)
    gtk_box_append (box, rt_edit_view_new (tool, input));
  for (GList *key = keys; key != NULL; key = key->next)
    {
      const char *text = rt_json_string (input, key->data);

      if ((text == NULL || (text != subject && text != purpose))
          && !(edits && is_in_diff (key->data, input)))
        add_field (fields, key->data, rt_json_member (input, key->data));
    }
  if (fields->len > 0)
    add_verbatim (box, fields->str);
  if (rt_prompt_get_reason (prompt) != NULL)
    rt_box_add_text (box, rt_prompt_get_reason (prompt), "aside");
  gtk_widget_set_visible (GTK_WIDGET (box), gtk_widget_get_first_child (GTK_WIDGET (box)) != NULL);
  return GTK_WIDGET (box);
}
