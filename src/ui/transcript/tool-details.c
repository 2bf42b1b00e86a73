#include "ui/transcript/tool-details.h"

#include "base/text.h"
#include "claude/tools.h"
#include "ui/text/code-view.h"
#include "ui/text/edit-view.h"
#include "ui/text/markdown-view.h"

#include <glib/gi18n.h>

#define ROWS 14

static void
add_label (GtkWidget *box, const char *text, const char *style, const char *second_style)
{
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, "ellipsize",
                                PANGO_ELLIPSIZE_END, "valign", GTK_ALIGN_BASELINE, "css-classes",
                                (const char *[]){ style, second_style, NULL }, NULL));
}

void
rt_tool_show_summary (GtkButton *button, RtEntry *call, gboolean unfolded, gboolean waiting)
{
  static const char *const states[][2] = {
    [RT_TOOL_RUNNING] = { N_ ("In progress"), "accent" },
    [RT_TOOL_BACKGROUND] = { N_ ("In the background"), "accent" },
    [RT_TOOL_FAILED] = { N_ ("Failed"), "error" },
    [RT_TOOL_DENIED] = { N_ ("Denied"), "warning" },
    [RT_TOOL_STOPPED] = { N_ ("Stopped"), "dim-label" },
  };
  static const char *const asking[] = { N_ ("Waiting for you"), "warning" };
  const char *const *look = waiting ? asking : states[call->state];
  gboolean is_call = call->kind == RT_ENTRY_TOOL;
  g_autofree char *name = is_call ? rt_tool_dup_title (call->tool) : g_strdup (_ ("Thinking"));
  const char *state = is_call && !call->unsure ? look[0] : NULL;
  g_autofree char *subject =
      is_call ? g_strdup (call->subject) : rt_text_summarize (call->text, 160);
  gboolean is_code = is_call && rt_json_string (call->input, "prompt") == NULL
                     && rt_tool_get_subject (call->tool, call->input) != NULL;
  g_autofree char *spoken = g_strconcat (name, " ", subject, state != NULL ? ", " : NULL,
                                         state != NULL ? _ (state) : NULL, NULL);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);

  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_IMAGE, "icon-name",
                                unfolded ? "pan-down-symbolic" : "pan-end-symbolic", "opacity",
                                0.45, "valign", GTK_ALIGN_BASELINE, NULL));
  add_label (box, name, "tool", NULL);
  add_label (box, subject, "dim-label", is_code ? "monospace" : NULL);
  if (state != NULL)
    add_label (box, _ (state), "caption", look[1]);
  gtk_button_set_child (button, box);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, spoken,
                                  -1);
  gtk_accessible_update_state (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_STATE_EXPANDED, unfolded,
                               -1);
}

/* NULL where the summary says it all. */
static GtkWidget *
input_new (RtEntry *call)
{
  const char *command = rt_json_string (call->input, "command");
  const char *plan = rt_json_string (call->input, "plan");
  const char *prompt = rt_json_string (call->input, "prompt");
  guint members = json_object_get_size (call->input);
  g_autofree char *json = NULL;

  if (rt_tool_edits_files (call->tool))
    return rt_edit_view_new_brief (call->tool, call->input);
  if (command != NULL && rt_tool_get_subject (call->tool, call->input) == command)
    return rt_code_view_new (_ ("Command"), command, "sh", ROWS);
  if (plan != NULL)
    return rt_markdown_view_new (plan);
  if (prompt != NULL && rt_json_string (call->input, "description") != NULL)
    return rt_code_view_new (_ ("Prompt"), prompt, NULL, ROWS);
  if (members == 0 || (members == 1 && g_str_equal (call->tool, "Read")))
    return NULL;
  json = rt_json_print_object (call->input, TRUE);
  return rt_code_view_new (_ ("Input"), json, "json", ROWS);
}

GtkWidget *
rt_tool_details_new (RtEntry *call)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4);
  GtkWidget *input = input_new (call);
  const char *output = call->result != NULL ? call->result->text : NULL;

  if (input != NULL)
    gtk_box_append (GTK_BOX (box), input);
  if (!rt_text_is_blank (output)
      && !(rt_tool_edits_files (call->tool) && call->state == RT_TOOL_DONE))
    gtk_box_append (GTK_BOX (box), rt_code_view_new (_ ("Output"), output, NULL, ROWS));
  return box;
}
