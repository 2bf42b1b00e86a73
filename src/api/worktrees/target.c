#include "api/worktrees/target.h"

#include "git/worktree-list.h"

typedef struct
{
  RtCall *call;
  RtWorktreeOperation operation;
} Pending;

RtWorktrees *
rt_call_get_worktrees (RtCall *call)
{
  return rt_engine_get_worktrees (rt_call_get_engine (call));
}

static const char *
get_folder (RtCall *call, GError **error)
{
  RtAgent *agent;

  if (rt_call_get_string (call, "id") == NULL)
    return rt_call_require_string (call, "folder", error);
  agent = rt_call_get_agent (call, error);
  return agent != NULL ? rt_agent_get_cwd (agent) : NULL;
}

static void
located_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autofree Pending *pending = user_data;
  g_autoptr (RtCall) call = pending->call;
  GError *error = NULL;
  g_autofree char *path = rt_worktree_locate_finish (result, &error);
  JsonNode *value = path != NULL ? pending->operation (call, path, &error) : NULL;

  rt_call_finish (call, value, error);
}

JsonNode *
rt_call_with_worktree (RtCall *call, RtWorktreeOperation operation, GError **error)
{
  const char *folder = get_folder (call, error);

  if (folder != NULL)
    rt_worktree_locate_async (
        folder, rt_call_get_string (call, "branch"), rt_call_get_cancellable (call), located_cb,
        g_memdup2 (&(Pending){ g_object_ref (call), operation }, sizeof (Pending)));
  return NULL;
}

JsonNode *
rt_call_with_folder (RtCall *call, RtWorktreeOperation operation, GError **error)
{
  const char *folder;

  if (rt_call_get_string (call, "branch") != NULL)
    return rt_call_with_worktree (call, operation, error);
  folder = get_folder (call, error);
  return folder != NULL ? operation (call, folder, error) : NULL;
}
