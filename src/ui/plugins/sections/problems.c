#include "ui/plugins/lines.h"
#include "ui/plugins/sections/sections.h"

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
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  RT_PLUGIN_SECTION_CLASS (klass)->update = update;
  gtk_widget_class_set_template_from_resource (widget_class, RT_SECTION_UI ("problems"));
  gtk_widget_class_bind_template_child (widget_class, RtPluginProblems, list);
}

static void
rt_plugin_problems_init (RtPluginProblems *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
