#include "cli/agents/print.h"

#include "base/paths.h"
#include "base/text.h"
#include "cli/asks/commands.h"
#include "cli/output.h"

#include <glib/gi18n.h>

static const char *
get_title (JsonObject *agent)
{
  return rt_json_string (agent, rt_json_string (agent, "label") != NULL ? "label" : "name");
}

static RtStyle
get_style (JsonObject *agent)
{
  static const struct
  {
    const char *state;
    RtStyle style;
  } styles[] = { { "waiting", RT_STYLE_WARNING },
                 { "working", RT_STYLE_BOLD },
                 { "failed", RT_STYLE_BAD },
                 { "stopped", RT_STYLE_DIM } };

  for (guint i = 0; i < G_N_ELEMENTS (styles); i++)
    if (rt_json_string_is (agent, "state", styles[i].state))
      return styles[i].style;
  return RT_STYLE_GOOD;
}

static void
add_row (RtTable *table, JsonObject *agent)
{
  const char *branch = rt_json_string (agent, "branch");
  guint background = rt_json_length (rt_json_array (agent, "background"));
  g_autofree char *repo = g_path_get_basename (rt_json_string (agent, "repo"));
  g_autofree char *where = g_strconcat (repo, branch != NULL ? " · " : NULL, branch, NULL);
  g_autofree char *title = rt_text_summarize (get_title (agent), 36);
  g_autoptr (GString) line = g_string_new (rt_json_string (agent, "activity"));

  if (background > 0)
    g_string_append_printf (line, _ (" (%u in the background)"), background);
  rt_table_add (table, RT_STYLE_DIM, rt_json_string (agent, "id"));
  rt_table_add (table, get_style (agent), rt_json_string (agent, "stateText"));
  rt_table_add (table, RT_STYLE_PLAIN, title);
  rt_table_add (table, RT_STYLE_DIM, where);
  rt_table_add (table, RT_STYLE_DIM, rt_json_string (agent, "costText"));
  rt_table_add (table, RT_STYLE_PLAIN, line->str);
}

void
rt_print_agents (JsonNode *node)
{
  JsonArray *agents = json_node_get_array (node);
  RtTable *table = rt_table_new (6);

  /* The title and the place. */
  rt_table_let_cut (table, 2);
  rt_table_let_cut (table, 3);
  for (guint i = 0; i < rt_json_length (agents); i++)
    add_row (table, rt_json_object_at (agents, i));
  rt_table_print (table);
  if (rt_json_length (agents) == 0)
    rt_print (_ ("No agents. Start one with: ratchet run \"what to do\"\n"));
}

static void
print_questions (JsonArray *questions)
{
  for (guint i = 0; i < rt_json_length (questions); i++)
    {
      JsonObject *question = rt_json_object_at (questions, i);
      JsonArray *options = rt_json_array (question, "options");
      g_autofree char *text = rt_text_reveal_line (rt_json_string (question, "question"));

      rt_print ("  %s%s\n", text,
                rt_json_bool (question, "multiSelect") ? _ (" (one or more, with commas between)")
                                                       : "");
      for (guint j = 0; j < rt_json_length (options); j++)
        {
          g_autofree char *label =
              rt_text_reveal_line (rt_json_string (rt_json_object_at (options, j), "label"));
          g_autofree char *description =
              rt_text_reveal_line (rt_json_string (rt_json_object_at (options, j), "description"));

          rt_print ("    - %s", label);
          rt_print_styled (RT_STYLE_DIM, "  %s\n", description);
        }
    }
}

static void
print_input_cb (JsonObject *input, const char *key, JsonNode *value, gpointer unused)
{
  const char *text = rt_json_node_string (value);
  g_autofree char *printed = text == NULL ? rt_json_print (value, FALSE) : NULL;
  g_autofree char *name = rt_text_reveal_line (key);

  if (g_str_equal (key, "old_string"))
    rt_print_indented (RT_STYLE_BAD, "  - ", text != NULL ? text : printed);
  else if (g_str_equal (key, "new_string") || g_str_equal (key, "content"))
    rt_print_indented (RT_STYLE_GOOD, "  + ", text != NULL ? text : printed);
  else if (text != NULL && strchr (text, '\n') != NULL)
    {
      rt_print ("  %s:\n", name);
      rt_print_indented (RT_STYLE_PLAIN, "    ", text);
    }
  else
    rt_print ("  %s: %s\n", name, text != NULL ? text : printed);
}

