/* The launch step that makes an agent's worktree ready: fetch, check out, fill, set up. The record
 * says how far an earlier attempt came. */
#include "git/worktrees-private.h"

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "git/repo/make.h"
#include "git/repo/record.h"
#include "git/turns.h"
#include "process/environment.h"
#include "process/kept.h"

#include <glib/gi18n.h>
#include <unistd.h>

/* The log keeps its end, where the reason for a failure is. */
#define LOG_LIMIT (512 << 10)
#define LOG_FILE "setup.log"
#define MAX_REASON_CHARS 200

/* It is there from the start of the set-up command until that has ended by itself. */
#define RUNNING_FILE "setup.running"

typedef enum
{
  STAGE_FETCH,
  STAGE_CHECKOUT,
  STAGE_FILL,
  STAGE_SETUP,
  STAGE_READY,
} Stage;

typedef struct
{
  RtWorktrees *worktrees;
  RtAgent *agent;
  RtLaunch *launch;
  RtMaking making;
  Stage stage;
  gboolean fetched; /* By another task, while this one waited. */
  GString *log;
  char *last_line; /* Of the set-up command. */
  RtKept *setup;
  gboolean repeated; /* Its last run was cut off. */
  gulong stop_handler;
} Preparation;

static void run_stage (GTask *done);

static void
preparation_free (gpointer data)
{
  Preparation *self = data;

  g_object_unref (self->worktrees);
  g_object_unref (self->agent);
  g_free (self->making.path);
  g_clear_pointer (&self->making.record, json_object_unref);
  g_string_free (self->making.log, TRUE);
  g_free (self->making.warning);
  g_string_free (self->log, TRUE);
  g_free (self->last_line);
  g_clear_object (&self->setup);
  g_free (self);
}

static void
add_to_log (Preparation *self, const char *text, const char *end)
{
  g_autofree char *shown = rt_text_reveal (text);

  g_string_append_printf (self->log, "%s%s", shown, end);
  if (self->log->len > 2 * LOG_LIMIT)
    g_string_erase (self->log, 0,
                    g_utf8_find_next_char (self->log->str + self->log->len - LOG_LIMIT, NULL)
                        - self->log->str);
  g_signal_emit_by_name (self->worktrees, "setup-output", self->making.path);
}

static void
finish (GTask *done, GError *error)
{
  Preparation *self = g_task_get_task_data (done);
  g_autofree char *file = rt_record_dup_path (self->making.path, LOG_FILE);

  rt_fd_clear (&self->making.lock);
  if (error != NULL && self->setup == NULL)
    add_to_log (self, error->message, "\n");
  if (self->log->len > 0)
    rt_file_write (file, self->log->str, self->log->len, NULL);
  g_hash_table_remove (self->worktrees->preparations, self->making.path);
  rt_worktrees_touch (self->worktrees, rt_agent_get_project_path (self->agent));
  if (error != NULL)
    {
      g_task_return_error (done, error);
      return;
    }
  if (self->making.warning != NULL && !g_cancellable_is_cancelled (g_task_get_cancellable (done)))
    rt_launch_note (self->launch, "ratchet", self->making.warning);
  g_task_return_boolean (done, TRUE);
}

static void
advance (GTask *done, GError *error)
{
  Preparation *self = g_task_get_task_data (done);

  if (error != NULL || self->stage++ == STAGE_READY
      || g_cancellable_set_error_if_cancelled (g_task_get_cancellable (done), &error))
    finish (done, error);
  else
    run_stage (done);
}

static void
stage_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Preparation *self = data;
  RtMaking *making = &self->making;
  GError *error = NULL;
  gboolean made = self->stage == STAGE_FETCH
                      ? self->fetched || rt_make_fetch (making, cancellable, &error)
                  : self->stage == STAGE_CHECKOUT ? rt_make_checkout (making, cancellable, &error)
                  : self->stage == STAGE_FILL
                      ? rt_make_fill (making, cancellable, &error)
                      : rt_record_set_stage (making->path, making->record, "ready", &error);

  rt_task_return_pointer (task, made ? making : NULL, NULL, error);
}

