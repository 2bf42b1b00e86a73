#include "settings/settings.h"

#include "base/error.h"
#include "base/object.h"
#include "base/problems.h"
#include "base/store.h"
#include "settings/keys.h"

#include <glib/gi18n.h>

#define FORMAT 1

struct _RtSettings
{
  GObject parent_instance;
  char *path;
  JsonObject *root;
};

G_DEFINE_FINAL_TYPE (RtSettings, rt_settings, G_TYPE_OBJECT)

static guint changed_signal;

/* The file may have been edited by hand. A program is looked for only when it is needed. */
static void
drop_invalid_values (RtSettings *self)
{
  JsonObject *config = rt_settings_get_section (self, "config");

  for (const RtSettingKey *key = rt_setting_keys; key->name != NULL; key++)
    {
      const char *value = rt_json_string (config, key->name);
      g_autoptr (GError) error = NULL;

      if (value == NULL && rt_json_member (config, key->name) != NULL)
        rt_fail (&error, RT_ERROR_INVALID, _ ("must be a string"));
      else if (value != NULL && key->check != NULL && !g_str_equal (key->name, "claude.program"))
        key->check (value, &error);
      if (error == NULL)
        continue;
      rt_problem_report (_ ("%s: “%s” is ignored: %s"), self->path, key->name, error->message);
      json_object_remove_member (config, key->name);
    }
}

RtSettings *
rt_settings_new (const char *path, GError **error)
{
  g_autoptr (RtSettings) self = g_object_new (RT_TYPE_SETTINGS, NULL);

  self->path = g_strdup (path);
  self->root = rt_store_load (path, FORMAT, error);
  drop_invalid_values (self);
  return self->root != NULL ? g_steal_pointer (&self) : NULL;
}

const char *
rt_settings_get (RtSettings *self, const char *name)
{
  const RtSettingKey *key = rt_setting_key_find (name, NULL);
  const char *value = rt_json_string (rt_settings_get_section (self, "config"), name);

  g_return_val_if_fail (key != NULL, NULL);
  return value != NULL ? value : key->default_value;
}

gboolean
rt_settings_set (RtSettings *self, const char *name, const char *value, GError **error)
{
  const RtSettingKey *key = rt_setting_key_find (name, error);
  g_autoptr (JsonObject) config = rt_json_copy (rt_settings_get_section (self, "config"));

  if (key == NULL)
    return FALSE;
  if (value == NULL || *value == '\0')
    json_object_remove_member (config, name);
  else if (key->check == NULL || key->check (value, error))
    json_object_set_string_member (config, name, value);
  else
    return FALSE;
  if (!rt_settings_set_section (self, "config", config, error))
    return FALSE;
  g_signal_emit (self, changed_signal, 0, key->name);
  return TRUE;
}

JsonObject *
rt_settings_get_section (RtSettings *self, const char *name)
{
  return rt_json_object (self->root, name);
}

gboolean
rt_settings_set_section (RtSettings *self, const char *name, JsonObject *section, GError **error)
{
  g_autoptr (JsonObject) changed = rt_json_copy (self->root);

  json_object_set_member (changed, name, rt_json_of_object (section));
  if (!rt_store_save (self->path, FORMAT, changed, error))
    return FALSE;
  json_object_set_member (self->root, name, rt_json_of_object (section));
  return TRUE;
}

void
rt_settings_set_section_later (RtSettings *self, const char *name, JsonObject *section)
{
  json_object_set_member (self->root, name, rt_json_of_object (section));
  rt_store_save_later (self->path, FORMAT, self->root);
}

static void
rt_settings_finalize (GObject *object)
{
  RtSettings *self = RT_SETTINGS (object);

  g_free (self->path);
  g_clear_pointer (&self->root, json_object_unref);
  G_OBJECT_CLASS (rt_settings_parent_class)->finalize (object);
}

static void
rt_settings_class_init (RtSettingsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_settings_finalize;
  changed_signal = rt_signal_new ("changed", RT_TYPE_SETTINGS, G_TYPE_STRING);
}

static void
rt_settings_init (RtSettings *self)
{
}
