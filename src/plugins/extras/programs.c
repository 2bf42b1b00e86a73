#include "plugins/extras/programs.h"

#include "plugins/model/wrapping.h"

#include <glib/gi18n.h>

/* Of each kind. Nobody could review more. */
#define MAX_PROGRAMS 200

/* Each use is filled in with up to 16 KiB. */
#define MAX_SETTING_USES 100

gboolean
rt_extras_check_setting_uses (RtManifest *manifest, const char *name, const char *text)
{
  guint uses = 0;

  while (uses <= MAX_SETTING_USES && (text = strstr (text, "${" RT_SETTING_PREFIX)) != NULL)
    {
      uses++;
      text++;
    }
  if (uses > MAX_SETTING_USES)
    rt_manifest_add_problem (manifest, _ ("%s is left out: it uses settings more than %d times"),
                             name, MAX_SETTING_USES);
  return uses <= MAX_SETTING_USES;
}

RtExtra *
rt_extras_add_program (RtManifest *manifest, RtExtraKind kind, const char *name, JsonObject *json,
                       const char *file)
{
  g_autoptr (JsonObject) taken = json;
  g_autofree char *text = rt_json_print_object (json, FALSE);
  guint count = 0;
  RtExtra *extra;

  for (guint i = 0; i < manifest->extras->len; i++)
    count += ((RtExtra *) manifest->extras->pdata[i])->kind == kind;
  if (count >= MAX_PROGRAMS)
    rt_manifest_add_problem (
        manifest, _ ("%s: %s is left out: a plugin can have at most %d hooks and %d servers"), file,
        name, MAX_PROGRAMS, MAX_PROGRAMS);
  else if (kind == RT_EXTRA_SERVER && rt_manifest_find_extra (manifest, kind, name) != NULL)
    rt_manifest_add_problem (manifest, _ ("%s: a second server called %s is left out"), file, name);
  else if (rt_extras_check_setting_uses (manifest, name, text))
    {
      extra = rt_manifest_add_extra (manifest, kind, name);
      extra->json = g_steal_pointer (&taken);
      return extra;
    }
  return NULL;
}

GPtrArray *
rt_extras_list_settings (const RtManifest *manifest, JsonNode *node)
{
  g_autofree char *text = node != NULL ? rt_json_print (node, FALSE) : g_strdup ("");
  GPtrArray *settings = g_ptr_array_new ();

  for (guint i = 0; i < manifest->settings->len; i++)
    {
      RtPluginSetting *setting = manifest->settings->pdata[i];
      g_autofree char *variable = g_strconcat ("${" RT_SETTING_PREFIX, setting->key, "}", NULL);

      if (setting->for_servers && strstr (text, variable) != NULL)
        g_ptr_array_add (settings, setting);
    }
  return settings;
}

gboolean
rt_extras_use_secret (const RtManifest *manifest, JsonNode *node)
{
  g_autoptr (GPtrArray) settings = rt_extras_list_settings (manifest, node);

  for (guint i = 0; i < settings->len; i++)
    if (((RtPluginSetting *) settings->pdata[i])->sensitive)
      return TRUE;
  return FALSE;
}

void
rt_extra_add_secret (RtExtra *extra, const char *name, const char *value)
{
  if (extra->secrets == NULL)
    extra->secrets = json_object_new ();
  json_object_set_string_member (extra->secrets, name, value);
}

void
rt_extra_find_needs (RtExtra *server, const RtManifest *manifest, const char *const *optional)
{
  g_autoptr (JsonNode) all = rt_json_take_object (
      rt_json_build ("secrets", rt_json_of_object (server->secrets), "json",
                     manifest->extras_are_literal ? NULL : rt_json_of_object (server->json), NULL));
  g_autoptr (GPtrArray) settings = rt_extras_list_settings (manifest, all);
  g_autoptr (GStrvBuilder) needs = g_strv_builder_new ();

  for (guint i = 0; i < settings->len; i++)
    {
      const RtPluginSetting *setting = settings->pdata[i];

      if (setting->required && (optional == NULL || !g_strv_contains (optional, setting->key)))
        g_strv_builder_add (needs, setting->key);
    }
  g_strfreev (server->needs);
  server->needs = g_strv_builder_end (needs);
}
