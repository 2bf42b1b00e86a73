/* Starts an agent's host, and turns what it reports into edits and notes. The agent's keeper holds
 * the host from then on; the engine stays attached only for the log. */
#include "base/channel.h"
#include "base/files.h"
#include "base/paths.h"
#include "base/socket.h"
#include "base/text.h"
#include "plugins/codework/private.h"
#include "process/kept.h"

#include <glib/gi18n.h>

/* Until the first plugin is tried, only ratchet's own code runs. */
#define BOOT_MS 30000

#define FILE_PREFIX "codework-"

struct _RtCodeworkHost
{
  RtCodework *codework;
  RtAgent *agent;
  JsonObject *plan;
  RtLaunch *launch; /* These two are NULL once the launch has gone on. */
  GTask *done;

  /* Of the current process. */
  RtKept *kept;
  RtChannel *reports;
  guint open_ends;   /* Of those two, whose lines come in no common order. */
  char *prefix;      /* Of its files. */
  char *trying;      /* The plugin whose code ran last, or NULL. */
  char *complaint;   /* Its last line of output that names an error. */
  GPtrArray *claims; /* Reports that count only if it gets ready. */
  guint timeout_id;
};

static void start_process (RtCodeworkHost *self);

static void
release_process (RtCodeworkHost *self)
{
  if (self->kept != NULL)
    g_signal_handlers_disconnect_by_data (self->kept, self);
  g_clear_object (&self->kept);
  if (self->reports != NULL)
    rt_channel_close (self->reports);
  g_clear_object (&self->reports);
  g_clear_handle_id (&self->timeout_id, g_source_remove);
  g_clear_pointer (&self->prefix, g_free);
  g_clear_pointer (&self->trying, g_free);
  g_clear_pointer (&self->complaint, g_free);
  g_ptr_array_set_size (self->claims, 0);
}

/* This may start the agent, or even free `self`, before it returns. */
static void
let_launch_go_on (RtCodeworkHost *self)
{
  g_autoptr (GTask) done = g_steal_pointer (&self->done);

  self->launch = NULL;
  g_clear_handle_id (&self->timeout_id, g_source_remove);
  if (done != NULL)
    g_task_return_boolean (done, TRUE);
}

void
rt_codework_host_free (RtCodeworkHost *self)
{
  release_process (self);
  let_launch_go_on (self);
  g_object_unref (self->agent);
  json_object_unref (self->plan);
  g_ptr_array_unref (self->claims);
  g_free (self);
}

static RtPlugin *
find_plugin (RtCodeworkHost *self, const char *name)
{
  return name != NULL ? rt_plugins_lookup (self->codework->plugins, name) : NULL;
}

static void
log_text (RtCodeworkHost *self, const char *name, const char *text)
{
  RtPlugin *plugin = find_plugin (self, name != NULL ? name : self->trying);

  if (plugin != NULL && !rt_text_is_blank (text))
    rt_plugin_log (plugin, "%s", text);
}

/* Also keeps it out of the plan, in case the host has to start again. */
static void
skip_plugin (RtCodeworkHost *self, const char *name, const char *why)
{
  JsonArray *steps = rt_json_array (self->plan, "steps");
  RtPlugin *plugin = find_plugin (self, name);
  g_autofree char *line = rt_text_summarize (why, 200);

  rt_launch_skip (self->launch, name, line);
  if (plugin != NULL)
    rt_plugin_fail (plugin, "%s", why);
  for (guint i = rt_json_length (steps); i-- > 0;)
    if (rt_json_string_is (rt_json_object_at (steps, i), "name", name))
      json_array_remove_element (steps, i);
}