/* Tasks that were started together share one fetch, so ten of them wait out one time limit. */
static void
share_fetch (Preparation *self)
{
  GHashTableIter iter;
  Preparation *other;

  g_hash_table_iter_init (&iter, self->worktrees->preparations);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &other))
    if (other != self && other->stage == STAGE_FETCH && !other->fetched
        && rt_make_has_same_source (&self->making, &other->making))
      {
        other->fetched = TRUE;
        other->making.warning = g_strdup (self->making.warning);
      }
}

static void
stage_done_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) done = user_data;
  Preparation *self = g_task_get_task_data (done);
  GError *error = NULL;

  if (g_task_propagate_pointer (G_TASK (result), &error) != NULL && self->stage == STAGE_FETCH
      && !self->fetched)
    share_fetch (self);
  add_to_log (self, self->making.log->str, "");
  g_string_truncate (self->making.log, 0);
  advance (done, error);
}

static void
setup_line_cb (Preparation *self, const char *line)
{
  static GRegex *escapes;
  g_autofree char *plain = NULL;

  /* Colours go, and of a progress bar only the last state stays. */
  if (escapes == NULL)
    escapes = g_regex_new ("\x1b\\[[0-9;?]*[A-Za-z]|^.*\r(?=.)|\r$", G_REGEX_DOTALL, 0, NULL);
  plain = g_regex_replace_literal (escapes, line, -1, 0, "", 0, NULL);
  add_to_log (self, plain, "\n");
  if (!rt_text_is_blank (plain))
    rt_text_set (&self->last_line, plain);
}

static void
stop_setup_cb (GCancellable *cancellable, gpointer setup)
{
  rt_kept_end (setup, 0);
}

static void
setup_ended_cb (RtKept *setup, gpointer user_data)
{
  g_autoptr (GTask) done = user_data;
  Preparation *self = g_task_get_task_data (done);
  g_autofree char *reason = rt_text_summarize (self->last_line, MAX_REASON_CHARS);
  g_autofree char *running = rt_record_dup_path (self->making.path, RUNNING_FILE);
  int code = rt_kept_get_exit_code (setup);
  GError *error = NULL;

  g_cancellable_disconnect (g_task_get_cancellable (done), self->stop_handler);
  if (!g_cancellable_is_cancelled (g_task_get_cancellable (done)))
    unlink (running);
  if (code != 0)
    rt_fail (&error, RT_ERROR_FAILED,
             *reason != '\0' ? _ ("The set-up command failed with code %d: %s")
                             : _ ("The set-up command failed with code %d"),
             code > 0 ? code : 128 + rt_kept_get_exit_signal (setup), reason);
  if (code != 0 && self->repeated)
    g_prefix_error (
        &error, "%s ",
        _ ("The set-up was interrupted, and could not be repeated. Clear away what it left in the worktree, and retry."));
  advance (done, error);
}

static void
run_setup (GTask *done)
{
  Preparation *self = g_task_get_task_data (done);
  RtProject *project = rt_agent_get_project (self->agent);
  const char *script =
      project != NULL ? rt_json_node_string (rt_project_get_value (project, "setup")) : NULL;
  g_autofree char *running = rt_record_dup_path (self->making.path, RUNNING_FILE);
  g_autoptr (RtCommand) command = NULL;
  GError *error = NULL;

  if (script != NULL)
    {
      command = rt_command_new (self->making.path, "sh", "-c", script, NULL);
      rt_command_setenv (command, "RATCHET_REPO", rt_project_get_path (project));
      rt_command_setenv (command, "RATCHET_BRANCH", rt_json_string (self->making.record, "branch"));
      command->input_fd =
          self->making.lock; /* Its keeper's, which stays until all of it has gone. */
      self->repeated = g_file_test (running, G_FILE_TEST_EXISTS);
      if (rt_file_write (running, "", 0, &error))
        self->setup = rt_kept_start (command, NULL, &error);
    }
  if (self->setup == NULL)
    {
      advance (done, error);
      return;
    }
  rt_agent_set_progress (self->agent, _ ("Running the set-up command…"));
  if (self->repeated)
    add_to_log (self, _ ("The set-up command was interrupted, so it runs again."), "\n");
  add_to_log (self, "$ ", "");
  add_to_log (self, script, "\n");
  g_signal_connect_swapped (self->setup, "out", G_CALLBACK (setup_line_cb), self);
  g_signal_connect_swapped (self->setup, "err", G_CALLBACK (setup_line_cb), self);
  g_signal_connect (self->setup, "ended", G_CALLBACK (setup_ended_cb), g_object_ref (done));
  self->stop_handler = g_cancellable_connect (g_task_get_cancellable (done),
                                              G_CALLBACK (stop_setup_cb), self->setup, NULL);
}

