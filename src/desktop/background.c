#include "desktop/background.h"

#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"
#include "base/text.h"

#include <glib/gi18n.h>

#define PORTAL "org.freedesktop.portal.Desktop"
#define PORTAL_PATH "/org/freedesktop/portal/desktop"

/* The portal cannot be asked what it granted, so that is kept in this section of the settings. */
#define SECTION "portal"

typedef struct
{
  gboolean at_login;
  GDBusConnection *bus;
  guint subscription;
} Request;

static char *
dup_autostart_path (void)
{
  return g_build_filename (g_get_user_config_dir (), "autostart", APP_ID ".desktop", NULL);
}

gboolean
rt_background_starts_at_login (RtSettings *settings, gboolean portal)
{
  g_autofree char *path = dup_autostart_path ();
  g_autoptr (GKeyFile) entry = g_key_file_new ();
  g_autofree char *enabled = NULL;

  if (portal)
    return rt_json_bool (rt_settings_get_section (settings, SECTION), "autostart");
  if (!g_key_file_load_from_file (entry, path, G_KEY_FILE_NONE, NULL))
    return FALSE;

  /* A desktop's own settings switch an entry off by one of these. */
  enabled =
      g_key_file_get_value (entry, G_KEY_FILE_DESKTOP_GROUP, "X-GNOME-Autostart-enabled", NULL);
  return g_strcmp0 (enabled, "false") != 0
         && !g_key_file_get_boolean (entry, G_KEY_FILE_DESKTOP_GROUP, "Hidden", NULL);
}

static char *
format_exec (const char *program)
{
  GString *line = g_string_new ("\"");

  for (const char *c = program; *c != '\0'; c++)
    {
      if (strchr ("\"`$\\%", *c) != NULL)
        g_string_append_c (line, *c == '%' ? '%' : '\\');
      g_string_append_c (line, *c);
    }
  return g_string_free (g_string_append (line, "\" --background"), FALSE);
}

static gboolean
write_autostart (const char *path, GError **error)
{
  g_autoptr (GKeyFile) entry = g_key_file_new ();
  g_autofree char *program = rt_command_path ();
  g_autofree char *exec = format_exec (program);
  const char *const keys[][2] = {
    { "Type", "Application" }, { "Name", "ratchet" }, { "Icon", APP_ID },
    { "TryExec", program },    { "Exec", exec },
  };

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    g_key_file_set_string (entry, G_KEY_FILE_DESKTOP_GROUP, keys[i][0], keys[i][1]);
  return rt_file_make_parents (path, error) && g_key_file_save_to_file (entry, path, error);
}

/* Takes `error`, and drops the reference that the request held on its task. */
static void
conclude (GTask *task, GError *error)
{
  Request *request = g_task_get_task_data (task);

  if (request->subscription != 0)
    g_dbus_connection_signal_unsubscribe (request->bus, request->subscription);
  request->subscription = 0;
  g_clear_object (&request->bus);
  rt_task_return (task, error);
  g_object_unref (task);
}

static void
response_cb (GDBusConnection *bus, const char *sender, const char *path, const char *interface,
             const char *name, GVariant *args, gpointer task)
{
  Request *request = g_task_get_task_data (task);
  g_autoptr (GVariant) results = NULL;
  g_autoptr (JsonObject) granted = NULL;
  gboolean background = FALSE;
  gboolean at_login = FALSE;
  GError *error = NULL;

  if (!g_variant_is_of_type (args, G_VARIANT_TYPE ("(ua{sv})")))
    return;
  g_variant_get (args, "(u@a{sv})", NULL, &results);
  g_variant_lookup (results, "background", "b", &background);
  g_variant_lookup (results, "autostart", "b", &at_login);
  granted = rt_json_build ("autostart", rt_json_of_bool (at_login), NULL);

  /* A refusal says "no autostart", but leaves an earlier entry in place. */
  if (background)
    rt_settings_set_section_later (g_task_get_source_object (task), SECTION, granted);
  if (!background || at_login != request->at_login)
    rt_fail (
        &error, RT_ERROR_REFUSED,
        _ ("The desktop does not let ratchet run in the background. Allow it in the system’s settings for apps."));
  conclude (task, error);
}

static void
requested_cb (GObject *bus, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) reply =
      g_dbus_connection_call_finish (G_DBUS_CONNECTION (bus), result, &error);

  if (reply == NULL && ((Request *) g_task_get_task_data (task))->subscription != 0)
    {
      g_dbus_error_strip_remote_error (error);
      conclude (task, g_steal_pointer (&error));
    }
}

static void
bus_cb (GObject *source, GAsyncResult *result, gpointer task)
{
  Request *request = g_task_get_task_data (task);
  g_autofree char *random = rt_text_random_hex (16);
  g_autofree char *token = g_strconcat ("ratchet", random, NULL);
  g_autofree char *sender = NULL;
  g_autofree char *path = NULL;
  GError *error = NULL;

  request->bus = g_bus_get_finish (result, &error);
  if (request->bus == NULL)
    {
      conclude (task, error);
      return;
    }

  /* The answer may overtake the reply that names its path, so the path is worked out first. */
  sender = g_strdelimit (g_strdup (g_dbus_connection_get_unique_name (request->bus) + 1), ".", '_');
  path = g_strdup_printf (PORTAL_PATH "/request/%s/%s", sender, token);
  request->subscription = g_dbus_connection_signal_subscribe (
      request->bus, PORTAL, "org.freedesktop.portal.Request", "Response", path, NULL,
      G_DBUS_SIGNAL_FLAGS_NONE, response_cb, task, NULL);
  g_dbus_connection_call (
      request->bus, PORTAL, PORTAL_PATH, "org.freedesktop.portal.Background", "RequestBackground",
      g_variant_new_parsed ("('', {'handle_token': <%s>, 'reason': <%s>, 'autostart': <%b>, "
                            "'commandline': <['ratchet', '--background']>})",
                            token, _ ("To tell you when an agent needs you"), request->at_login),
      NULL, G_DBUS_CALL_FLAGS_NONE, -1, NULL, requested_cb, g_object_ref (task));
}

void
rt_background_request_async (RtSettings *settings, gboolean portal, gboolean at_login,
                             GAsyncReadyCallback callback, gpointer user_data)
{
  GTask *task = g_task_new (settings, NULL, callback, user_data);
  g_autofree char *path = dup_autostart_path ();
  GError *error = NULL;

  g_task_set_task_data (task, g_memdup2 (&(Request){ at_login }, sizeof (Request)), g_free);
  if (portal)
    {
      g_bus_get (G_BUS_TYPE_SESSION, NULL, bus_cb, task);
      return;
    }
  if (at_login)
    write_autostart (path, &error);
  else
    rt_file_remove_tree (path, &error);
  conclude (task, error);
}

gboolean
rt_background_request_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
