#include "process/scope.h"

#define SYSTEMD "org.freedesktop.systemd1"
#define SYSTEMD_PATH "/org/freedesktop/systemd1"
#define SYSTEMD_MANAGER SYSTEMD ".Manager"
#define TIMEOUT_MS 1000

typedef struct
{
  GTask *task;
  pid_t pid;
  char *unit;
  GCancellable *cancellable;
  GDBusConnection *bus;
  guint subscription;
  guint timeout;
} Move;

gboolean
rt_scope_is_available (void)
{
  g_autofree char *manager =
      g_build_filename (g_get_user_runtime_dir (), "systemd", "private", NULL);

  return g_file_test (manager, G_FILE_TEST_EXISTS);
}

static void
finish (gpointer data)
{
  Move *move = data;

  g_cancellable_cancel (move->cancellable);
  g_clear_handle_id (&move->timeout, g_source_remove);
  if (move->subscription != 0)
    g_dbus_connection_signal_unsubscribe (move->bus, move->subscription);
  g_task_return_boolean (move->task, TRUE);
  g_object_unref (move->task);
  g_object_unref (move->cancellable);
  g_clear_object (&move->bus);
  g_free (move->unit);
  g_free (move);
}

static void
job_removed_cb (GDBusConnection *bus, const char *sender, const char *path, const char *interface,
                const char *signal, GVariant *parameters, gpointer data)
{
  const char *unit = NULL;

  if (g_variant_is_of_type (parameters, G_VARIANT_TYPE ("(uoss)")))
    g_variant_get_child (parameters, 2, "&s", &unit);
  if (g_strcmp0 (unit, ((Move *) data)->unit) == 0)
    finish (data);
}

static void
started_cb (GObject *source, GAsyncResult *result, gpointer move)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) job =
      g_dbus_connection_call_finish (G_DBUS_CONNECTION (source), result, &error);

  if (job == NULL && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    finish (move);
}

static void
bus_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  GDBusConnection *bus = g_bus_get_finish (result, &error);
  Move *move = data;

  if (bus == NULL)
    {
      if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        finish (move);
      return;
    }

  /* The reply only says that a job is queued. The process has moved once that job is removed. */
  move->bus = bus;
  g_dbus_connection_set_exit_on_close (bus, FALSE);
  move->subscription = g_dbus_connection_signal_subscribe (
      bus, SYSTEMD, SYSTEMD_MANAGER, "JobRemoved", SYSTEMD_PATH, NULL, G_DBUS_SIGNAL_FLAGS_NONE,
      job_removed_cb, move, NULL);
  g_dbus_connection_call (
      bus, SYSTEMD, SYSTEMD_PATH, SYSTEMD_MANAGER, "StartTransientUnit",
      g_variant_new_parsed (
          "(%s, 'fail', [('PIDs', <[%u]>), ('CollectMode', <'inactive-or-failed'>)], @a(sa(sv)) [])",
          move->unit, (guint) move->pid),
      NULL, G_DBUS_CALL_FLAGS_NO_AUTO_START, -1, move->cancellable, started_cb, move);
}

void
rt_scope_enter_async (pid_t pid, GAsyncReadyCallback callback, gpointer user_data)
{
  Move *move = g_new0 (Move, 1);

  move->task = g_task_new (NULL, NULL, callback, user_data);
  move->pid = pid;
  move->unit = g_strdup_printf ("ratchet-keeper-%d.scope", pid);
  move->cancellable = g_cancellable_new ();
  move->timeout = g_timeout_add_once (TIMEOUT_MS, finish, move);
  g_bus_get (G_BUS_TYPE_SESSION, move->cancellable, bus_cb, move);
}
