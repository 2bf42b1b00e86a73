#include "plugins/host/secrets.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/store.h"
#include "base/text.h"

#include <glib/gi18n.h>
#include <libsecret/secret.h>

#define FORMAT 1

static const SecretSchema schema = {
  APP_ID ".PluginSecret",
  SECRET_SCHEMA_NONE,
  { { "home", SECRET_SCHEMA_ATTRIBUTE_STRING }, { "name", SECRET_SCHEMA_ATTRIBUTE_STRING } },
};

static GMutex file_lock;

static char *
name_secret (const char *plugin, const char *key)
{
  return g_strconcat (plugin, "/", key, NULL);
}

static char *
file_path (void)
{
  return rt_home_path ("plugin-secrets.json", NULL);
}

/* A NULL `value` removes it. */
static gboolean
write_to_file (const char *name, const char *value, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&file_lock);
  g_autofree char *path = file_path ();
  g_autoptr (JsonObject) secrets = rt_store_load (path, FORMAT, error);

  if (secrets == NULL)
    return FALSE;
  if (value != NULL)
    json_object_set_string_member (secrets, name, value);
  else
    json_object_remove_member (secrets, name);
  return rt_store_save (path, FORMAT, secrets, error);
}

const char *
rt_secret_store (const char *plugin, const char *key, const char *value, GError **error)
{
  g_autofree char *name = name_secret (plugin, key);
  g_autofree char *label = g_strdup_printf (_ ("ratchet plugin setting %s"), name);
  g_autoptr (GError) cause = NULL;

  if (secret_password_store_sync (&schema, SECRET_COLLECTION_DEFAULT, label, value, NULL, &cause,
                                  "home", rt_home (), "name", name, NULL))
    return RT_SECRET_IN_KEYRING;

  /* A keyring that is there but says no is not gone around. */
  if (cause == NULL || cause->domain == SECRET_ERROR)
    {
      rt_fail (error, RT_ERROR_REFUSED,
               _ ("The keyring did not take the secret. Unlock it and try again."));
      return NULL;
    }
  return write_to_file (name, value, error) ? RT_SECRET_IN_FILE : NULL;
}

char *
rt_secret_lookup (const char *place, const char *plugin, const char *key)
{
  g_autofree char *name = name_secret (plugin, key);
  g_autofree char *path = file_path ();
  g_autoptr (JsonObject) secrets = NULL;

  if (g_str_equal (place, RT_SECRET_IN_KEYRING))
    return secret_password_lookup_sync (&schema, NULL, NULL, "home", rt_home (), "name", name,
                                        NULL);
  secrets = rt_store_load (path, FORMAT, NULL);
  return g_strdup (rt_json_string (secrets, name));
}

gboolean
rt_secret_clear (const char *place, const char *plugin, const char *key, GError **error)
{
  g_autofree char *name = name_secret (plugin, key);
  g_autoptr (GError) cause = NULL;

  if (g_str_equal (place, RT_SECRET_IN_FILE))
    return write_to_file (name, NULL, error);
  secret_password_clear_sync (&schema, NULL, &cause, "home", rt_home (), "name", name, NULL);
  return cause == NULL
         || rt_fail (error, RT_ERROR_FAILED, _ ("Cannot delete %s from the keyring: %s"), name,
                     cause->message);
}

#define DOTS "••••"

/* Output is logged line by line, so a secret of several lines is looked for in the same way. A line
 * of dots would multiply those that are there. */
void
rt_secret_blank_out (GString *text, const char *secret)
{
  g_auto (GStrv) lines = g_strsplit_set (secret, "\r\n", -1);

  for (guint i = 0; lines[i] != NULL; i++)
    if (!rt_text_is_blank (lines[i]) && strstr (DOTS, lines[i]) == NULL)
      g_string_replace (text, lines[i], DOTS, 0);
}
