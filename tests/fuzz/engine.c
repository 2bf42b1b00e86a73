/* The event journal, and what a plugin's code and the CodeWork host say. No Node runs. */
#include "fuzz.h"

#include "agents/agent-private.h"
#include "base/files.h"
#include "base/paths.h"
#include "base/store.h"
#include "plugins/code/code.h"
#include "plugins/codework/private.h"
#include "plugins/formats/readers.h"
#include "plugins/host/host.h"

#include <sys/socket.h>

static void
owed_cb (RtEvent *event, gpointer owed)
{
  g_autofree char *line = rt_json_print_object (event->json, FALSE);

  g_string_append_printf (owed, "%s\n", line);
}

/* Gives what "a" is owed, and has the journal rewritten. NULL if it is refused. */
static GString *
replay (const char *path)
{
  g_autoptr (RtBus) bus = rt_bus_new (path, NULL);
  g_autoptr (RtEvent) event = rt_event_new ("agent.started", "id", NULL);
  GString *owed;

  if (bus == NULL)
    return NULL;
  rt_bus_subscribe (bus, "a", NULL, owed_cb, owed = g_string_new (NULL));
  rt_bus_unsubscribe (bus, "a", FALSE);
  rt_bus_unsubscribe (bus, "b", TRUE);
  rt_bus_publish_numbered (bus, "source", G_MAXINT64, event);
  rt_bus_retire (bus, "source");
  return owed;
}

static void
fuzz_journal (const FuzzInput *input)
{
  g_autofree char *path = fuzz_write ("events.jsonl", input->bytes, (gssize) input->length);
  g_autoptr (GString) owed = replay (path);
  g_autoptr (GString) again = replay (path);

  g_assert_cmpstr (again != NULL ? again->str : NULL, ==, owed != NULL ? owed->str : NULL);
}

/* The far ends of the code that was started last. */
static int code_fd = -1;
static GSocket *keeper;

static void
end_code (void)
{
  rt_fd_clear (&code_fd);
  g_clear_object (&keeper);
}

typeof (rt_kept_start) __wrap_rt_kept_start;

RtKept *
__wrap_rt_kept_start (RtCommand *command, const RtKeptOptions *options, GError **error)
{
  end_code ();
  code_fd = options->shared_fd;
  return fuzz_attach (&keeper);
}

static void
serve_cb (RtPlugin *plugin, RtChannel *channel, GObject **peer, const RtRequest *request,
          gpointer data)
{
  fuzz_assert_printable (json_object_ref (request->json));
}

static RtPlugins *
new_host (void)
{
  g_autofree char *journal = rt_home_path ("events.jsonl", NULL);
  g_autofree char *settings_path = rt_home_path ("settings.json", NULL);
  g_autoptr (RtSettings) settings = rt_settings_new (settings_path, NULL);
  g_autoptr (RtBus) bus = rt_bus_new (journal, NULL);
  g_autofree char *projects_path = rt_home_path ("projects.json", NULL);
  g_autoptr (RtProjects) projects = rt_projects_new (projects_path, NULL);
  g_autoptr (RtAgents) agents = rt_agents_new (settings, bus, projects, NULL);
  RtPlugins *host = rt_plugins_new (settings, bus, projects, agents, NULL);

  rt_plugins_serve_code (host, serve_cb, NULL);
  while (!rt_plugins_is_loaded (host))
    g_main_context_iteration (NULL, TRUE);
  return host;
}

static RtPlugins *
get_host (void)
{
  static RtPlugins *host;

  return host = host ?: new_host ();
}

static RtManifest *
new_manifest (void)
{
  const char *folder = fuzz_folder ();

  g_free (fuzz_write ("index.mjs", "", -1));
  g_free (fuzz_write ("ratchet-plugin.json",
                      "{\"name\": \"p\", \"version\": \"1.0.0\", \"description\": \"d\", "
                      "\"main\": \"index.mjs\", \"permissions\": [\"code\", \"events\"]}",
                      -1));
  return rt_readers_read_entry (folder, NULL, NULL);
}

