/* What the owner does to an agent. */
#include "agents/agent-private.h"

#include "base/error.h"

#include <glib/gi18n.h>

#define NUDGE "Continue from where you left off."

/* After a record that asks for work. */
static void
get_going (RtAgent *self)
{
  self->said = self->recorded;
  rt_agent_set_archived (self, FALSE);
  rt_agent_catch_up (self);
  rt_agent_emit_changed (self);
}

static gboolean
ask_for_work (RtAgent *self, const char *subtype, JsonObject *fields, GError **error)
{
  if (!rt_agent_record (self, subtype, fields, error))
    return FALSE;
  get_going (self);
  return TRUE;
}

static JsonObject *
store_message (RtAgent *self, const RtMessage *message, GError **error)
{
  g_autofree char *folder = rt_agent_dup_path (self, NULL);

  return rt_message_check (message, error) ? rt_message_store (message, folder, error) : NULL;
}

gboolean
rt_agent_say (RtAgent *self, const RtMessage *message, GError **error)
{
  JsonObject *said = store_message (self, message, error);

  return said != NULL && ask_for_work (self, "said", said, error);
}

static void
record_stop (RtAgent *self)
{
  rt_agent_record_fact (self, "end", rt_json_build ("stop", rt_json_of_bool (TRUE), NULL));
}

static void
stored_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  RtAgent *self = g_task_get_source_object (task);
  GError *error = NULL;
  g_autoptr (GBytes) said = rt_message_store_finish (result, &error);
  gboolean overtaken = self->overtaken > 0;
  gboolean logged = said != NULL && rt_agent_append (self, said, &error);

  self->storing--;
  self->overtaken -= overtaken;

  /* If the engine has shut down meanwhile, the next one finds it in the log. */
  if (logged && overtaken)
    record_stop (self);
  else if (logged && self->host != NULL)
    get_going (self);
  else if (overtaken)
    rt_agent_emit_changed (self);
  rt_task_return (task, error);
}

void
rt_agent_say_async (RtAgent *self, const RtMessage *message, GAsyncReadyCallback callback,
                    gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, callback, user_data);
  g_autofree char *folder = rt_agent_dup_path (self, NULL);
  GError *error = NULL;

  if (!rt_message_check (message, &error))
    {
      g_task_return_error (task, error);
      return;
    }
  self->storing++;
  rt_message_store_async (message, folder, stored_cb, g_steal_pointer (&task));
}

gboolean
rt_agent_say_finish (RtAgent *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

gboolean
rt_agent_resume (RtAgent *self, gboolean fresh, GError **error)
{
  JsonObject *nudge;

  if (rt_agent_get_status (self) != RT_STATUS_DONE)
    return rt_fail (error, RT_ERROR_REFUSED, _ ("This agent is running already"));
  if (fresh && self->session->launched)
    return rt_fail (error, RT_ERROR_REFUSED, _ ("This agent still has a process. Stop it first."));
  if (!ask_for_work (self, "resume", rt_json_build ("fresh", rt_json_of_bool (fresh), NULL), error))
    return FALSE;
  if (self->session->unheard != NULL)
    return TRUE;
  nudge = store_message (self, &(RtMessage){ .text = NUDGE }, error);
  json_object_set_boolean_member (nudge, "nudge", TRUE);
  return ask_for_work (self, "said", nudge, error);
}

static RtPrompt *
find_prompt (RtAgent *self, const char *id, gboolean wants_question, GError **error)
{
  GListModel *prompts = rt_agent_get_prompts (self);
  g_autoptr (RtPrompt) found = NULL;

  for (guint i = 0; i < g_list_model_get_n_items (prompts); i++)
    {
      g_autoptr (RtPrompt) prompt = g_list_model_get_item (prompts, i);

      if (id == NULL && (rt_prompt_get_kind (prompt) == RT_PROMPT_QUESTION) == wants_question)
        return g_steal_pointer (&prompt);
      if (id == NULL || *id == '\0' || !g_str_has_prefix (rt_prompt_get_id (prompt), id))
        continue;
      if (found != NULL)
        {
          rt_fail (error, RT_ERROR_USAGE, _ ("More than one open request starts with “%s”"), id);
          return NULL;
        }
      found = g_steal_pointer (&prompt);
    }

  /* One of another kind then gets to say why the answer does not fit. */
  if (id == NULL)
    found = g_list_model_get_item (prompts, 0);
  if (found == NULL)
    rt_fail (error, RT_ERROR_NOT_FOUND,
             id != NULL ? _ ("That request is not open: it was answered or withdrawn")
                        : _ ("This agent is not waiting for an answer"));
  return g_steal_pointer (&found);
}

static gboolean
keep_rules (RtAgent *self, RtPrompt *prompt, GError **error)
{
  RtProject *project =
      rt_projects_ensure (self->host->projects, rt_agent_get_project_path (self), error);

  return project != NULL
         && rt_projects_add_rules (self->host->projects, project,
                                   rt_prompt_get_always_rules (prompt), error);
}

gboolean
rt_agent_answer (RtAgent *self, const char *prompt_id, const RtAnswer *answer, GError **error)
{
  g_autoptr (RtPrompt) prompt =
      find_prompt (self, prompt_id, answer->choices != NULL && answer->choices[0] != NULL, error);
  g_autofree char *message = NULL;
  g_autofree char *record = NULL;

  if (prompt == NULL || !rt_prompt_build_answer (prompt, answer, &message, &record, error))
    return FALSE;
  if (self->process.kept == NULL || self->process.end_sent)
    return rt_fail (error, RT_ERROR_REFUSED,
                    _ ("This agent’s process has ended, so it cannot take the answer"));
  if (answer->verdict == RT_VERDICT_ALWAYS && !keep_rules (self, prompt, error))
    return FALSE;
  rt_agent_send (self, rt_prompt_get_id (prompt), record, g_steal_pointer (&message));
  if (answer->by == NULL && answer->verdict != RT_VERDICT_DENY)
    g_signal_emit_by_name (self->host->agents, "owner-allowed", prompt);
  rt_agent_emit_changed (self);
  return TRUE;
}

void
rt_agent_stop (RtAgent *self)
{
  self->overtaken = self->storing;

  /* A message counts from when it was given, though its log has yet to be read that far. */
  if (!rt_agent_is_live (self) && self->offset >= self->said)
    return;
  rt_agent_cancel_launch (self);
  record_stop (self);
  rt_agent_end_process (self);
  rt_agent_emit_changed (self);
}

void
rt_agent_set_archived (RtAgent *self, gboolean archived)
{
  if (archived)
    rt_agent_stop (self);
  if (rt_agent_is_archived (self) == archived)
    return;
  json_object_set_boolean_member (self->record, "archived", archived);
  rt_agent_save (self);
  rt_agent_emit_changed (self);
}
