/* Both logind and the desktop are asked: before systemd 257, a suspend that the user's own desktop
 * starts ignores logind's lock. */
#include "plugins/parts/inhibitor.h"

#include "base/error.h"

#include <gio/gunixfdlist.h>
#include <glib/gi18n.h>

#define SUSPEND_FLAG 4u
#define CALL_TIMEOUT_MS 5000
#define SESSION_NAME "org.gnome.SessionManager"
#define SESSION_PATH "/org/gnome/SessionManager"
#define PORTAL_NAME "org.freedesktop.portal.Desktop"

struct _RtInhibitor
{
  GUnixFDList *lock; /* logind's, which ends when it is closed. */
  GDBusConnection *session;
  GVariant *cookie;  /* The session manager's answer, */
  GVariant *request; /* or else the portal's. */
};

/* A connection of our own, so that a bus that goes away does not end the engine. */
static GDBusConnection *
connect_to (GBusType type)
{
  g_autofree char *address = g_dbus_address_get_for_bus_sync (type, NULL, NULL);

  if (address == NULL)
    return NULL;
  return g_dbus_connection_new_for_address_sync (
      address,
      G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_CLIENT
          | G_DBUS_CONNECTION_FLAGS_MESSAGE_BUS_CONNECTION,
      NULL, NULL, NULL);
}

static void
ask_logind (RtInhibitor *self, const char *reason)
{
  g_autoptr (GDBusConnection) system = connect_to (G_BUS_TYPE_SYSTEM);
  g_autoptr (GVariant) answer = NULL;

  if (system == NULL)
    return;
  answer = g_dbus_connection_call_with_unix_fd_list_sync (
      system, "org.freedesktop.login1", "/org/freedesktop/login1", "org.freedesktop.login1.Manager",
      "Inhibit", g_variant_new ("(ssss)", "sleep", "ratchet", reason, "block"),
      G_VARIANT_TYPE ("(h)"), G_DBUS_CALL_FLAGS_NONE, CALL_TIMEOUT_MS, NULL, &self->lock, NULL,
      NULL);
  g_dbus_connection_close_sync (system, NULL, NULL);
}

static void
ask_desktop (RtInhibitor *self, const char *reason)
{
  self->session = connect_to (G_BUS_TYPE_SESSION);
  if (self->session == NULL)
    return;
  self->cookie = g_dbus_connection_call_sync (
      self->session, SESSION_NAME, SESSION_PATH, SESSION_NAME, "Inhibit",
      g_variant_new ("(susu)", APP_ID, 0u, reason, SUSPEND_FLAG), G_VARIANT_TYPE ("(u)"),
      G_DBUS_CALL_FLAGS_NO_AUTO_START, CALL_TIMEOUT_MS, NULL, NULL);
  if (self->cookie == NULL)
    self->request = g_dbus_connection_call_sync (
        self->session, PORTAL_NAME, "/org/freedesktop/portal/desktop",
        "org.freedesktop.portal.Inhibit", "Inhibit",
        g_variant_new_parsed ("('', %u, {'reason': <%s>})", SUSPEND_FLAG, reason),
        G_VARIANT_TYPE ("(o)"), G_DBUS_CALL_FLAGS_NONE, CALL_TIMEOUT_MS, NULL, NULL);
}

/* g_dbus_connection_flush() would not do: ten at once take every thread, and each needs another. */
static void
released_cb (GObject *session, GAsyncResult *result, gpointer user_data)
{
  g_dbus_connection_close (G_DBUS_CONNECTION (session), NULL, NULL, NULL);
}

void
rt_inhibitor_free (RtInhibitor *self)
{
  const char *request = NULL;

  if (self->request != NULL)
    g_variant_get (self->request, "(&o)", &request);
  if (self->cookie != NULL)
    g_dbus_connection_call (self->session, SESSION_NAME, SESSION_PATH, SESSION_NAME, "Uninhibit",
                            self->cookie, NULL, G_DBUS_CALL_FLAGS_NO_AUTO_START, CALL_TIMEOUT_MS,
                            NULL, released_cb, NULL);
  else if (request != NULL)
    g_dbus_connection_call (self->session, PORTAL_NAME, request, "org.freedesktop.portal.Request",
                            "Close", NULL, NULL, G_DBUS_CALL_FLAGS_NO_AUTO_START, CALL_TIMEOUT_MS,
                            NULL, released_cb, NULL);
  else if (self->session != NULL)
    g_dbus_connection_close (self->session, NULL, NULL, NULL);
  g_clear_object (&self->session);
  g_clear_object (&self->lock);
  g_clear_pointer (&self->cookie, g_variant_unref);
  g_clear_pointer (&self->request, g_variant_unref);
  g_free (self);
}

static void
inhibit_thread (GTask *task, gpointer source, gpointer reason, GCancellable *cancellable)
{
  RtInhibitor *self = g_new0 (RtInhibitor, 1);

  ask_logind (self, reason);
  ask_desktop (self, reason);
  if (self->lock != NULL || self->cookie != NULL || self->request != NULL)
    {
      g_task_return_pointer (task, self, (GDestroyNotify) rt_inhibitor_free);
      return;
    }
  rt_inhibitor_free (self);
  g_task_return_new_error (task, RT_ERROR, RT_ERROR_SETUP,
                           _ ("Cannot keep the PC awake: both logind and the desktop refused"));
}

void
rt_inhibitor_new_async (const char *reason, GCancellable *cancellable, GAsyncReadyCallback callback,
                        gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);

  g_task_set_task_data (task, g_strdup (reason), g_free);
  g_task_run_in_thread (task, inhibit_thread);
}

RtInhibitor *
rt_inhibitor_new_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
