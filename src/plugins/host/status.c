/* A plugin's group and status line, for every interface. */
#include "base/text.h"
#include "plugins/extras/servers.h"
#include "plugins/host/host.h"
#include "plugins/sources/source.h"

#include <glib/gi18n.h>

#define SEPARATOR " · "

char *
rt_plugins_format_time (gint64 time)
{
  g_autoptr (GDateTime) then = g_date_time_new_from_unix_local (time / 1000);
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();

  if (then == NULL)
    return g_strdup ("?");
  if (g_date_time_get_year (then) == g_date_time_get_year (now)
      && g_date_time_get_day_of_year (then) == g_date_time_get_day_of_year (now))
    return g_date_time_format (then, _ ("today %H:%M"));
  return g_date_time_format (then, _ ("%-d %b %H:%M"));
}

static gint64
get_failed_time (RtPlugin *self)
{
  return rt_json_int (rt_plugin_get_record (self), "failedAt");
}

/* Adds what the parts say to `line`, which may be NULL, and returns the first problem. */
static char *
ask_parts (RtPlugin *self, GString *line)
{
  for (guint i = 0; self->parts != NULL && i < self->parts->len; i++)
    {
      RtPartClass *class = RT_PART_GET_CLASS (self->parts->pdata[i]);
      gboolean is_problem = FALSE;
      g_autofree char *status =
          class->dup_status != NULL ? class->dup_status (self->parts->pdata[i], &is_problem) : NULL;

      if (is_problem)
        return g_steal_pointer (&status);
      if (status != NULL && line != NULL)
        rt_text_append_item (line, SEPARATOR, status);
    }
  return NULL;
}

RtPluginNeed
rt_plugin_get_need (RtPlugin *self)
{
  g_autofree char *problem = NULL;

  if (rt_plugin_update_waits (self))
    return RT_PLUGIN_NEED_UPDATE_ALLOW;
  if (self->manifest->format == NULL)
    return RT_PLUGIN_NEED_PROBLEM;
  if (!rt_plugin_is_allowed (self))
    return RT_PLUGIN_NEED_ALLOW;
  problem = ask_parts (self, NULL);
  return problem != NULL || get_failed_time (self) > 0 ? RT_PLUGIN_NEED_PROBLEM
                                                       : RT_PLUGIN_NEED_NOTHING;
}

RtPluginGroup
rt_plugin_get_group (RtPlugin *self)
{
  if (rt_plugin_get_need (self) != RT_PLUGIN_NEED_NOTHING)
    return RT_PLUGIN_GROUP_NEEDS_YOU;
  return self->parts != NULL ? RT_PLUGIN_GROUP_ON : RT_PLUGIN_GROUP_OFF;
}

static void
append_projects (RtPlugin *self, GString *line)
{
  JsonObject *off_in = rt_json_object (rt_plugin_get_record (self), "offIn");
  g_autoptr (GList) ids = rt_json_list_keys (off_in);
  g_autoptr (GString) names = g_string_new (NULL);

  for (GList *id = ids; id != NULL; id = id->next)
    {
      RtProject *project = rt_projects_lookup (self->host->services.projects, id->data);
      g_autofree char *name =
          project != NULL ? rt_text_summarize (rt_project_get_name (project), 40) : NULL;

      if (name != NULL)
        rt_text_append_item (names, ", ", name);
    }
  if (names->len > 0)
    g_string_append_printf (g_string_append (line, SEPARATOR), _ ("off in %s"), names->str);
}

static void
describe_running (RtPlugin *self, GString *line)
{
  g_autofree char *problem = ask_parts (self, line);

  if (problem != NULL)
    g_string_printf (line, _ ("Problem: %s"), problem);
  else if (line->len == 0)
    g_string_append (line, _ ("On"));
  for (guint i = 0; i < self->clashes->len; i++)
    g_string_append_printf (line, SEPARATOR "%s", (char *) self->clashes->pdata[i]);
  append_projects (self, line);
}

char *
rt_plugin_dup_status_line (RtPlugin *self)
{
  g_autofree char *failed = NULL;
  char *download = rt_download_dup_status (self);
  GString *line;

  if (download != NULL)
    return download;
  if (rt_plugin_update_waits (self))
    return g_strdup_printf (self->parts != NULL ? _ ("Update %s asks for more · still running %s")
                                                : _ ("Update %s asks for more · still on %s"),
                            rt_plugin_get_update_version (self), self->manifest->version);
  line = g_string_new (NULL);
  if (self->manifest->format == NULL)
    g_string_printf (line, _ ("Problem: %s"), (char *) self->manifest->problems->pdata[0]);
  else if (!rt_plugin_is_allowed (self))
    g_string_append (line, _ ("Waiting for Allow · nothing from it runs yet"));
  else if (self->parts != NULL)
    describe_running (self, line);
  else if (get_failed_time (self) > 0)
    {
      failed = rt_plugins_format_time (get_failed_time (self));
      g_string_printf (line, _ ("Turned off: failed 3 times · %s"), failed);
    }
  else
    g_string_append (line, _ ("Off"));
  if (self->update != NULL)
    g_string_append_printf (g_string_append (line, SEPARATOR), _ ("update %s available"),
                            rt_plugin_get_update_version (self));
  return g_string_free (line, FALSE);
}

char *
rt_plugin_dup_origin (RtPlugin *self)
{
  JsonObject *origin = rt_plugin_get_origin (self);
  const RtSource *source = rt_sources_lookup (rt_json_string (origin, "kind"));
  g_autofree char *text = source != NULL && rt_json_string (origin, "location") != NULL
                              ? source->describe (origin)
                              : NULL;

  return rt_text_reveal_line (text != NULL ? text : _ ("Copied into the plugins folder"));
}

static JsonNode *
describe_update (RtPlugin *self)
{
  if (self->update == NULL)
    return rt_json_null ();
  return rt_json_take_object (
      rt_json_build ("version", rt_json_of_string (rt_plugin_get_update_version (self)), "waiting",
                     rt_json_of_bool (rt_plugin_update_waits (self)), "changes",
                     rt_json_take_strv (rt_plugin_dup_update_changes (self)), NULL));
}

JsonObject *
rt_plugin_to_json (RtPlugin *self)
{
  static const char *const groups[] = { "needs-you", "on", "off" };
  JsonObject *json = rt_manifest_to_json (self->manifest);
  gint64 allowed = rt_plugin_get_allowed_time (self);

  if (self->manifest->format == NULL)
    json_object_set_string_member (json, "format", "none");
  json_object_set_string_member (json, "group", groups[rt_plugin_get_group (self)]);
  json_object_set_member (json, "status", rt_json_take_string (rt_plugin_dup_status_line (self)));
  json_object_set_member (json, "allowLines", rt_json_take_strv (rt_plugin_dup_allow_lines (self)));
  json_object_set_boolean_member (json, "on", rt_plugin_is_on (self));
  json_object_set_member (json, "allowedAt",
                          allowed > 0 ? rt_json_of_int (allowed) : rt_json_null ());
  json_object_set_member (json, "origin", rt_json_take_string (rt_plugin_dup_origin (self)));
  json_object_set_member (json, "installHint",
                          rt_json_of_string (rt_plugin_get_install_hint (self)));
  json_object_set_array_member (json, "settings", rt_plugin_list_settings (self));
  json_object_set_array_member (json, "servers", rt_plugin_list_servers (self));
  json_object_set_member (json, "skillsOff", rt_json_take_strv (rt_plugin_dup_skills_off (self)));
  json_object_set_member (json, "update", describe_update (self));
  return json;
}
