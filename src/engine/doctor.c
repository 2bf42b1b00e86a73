#include "engine/doctor.h"

#include "base/problems.h"
#include "base/sandbox.h"
#include "base/text.h"
#include "claude/install.h"
#include "process/environment.h"
#include "process/run.h"

#include <glib/gi18n.h>

#define TIMEOUT_MS 5000

typedef struct
{
  RtDoctorScope scope;
  char *program_setting;
} Request;

static void
add_check (JsonArray *checks, const char *id, const char *name, const char *state,
           const char *detail)
{
  json_array_add_object_element (checks, rt_json_build ("id", rt_json_of_string (id), "name",
                                                        rt_json_of_string (name), "state",
                                                        rt_json_of_string (state), "detail",
                                                        rt_json_of_string (detail), NULL));
}

static void
check_claude (JsonArray *checks, const char *setting, GCancellable *cancellable)
{
  static const struct
  {
    const char *state;
    const char *detail;
  } sign_ins[] = {
    [RT_SIGN_IN_NONE] = { "failed",
                          N_ ("Claude Code is not signed in. Run “claude auth login” in a terminal.") },
    [RT_SIGN_IN_ACCOUNT] = { "ok", N_ ("Signed in") },
    [RT_SIGN_IN_KEY] = { "ok", N_ ("Agents are billed to an API key") },
    [RT_SIGN_IN_KEY_OVER_ACCOUNT] = { "warning",
                                      N_ ("ANTHROPIC_API_KEY is set, so agents are billed to that key and not to your subscription. Unset it and restart ratchet to use the subscription.") },
  };
  g_autoptr (GError) error = NULL;
  g_autofree char *program = rt_claude_find (setting, &error);
  g_autofree char *version =
      program != NULL ? rt_claude_read_version (program, cancellable, &error) : NULL;
  g_autofree char *detail = NULL;
  RtSignIn sign_in;

  if (version == NULL || !rt_claude_check_version (version, &error))
    {
      add_check (checks, "claude", "Claude Code", "failed", error->message);
      return;
    }
  detail = g_strdup_printf ("%s (%s)", version, program);
  add_check (checks, "claude", "Claude Code", "ok", detail);
  sign_in = rt_claude_read_sign_in (program, cancellable);
  add_check (checks, "sign-in", _ ("Sign-in"), sign_ins[sign_in].state,
             _ (sign_ins[sign_in].detail));
}

static void
check_program (JsonArray *checks, const char *program, const char *name, const char *oldest,
               const char *if_missing, GCancellable *cancellable)
{
  g_autoptr (RtCommand) command = rt_command_new ("/", program, "--version", NULL);
  g_autoptr (RtOutput) output = NULL;
  g_autofree char *version = NULL;

  command->timeout_ms = TIMEOUT_MS;
  output = rt_run (command, cancellable, NULL);
  if (output != NULL && output->code == 0)
    version = rt_text_summarize (output->out, 200);
  if (version != NULL && strverscmp (version + strcspn (version, G_CSET_DIGITS), oldest) >= 0)
    add_check (checks, program, name, "ok", version);
  else
    add_check (checks, program, name, "warning", if_missing);
}

static gboolean
bus_lists (GDBusConnection *bus, const char *method, const char *name, GCancellable *cancellable)
{
  g_autoptr (GVariant) reply = g_dbus_connection_call_sync (
      bus, "org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus", method, NULL,
      G_VARIANT_TYPE ("(as)"), G_DBUS_CALL_FLAGS_NONE, TIMEOUT_MS, cancellable, NULL);
  g_autofree const char **names = NULL;

  if (reply != NULL)
    g_variant_get (reply, "(^a&s)", &names);
  return names != NULL && g_strv_contains (names, name);
}

/* In a Flatpak, libsecret keeps a file of its own, with a key from this portal. */
static gboolean
has_secret_portal (GDBusConnection *bus, GCancellable *cancellable)
{
  g_autoptr (GVariant) reply = g_dbus_connection_call_sync (
      bus, "org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop",
      "org.freedesktop.DBus.Properties", "Get",
      g_variant_new ("(ss)", "org.freedesktop.portal.Secret", "version"), NULL,
      G_DBUS_CALL_FLAGS_NONE, TIMEOUT_MS, cancellable, NULL);

  return reply != NULL;
}

static void
check_desktop (JsonArray *checks, GCancellable *cancellable)
{
  static const struct
  {
    const char *id;
    const char *name;
    const char *bus_name;
    const char *if_missing;
  } services[] = {
    { "notifications", N_ ("Notifications"), "org.freedesktop.Notifications",
      N_ ("Not offered by this desktop. Run a notification server, such as dunst.") },
    { "tray", N_ ("Tray"), "org.kde.StatusNotifierWatcher",
      N_ ("Not offered by this desktop. Open ratchet again to bring its window back.") },
    { "keyring", N_ ("Keyring"), "org.freedesktop.secrets",
      N_ ("Not offered by this desktop. Secrets go to a file that only you can read.") },
  };
  g_autoptr (GDBusConnection) bus = g_bus_get_sync (G_BUS_TYPE_SESSION, cancellable, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (services); i++)
    {
      gboolean present =
          bus != NULL
          && (bus_lists (bus, "ListNames", services[i].bus_name, cancellable)
              || bus_lists (bus, "ListActivatableNames", services[i].bus_name, cancellable)
              || (g_str_equal (services[i].id, "keyring") && rt_sandbox_is_active ()
                  && has_secret_portal (bus, cancellable)));

      add_check (checks, services[i].id, _ (services[i].name), present ? "ok" : "warning",
                 present ? _ ("Available") : _ (services[i].if_missing));
    }
}

static void
run_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  JsonArray *checks = json_array_new ();
  g_auto (GStrv) problems = rt_problems_list (0);

  check_claude (checks, request->program_setting, cancellable);
  if (request->scope == RT_DOCTOR_ALL)
    {
      check_program (checks, "git", "git", "2.38",
                     _ ("Install git 2.38 or later for branches and worktrees."), cancellable);
      check_program (
          checks, "node", "Node.js", "18",
          _ ("Install Node.js 18 or later for plugins with code. Nothing else needs it."),
          cancellable);
      check_desktop (checks, cancellable);
      for (guint i = 0; problems[i] != NULL; i++)
        add_check (checks, "problem", _ ("Problem"), "warning", problems[i]);
    }
  g_task_return_pointer (task, checks, (GDestroyNotify) json_array_unref);
}

static void
request_free (gpointer data)
{
  g_free (((Request *) data)->program_setting);
  g_free (data);
}

void
rt_doctor_run_async (RtSettings *settings, RtDoctorScope scope, GCancellable *cancellable,
                     GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  Request request = { scope, g_strdup (rt_settings_get (settings, "claude.program")) };

  g_task_set_task_data (task, g_memdup2 (&request, sizeof request), request_free);
  rt_environment_run_in_thread (task, run_thread);
}

JsonArray *
rt_doctor_run_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
