#include "cli/plugins/print.h"

#include "base/paths.h"
#include "cli/agents/print.h"
#include "cli/asks/commands.h"
#include "cli/output.h"

#include <glib/gi18n.h>

static RtStyle
get_style (JsonObject *plugin)
{
  if (rt_json_string_is (plugin, "group", "needs-you"))
    return RT_STYLE_WARNING;
  return rt_json_string_is (plugin, "group", "on") ? RT_STYLE_GOOD : RT_STYLE_DIM;
}

void
rt_print_plugins (JsonNode *result)
{
  static const char *const groups[][2] = { { "needs-you", N_ ("Needs You") },
                                           { "on", N_ ("On") },
                                           { "off", N_ ("Off") } };
  JsonArray *plugins = json_node_get_array (result);
  RtTable *table = rt_table_new (4);

  for (guint group = 0; group < G_N_ELEMENTS (groups); group++)
    for (guint i = 0; i < rt_json_length (plugins); i++)
      {
        JsonObject *plugin = rt_json_object_at (plugins, i);
        g_autofree char *version =
            g_strjoin (" · ", rt_json_string (plugin, "version"),
                       rt_json_bool (plugin, "hasCode") ? _ ("has code") : NULL, NULL);

        if (!rt_json_string_is (plugin, "group", groups[group][0]))
          continue;
        rt_table_add (table, get_style (plugin), _ (groups[group][1]));
        rt_table_add (table, RT_STYLE_BOLD, rt_json_string (plugin, "name"));
        rt_table_add (table, RT_STYLE_DIM, version);
        rt_table_add (table, RT_STYLE_PLAIN, rt_json_string (plugin, "status"));
      }
  rt_table_print (table);
}

void
rt_print_plugin_status (JsonNode *result)
{
  JsonObject *plugin = json_node_get_object (result);

  rt_print_styled (RT_STYLE_BOLD, "%s %s", rt_json_string (plugin, "name"),
                   rt_json_string (plugin, "version"));
  rt_print ("%s%s: ", rt_json_bool (plugin, "hasCode") ? " · " : "",
            rt_json_bool (plugin, "hasCode") ? _ ("has code") : "");
  rt_print_styled (get_style (plugin), "%s\n", rt_json_string (plugin, "status"));
}

static void
print_line (JsonObject *plugin, const char *key)
{
  if (rt_json_string (plugin, key) != NULL && *rt_json_string (plugin, key) != '\0')
    rt_print ("%s\n", rt_json_string (plugin, key));
}

void
rt_print_review (JsonObject *review)
{
  rt_print_styled (RT_STYLE_BOLD, "%s %s", rt_json_string (review, "name"),
                   rt_json_string (review, "version"));
  rt_print_styled (RT_STYLE_WARNING, "%s%s\n", rt_json_bool (review, "hasCode") ? " · " : "",
                   rt_json_bool (review, "hasCode") ? _ ("has code") : "");
  print_line (review, "description");
  print_line (review, "origin");
  print_line (review, "status");
  rt_print_section (_ ("What It Can Do"), rt_json_array (review, "allowLines"));
}

static void
print_settings (JsonArray *settings)
{
  RtTable *table = rt_table_new (3);

  if (rt_json_length (settings) > 0)
    rt_print_heading (_ ("Settings"));
  for (guint i = 0; i < rt_json_length (settings); i++)
    {
      JsonObject *setting = rt_json_object_at (settings, i);
      JsonNode *value = rt_json_member (setting, "value");
      g_autofree char *key = g_strconcat ("  ", rt_json_string (setting, "key"), NULL);
      g_autofree char *text = JSON_NODE_HOLDS_NULL (value)
                                  ? g_strdup (rt_json_string (setting, "secret"))
                                  : rt_json_print (value, FALSE);

      rt_table_add (table, RT_STYLE_PLAIN, key);
      rt_table_add (table, RT_STYLE_DIM, rt_json_string (setting, "label"));
      rt_table_add (table, RT_STYLE_PLAIN, text != NULL ? text : _ ("not set"));
    }
  rt_table_print (table);
}

