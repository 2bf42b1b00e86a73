#include "plugins/code/start-limit.h"

#include "base/error.h"
#include "plugins/host/host.h"

#include <glib/gi18n.h>

/* One above the limit stands for a refused start. */
static gint64
get_starts (RtPlugin *plugin)
{
  return rt_json_int (rt_plugin_get_record (plugin), "starts");
}

static void
set_starts (RtPlugin *plugin, gint64 starts)
{
  gint64 before = get_starts (plugin);

  if (starts == before)
    return;
  rt_plugin_save_later (
      plugin,
      rt_json_build ("starts", starts > 0 ? rt_json_of_int (starts) : rt_json_null (), NULL));
  if (MAX (before, starts) > RT_PLUGIN_MAX_STARTS)
    rt_plugin_changed (plugin);
}

char *
rt_start_limit_dup_problem (RtPlugin *plugin)
{
  if (get_starts (plugin) <= RT_PLUGIN_MAX_STARTS)
    return NULL;
  return g_strdup_printf (
      _ ("it started %d agents without you, which is the limit. Switch it off and on to allow more."),
      RT_PLUGIN_MAX_STARTS);
}

gboolean
rt_start_limit_take (RtPlugin *plugin, GError **error)
{
  gint64 before = get_starts (plugin);
  g_autofree char *problem = NULL;
  g_autofree char *refusal = NULL;

  set_starts (plugin, MIN (before, RT_PLUGIN_MAX_STARTS) + 1);
  problem = rt_start_limit_dup_problem (plugin);
  if (problem == NULL)
    return TRUE;
  refusal = g_strdup_printf (_ ("Plugin %s starts no more agents: %s"), plugin->name, problem);
  if (before == RT_PLUGIN_MAX_STARTS)
    rt_plugin_alert (plugin, NULL, refusal);
  return rt_fail (error, RT_ERROR_REFUSED, "%s", refusal);
}

void
rt_start_limit_give_back (RtPlugin *plugin)
{
  if (plugin->listed)
    set_starts (plugin, CLAMP (get_starts (plugin), 1, RT_PLUGIN_MAX_STARTS) - 1);
}

void
rt_start_limit_renew (RtPlugin *plugin)
{
  set_starts (plugin, 0);
}

void
rt_start_limit_notice (RtPlugin *plugin, const RtEvent *event)
{
  JsonObject *ask = rt_json_object (event->json, "ask");
  gboolean owners_agent_finished =
      g_str_equal (event->name, "agent.finished")
      && rt_json_string (rt_json_object (event->json, "agent"), "plugin") == NULL;

  if (owners_agent_finished
      || (rt_ask_is_approved (ask) && rt_json_string_is (ask, "plugin", plugin->name)))
    rt_start_limit_renew (plugin);
}
