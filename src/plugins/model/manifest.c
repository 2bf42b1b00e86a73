#include "plugins/model/manifest.h"

#include "base/text.h"

#include <glib/gi18n.h>

#define MAX_PROBLEMS 100

static void
reaction_free (gpointer data)
{
  RtReaction *reaction = data;

  g_free (reaction->event);
  g_free (reaction->text);
  g_strfreev (reaction->command);
  g_free (reaction);
}

static void
extra_free (gpointer data)
{
  RtExtra *extra = data;

  g_free (extra->name);
  g_free (extra->path);
  g_clear_pointer (&extra->json, json_object_unref);
  g_free (extra->matcher);
  g_clear_pointer (&extra->secrets, json_object_unref);
  g_strfreev (extra->needs);
  g_strfreev (extra->tools);
  g_strfreev (extra->shells);
  g_free (extra);
}

static void
helper_free (RtHelperSpec *helper)
{
  g_strfreev (helper->command);
  g_clear_pointer (&helper->env, json_object_unref);
  g_free (helper->ready_url);
  g_free (helper->required_program);
  g_free (helper->install_hint);
  g_free (helper);
}

static void
manifest_clear (gpointer data)
{
  RtManifest *self = data;

  g_free (self->stamp);
  g_free (self->name);
  g_free (self->version);
  g_free (self->description);
  rt_details_clear (&self->details);
  g_clear_pointer (&self->entry, json_object_unref);
  g_strfreev (self->permissions);
  g_ptr_array_unref (self->consent);
  g_ptr_array_unref (self->settings);
  g_ptr_array_unref (self->problems);
  g_clear_pointer (&self->launch_env, json_object_unref);
  g_strfreev (self->launch_args);
  g_free (self->extras_name);
  g_free (self->extras_root);
  g_ptr_array_unref (self->extras);
  g_clear_pointer (&self->helper, helper_free);
  g_ptr_array_unref (self->reactions);
  g_free (self->main);
  g_clear_pointer (&self->snapshot, json_object_unref);
}

RtManifest *
rt_manifest_new (void)
{
  RtManifest *self = g_atomic_rc_box_new0 (RtManifest);

  self->permissions = g_new0 (char *, 1);
  self->consent = rt_consent_list_new ();
  self->settings = g_ptr_array_new_with_free_func ((GDestroyNotify) rt_plugin_setting_free);
  self->problems = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->extras = g_ptr_array_new_with_free_func (extra_free);
  self->reactions = g_ptr_array_new_with_free_func (reaction_free);
  return self;
}

RtManifest *
rt_manifest_ref (RtManifest *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
rt_manifest_unref (RtManifest *self)
{
  g_atomic_rc_box_release_full (self, manifest_clear);
}

RtExtra *
rt_manifest_add_extra (RtManifest *self, RtExtraKind kind, const char *name)
{
  RtExtra *extra = g_new0 (RtExtra, 1);

  extra->kind = kind;
  extra->name = g_strdup (name);
  g_ptr_array_add (self->extras, extra);
  return extra;
}

void
rt_manifest_add_problem (RtManifest *self, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list args;

  if (self->problems->len == MAX_PROBLEMS)
    g_ptr_array_add (self->problems, g_strdup (_ ("It has more faults than are listed here")));
  if (self->problems->len > MAX_PROBLEMS)
    return;
  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);
  g_ptr_array_add (self->problems, rt_text_summarize (text, 600));
}

const RtExtra *
rt_manifest_find_extra (const RtManifest *self, RtExtraKind kind, const char *name)
{
  for (guint i = 0; i < self->extras->len; i++)
    {
      const RtExtra *extra = self->extras->pdata[i];

      if (extra->kind == kind && g_str_equal (extra->name, name))
        return extra;
    }
  return NULL;
}

