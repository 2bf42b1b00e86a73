#include "plugins/plugins.h"

struct _RtPlugins
{
  GObject parent_instance;
};

G_DEFINE_FINAL_TYPE (RtPlugins, rt_plugins, G_TYPE_OBJECT)

RtPlugins *
rt_plugins_new (RtSettings *settings, RtBus *bus, RtProjects *projects, RtAgents *agents,
                GError **error)
{
  return g_object_new (RT_TYPE_PLUGINS, NULL);
}

void
rt_plugins_shutdown (RtPlugins *self)
{
}

static void
rt_plugins_class_init (RtPluginsClass *klass)
{
}

static void
rt_plugins_init (RtPlugins *self)
{
}
