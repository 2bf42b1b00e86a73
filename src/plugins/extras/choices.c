#include "plugins/extras/choices.h"

#include "base/text.h"
#include "plugins/extras/handover.h"
#include "plugins/host/host.h"

#include <glib/gi18n.h>

static void
add_choice (JsonObject *choices, const char *kind, const char *name, JsonNode *value)
{
  if (!json_object_has_member (choices, kind))
    json_object_set_object_member (choices, kind, json_object_new ());
  json_object_set_member (rt_json_object (choices, kind), name, value);
}

JsonObject *
rt_extras_list_choices (RtPlugin *plugin)
{
  JsonObject *choices = json_object_new ();

  for (guint i = 0; i < plugin->manifest->extras->len; i++)
    {
      const RtExtra *extra = plugin->manifest->extras->pdata[i];

      if (extra->kind == RT_EXTRA_SKILL && !rt_plugin_is_skill_on (plugin, extra->name))
        add_choice (choices, "skillsOff", extra->name, rt_json_of_bool (TRUE));
      else if (rt_handover_find_missing (plugin, extra) != NULL)
        add_choice (choices, "serversOff", extra->name, rt_json_of_bool (TRUE));
    }
  for (guint i = 0; i < plugin->manifest->settings->len; i++)
    {
      const RtPluginSetting *setting = plugin->manifest->settings->pdata[i];
      g_autofree char *value = rt_plugin_dup_setting (plugin, setting->key);

      if (setting->for_servers && !setting->sensitive)
        add_choice (choices, "settings", setting->key,
                    rt_json_of_string (value != NULL ? value : ""));
    }
  add_choice (choices, "credentials", "setAt",
              rt_json_of_int (rt_json_int (rt_plugin_get_record (plugin), "credentialsAt")));
  return choices;
}

char *
rt_extras_describe_missing (RtPlugin *plugin)
{
  g_autoptr (GString) line = g_string_new (NULL);

  for (guint i = 0; i < plugin->manifest->extras->len; i++)
    {
      const RtExtra *extra = plugin->manifest->extras->pdata[i];
      const RtPluginSetting *missing = rt_handover_find_missing (plugin, extra);

      if (missing != NULL)
        g_string_append_printf (g_string_append (line, line->len > 0 ? " · " : ""),
                                _ ("server %s skipped: needs setting: %s"), extra->name,
                                missing->label);
    }
  return line->len > 0 ? rt_text_summarize (line->str, 200) : NULL;
}