void
rt_print_skills (JsonNode *result)
{
  JsonObject *plugin = json_node_get_object (result);
  g_auto (GStrv) skills = rt_json_dup_strv (rt_json_array (plugin, "skills"));
  g_auto (GStrv) off = rt_json_dup_strv (rt_json_array (plugin, "skillsOff"));

  if (*skills != NULL)
    rt_print_heading (_ ("Skills"));
  for (guint i = 0; skills[i] != NULL; i++)
    rt_print (g_strv_contains ((const char *const *) off, skills[i]) ? _ ("  %s (off)\n")
                                                                     : "  %s\n",
              skills[i]);
}

static void
print_pairs (const char *heading, JsonArray *pairs, const char *first, const char *second)
{
  if (rt_json_length (pairs) > 0)
    rt_print_heading (heading);
  for (guint i = 0; i < rt_json_length (pairs); i++)
    rt_print ("  %s: %s\n", rt_json_string (rt_json_object_at (pairs, i), first),
              rt_json_string (rt_json_object_at (pairs, i), second));
}

static void
print_details (JsonObject *details)
{
  static const char *const texts[][2] = { { "author", N_ ("Author") },
                                          { "license", N_ ("Licence") },
                                          { "overview", N_ ("Overview") } };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    if (rt_json_string (details, texts[i][0]) != NULL)
      {
        rt_print_heading (_ (texts[i][1]));
        rt_print_indented (RT_STYLE_PLAIN, "  ", rt_json_string (details, texts[i][0]));
      }
  rt_print_section (_ ("Starter Prompts"), rt_json_array (details, "starterPrompts"));
  print_pairs (_ ("Links"), rt_json_array (details, "links"), "label", "url");
}

static void
print_right_now (JsonObject *plugin)
{
  JsonArray *asks = rt_json_array (plugin, "asks");
  gboolean has_agents = rt_json_length (rt_json_array (plugin, "running")) > 0;

  if (rt_json_length (asks) > 0 || has_agents)
    rt_print_heading (_ ("Right Now"));
  rt_print_asks (asks);
  if (has_agents)
    rt_print_agents (rt_json_member (plugin, "running"));
}

static void
print_projects (JsonArray *off)
{
  rt_print_heading (_ ("Projects"));
  if (rt_json_length (off) == 0)
    rt_print ("  %s\n", _ ("Not switched off in any project"));
  for (guint i = 0; i < rt_json_length (off); i++)
    {
      g_autofree char *path = rt_path_abbreviate (rt_json_string_at (off, i));

      rt_print (_ ("  Off in %s\n"), path);
    }
}

void
rt_print_plugin (JsonNode *result)
{
  JsonObject *plugin = json_node_get_object (result);
  const char *allowed = rt_json_string (plugin, "allowedLine"); /* Only of one that is installed. */

  rt_print_review (plugin);
  if (allowed != NULL)
    rt_print_styled (RT_STYLE_DIM, "\n%s\n", allowed);
  print_right_now (plugin);
  print_details (rt_json_object (plugin, "details"));
  rt_print_skills (result);
  rt_print_section (_ ("Commands"), rt_json_array (plugin, "commands"));
  rt_print_section (_ ("Subagents"), rt_json_array (plugin, "agents"));
  print_pairs (_ ("MCP Servers"), rt_json_array (plugin, "servers"), "name", "status");
  rt_print_section (_ ("Problems"), rt_json_array (plugin, "problems"));
  rt_print_section (_ ("What Its Update Changes"),
                    rt_json_array (rt_json_object (plugin, "update"), "changes"));
  print_settings (rt_json_array (plugin, "settings"));
  if (allowed != NULL)
    print_projects (rt_json_array (plugin, "projectsOff"));
  if (rt_json_string (plugin, "order") != NULL)
    {
      rt_print_heading (_ ("Order at Launch"));
      rt_print ("  %s\n", rt_json_string (plugin, "order"));
    }
  rt_print_section (_ ("Activity"), rt_json_array (plugin, "activity"));
}