static void
print_prompt (const char *agent_id, JsonObject *prompt)
{
  JsonObject *input = rt_json_object (prompt, "input");
  g_auto (GStrv) rules = rt_json_dup_strv (rt_json_array (prompt, "always"));
  const char *how = rules[0] != NULL ? "allow|always|deny" : "allow|deny";

  rt_print_heading (rt_json_string (prompt, "tool"));
  if (rt_json_string_is (prompt, "kind", "question"))
    {
      print_questions (rt_json_array (input, "questions"));
      how = "--choice TEXT";
    }
  else if (input != NULL)
    json_object_foreach_member (input, print_input_cb, NULL);
  for (guint i = 0; rules[i] != NULL; i++)
    rt_print_styled (RT_STYLE_DIM, _ ("  “always” adds the rule %s\n"), rules[i]);
  rt_print_styled (RT_STYLE_DIM, "  ratchet answer %s %s --request %.8s\n", agent_id, how,
                   rt_json_string (prompt, "id"));
}

void
rt_print_agent_state (JsonNode *node)
{
  JsonObject *agent = json_node_get_object (node);
  const char *id = rt_json_string (agent, "id");
  JsonArray *pending = rt_json_array (agent, "pending");
  JsonArray *background = rt_json_array (agent, "background");
  RtStyle style = get_style (agent);

  rt_print_styled (style, "%s", rt_json_string (agent, "stateText"));
  rt_print (": %s\n",
            rt_json_string (agent, rt_json_string (agent, "error") != NULL ? "error" : "activity"));
  if (style == RT_STYLE_BAD)
    rt_print_styled (RT_STYLE_DIM, "  ratchet resume %s%s\n", id,
                     rt_json_string_is (agent, "trouble", "conversation-lost") ? " --fresh" : "");
  for (guint i = 0; i < rt_json_length (background); i++)
    rt_print (_ ("In the background: %s\n"), rt_json_string_at (background, i));
  for (guint i = 0; i < rt_json_length (pending); i++)
    print_prompt (id, rt_json_object_at (pending, i));
  rt_print_asks (rt_json_array (agent, "asks"));
}

static void
add_fact (RtTable *table, const char *name, const char *value)
{
  if (value == NULL)
    return;
  rt_table_add (table, RT_STYLE_DIM, name);
  rt_table_add (table, RT_STYLE_PLAIN, value);
}

void
rt_print_agent (JsonNode *node)
{
  JsonObject *agent = json_node_get_object (node);
  JsonArray *notes = rt_json_array (agent, "notes");
  gint64 window = rt_json_int (agent, "contextWindow");
  g_autofree char *folder = rt_path_abbreviate (rt_json_string (agent, "cwd"));
  g_autofree char *context =
      window > 0 ? g_strdup_printf (
          "%d%%", (int) MAX (1, 100 * rt_json_int (agent, "contextUsed") / window))
                 : NULL;
  RtTable *table = rt_table_new (2);

  rt_print_styled (RT_STYLE_BOLD, "%s\n", get_title (agent));
  add_fact (table, _ ("id"), rt_json_string (agent, "id"));
  add_fact (table, _ ("started by"), rt_json_string (agent, "plugin"));
  add_fact (table, _ ("folder"), folder);
  add_fact (table, _ ("branch"), rt_json_string (agent, "branch"));
  add_fact (table, _ ("model"), rt_json_string (agent, "model"));
  add_fact (table, _ ("context used"), context);
  add_fact (table, _ ("cost"), rt_json_string (agent, "costText"));
  add_fact (table, _ ("billed to"), rt_json_string (agent, "keySource"));
  for (guint i = 0; i < rt_json_length (notes); i++)
    add_fact (table, rt_json_string (rt_json_object_at (notes, i), "plugin"),
              rt_json_string (rt_json_object_at (notes, i), "text"));
  rt_table_print (table);
  rt_print ("\n");
  rt_print_agent_state (node);
}
