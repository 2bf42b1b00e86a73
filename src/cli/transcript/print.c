#include "cli/transcript/print.h"

#include "base/text.h"
#include "cli/output.h"

#include <glib/gi18n.h>

static void
print_lines (const char *margin, RtStyle style, const char *mark, const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text != NULL ? text : "", "\n", -1);

  for (guint i = 0; lines[i] != NULL; i++)
    {
      rt_print_styled (RT_STYLE_DIM, "%s", margin);
      rt_print_styled (style, "%s%s", mark, lines[i]);
      rt_print ("\n");
    }
}

/* A call that simply worked needs no word. */
static void
print_outcome (const char *margin, JsonObject *entry, const char *text)
{
  static const struct
  {
    const char *state;
    const char *words;
    RtStyle style;
  } outcomes[] = {
    { "failed", N_ ("Failed"), RT_STYLE_BAD },
    { "denied", N_ ("Denied"), RT_STYLE_WARNING },
    { "stopped", N_ ("Stopped"), RT_STYLE_DIM },
    { "background", N_ ("In the background"), RT_STYLE_DIM },
  };
  g_autofree char *reason =
      rt_text_summarize (rt_json_string_is (entry, "state", "failed") ? text : NULL, 160);

  for (guint i = 0; i < G_N_ELEMENTS (outcomes); i++)
    if (rt_json_string_is (entry, "state", outcomes[i].state))
      {
        g_autofree char *line = g_strconcat (
            _ (outcomes[i].words), *reason != '\0' ? C_ ("between a label and its text", ": ") : "",
            reason, NULL);

        print_lines (margin, outcomes[i].style, "  ", line);
      }
}

static void
print_call (const char *margin, JsonObject *entry, gboolean unfolded)
{
  g_autofree char *input =
      unfolded ? rt_json_print_object (rt_json_object (entry, "input"), TRUE) : NULL;

  rt_print_styled (RT_STYLE_DIM, "%s• ", margin);
  rt_print_styled (RT_STYLE_BOLD, "%s", rt_json_string (entry, "title"));
  rt_print (" %s\n", rt_json_string (entry, "subject"));
  print_lines (margin, RT_STYLE_DIM, "", input);
  print_outcome (margin, entry, unfolded ? NULL : rt_json_string (entry, "result"));
  if (unfolded)
    print_lines (margin, RT_STYLE_PLAIN, "", rt_json_string (entry, "result"));
}

static void
print_said (JsonObject *entry)
{
  guint images = rt_json_length (rt_json_array (entry, "images"));

  if (rt_json_string (entry, "plugin") != NULL)
    rt_print_styled (RT_STYLE_DIM, _ ("From the plugin %s:\n"), rt_json_string (entry, "plugin"));
  print_lines ("", RT_STYLE_BOLD, "> ", rt_json_string (entry, "text"));
  if (images > 0)
    rt_print_styled (RT_STYLE_DIM, ngettext ("> (%u image)\n", "> (%u images)\n", images), images);
}

void
rt_print_entry (const char *agent_id, JsonObject *entry, gboolean unfolded)
{
  const char *subagent = rt_json_string (entry, "subagent");
  const char *text = rt_json_string (entry, "text");
  g_autofree char *margin =
      subagent != NULL ? g_strdup_printf ("  [%s] ", subagent) : g_strdup ("");

  if (rt_json_string_is (entry, "kind", "tool"))
    print_call (margin, entry, unfolded);
  else if (rt_json_string_is (entry, "kind", "result") && !unfolded)
    {
      if (rt_json_string (entry, "callId") != NULL)
        print_outcome (margin, entry, text);
    }
  else if (!rt_json_string_is (entry, "kind", "thinking") || unfolded)
    {
      if (rt_json_string_is (entry, "kind", "said"))
        print_said (entry);
      else if (rt_json_string_is (entry, "kind", "error"))
        print_lines (margin, RT_STYLE_BAD, "! ", text);
      else if (rt_json_string_is (entry, "kind", "reply") || unfolded)
        print_lines (margin, RT_STYLE_PLAIN, "", text);
      else
        print_lines (margin, RT_STYLE_DIM, "— ", text);
      if (rt_json_bool (entry, "cut") && !unfolded)
        rt_print_styled (RT_STYLE_DIM, _ ("  For all of it: ratchet log %s --entry %lld\n"),
                         agent_id, (long long) rt_json_int (entry, "id"));
    }
}

void
rt_print_todos (JsonNode *todos)
{
  JsonArray *items = json_node_get_array (todos);

  for (guint i = 0; i < rt_json_length (items); i++)
    {
      JsonObject *item = rt_json_object_at (items, i);
      const char *open_mark = rt_json_string_is (item, "status", "in_progress") ? ">" : " ";

      rt_print ("[%s] %s\n", rt_json_string_is (item, "status", "completed") ? "x" : open_mark,
                rt_json_string (item, "text"));
    }
}
