#include "allowance/agent-budget.h"

#include "allowance/overview.h"
#include "budget/approvals.h"
#include "git/repo/base.h"
#include "process/environment.h"
#include "process/git.h"

/* With an agent: {"start", "branches"}, as in RtBudgetQuery. */
#define AGENT_VALUE "budget"

/* The least time between two looks for one card. */
#define PAUSE_MS 1000

/* It lives with its agent. */
typedef struct
{
  gboolean busy;
  gboolean stale;
  guint pause;
} Meter;

static JsonObject *
get_start (RtAgent *agent)
{
  return agent != NULL ? rt_json_node_object (rt_agent_get_value (agent, AGENT_VALUE)) : NULL;
}

RtOwnedQuery *
rt_owned_query_new (const char *folder, RtAgent *agent)
{
  const char *start = rt_json_string (get_start (agent), "start");
  RtOwnedQuery query = {
    .folder = g_strdup (folder),
    .start = g_strdup (start != NULL ? start : ""),
    .branches = g_strdup (rt_json_string (get_start (agent), "branches")),
    .accept = rt_budget_is_approved,
  };

  return g_memdup2 (&query, sizeof query);
}

void
rt_owned_query_free (RtOwnedQuery *self)
{
  g_free ((char *) self->folder);
  g_free ((char *) self->start);
  g_free ((char *) self->branches);
  g_free (self);
}

static void
measure_thread (GTask *task, gpointer agent, gpointer query, GCancellable *cancellable)
{
  g_autoptr (RtBudgetReport) report = rt_budget_check (query, 0, NULL);

  g_task_return_pointer (task, report != NULL ? rt_budget_report_dup_line (report) : NULL, g_free);
}

static void
pause_over_cb (gpointer agent)
{
  Meter *meter = g_object_get_data (agent, AGENT_VALUE);

  meter->pause = 0;
  meter->busy = FALSE;
  if (meter->stale)
    rt_agent_budget_refresh (agent);
}

static void
measured_cb (GObject *agent, GAsyncResult *result, gpointer data)
{
  g_autofree char *line = g_task_propagate_pointer (G_TASK (result), NULL);
  Meter *meter = data;

  rt_agent_set_note (RT_AGENT (agent), RT_ALLOWANCE_NAME, line);
  meter->pause = g_timeout_add_once (PAUSE_MS, pause_over_cb, agent);
}

static void
meter_free (gpointer meter)
{
  g_clear_handle_id (&((Meter *) meter)->pause, g_source_remove);
  g_free (meter);
}

void
rt_agent_budget_refresh (RtAgent *agent)
{
  Meter *meter = g_object_get_data (G_OBJECT (agent), AGENT_VALUE);
  g_autoptr (GTask) task = NULL;

  if (get_start (agent) == NULL || rt_agent_is_archived (agent))
    return;
  if (meter == NULL)
    {
      g_object_set_data_full (G_OBJECT (agent), AGENT_VALUE, meter = g_new0 (Meter, 1), meter_free);
      g_signal_connect (agent, "logged", G_CALLBACK (rt_agent_budget_refresh), NULL);
    }
  meter->stale = meter->busy;
  if (meter->busy)
    return;
  meter->busy = TRUE;
  task = g_task_new (agent, NULL, measured_cb, meter);
  g_task_set_task_data (task, rt_owned_query_new (rt_agent_get_cwd (agent), agent),
                        (GDestroyNotify) rt_owned_query_free);
  rt_environment_run_in_thread (task, measure_thread);
}

char *
rt_agent_budget_dup_line (RtAgent *agent)
{
  g_autoptr (JsonArray) notes = rt_agent_dup_notes (agent);

  for (guint i = 0; i < rt_json_length (notes); i++)
    if (rt_json_string_is (rt_json_object_at (notes, i), "plugin", RT_ALLOWANCE_NAME))
      return g_strdup (rt_json_string (rt_json_object_at (notes, i), "text"));
  return NULL;
}

static void
agent_changed_cb (RtAgents *agents, RtAgent *agent)
{
  if (g_object_get_data (G_OBJECT (agent), AGENT_VALUE) == NULL)
    rt_agent_budget_refresh (agent);
}

