/* Keeps an agent's session up with its log, and publishes the events that come of it. */
#include "agents/agent-private.h"

#include "agents/offers.h"
#include "base/clock.h"
#include "base/problems.h"
#include "claude/log-reader.h"
#include "claude/protocol.h"
#include "process/git.h"

static void
branch_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RtAgent) self = user_data;
  g_autoptr (RtOutput) output = rt_run_finish (result, NULL);
  const char *branch;

  if (output == NULL || output->code != 0 || self->host == NULL)
    return;
  branch = *g_strchomp (output->out) != '\0' ? output->out : NULL;
  if (rt_json_string_is (self->record, "branch", branch))
    return;
  json_object_set_member (self->record, "branch", rt_json_of_string (branch));
  rt_agent_save (self);
  rt_agent_emit_changed (self);
}

/* The agent may have switched branches while it worked. */
static void
refresh_branch (RtAgent *self)
{
  g_autoptr (RtCommand) command =
      rt_git_new (rt_agent_get_cwd (self), "branch", "--show-current", NULL);

  rt_run_async (command, NULL, branch_cb, g_object_ref (self));
}

static void
event_cb (const char *name, RtPrompt *prompt, gpointer user_data)
{
  RtAgent *self = user_data;
  gint64 number = self->session->event_count;
  g_autofree char *id = g_strdup_printf ("%s-%" G_GINT64_FORMAT, rt_agent_get_id (self), number);
  JsonObject *details =
      rt_json_build ("agent", rt_json_take_object (rt_agent_to_brief_json (self)), NULL);
  g_autoptr (RtEvent) event = NULL;

  if (prompt != NULL)
    json_object_set_object_member (
        details, "request",
        rt_json_build ("id", rt_json_of_string (rt_prompt_get_id (prompt)), "tool",
                       rt_json_of_string (rt_prompt_get_tool (prompt)), NULL));
  event = rt_event_new (name, id, details);
  rt_bus_publish_numbered (self->host->bus, rt_agent_get_id (self), number, event);
}

static void
apply (RtAgent *self, JsonObject *line, gint64 time)
{
  RtStatus before = rt_session_get_status (self->session);

  rt_session_apply (self->session, line, event_cb, self);
  rt_offers_notice (rt_agent_get_project_id (self), line);
  if (rt_session_get_status (self->session) != before)
    json_object_set_int_member (self->record, "updatedAt", time);
}

static void
read_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RtAgent) self = user_data;
  g_autoptr (RtLogBatch) batch = rt_log_read_finish (result);
  gboolean was_done = rt_session_get_status (self->session) == RT_STATUS_DONE;

  if (batch == NULL)
    return;
  for (guint i = 0; i < batch->lines->len; i++)
    {
      const RtLogLine *line = &g_array_index (batch->lines, RtLogLine, i);

      /* A save from an event's handler must pair the session with the offset after its line. */
      self->offset = line->end;
      if (line->json != NULL)
        apply (self, line->json, batch->modified);
    }
  g_clear_object (&self->reading);
  if (batch->more || self->read_again)
    rt_agent_catch_up (self);
  else
    {
      /* Also if the log was cut short behind our back. */
      self->recorded = MIN (self->recorded, self->offset);
      self->said = MIN (self->said, self->offset);
    }

  /* A chatty agent is never quite read to its end, and must still be fed. */
  if (!batch->more && self->offset >= self->recorded)
    rt_agent_reconcile (self);
  self->current |= !batch->more && self->offset >= self->recorded;
  if (batch->lines->len > 0)
    rt_agent_emit_logged (self);
  rt_agent_emit_changed (self);
  if (!was_done && rt_session_get_status (self->session) == RT_STATUS_DONE)
    refresh_branch (self);
}

void
rt_agent_catch_up (RtAgent *self)
{
  g_autofree char *path = NULL;

  self->read_again = self->reading != NULL;
  if (self->reading != NULL || self->host == NULL)
    return;
  path = rt_agent_dup_log_path (self);
  self->reading = g_cancellable_new ();
  rt_log_read_async (path, self->offset, self->reading, read_cb, g_object_ref (self));
}

void
rt_agent_record_fact (RtAgent *self, const char *subtype, JsonObject *fields)
{
  g_autoptr (JsonObject) kept = json_object_ref (fields);
  g_autoptr (GError) error = NULL;

  if (!rt_agent_record (self, subtype, fields, &error))
    {
      g_autofree char *text = rt_protocol_record (subtype, g_steal_pointer (&kept));
      g_autoptr (JsonObject) line = rt_json_parse_object (text, -1, NULL);

      rt_problem_report ("%s", error->message);
      apply (self, line, rt_clock_now ());
    }
  rt_agent_catch_up (self);
}