const RtPluginSetting *
rt_manifest_find_setting (const RtManifest *self, const char *key)
{
  for (guint i = 0; i < self->settings->len; i++)
    if (g_str_equal (((RtPluginSetting *) self->settings->pdata[i])->key, key))
      return self->settings->pdata[i];
  return NULL;
}

GHashTable *
rt_manifest_dup_defaults (const RtManifest *self)
{
  GHashTable *values = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  for (guint i = 0; i < self->settings->len; i++)
    {
      const RtPluginSetting *setting = self->settings->pdata[i];

      g_hash_table_insert (values, g_strdup (setting->key),
                           g_strdup (setting->default_value != NULL ? setting->default_value : ""));
    }
  return values;
}

gboolean
rt_manifest_changes_launch (const RtManifest *self)
{
  return self->launch_env != NULL || self->launch_args != NULL || self->extras_name != NULL
         || (self->snapshot != NULL && rt_json_object (self->snapshot, "declared") == NULL);
}

gboolean
rt_manifest_has_permission (const RtManifest *self, const char *permission)
{
  return g_strv_contains ((const char *const *) self->permissions, permission);
}

gboolean
rt_extra_is_remote_server (const RtExtra *extra)
{
  return extra->kind == RT_EXTRA_SERVER && rt_json_string (extra->json, "url") != NULL;
}

GStrv
rt_manifest_dup_extra_names (const RtManifest *self, RtExtraKind kind)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < self->extras->len; i++)
    {
      RtExtra *extra = self->extras->pdata[i];

      if (extra->kind == kind && g_hash_table_add (seen, extra->name))
        g_strv_builder_add (names, extra->name);
    }
  return g_strv_builder_end (names);
}

static JsonNode *
list_extras (const RtManifest *self, RtExtraKind kind)
{
  GStrv names = rt_manifest_dup_extra_names (self, kind);

  for (guint i = 0; names[i] != NULL; i++)
    {
      g_autofree char *name = names[i];

      names[i] = rt_text_reveal_line (name);
    }
  return rt_json_take_strv (names);
}

JsonObject *
rt_manifest_to_json (const RtManifest *self)
{
  g_autoptr (GHashTable) defaults = rt_manifest_dup_defaults (self);
  g_auto (GStrv) lines = rt_consent_dup_lines (self->consent, defaults);

  return rt_json_build (
      "name", rt_json_of_string (self->name), "version", rt_json_of_string (self->version),
      "description", rt_json_of_string (self->description), "format",
      rt_json_of_string (self->format), "group", rt_json_of_string ("off"), "status",
      rt_json_of_string (""), "hasCode", rt_json_of_bool (self->has_code), "allowLines",
      rt_json_of_strv ((const char *const *) lines), "skills", list_extras (self, RT_EXTRA_SKILL),
      "commands", list_extras (self, RT_EXTRA_COMMAND), "agents",
      list_extras (self, RT_EXTRA_AGENT), "mcpServers", list_extras (self, RT_EXTRA_SERVER),
      "hooks", list_extras (self, RT_EXTRA_HOOK), "details",
      rt_json_take_object (rt_details_to_json (&self->details)), "problems",
      rt_json_of_strv ((const char *const *) self->problems->pdata), NULL);
}

static gboolean
parse_version (const char *text, guint64 numbers[3])
{
  g_auto (GStrv) parts = g_strsplit (text + (*text == 'v'), ".", 3);

  for (guint i = 0; i < 3; i++)
    if (parts[i] == NULL
        || !g_ascii_string_to_unsigned (parts[i], 10, 0, G_MAXUINT64, &numbers[i], NULL))
      return FALSE;
  return TRUE;
}

gboolean
rt_version_is_higher (const char *version, const char *than)
{
  guint64 new[3];
  guint64 old[3];

  if (!parse_version (version, new) || !parse_version (than, old))
    return FALSE;
  for (guint i = 0; i < 3; i++)
    if (new[i] != old[i])
      return new[i] > old[i];
  return FALSE;
}
