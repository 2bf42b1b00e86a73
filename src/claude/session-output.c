/* What Claude Code's own lines do to a session. */
#include "claude/session-private.h"

#include "base/text.h"
#include "claude/install.h"
#include "claude/protocol.h"
#include "claude/reply.h"
#include "claude/tools.h"

#include <glib/gi18n.h>

static void
take_activity (RtSession *self, char *activity)
{
  g_free (self->activity);
  self->activity = activity;
}

static void
set_running (RtSession *self)
{
  if (!self->running)
    rt_session_begin (self);
  self->running = TRUE;
}

/* The process is ended, and a message that it has not taken up is kept for a newer one. */
static void
check_version (RtSession *self, const char *version)
{
  g_autoptr (GError) error = NULL;

  if (rt_claude_check_version (version, &error))
    return;
  rt_session_fail (self, RT_TROUBLE_NONE, "%s", error->message);
  self->running = FALSE;
  self->halted = self->ending = self->stopping = TRUE;
}

static void
apply_init (RtSession *self, JsonObject *line)
{
  check_version (self, rt_json_string (line, "claude_code_version"));
  self->initialized = TRUE;
  rt_text_set (&self->conversation_id, rt_json_string (line, "session_id"));
  rt_text_set (&self->model, rt_json_string (line, "model"));
  rt_text_set (&self->mode, rt_json_string (line, "permissionMode"));
  rt_text_set (&self->key_source, rt_json_string_is (line, "apiKeySource", "none")
                                      ? NULL
                                      : rt_json_string (line, "apiKeySource"));
  rt_session_set_list (&self->servers, rt_json_array (line, "mcp_servers"));
  rt_session_set_map (&self->changes, NULL);
  rt_session_set_map (&self->rejected, NULL);
}

static void
apply_state (RtSession *self, JsonObject *line)
{
  if (!rt_json_string_is (line, "state", "idle"))
    set_running (self);
  else
    self->running = FALSE;
}

static void
apply_status (RtSession *self, JsonObject *line)
{
  if (rt_json_string (line, "permissionMode") != NULL)
    rt_text_set (&self->mode, rt_json_string (line, "permissionMode"));
  if (rt_json_string_is (line, "status", "compacting"))
    rt_text_set (&self->activity, _ ("Shortening the conversation"));
}

static const char *
explain_http_status (gint64 status)
{
  switch (status)
    {
    case 0:
      return _ ("Claude cannot be reached");
    case 401:
    case 403:
      return _ ("The sign-in was refused");
    case 429:
      return _ ("A rate or usage limit was reached");
    case 529:
      return _ ("Claude is overloaded");
    default:
      return status >= 500 ? _ ("Claude’s servers had an error") : _ ("Claude refused the request");
    }
}

static void
apply_retry (RtSession *self, JsonObject *line)
{
  take_activity (self, g_strdup_printf (_ ("%s. Retrying, %d of %d"),
                                        explain_http_status (rt_json_int (line, "error_status")),
                                        (int) rt_json_int (line, "attempt"),
                                        (int) rt_json_int (line, "max_retries")));
}

static void
apply_tasks (RtSession *self, JsonObject *line)
{
  rt_session_set_list (&self->tasks, rt_json_array (line, "tasks"));
  if (self->tasks != NULL)
    self->idle_checked = FALSE;
}

static void
apply_lifecycle (RtSession *self, JsonObject *line)
{
  if (rt_json_string_is (line, "state", "started"))
    set_running (self);
  if (!rt_json_string_is (line, "state", "queued"))
    rt_session_drop (&self->unheard, rt_json_string (line, "command_uuid"));
}

/* Older versions never list what is scheduled, so it counts from the call that asks for it. */
static void
note_wakeup (RtSession *self, JsonObject *call)
{
  JsonObject *input = rt_json_object (call, "input");
  const char *prompt = rt_json_string (input, "prompt");
  g_autoptr (JsonArray) wakeups = NULL;

  if (prompt == NULL
      || !(rt_json_string_is (call, "name", "CronCreate")
           || rt_json_string_is (call, "name", "ScheduleWakeup")))
    return;
  wakeups = json_array_new ();
  for (guint i = 0; i < rt_json_length (self->wakeups); i++)
    if (!rt_json_string_is (rt_json_object_at (self->wakeups, i), "prompt", prompt))
      json_array_add_element (wakeups, json_array_dup_element (self->wakeups, i));
  json_array_add_object_element (wakeups,
                                 rt_json_build ("prompt", rt_json_of_string (prompt), NULL));
  rt_session_set_list (&self->wakeups, wakeups);
}

static void
apply_assistant (RtSession *self, JsonObject *line)
{
  JsonObject *message = rt_json_object (line, "message");
  JsonObject *usage = rt_json_object (message, "usage");
  JsonArray *content = rt_json_array (message, "content");
  gboolean is_main = rt_json_string (line, "parent_tool_use_id") == NULL;
  double tokens = rt_json_double (usage, "input_tokens")
                  + rt_json_double (usage, "cache_read_input_tokens")
                  + rt_json_double (usage, "cache_creation_input_tokens");

  if (is_main && tokens > 0)
    self->context_used = (gint64) MIN (tokens, G_MAXINT);
  if (is_main && rt_json_string_is (line, "error", "authentication_failed"))
    self->trouble = RT_TROUBLE_SIGN_IN;
  for (guint i = 0; i < rt_json_length (content); i++)
    {
      JsonObject *block = rt_json_object_at (content, i);

      note_wakeup (self, block);
      if (rt_json_string_is (block, "type", "tool_use"))
        take_activity (self, rt_tool_describe (rt_json_string (block, "name"),
                                               rt_json_object (block, "input")));
      else if (is_main && !rt_text_is_blank (rt_json_string (block, "text")))
        take_activity (self, rt_reply_summarize (rt_json_string (block, "text"), 160));
    }
}

