/* The sections of a plugin's detail. ui/plugins/detail.c puts them in order. */
#pragma once

#include "ui/plugins/sections/section.h"

G_DECLARE_FINAL_TYPE (RtPluginAbout, rt_plugin_about, RT, PLUGIN_ABOUT, RtPluginSection)
G_DECLARE_FINAL_TYPE (RtPluginStatus, rt_plugin_status, RT, PLUGIN_STATUS, RtPluginSection)
G_DECLARE_FINAL_TYPE (RtPluginProblems, rt_plugin_problems, RT, PLUGIN_PROBLEMS, RtPluginSection)
G_DECLARE_FINAL_TYPE (RtPluginUpdates, rt_plugin_updates, RT, PLUGIN_UPDATES, RtPluginSection)
G_DECLARE_FINAL_TYPE (RtPluginNow, rt_plugin_now, RT, PLUGIN_NOW, RtPluginSection)
G_DECLARE_FINAL_TYPE (RtPluginOverview, rt_plugin_overview, RT, PLUGIN_OVERVIEW, RtPluginSection)
G_DECLARE_FINAL_TYPE (RtPluginPrompts, rt_plugin_prompts, RT, PLUGIN_PROMPTS, RtPluginSection)
G_DECLARE_FINAL_TYPE (RtPluginServers, rt_plugin_servers, RT, PLUGIN_SERVERS, RtPluginSection)
G_DECLARE_FINAL_TYPE (RtPluginParts, rt_plugin_parts, RT, PLUGIN_PARTS, RtPluginSection)
G_DECLARE_FINAL_TYPE (RtPluginAbilities, rt_plugin_abilities, RT, PLUGIN_ABILITIES, RtPluginSection)
G_DECLARE_FINAL_TYPE (RtPluginSettings, rt_plugin_settings, RT, PLUGIN_SETTINGS, RtPluginSection)
G_DECLARE_FINAL_TYPE (RtPluginProjects, rt_plugin_projects, RT, PLUGIN_PROJECTS, RtPluginSection)
G_DECLARE_FINAL_TYPE (RtPluginOrder, rt_plugin_order, RT, PLUGIN_ORDER, RtPluginSection)
G_DECLARE_FINAL_TYPE (RtPluginActivity, rt_plugin_activity, RT, PLUGIN_ACTIVITY, RtPluginSection)
G_DECLARE_FINAL_TYPE (RtPluginRemove, rt_plugin_remove, RT, PLUGIN_REMOVE, RtPluginSection)
