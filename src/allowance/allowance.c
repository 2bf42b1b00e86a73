#include "allowance/allowance.h"

#include "allowance/agent-budget.h"
#include "base/error.h"
#include "base/object.h"
#include "base/paths.h"
#include "base/problems.h"
#include "base/text.h"
#include "budget/format.h"
#include "process/environment.h"

#include <glib/gi18n.h>

struct _RtAllowance
{
  GObject parent_instance;
  RtAgents *agents;
  RtAsks *asks;
  gboolean listening;
  gboolean stopped;
};

G_DEFINE_FINAL_TYPE (RtAllowance, rt_allowance, G_TYPE_OBJECT)

/* An ask's data is {"folder", "target", "lines", "reason", "before"}. */
typedef struct
{
  RtOwnedQuery *query;
  char *agent_id;
  char *ask_id;
  char *target;
  char *reason;
  gint64 lines;
  gint64 before;
  gboolean is_replay; /* An earlier engine took the answer, and may have acted on it. */
} Request;

static void
request_free (gpointer data)
{
  Request *request = data;

  rt_owned_query_free (request->query);
  g_free (request->agent_id);
  g_free (request->ask_id);
  g_free (request->target);
  g_free (request->reason);
  g_free (request);
}

static void
run (RtAllowance *self, const Request *request, GTaskThreadFunc func, GAsyncReadyCallback callback,
     gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, callback, user_data);

  request->query->uncached = TRUE;
  g_task_set_task_data (task, g_memdup2 (request, sizeof *request), request_free);
  rt_environment_run_in_thread (task, func);
}

static void
preview_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Request *request = data;
  GError *error = NULL;
  RtBudgetGrant *grant = rt_budget_preview_grant (request->query, request->target, request->lines,
                                                  request->reason, &error);

  rt_task_return_pointer (task, grant, (GDestroyNotify) rt_budget_grant_free, error);
}

static char *
add_ask (RtAllowance *self, const Request *request, const RtBudgetGrant *grant, GError **error)
{
  g_autofree char *name = rt_budget_target_describe (grant->target);
  g_autofree char *reason = rt_text_reveal_line (grant->reason);
  g_autofree char *question = g_strdup_printf (
      ngettext ("Grant %s more line to %s (%s → %s)? Its reason: %s",
                "Grant %s more lines to %s (%s → %s)? Its reason: %s", grant->lines),
      RT_COMMAS (grant->lines), name, RT_COMMAS (grant->before), RT_COMMAS (grant->after), reason);
  g_autoptr (JsonObject) data = rt_json_build (
      "folder", rt_json_of_string (request->query->folder), "target",
      rt_json_of_string (grant->target), "lines", rt_json_of_int (grant->lines), "reason",
      rt_json_of_string (grant->reason), "before", rt_json_of_int (grant->before), NULL);

  return g_strdup (rt_asks_add (self->asks, RT_ALLOWANCE_NAME,
                                rt_agents_lookup (self->agents, request->agent_id), question, data,
                                error));
}

static void
previewed_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  GError *error = NULL;
  g_autoptr (RtBudgetGrant) grant = g_task_propagate_pointer (G_TASK (result), &error);
  char *id = grant != NULL ? add_ask (RT_ALLOWANCE (source), g_task_get_task_data (G_TASK (result)),
                                      grant, &error)
                           : NULL;

  rt_task_return_pointer (task, id, g_free, error);
}

static gboolean
check_request (RtAgent *agent, const char *folder, const char *reason, GError **error)
{
  const char *cwd = rt_agent_get_cwd (agent);

  if (!rt_path_is_within (folder, cwd) && !rt_path_is_within (cwd, folder))
    return rt_fail (error, RT_ERROR_USAGE, "Ask from the folder that you work in, %s", cwd);
  return g_utf8_strlen (reason, -1) <= RT_ALLOWANCE_MAX_REASON_CHARS
         || rt_fail (error, RT_ERROR_USAGE, "Give a reason of at most %d characters",
                     RT_ALLOWANCE_MAX_REASON_CHARS);
}

void
rt_allowance_ask_async (RtAllowance *self, RtAgent *agent, const char *folder, const char *target,
                        gint64 lines, const char *reason, GAsyncReadyCallback callback,
                        gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, callback, user_data);
  g_autofree char *plain = g_canonicalize_filename (folder, "/");
  GError *error = NULL;

  if (!check_request (agent, plain, reason, &error))
    g_task_return_error (task, error);
  else
    run (self,
         &(Request){ rt_owned_query_new (plain, agent), g_strdup (rt_agent_get_id (agent)), NULL,
                     g_strdup (target), g_strdup (reason), lines },
         preview_thread, previewed_cb, g_steal_pointer (&task));
}

char *
rt_allowance_ask_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