static void
give_up (RtCodeworkHost *self, const char *why)
{
  JsonArray *steps = rt_json_array (self->plan, "steps");
  g_autofree char *line = rt_text_summarize (why, 200);
  gboolean any = FALSE;

  for (guint i = 0; i < rt_json_length (steps); i++)
    {
      const char *name = rt_json_string (rt_json_object_at (steps, i), "name");

      if (name == NULL)
        continue;
      any = TRUE;
      rt_launch_skip (self->launch, name, line);
      log_text (self, name, rt_json_string (self->launch->notes, name));
    }
  if (!any)
    rt_launch_skip (self->launch, RT_CODEWORK_LABEL, line);
  release_process (self);
  let_launch_go_on (self);
}

/* No host can recover from a loop or an exit, so a new one starts without the plugin at fault. */
static void
recover (RtCodeworkHost *self, const char *why)
{
  g_autofree char *cause = NULL;
  guint before = rt_json_length (rt_json_array (self->plan, "steps"));

  if (self->trying != NULL)
    skip_plugin (self, self->trying, why);
  if (rt_json_length (rt_json_array (self->plan, "steps")) < before)
    {
      release_process (self);
      start_process (self);
      return;
    }
  cause =
      g_strdup_printf (_ ("Node did not start the host, which needs version 18.19 or newer: %s"),
                       self->complaint != NULL ? self->complaint : why);
  give_up (self, cause);
}

static void
timeout_cb (gpointer user_data)
{
  RtCodeworkHost *self = user_data;

  self->timeout_id = 0;
  recover (self, _ ("it did not finish loading within 5 seconds"));
}

static void
allow_time (RtCodeworkHost *self, guint milliseconds)
{
  g_clear_handle_id (&self->timeout_id, g_source_remove);
  self->timeout_id = g_timeout_add_once (milliseconds, timeout_cb, self);
}

static void
ended_cb (RtCodeworkHost *self)
{
  if (--self->open_ends > 0)
    return;
  if (self->done != NULL)
    recover (self, _ ("it ended its process"));
  else if (rt_agent_get_status (self->agent) != RT_STATUS_DONE)
    rt_agent_set_note (self->agent, RT_CODEWORK_LABEL,
                       _ ("CodeWork tools stopped: their process has ended"));
}

/* A plugin has one note, which may say several things. */
static void G_GNUC_PRINTF (3, 4)
    add_note (RtCodeworkHost *self, const char *by, const char *format, ...)
{
  g_autoptr (GString) note = g_string_new (rt_json_string (self->launch->notes, by));
  va_list args;

  va_start (args, format);
  g_string_append_vprintf (g_string_append (note, note->len > 0 ? " · " : ""), format, args);
  va_end (args);
  rt_launch_note (self->launch, by, note->str);
}

static void
add_file_option (RtCodeworkHost *self, const char *option, const char *file)
{
  rt_launch_add (self->launch, RT_CODEWORK_LABEL, RT_EDIT_OPTION, option,
                 rt_json_string (rt_json_object (self->plan, "files"), file));
}

static void
replace_foundation (RtCodeworkHost *self, const char *name)
{
  /* Claude Code refuses to start with both. */
  if (rt_launch_find_argument (self->launch, "--system-prompt") != NULL)
    {
      add_note (self, name, _ ("%s cannot replace the system prompt, as another plugin does"),
                name);
      return;
    }
  add_file_option (self, "--system-prompt-file", "foundation");
  add_note (self, name, _ ("%s replaced Claude Code’s system prompt"), name);
}

