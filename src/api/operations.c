#include "api/operations.h"

#include "base/error.h"

#include <glib/gi18n.h>

static const RtOperation *const domains[] = {
  rt_engine_operations,        rt_project_operations,  rt_agent_operations,
  rt_transcript_operations,    rt_worktree_operations, rt_plugin_operations,
  rt_plugin_source_operations, rt_catalog_operations,  rt_sign_in_operations,
  rt_ask_operations,           rt_budget_operations,   rt_code_operations,
  rt_away_operations,          rt_state_operations,
};

static const RtOperation *extension;

void
rt_operations_extend (const RtOperation *rows)
{
  extension = rows;
}

static const RtOperation *
find_row (const RtOperation *rows, const char *name)
{
  for (const RtOperation *row = rows; row != NULL && row->name != NULL; row++)
    if (g_strcmp0 (row->name, name) == 0)
      return row;
  return NULL;
}

static const RtOperation *
find (const char *name, GError **error)
{
  const RtOperation *operation = find_row (extension, name);

  for (guint i = 0; operation == NULL && i < G_N_ELEMENTS (domains); i++)
    operation = find_row (domains[i], name);
  if (operation != NULL)
    return operation;
  rt_fail (
      error, RT_ERROR_USAGE,
      _ ("The engine has no operation “%s”. If ratchet was just updated, run “ratchet quit” and try again."),
      name != NULL ? name : "");
  return NULL;
}

static gboolean
check_caller (const RtOperation *operation, const RtCaller *caller, GError **error)
{
  if ((operation->callers & caller->kind) == 0)
    return rt_fail (
        error, RT_ERROR_REFUSED,
        caller->kind == RT_CALLER_PROGRAM
            ? "Refused: %s is for the owner, and this program was started by ratchet. Ask the owner to do it."
            : _ ("Refused: %s cannot be called from here."),
        operation->name);
  if (caller->kind == RT_CALLER_PLUGIN && operation->permission != NULL
      && (caller->permissions == NULL
          || !g_strv_contains (caller->permissions, operation->permission)))
    return rt_fail (error, RT_ERROR_REFUSED, _ ("Refused: %s needs the permission %s."),
                    operation->name, operation->permission);
  return TRUE;
}

static void
run (RtCall *call, const RtOperation *operation)
{
  g_autoptr (RtCall) held = g_object_ref (call);
  GError *error = NULL;
  JsonNode *result = operation->run (held, &error);

  rt_call_finish (held, result, error);
}

static void
loaded_cb (RtCall *call, RtAgents *agents)
{
  g_signal_handlers_disconnect_by_func (agents, loaded_cb, call);
  run (call, g_object_get_data (G_OBJECT (call), "operation"));
}

void
rt_operations_run (const char *name, RtCall *call)
{
  RtAgents *agents = rt_call_get_agents (call);
  GError *error = NULL;
  const RtOperation *operation = find (name, &error);

  if (operation == NULL || !check_caller (operation, rt_call_get_caller (call), &error))
    rt_call_return_error (call, error);
  else if (rt_agents_is_loaded (agents) || g_str_has_prefix (name, "engine."))
    run (call, operation);
  else
    {
      g_object_set_data (G_OBJECT (call), "operation", (gpointer) operation);
      g_signal_connect_object (agents, "loaded", G_CALLBACK (loaded_cb), call, G_CONNECT_SWAPPED);
    }
}