static void
conclude (RtAllowance *self, const char *ask_id, const char *agent_id, gboolean granted,
          const char *text)
{
  RtAgent *agent = rt_agents_lookup (self->agents, agent_id);
  RtAllowanceAnswer answer = { ask_id, granted, text };
  g_autoptr (GError) error = NULL;

  g_signal_emit_by_name (self, "answered", &answer);
  if (agent != NULL)
    rt_agent_budget_refresh (agent);

  /* A message would set an agent going again that the owner has stopped. */
  if (!answer.heard && agent != NULL && !rt_agent_is_archived (agent)
      && rt_agent_get_outcome (agent) != RT_OUTCOME_STOPPED
      && !rt_agent_say (agent, &(RtMessage){ text, .plugin = RT_ALLOWANCE_NAME }, &error))
    rt_problem_report (_ ("Cannot pass your answer on to %s: %s"), rt_agent_get_title (agent),
                       error->message);
  rt_asks_settle (self->asks, ask_id);
}

static RtBudgetGrant *
find_written (const Request *request)
{
  g_autoptr (GPtrArray) log = rt_budget_list_grants (request->query, NULL);

  for (guint i = 0; log != NULL && i < log->len; i++)
    {
      RtBudgetGrant *grant = log->pdata[i];

      if (grant->is_accepted && grant->lines == request->lines && grant->before >= request->before
          && g_strcmp0 (grant->target, request->target) == 0
          && g_strcmp0 (grant->reason, request->reason) == 0)
        return g_ptr_array_steal_index (log, i);
    }
  return NULL;
}

static void
grant_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Request *request = data;
  g_autofree char *owner = rt_budget_dup_user_name (request->query->folder);
  RtBudgetGrant *grant = request->is_replay ? find_written (request) : NULL;
  GError *error = NULL;

  if (grant == NULL)
    grant = rt_budget_grant (request->query, request->target, request->lines, request->reason,
                             owner, &error);
  rt_task_return_pointer (task, grant, (GDestroyNotify) rt_budget_grant_free, error);
}

static void
granted_cb (GObject *source, GAsyncResult *result, gpointer unused)
{
  RtAllowance *self = RT_ALLOWANCE (source);
  Request *request = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  g_autoptr (RtBudgetGrant) grant = g_task_propagate_pointer (G_TASK (result), &error);
  g_autofree char *what =
      grant != NULL ? rt_budget_grant_describe (grant) : rt_text_reveal_line (error->message);
  g_autofree char *text = g_strdup_printf (
      grant != NULL
          ? "The owner granted %s\nCarry on, and commit " RT_BUDGET_CONFIG " and " RT_BUDGET_LOG
            " with your work."
          : "The owner approved your request for room, but the grant could not be written: %s",
      what);

  if (self->stopped)
    return;
  if (grant == NULL)
    rt_problem_report (_ ("The grant that you approved could not be written: %s"), what);
  conclude (self, request->ask_id, request->agent_id, grant != NULL, text);
}

static char *
dup_text (JsonObject *object, const char *key)
{
  return g_strconcat ("", rt_json_string (object, key), NULL);
}

static void
answered_cb (JsonObject *ask, gpointer user_data)
{
  RtAllowance *self = user_data;
  JsonObject *data = rt_json_object (ask, "data");
  g_autofree char *agent_id = dup_text (ask, "agentId");
  g_autofree char *folder = dup_text (data, "folder");

  if (!rt_ask_is_approved (ask))
    conclude (self, rt_json_string (ask, "id"), agent_id, FALSE,
              "The owner rejected your request for room in the size budget. Make the change fit, "
              "or stop and say why it cannot.");
  else
    run (self,
         &(Request){ rt_owned_query_new (folder, rt_agents_lookup (self->agents, agent_id)),
                     g_strdup (agent_id), dup_text (ask, "id"), dup_text (data, "target"),
                     dup_text (data, "reason"), rt_json_int (data, "lines"),
                     rt_json_int (data, "before"), !self->listening },
         grant_thread, granted_cb, NULL);
}

static void
agents_loaded_cb (RtAllowance *self)
{
  rt_asks_listen (self->asks, RT_ALLOWANCE_NAME, answered_cb, self);
  self->listening = TRUE;
}

RtAllowance *
rt_allowance_new (RtAgents *agents, RtAsks *asks)
{
  RtAllowance *self = g_object_new (RT_TYPE_ALLOWANCE, NULL);

  self->agents = g_object_ref (agents);
  self->asks = g_object_ref (asks);
  rt_agent_budgets_follow (agents);
  g_signal_connect_object (agents, "loaded", G_CALLBACK (agents_loaded_cb), self,
                           G_CONNECT_SWAPPED);
  return self;
}

void
rt_allowance_shutdown (RtAllowance *self)
{
  self->stopped = TRUE;
  g_signal_handlers_disconnect_by_data (self->agents, self);
  rt_asks_listen (self->asks, RT_ALLOWANCE_NAME, NULL, NULL);
}

static void
rt_allowance_finalize (GObject *object)
{
  g_object_unref (RT_ALLOWANCE (object)->agents);
  g_object_unref (RT_ALLOWANCE (object)->asks);
  G_OBJECT_CLASS (rt_allowance_parent_class)->finalize (object);
}

static void
rt_allowance_class_init (RtAllowanceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_allowance_finalize;
  rt_signal_new ("answered", RT_TYPE_ALLOWANCE, G_TYPE_POINTER);
}

static void
rt_allowance_init (RtAllowance *self)
{
}