static void
apply_claim (RtCodeworkHost *self, JsonObject *claim)
{
  RtPlugin *plugin = find_plugin (self, rt_json_string (claim, "plugin"));
  const char *name = plugin != NULL ? plugin->name : RT_CODEWORK_LABEL;
  g_autofree char *text = rt_text_summarize (rt_json_string (claim, "text"), 60);

  if (rt_json_string_is (claim, "type", "loaded") && plugin != NULL)
    rt_plugin_succeed (plugin);
  else if (rt_json_string_is (claim, "type", "shadowed"))
    add_note (self, name, _ ("%s skipped: %s has the same id, and comes later"), name, text);
  else if (rt_json_string_is (claim, "type", "configured"))
    add_note (self, name, _ ("This project’s settings configure %s"), name);
  else if (rt_json_string_is (claim, "type", "disabled"))
    add_note (self, name, _ ("This project’s settings switch off %s"), name);
  else if (rt_json_string_is (claim, "type", "foundation"))
    replace_foundation (self, name);
  else if (rt_json_string_is (claim, "type", "withdrawn"))
    {
      rt_launch_add (self->launch, RT_CODEWORK_LABEL, RT_EDIT_OPTION, "--disallowedTools", text);
      add_note (self, name,
                plugin != NULL ? _ ("%s replaced the %s tool")
                               /* Translators: the first %s is “CodeWork”. */
                               : _ ("%s settings switch off the %s tool"),
                name, text);
    }
}

static void
apply_ready (RtCodeworkHost *self, JsonObject *ready)
{
  g_autofree char *keeper = g_strconcat (self->prefix, "keeper", NULL);

  for (guint i = 0; i < self->claims->len; i++)
    apply_claim (self, self->claims->pdata[i]);
  if (rt_json_bool (ready, "prompt"))
    add_file_option (self, "--append-system-prompt-file", "prompt");

  /* A resumed conversation would keep its first system prompt, and not take today's plugins'. */
  rt_launch_add (self->launch, RT_CODEWORK_LABEL, RT_EDIT_OPTION, "--system-prompt-snapshot",
                 "off");
  if (rt_json_bool (ready, "servers"))
    {
      add_file_option (self, "--mcp-config", "servers");
      rt_launch_add (self->launch, RT_CODEWORK_LABEL, RT_EDIT_HOLD, NULL, keeper);
    }
  else
    release_process (self);
  let_launch_go_on (self);
}

static void
report_cb (RtCodeworkHost *self, const char *line)
{
  g_autoptr (JsonObject) report = rt_json_parse_output (line, -1, NULL);
  const char *name = rt_json_string (report, "plugin");
  const char *text = rt_json_string (report, "text");

  if (rt_json_string_is (report, "type", "log"))
    log_text (self, name, text);
  else if (self->done == NULL || report == NULL)
    return;
  else if (rt_json_string_is (report, "type", "trying"))
    {
      rt_text_set (&self->trying, name);
      allow_time (self, RT_PLUGIN_CALL_MS);
    }
  else if (rt_json_string_is (report, "type", "failed") && name != NULL && text != NULL)
    skip_plugin (self, name, text);
  else if (rt_json_string_is (report, "type", "ready"))
    apply_ready (self, report);
  else
    g_ptr_array_add (self->claims, json_object_ref (report));
}

static void
output_cb (RtCodeworkHost *self, const char *line)
{
  if (strstr (line, "Error") != NULL)
    rt_text_set (&self->complaint, line);
  log_text (self, NULL, line);
}

/* The path of a file that goes when the agent's process ends. */
static char *
add_temporary (RtCodeworkHost *self, const char *name)
{
  char *path = g_strconcat (self->prefix, name, NULL);

  rt_launch_add (self->launch, RT_CODEWORK_LABEL, RT_EDIT_TEMPORARY, NULL, path);
  return path;
}

static char *
write_plan (RtCodeworkHost *self, GError **error)
{
  static const char *const names[] = { "socket", "servers", "prompt", "foundation" };
  JsonObject *files = json_object_new ();
  g_autofree char *path = add_temporary (self, "plan");
  g_autofree char *text = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *file = add_temporary (self, names[i]);

      json_object_set_string_member (files, names[i], file);
    }
  json_object_set_object_member (self->plan, "files", files);
  text = rt_json_print_object (self->plan, FALSE);
  return rt_file_write (path, text, -1, error) ? g_steal_pointer (&path) : NULL;
}

