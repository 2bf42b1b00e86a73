#include "ui/plugins/lines.h"
#include "ui/plugins/sections/sections.h"

#include <glib/gi18n.h>

struct _RtPluginProblems
{
  RtPluginSection parent_instance;
  GtkListBox *list;
};

G_DEFINE_FINAL_TYPE (RtPluginProblems, rt_plugin_problems, RT_TYPE_PLUGIN_SECTION)

static gboolean
update (RtPluginSection *section, RtPlugin *plugin)
{
  GPtrArray *problems = rt_plugin_get_manifest (plugin)->problems;
  g_autofree const char **lines = g_new0 (const char *, problems->len + 1);

  for (guint i = 0; i < problems->len; i++)
    lines[i] = problems->pdata[i];
  rt_list_set_lines (RT_PLUGIN_PROBLEMS (section)->list, lines);
  return problems->len > 0;
}

static void
rt_plugin_problems_class_init (RtPluginProblemsClass *klass)
{
  RT_PLUGIN_SECTION_CLASS (klass)->update = update;
}

static void
rt_plugin_problems_init (RtPluginProblems *self)
{
  self->list = rt_plugin_section_add_list (self, _ ("Problems"));
}
