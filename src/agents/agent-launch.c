/* One launch: the steps that other domains add, the trust check, and the process. */
#include "agents/agent-private.h"

#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"
#include "base/text.h"
#include "claude/install.h"
#include "claude/invocation.h"
#include "claude/trust.h"
#include "process/environment.h"

#include <unistd.h>

/* Well under the time that Claude Code takes to come to reading its settings. */
#define SCAN_HOLDS (30 * G_TIME_SPAN_MILLISECOND)

typedef struct
{
  RtAgent *agent;
  RtLaunch *launch;
  GCancellable *cancellable;
  guint next_step;
  gboolean spawned;
} Attempt;

static void
attempt_free (Attempt *attempt)
{
  g_auto (GStrv) temporaries = rt_launch_collect (attempt->launch, RT_EDIT_TEMPORARY);

  for (guint i = 0; !attempt->spawned && temporaries[i] != NULL; i++)
    unlink (temporaries[i]);
  g_object_unref (attempt->agent);
  rt_launch_free (attempt->launch);
  g_object_unref (attempt->cancellable);
  g_free (attempt);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Attempt, attempt_free)

void
rt_agent_cancel_launch (RtAgent *self)
{
  g_autoptr (GCancellable) launching = g_steal_pointer (&self->launching);

  g_clear_pointer (&self->progress, g_free);
  g_cancellable_cancel (launching);
}

static void
fail (RtAgent *self, const GError *error)
{
  gboolean untrusted = g_error_matches (error, RT_ERROR, RT_ERROR_UNTRUSTED);

  rt_agent_cancel_launch (self);
  rt_agent_record_fact (self, "exit",
                        rt_json_build ("error", rt_json_of_string (error->message), "trouble",
                                       untrusted ? rt_json_of_string ("untrusted") : NULL, NULL));
}

static void
skip_rejected_cb (JsonObject *rejected, const char *plugin, JsonNode *why, gpointer launch)
{
  rt_launch_skip (launch, plugin, rt_json_node_string (why));
}

/* A token is the agent's id and a random part, good for one launch. */
static char *
new_token (RtAgent *self)
{
  g_autofree char *secret = rt_text_random_hex (32);
  char *token = g_strconcat (rt_agent_get_id (self), ":", secret, NULL);

  json_object_set_string_member (self->record, "token", token);
  rt_agent_save (self);
  return token;
}

/* So that the agent and its hooks can call `ratchet`, wherever it is installed. */
static void
put_ratchet_on_path (RtCommand *command)
{
  g_autofree char *found = rt_environment_find_program ("ratchet");
  g_autofree char *search = rt_environment_get ("PATH");
  g_autofree char *ours = rt_command_path ();
  g_autofree char *folder = g_path_get_dirname (ours);
  g_autofree char *extended =
      g_strjoin (":", search != NULL ? search : "/usr/bin:/bin", folder, NULL);

  if (found == NULL)
    rt_command_setenv (command, "PATH", extended);
}

static RtKept *
start_keeper (RtAgent *self, const RtLaunch *launch, RtCommand *command, GError **error)
{
  g_autofree char *socket_path = rt_agent_dup_path (self, RT_KEEPER_SOCKET);
  g_autofree char *log_path = rt_agent_dup_log_path (self);
  g_auto (GStrv) holds = rt_launch_collect (launch, RT_EDIT_HOLD);
  g_auto (GStrv) temporaries = rt_launch_collect (launch, RT_EDIT_TEMPORARY);
  RtKeptOptions options = { socket_path, log_path, (const char *const *) holds,
                            (const char *const *) temporaries };

  return rt_kept_start_aside (command, &options, error);
}

static void
failed_cb (RtKept *kept, const char *message, RtAgent *self)
{
  for (GStrv path = g_object_get_data (G_OBJECT (kept), "temporaries"); *path != NULL; path++)
    unlink (*path);
  rt_agent_record_fact (self, "exit", rt_json_build ("error", rt_json_of_string (message), NULL));
}