static void
run_stage (GTask *done)
{
  Preparation *self = g_task_get_task_data (done);
  JsonObject *record = self->making.record;
  g_autofree char *progress = NULL;
  g_autoptr (GTask) task = NULL;

  if (self->stage == STAGE_SETUP)
    {
      run_setup (done);
      return;
    }
  task = g_task_new (NULL, g_task_get_cancellable (done), stage_done_cb, g_object_ref (done));
  g_task_set_task_data (task, self, NULL);
  if (self->stage == STAGE_READY)
    {
      rt_environment_run_in_thread (task, stage_thread);
      return;
    }
  progress = self->stage == STAGE_FETCH
                 ? g_strdup_printf (_ ("Fetching %s…"), rt_json_string (record, "base"))
             : self->stage == STAGE_CHECKOUT
                 ? g_strdup_printf (_ ("Checking out %s…"), rt_json_string (record, "branch"))
                 : g_strdup (_ ("Copying files and submodules…"));
  rt_agent_set_progress (self->agent, progress);
  rt_turn_run_in_thread (RT_TURN_WRITE, rt_json_string (record, "project"), task, stage_thread);
}

static void
begin (GTask *done)
{
  Preparation *self = g_task_get_task_data (done);
  const char *path = self->making.path;
  g_autofree char *link = g_build_filename (path, ".git", NULL);
  gboolean present = g_file_test (link, G_FILE_TEST_EXISTS);
  GError *error = NULL;
  const char *stage;

  if (g_task_return_error_if_cancelled (done))
    return;
  self->making.record = rt_record_load (path, &error);
  stage = rt_json_string (self->making.record, "stage");
  if (error == NULL && stage == NULL && !present)
    rt_fail (&error, RT_ERROR_NOT_FOUND,
             _ ("Its worktree, %s, has been removed. Start a new task."), path);
  if (error != NULL)
    g_task_return_error (done, error);
  else if (stage == NULL || (present && g_str_equal (stage, "ready")))
    g_task_return_boolean (done, TRUE);
  else
    {
      self->stage = present && g_str_equal (stage, "checked-out") ? STAGE_FILL : STAGE_FETCH;
      g_hash_table_insert (self->worktrees->preparations, self->making.path, self);
      run_stage (done);
    }
}

void
rt_worktrees_prepare (RtAgent *agent, RtLaunch *launch, GTask *done, gpointer worktrees)
{
  Preparation *self;

  if (rt_agent_get_value (agent, RT_WORKTREE_VALUE) == NULL)
    {
      g_task_return_boolean (done, TRUE);
      return;
    }
  self = g_new0 (Preparation, 1);
  self->worktrees = g_object_ref (worktrees);
  self->agent = g_object_ref (agent);
  self->launch = launch;
  self->making.path = g_strdup (rt_agent_get_cwd (agent));
  self->making.log = g_string_new (NULL);
  self->making.lock = -1;
  self->log = g_string_new (NULL);
  g_task_set_task_data (done, self, preparation_free);
  rt_turn_take (RT_TURN_WORKTREE, self->making.path, done, begin);
}

char *
rt_worktrees_dup_setup_output (RtWorktrees *worktrees, const char *path)
{
  Preparation *running = g_hash_table_lookup (worktrees->preparations, path);
  g_autofree char *file = rt_record_dup_path (path, LOG_FILE);

  return running != NULL ? g_strdup (running->log->str)
                         : rt_file_read (file, 2 * LOG_LIMIT, NULL, NULL);
}