static void
apply_user (RtSession *self, JsonObject *line)
{
  JsonArray *content = rt_json_array (rt_json_object (line, "message"), "content");

  /* A call that has its result waits for no answer. */
  for (guint i = 0; i < rt_json_length (content); i++)
    rt_session_close_request (self, rt_json_string (rt_json_object_at (content, i), "tool_use_id"));
}

static void
apply_failure (RtSession *self, JsonObject *line)
{
  const char *first_error = rt_json_string_at (rt_json_array (line, "errors"), 0);
  const char *words =
      rt_json_string (line, "result") != NULL ? rt_json_string (line, "result") : first_error;
  g_autofree char *detail = rt_text_summarize (words, 400);
  gint64 status = rt_json_int (line, "api_error_status");

  if (rt_json_string_is (line, "startup_failure_reason", "resume_target_not_found")
      || g_str_has_prefix (detail, "No conversation found"))
    rt_session_fail (
        self, RT_TROUBLE_CONVERSATION_LOST,
        _ ("Claude Code no longer has this conversation. Start a fresh one in the same folder."));
  else if (status == 401)
    rt_session_fail (
        self, RT_TROUBLE_SIGN_IN,
        _ ("The sign-in was refused. Check your API key, or run “claude auth login” in a terminal, then resume."));
  else if (self->trouble == RT_TROUBLE_SIGN_IN && status == 0)
    rt_session_fail (
        self, RT_TROUBLE_SIGN_IN,
        _ ("Claude Code is not signed in. Run “claude auth login” in a terminal, then resume."));
  else if (status != 0)
    rt_session_fail (self, RT_TROUBLE_NONE, "%s. %s", explain_http_status (status), detail);
  else
    rt_session_fail (self, RT_TROUBLE_NONE, "%s",
                     *detail != '\0' ? detail
                                     : _ ("Claude Code reported an error, with no reason."));
}

static void
apply_result (RtSession *self, JsonObject *line)
{
  const char *reason = rt_json_string (line, "terminal_reason");
  gint64 window = rt_json_int (rt_json_object (rt_json_object (line, "modelUsage"), self->model),
                               "contextWindow");

  if (window > 0)
    self->context_window = window;
  if (rt_json_bool (line, "is_error") && (reason == NULL || !g_str_has_prefix (reason, "aborted")))
    apply_failure (self, line);
  else if (self->running)
    rt_session_begin (self);
}

static void
apply_request (RtSession *self, JsonObject *line)
{
  const char *id = rt_json_string (line, "request_id");

  if (id == NULL)
    return;
  rt_session_close_request (self, id);
  if (rt_json_string_is (rt_json_object (line, "request"), "subtype", "can_use_tool"))
    g_ptr_array_add (self->prompts, rt_prompt_new (line));
  else
    rt_session_put (&self->unsupported, id, rt_json_of_bool (TRUE));
}

static void
apply_cancel (RtSession *self, JsonObject *line)
{
  rt_session_close_request (self, rt_json_string (line, "request_id"));
}

static void
apply_response (RtSession *self, JsonObject *line)
{
  JsonObject *response = rt_json_object (line, "response");
  JsonObject *in_flight = rt_json_object (rt_json_object (response, "response"), "work_in_flight");

  if (!rt_json_string_is (response, "request_id", RT_IDLE_CHECK_ID))
    return;
  if (in_flight != NULL)
    rt_session_set_list (&self->wakeups, rt_json_array (in_flight, "session_cron_list"));
  self->idle_checked = !self->running && self->tasks == NULL;
}

static void
apply_reset (RtSession *self, JsonObject *line)
{
  rt_session_forget_conversation (self);
}

static void
apply_plan_limit (RtSession *self, JsonObject *line)
{
  rt_session_set_map (&self->plan_limit, rt_json_object (line, "rate_limit_info"));
}

void
rt_session_apply_output (RtSession *self, JsonObject *line)
{
  static const struct
  {
    const char *type;
    const char *subtype;
    void (*apply) (RtSession *self, JsonObject *line);
  } kinds[] = {
    { "system", "init", apply_init },
    { "system", "session_state_changed", apply_state },
    { "system", "status", apply_status },
    { "system", "api_retry", apply_retry },
    { "system", "background_tasks_changed", apply_tasks },
    { "command_lifecycle", NULL, apply_lifecycle },
    { "assistant", NULL, apply_assistant },
    { "user", NULL, apply_user },
    { "result", NULL, apply_result },
    { "control_request", NULL, apply_request },
    { "control_cancel_request", NULL, apply_cancel },
    { "control_response", NULL, apply_response },
    { "conversation_reset", NULL, apply_reset },
    { "rate_limit_event", NULL, apply_plan_limit },
  };

  /* The total is cumulative, and a process that fails to resume reports none. */
  if (rt_json_string_is (line, "type", "result"))
    self->cost = MAX (self->cost, MIN (rt_json_double (line, "total_cost_usd"), G_MAXINT));

  /* The last words of a process that was told to stop change nothing, but for where to resume. */
  if (!self->launched || (self->stopping && !rt_json_string_is (line, "subtype", "init")))
    return;
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (rt_json_string_is (line, "type", kinds[i].type)
        && (kinds[i].subtype == NULL || rt_json_string_is (line, "subtype", kinds[i].subtype)))
      kinds[i].apply (self, line);
}
