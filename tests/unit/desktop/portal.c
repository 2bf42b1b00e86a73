/* Start at login inside a Flatpak, against a mock of the Background portal. */
#include "base/error.h"
#include "base/files.h"
#include "base/store.h"
#include "desktop/background.h"

#define PORTAL "org.freedesktop.portal.Desktop"
#define PATH "/org/freedesktop/portal/desktop"
#define INTERFACE "org.freedesktop.portal.Background"

static void
keep_result_cb (GObject *source, GAsyncResult *result, gpointer slot)
{
  *(GAsyncResult **) slot = g_object_ref (result);
}

static gboolean
request (RtSettings *settings, gboolean at_login, GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;

  rt_background_request_async (settings, TRUE, at_login, keep_result_cb, &result);
  while (result == NULL)
    g_main_context_iteration (NULL, TRUE);
  return rt_background_request_finish (result, error);
}

/* Like the portal, it answers with a signal on a path made of the caller's name and token. */
static void
make_portal_answer (GDBusConnection *bus, gboolean grants)
{
  g_autofree char *sender =
      g_strdelimit (g_strdup (g_dbus_connection_get_unique_name (bus) + 1), ".", '_');
  g_autofree char *code = g_strdup_printf (
      "assert args[1]['commandline'] == ['ratchet', '--background']\n"
      "yes = bool(%d)\n"
      "ret = '" PATH "/request/%s/' + args[1]['handle_token']\n"
      "signal = dbus.lowlevel.SignalMessage(ret, 'org.freedesktop.portal.Request', 'Response')\n"
      "results = {'background': yes, 'autostart': yes and bool(args[1]['autostart'])}\n"
      "signal.append(0 if yes else 1, results, signature='ua{sv}')\n"
      "self.connection.send_message(signal)",
      grants, sender);
  g_autoptr (GVariant) reply = g_dbus_connection_call_sync (
      bus, PORTAL, PATH, "org.freedesktop.DBus.Mock", "AddMethod",
      g_variant_new ("(sssss)", INTERFACE, "RequestBackground", "sa{sv}", "o", code), NULL,
      G_DBUS_CALL_FLAGS_NONE, -1, NULL, NULL);

  g_assert_nonnull (reply);
}

static void
test_portal (gconstpointer folder)
{
  g_autofree char *path = g_build_filename (folder, "settings.json", NULL);
  g_autoptr (RtSettings) settings = rt_settings_new (path, NULL);
  g_autoptr (GDBusConnection) bus = g_bus_get_sync (G_BUS_TYPE_SESSION, NULL, NULL);
  g_autoptr (GSubprocess) mock = NULL;
  g_autoptr (GSubprocess) waiter = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_false (request (settings, TRUE, &error));
  g_assert_error (error, G_DBUS_ERROR, G_DBUS_ERROR_SERVICE_UNKNOWN);
  g_clear_error (&error);

  mock = g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_SILENCE, NULL, "/usr/bin/python3", "-m",
                           "dbusmock", PORTAL, PATH, INTERFACE, NULL);
  waiter = g_subprocess_new (G_SUBPROCESS_FLAGS_NONE, NULL, "gdbus", "wait", "--session",
                             "--timeout=60", PORTAL, NULL);
  g_assert_true (g_subprocess_wait_check (waiter, NULL, NULL));
  make_portal_answer (bus, TRUE);
  g_assert_true (request (settings, FALSE, NULL));
  g_assert_false (rt_background_starts_at_login (settings, TRUE));
  g_assert_true (request (settings, TRUE, NULL));
  g_assert_true (rt_background_starts_at_login (settings, TRUE));

  make_portal_answer (bus, FALSE);
  g_assert_false (request (settings, TRUE, &error));
  g_assert_error (error, RT_ERROR, RT_ERROR_REFUSED);
  g_assert_true (rt_background_starts_at_login (settings, TRUE));
  g_subprocess_force_exit (mock);
  g_subprocess_wait (mock, NULL, NULL);
  rt_store_flush ();
}

int
main (int argc, char **argv)
{
  g_autoptr (GTestDBus) bus = g_test_dbus_new (G_TEST_DBUS_NONE);
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);
  int status;

  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/background/portal", folder, test_portal);
  g_test_dbus_up (bus);
  status = g_test_run ();
  g_test_dbus_down (bus);
  rt_file_remove_tree (folder, NULL);
  return status;
}