/* The branches whose commits are not the agent's doing: its base, and what that follows. */
static char *
find_branches (const char *folder)
{
  g_autoptr (RtRepo) repo = rt_repo_open (folder, NULL);
  const RtCheckout *checkout = repo != NULL ? rt_repo_find_holder (repo, folder, NULL) : NULL;
  const RtBranch *base = checkout != NULL ? rt_base_find (repo, checkout) : NULL;
  const RtBranch *own = checkout != NULL && checkout->branch != NULL
                            ? rt_repo_lookup_ref (repo, RT_LOCAL_REFS, checkout->branch)
                            : NULL;
  RtBase ends;

  if (base == NULL && own == NULL)
    return g_strdup ("");
  ends = rt_base_resolve (repo, base != NULL ? base : own);
  if (base == NULL)
    return g_strdup (ends.upstream != own ? ends.upstream->ref : "");
  return g_strjoin (" ", base->ref, ends.upstream != base ? ends.upstream->ref : NULL, NULL);
}

/* Until a commit has the config, there is nothing to hold on to. */
static void
find_start_thread (GTask *task, gpointer agent, gpointer cwd, GCancellable *cancellable)
{
  g_autofree char *root = rt_budget_find_root (cwd);
  g_autofree char *ids =
      root != NULL
          ? rt_git_read (rt_git_new (root, "rev-parse", "HEAD", "HEAD:./" RT_BUDGET_CONFIG, NULL),
                         cancellable, NULL)
          : NULL;
  g_autofree char *start = ids != NULL ? g_strndup (ids, strcspn (ids, "\n")) : NULL;
  g_autofree char *branches = ids != NULL ? find_branches (root) : NULL;

  g_task_return_pointer (task,
                         root != NULL
                             ? rt_json_build ("start", rt_json_of_string (start), "branches",
                                              rt_json_of_string (branches), NULL)
                             : NULL,
                         (GDestroyNotify) json_object_unref);
}

static void
finish_step (RtAgent *agent, GTask *done)
{
  RtLaunch *launch = g_object_get_data (G_OBJECT (done), "launch");
  const char *start = rt_json_string (get_start (agent), "start");
  const char *branches = rt_json_string (get_start (agent), "branches");

  if (start != NULL && branches != NULL)
    {
      rt_launch_add (launch, "", RT_EDIT_ENV, RT_BUDGET_BASE_VARIABLE, start);
      rt_launch_add (launch, "", RT_EDIT_ENV, RT_BUDGET_BRANCHES_VARIABLE, branches);
    }

  /* Or the owner would be asked for leave to be asked. */
  if (get_start (agent) != NULL)
    rt_launch_add (launch, "", RT_EDIT_ARGUMENT, NULL, "--allowedTools=Bash(ratchet budget ask:*)");
  g_task_return_boolean (done, TRUE);
}

static void
found_start_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) done = data;
  JsonObject *start = g_task_propagate_pointer (G_TASK (result), NULL);

  if (start != NULL)
    rt_agent_set_value (RT_AGENT (source), AGENT_VALUE, rt_json_take_object (start));
  finish_step (RT_AGENT (source), done);
}

static void
launch_step (RtAgent *agent, RtLaunch *launch, GTask *done, gpointer unused)
{
  g_autoptr (GTask) task = NULL;

  g_object_set_data (G_OBJECT (done), "launch", launch);
  if (rt_json_string (get_start (agent), "start") != NULL)
    {
      finish_step (agent, done);
      return;
    }
  task = g_task_new (agent, g_task_get_cancellable (done), found_start_cb, g_object_ref (done));
  g_task_set_task_data (task, g_strdup (rt_agent_get_cwd (agent)), g_free);
  g_task_run_in_thread (task, find_start_thread);
}

void
rt_agent_budgets_follow (RtAgents *agents)
{
  rt_agents_add_launch_step (agents, launch_step, NULL);
  g_signal_connect (agents, "agent-changed", G_CALLBACK (agent_changed_cb), NULL);
}