static void
run_pending (void)
{
  while (g_main_context_iteration (NULL, FALSE))
    ;
}

/* The code says each part, and an event follows each. Then it exits. */
static void
fuzz_code (const FuzzInput *input)
{
  RtPlugins *host = get_host ();
  static RtManifest *manifest;
  g_autoptr (RtPlugin) plugin = NULL;
  g_auto (GStrv) log = NULL;

  if (manifest == NULL)
    manifest = new_manifest ();
  plugin = rt_plugin_new (host, manifest);
  rt_plugin_save_later (
      plugin, rt_json_build ("on", rt_json_of_bool (TRUE), "failures", rt_json_null (), "allowed",
                             rt_json_of_strv ((const char *const *) manifest->permissions), NULL));
  rt_plugin_sync (plugin);
  run_pending ();
  g_assert_nonnull (keeper);
  for (GStrv part = input->parts; *part != NULL; part++)
    {
      g_autofree char *lines = g_strconcat (*part, "\n", NULL);
      g_autoptr (RtEvent) event = rt_event_new ("agent.finished", NULL, NULL);

      send (code_fd, lines, strlen (lines), MSG_NOSIGNAL);
      run_pending ();
      rt_bus_publish (host->services.bus, event);
    }
  end_code ();
  run_pending ();
  g_assert_cmpint (rt_json_int (rt_plugin_get_record (plugin), "failures"), <=,
                   RT_PLUGIN_MAX_FAILURES);
  log = rt_plugin_dup_log (plugin, RT_PLUGIN_LOG_LINES);
  for (GStrv line = log; *line != NULL; line++)
    fuzz_assert_line (*line);
  rt_plugin_stop (plugin);
  end_code ();
  rt_store_flush ();
}

typeof (rt_codework_find_node) __wrap_rt_codework_find_node;
typeof (rt_codework_find_file) __wrap_rt_codework_find_file;

char *
__wrap_rt_codework_find_node (GError **error)
{
  return g_strdup ("/nonexistent/node");
}

char *
__wrap_rt_codework_find_file (const char *name, GError **error)
{
  return g_strdup (name);
}

/* Each part is what one host reports before it exits. Whatever it says, the launch goes on. */
static void
fuzz_codework_host (const FuzzInput *input)
{
  RtCodework *codework = get_host ()->codework;
  g_autoptr (JsonObject) record =
      rt_json_parse_object ("{\"id\": \"0\", \"cwd\": \"/\"}", -1, NULL);
  g_autoptr (RtAgent) agent = rt_agent_new (record);
  g_autofree char *folder = rt_agent_dup_path (agent, NULL);
  g_autoptr (RtLaunch) launch = rt_launch_new ();
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GTask) done = g_task_new (NULL, NULL, fuzz_keep_result_cb, &result);
  const char *plan = "{\"steps\": [{\"name\": \"p\"}, {\"name\": \"q\"}]}";

  rt_file_make_folder (folder, NULL);
  rt_codework_host_start (codework, agent, rt_json_parse_object (plan, -1, NULL), launch, done);
  for (guint i = 0; !g_task_get_completed (done); i++)
    {
      g_autofree char *lines = g_strconcat (fuzz_part (input, i), "\n", NULL);

      g_assert_cmpuint (i, <=, 2);
      send (code_fd, lines, strlen (lines), MSG_NOSIGNAL);
      end_code ();
      run_pending ();
    }
  fuzz_assert_printable (json_object_ref (launch->notes));
  g_hash_table_remove_all (codework->hosts);
  rt_file_remove_tree (folder, NULL);
}

const FuzzTarget engine_targets[] = { { "journal", fuzz_journal },
                                      { "code", fuzz_code },
                                      { "codework-host", fuzz_codework_host },
                                      { NULL } };
