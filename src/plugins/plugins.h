/* The installed plugins. */
#pragma once

#include "agents/agents.h"

#define RT_TYPE_PLUGINS (rt_plugins_get_type ())
G_DECLARE_FINAL_TYPE (RtPlugins, rt_plugins, RT, PLUGINS, GObject)

RtPlugins *rt_plugins_new (RtSettings *settings, RtBus *bus, RtProjects *projects, RtAgents *agents,
                           GError **error);
void rt_plugins_shutdown (RtPlugins *self);