static gboolean
spawn (RtAgent *self, RtLaunch *launch, GError **error)
{
  const RtSession *session = self->session;
  g_autofree char *program =
      rt_claude_find (rt_settings_get (self->host->settings, "claude.program"), error);
  g_autofree char *settings_path = rt_agent_dup_path (self, "launch-settings.json");
  g_autofree char *token = new_token (self);
  RtInvocation invocation = {
    .program = program,
    .cwd = rt_agent_get_cwd (self),

    /* A conversation that got under way remembers its model, also one picked with /model. */
    .model = session->context_used > 0 ? NULL : rt_json_string (self->record, "model"),
    .mode = session->mode != NULL ? session->mode : rt_json_string (self->record, "mode"),
    .conversation_id = session->conversation_id,
    .settings_path = settings_path,
  };
  g_autofree char *settings = NULL;
  g_autoptr (RtCommand) command = NULL;
  g_autoptr (RtKept) kept = NULL;

  if (program == NULL)
    return FALSE;
  if (session->rejected != NULL)
    json_object_foreach_member (session->rejected, skip_rejected_cb, launch);
  settings = rt_invocation_settings (&invocation, launch);
  command = rt_invocation_command (&invocation, launch);
  rt_command_setenv (command, RT_TOKEN_VARIABLE, token);
  put_ratchet_on_path (command);
  rt_launch_add (launch, "", RT_EDIT_TEMPORARY, NULL, settings_path);
  if (!rt_file_write (settings_path, settings, -1, error))
    return FALSE;
  if (!rt_agent_record (self, "launched",
                        rt_json_build ("notes", rt_json_of_object (launch->notes), "changes",
                                       rt_json_take_object (rt_launch_list_changes (launch)), NULL),
                        error))
    return FALSE;
  kept = start_keeper (self, launch, g_steal_pointer (&command), error);
  if (kept == NULL)
    return FALSE;
  rt_agent_adopt (self, kept);
  g_object_set_data_full (G_OBJECT (kept), "temporaries",
                          rt_launch_collect (launch, RT_EDIT_TEMPORARY),
                          (GDestroyNotify) g_strfreev);
  g_signal_connect (kept, "failed", G_CALLBACK (failed_cb), self);

  /* A new process has no rules, so an empty list need not be sent. */
  self->process.rules = g_strdup ("");
  return TRUE;
}

static void
spawn_if_trusted (Attempt *attempt, GPtrArray *items)
{
  RtAgent *self = attempt->agent;
  g_autoptr (GError) error = NULL;
  g_autofree char *folder = rt_path_resolve_folder (rt_agent_get_cwd (self), &error);

  attempt->spawned = folder != NULL
                     && rt_project_check_trust (rt_agent_get_project (self), folder, items, &error)
                     && spawn (self, attempt->launch, &error);
  if (!attempt->spawned)
    {
      fail (self, error);
      return;
    }
  g_clear_object (&self->launching);
  rt_agent_catch_up (self);
}

static void
scanned_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (Attempt) attempt = user_data;
  g_autoptr (GPtrArray) items = rt_trust_scan_finish (result, NULL);

  if (items != NULL)
    spawn_if_trusted (attempt, items);
}

/* A scan goes through the whole checkout, so one of a moment ago is not made again. */
static void
check_trust (Attempt *taken)
{
  g_autoptr (Attempt) attempt = taken;
  RtAgent *self = attempt->agent;
  GCancellable *cancellable = attempt->cancellable;
  g_autoptr (GPtrArray) items = g_steal_pointer (&self->first_scan);

  if (items != NULL && g_get_monotonic_time () - self->first_scan_time < SCAN_HOLDS)
    spawn_if_trusted (attempt, items);
  else
    rt_trust_scan_async (rt_agent_get_cwd (self), rt_agent_get_project_path (self), cancellable,
                         scanned_cb, g_steal_pointer (&attempt));
}

static void
step_done_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (Attempt) attempt = user_data;
  RtAgent *self = attempt->agent;
  GCancellable *cancellable = attempt->cancellable;
  g_autoptr (GError) error = NULL;
  g_autoptr (GTask) done = NULL;
  RtLaunch *launch = attempt->launch;
  RtLaunchStepEntry step;

  if (g_cancellable_is_cancelled (cancellable))
    return;
  if (!g_task_propagate_boolean (G_TASK (result), &error))
    {
      fail (self, error);
      return;
    }
  rt_agent_set_progress (self, NULL);

  /* Trust comes last: a step may have changed what is in the folder. */
  if (attempt->next_step == self->host->steps->len)
    {
      check_trust (g_steal_pointer (&attempt));
      return;
    }
  step = g_array_index (self->host->steps, RtLaunchStepEntry, attempt->next_step++);
  done = g_task_new (NULL, cancellable, step_done_cb, g_steal_pointer (&attempt));
  step.func (self, launch, done, step.user_data);
}

void
rt_agent_launch (RtAgent *self)
{
  Attempt *attempt = g_new0 (Attempt, 1);

  self->launching = g_cancellable_new ();
  attempt->agent = g_object_ref (self);
  attempt->launch = rt_launch_new ();
  attempt->cancellable = g_object_ref (self->launching);
  rt_environment_ready_async (step_done_cb, attempt);
}