static RtKept *
spawn (RtCodeworkHost *self, GError **error)
{
  g_autofree char *node = rt_codework_find_node (error);
  g_autofree char *main_file = node != NULL ? rt_codework_find_file ("main.js", error) : NULL;
  g_autofree char *plan = main_file != NULL ? write_plan (self, error) : NULL;
  g_autofree char *keeper = g_strconcat (self->prefix, "keeper", NULL);
  RtKeptOptions options = { .socket_path = keeper };
  g_autoptr (GSocket) socket = plan != NULL ? rt_socket_pair (&options.shared_fd, error) : NULL;
  g_autoptr (RtCommand) command = NULL;

  if (socket == NULL)
    return NULL;
  self->reports = rt_channel_new (socket);
  command = rt_command_new (rt_agent_get_cwd (self->agent), node, main_file, plan, NULL);
  return rt_kept_start (command, &options, error);
}

static void
start_process (RtCodeworkHost *self)
{
  g_autofree char *id = rt_text_random_hex (6);
  g_autofree char *name = g_strconcat (FILE_PREFIX, id, ".", NULL);
  g_autoptr (GError) error = NULL;

  self->prefix = rt_home_path ("agents", rt_agent_get_id (self->agent), name, NULL);
  if ((self->kept = spawn (self, &error)) == NULL)
    {
      give_up (self, error->message);
      return;
    }
  g_signal_connect_swapped (self->kept, "out", G_CALLBACK (output_cb), self);
  g_signal_connect_swapped (self->kept, "err", G_CALLBACK (output_cb), self);
  g_signal_connect_swapped (self->kept, "ended", G_CALLBACK (ended_cb), self);
  g_signal_connect_swapped (self->reports, "line", G_CALLBACK (report_cb), self);
  g_signal_connect_swapped (self->reports, "closed", G_CALLBACK (ended_cb), self);
  self->open_ends = 2;
  allow_time (self, BOOT_MS);
}

static RtCodeworkHost *
add_host (RtCodework *codework, RtAgent *agent, JsonObject *plan)
{
  RtCodeworkHost *self = g_new (RtCodeworkHost, 1);

  *self = (RtCodeworkHost){ codework, g_object_ref (agent), plan };
  self->claims = g_ptr_array_new_with_free_func ((GDestroyNotify) json_object_unref);
  g_hash_table_insert (codework->hosts, g_strdup (rt_agent_get_id (agent)), self);
  return self;
}

void
rt_codework_host_start (RtCodework *codework, RtAgent *agent, JsonObject *plan, RtLaunch *launch,
                        GTask *done)
{
  RtCodeworkHost *self = add_host (codework, agent, plan);

  self->launch = launch;
  self->done = g_object_ref (done);
  start_process (self);
}

/* With its first engine went the socket for reports, so its log comes among its output. */
static void
rejoined_output_cb (RtCodeworkHost *self, const char *line)
{
  g_autoptr (JsonObject) report = rt_json_parse_output (line, -1, NULL);

  log_text (self, rt_json_string (report, "plugin"), rt_json_string (report, "text"));
}

void
rt_codework_host_rejoin (RtCodework *codework, RtAgent *agent)
{
  g_autofree char *folder = rt_agent_dup_path (agent, NULL);
  g_autoptr (GDir) files = g_dir_open (folder, 0, NULL);
  const char *name;

  while (files != NULL && !g_hash_table_contains (codework->hosts, rt_agent_get_id (agent))
         && (name = g_dir_read_name (files)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      RtKept *kept =
          g_pattern_match_simple (FILE_PREFIX "*.keeper", name) ? rt_kept_attach (path) : NULL;
      RtCodeworkHost *self;

      if (kept == NULL)
        continue;
      self = add_host (codework, agent, json_object_new ());
      self->kept = kept;
      g_signal_connect_swapped (kept, "out", G_CALLBACK (rejoined_output_cb), self);
    }
}
