#include "claude/tools.h"

#include "base/text.h"

#include <glib/gi18n.h>

typedef struct
{
  const char *name;
  const char *subject_key;
  const char *activity;
  gboolean edits;
  const char *title;
} Tool;

static const Tool tools[] = {
  { "Bash", "command", N_ ("Running %s") },
  { "Monitor", "command", N_ ("Watching %s") },
  { "Read", "file_path", N_ ("Reading %s") },
  { "Edit", "file_path", N_ ("Editing %s"), TRUE },
  { "MultiEdit", "file_path", N_ ("Editing %s"), TRUE },
  { "Write", "file_path", N_ ("Writing %s"), TRUE },
  { "NotebookEdit", "notebook_path", N_ ("Editing %s"), TRUE },
  { "Glob", "pattern", N_ ("Looking for %s") },
  { "Grep", "pattern", N_ ("Searching for %s") },
  { "WebFetch", "url", N_ ("Fetching %s") },
  { "WebSearch", "query", N_ ("Searching the web for %s") },
  { "Agent", "description", N_ ("Delegating %s") },
  { "Task", "description", N_ ("Delegating %s") },
  { "Skill", "skill", N_ ("Using the skill %s") },
  { "AskUserQuestion", .title = N_ ("Question") },
  { "ExitPlanMode", .title = N_ ("Plan") },
  { "TaskCreate", .title = N_ ("To-do") },
  { "TaskUpdate", .title = N_ ("To-do") },
  { "TodoWrite", .title = N_ ("To-dos") },
};

static const Tool *
find_tool (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (tools); i++)
    if (g_strcmp0 (tools[i].name, name) == 0)
      return &tools[i];
  return NULL;
}

const char *
rt_tool_get_subject (const char *name, JsonObject *input)
{
  const Tool *tool = find_tool (name);

  return tool != NULL && tool->subject_key != NULL ? rt_json_string (input, tool->subject_key)
                                                   : NULL;
}

char *
rt_tool_dup_title (const char *name)
{
  const Tool *tool = find_tool (name);
  g_auto (GStrv) parts = g_strsplit (name != NULL ? name : "", "__", 3);

  if (g_strv_length (parts) == 3 && g_str_equal (parts[0], "mcp"))
    return g_strdup_printf ("%s (%s)", parts[2], parts[1]);
  return g_strdup (tool != NULL && tool->title != NULL ? _ (tool->title) : name);
}

char *
rt_tool_describe (const char *name, JsonObject *input)
{
  const Tool *tool = find_tool (name);
  const char *subject = rt_tool_get_subject (name, input);
  g_autofree char *shown = NULL;

  if (tool == NULL || subject == NULL)
    {
      g_autofree char *title = rt_tool_dup_title (name);

      shown = rt_text_summarize (title, 80);
      return g_strdup_printf (_ ("Using %s"), shown);
    }
  if (g_str_has_suffix (tool->subject_key, "_path") && strchr (subject, '/') != NULL)
    subject = strrchr (subject, '/') + 1;
  shown = rt_text_summarize (subject, 120);
  return g_strdup_printf (_ (tool->activity), shown);
}

gboolean
rt_tool_edits_files (const char *name)
{
  const Tool *tool = find_tool (name);

  return tool != NULL && tool->edits;
}
