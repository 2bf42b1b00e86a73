#include "api/operations.h"

#include "api/agents/operations.h"
#include "api/project-operations.h"
#include "api/worktrees/review.h"
#include "api/worktrees/target.h"
#include "base/error.h"
#include "git/actions.h"
#include "git/conversations.h"
#include "git/open.h"
#include "git/start.h"
#include "git/worktree-list.h"

#include <glib/gi18n.h>

static void
started_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RtCall) call = user_data;
  GError *error = NULL;
  g_autoptr (RtAgent) agent = rt_worktrees_start_finish (result, &error);

  rt_call_finish (call, rt_call_describe_agent (agent), error);
}

static JsonNode *
start (RtCall *call, GError **error)
{
  g_autoptr (RtTask) task = rt_call_dup_task (call);
  RtWorktreeChoice choice = { rt_call_get_string (call, "branch"),
                              rt_call_get_string (call, "base") };

  rt_worktrees_start_async (rt_call_get_worktrees (call), task, &choice,
                            rt_call_get_cancellable (call), started_cb, g_object_ref (call));
  return NULL;
}

static JsonObject *
describe (RtCall *call, RtWorktree *worktree)
{
  g_autoptr (GPtrArray) agents = rt_worktrees_list_agents (rt_call_get_worktrees (call),
                                                           rt_worktree_get_info (worktree)->path);
  JsonObject *json = rt_worktree_to_json (worktree);
  JsonArray *ids = json_array_new ();

  for (guint i = 0; i < agents->len; i++)
    json_array_add_string_element (ids, rt_agent_get_id (agents->pdata[i]));
  json_object_set_array_member (json, "agents", ids);
  return json;
}

typedef struct
{
  RtCall *call;
  GPtrArray *lists;
  guint refreshing;
} Listing;

static void
listing_release (Listing *listing)
{
  const char *branch = rt_call_get_string (listing->call, "branch");
  JsonArray *all;

  if (--listing->refreshing > 0)
    return;
  all = json_array_new ();
  for (guint i = 0; i < listing->lists->len; i++)
    for (guint j = 0; j < g_list_model_get_n_items (listing->lists->pdata[i]); j++)
      {
        g_autoptr (RtWorktree) worktree = g_list_model_get_item (listing->lists->pdata[i], j);

        if (branch == NULL || g_strcmp0 (branch, rt_worktree_get_info (worktree)->branch) == 0)
          json_array_add_object_element (all, describe (listing->call, worktree));
      }
  rt_call_return (listing->call, rt_json_take_array (all));
  g_object_unref (listing->call);
  g_ptr_array_unref (listing->lists);
  g_free (listing);
}

static void
refreshed_cb (GObject *source, GAsyncResult *result, gpointer listing)
{
  GError *error = NULL;

  if (!rt_worktree_list_refresh_finish (result, &error))
    rt_call_return_error (((Listing *) listing)->call, error);
  listing_release (listing);
}

static void
listing_add (Listing *listing, const char *project)
{
  RtWorktreeList *list = rt_worktrees_get_list (rt_call_get_worktrees (listing->call), project);

  g_ptr_array_add (listing->lists, list);
  listing->refreshing++;
  rt_worktree_list_refresh_async (list, refreshed_cb, listing);
}

/* With a NULL place, all projects'. */
static JsonNode *
list_at (RtCall *call, const RtPlace *place, GError **error)
{
  GListModel *projects = G_LIST_MODEL (rt_engine_get_projects (rt_call_get_engine (call)));
  Listing *listing;

  if (place != NULL && place->checkout == NULL)
    {
      if (rt_json_bool (rt_call_get_args (call), "orAll"))
        return list_at (call, NULL, error);
      rt_fail (error, RT_ERROR_NOT_FOUND, _ ("%s is not in a git repo, so it has no worktrees"),
               place->folder);
      return NULL;
    }
  listing = g_memdup2 (&(Listing){ g_object_ref (call), g_ptr_array_new (), 1 }, sizeof *listing);
  if (place != NULL)
    listing_add (listing, place->project);
  for (guint i = 0; place == NULL && i < g_list_model_get_n_items (projects); i++)
    {
      g_autoptr (RtProject) project = g_list_model_get_item (projects, i);

      listing_add (listing, rt_project_get_path (project));
    }
  listing_release (listing);
  return NULL;
}

static JsonNode *
list (RtCall *call, GError **error)
{
  return rt_call_get_string (call, "folder") != NULL ? rt_call_with_place (call, list_at, error)
                                                     : list_at (call, NULL, error);
}

static void
branches_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RtCall) call = user_data;
  GError *error = NULL;
  JsonArray *all = rt_branches_list_finish (result, &error);

  rt_call_finish (call, rt_json_take_array (all), error);
}

static JsonNode *
branches_at (RtCall *call, const char *folder, GError **error)
{
  rt_branches_list_async (folder, rt_call_get_cancellable (call), branches_cb, g_object_ref (call));
  return NULL;
}

static JsonNode *
branches (RtCall *call, GError **error)
{
  return rt_call_with_folder (call, branches_at, error);
}

static void
conversations_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RtCall) call = user_data;
  GError *error = NULL;
  JsonArray *all = rt_conversations_list_finish (result, &error);

  rt_call_finish (call, rt_json_take_array (all), error);
}

static JsonNode *
conversations_at (RtCall *call, const char *folder, GError **error)
{
  rt_conversations_list_async (rt_call_get_agents (call), folder, rt_call_get_cancellable (call),
                               conversations_cb, g_object_ref (call));
  return NULL;
}

static JsonNode *
conversations (RtCall *call, GError **error)
{
  return rt_call_with_folder (call, conversations_at, error);
}

static JsonNode *
setup_output_at (RtCall *call, const char *path, GError **error)
{
  g_autofree char *output = rt_worktrees_dup_setup_output (rt_call_get_worktrees (call), path);

  return rt_json_take_object (rt_json_build ("output", rt_json_of_string (output ?: ""), NULL));
}

static JsonNode *
setup_output (RtCall *call, GError **error)
{
  return rt_call_get_string (call, "id") != NULL
             ? rt_call_with_folder (call, setup_output_at, error)
             : rt_call_with_worktree (call, setup_output_at, error);
}

/* The position of the argument `key` among `words`, or -1. */
static int
get_choice (RtCall *call, const char *key, const char *const *words, GError **error)
{
  g_autofree char *known = g_strjoinv (", ", (GStrv) words);

  for (int i = 0; words[i] != NULL; i++)
    if (g_strcmp0 (words[i], rt_call_get_string (call, key)) == 0)
      return i;
  rt_fail (error, RT_ERROR_USAGE, _ ("Choose one of: %s"), known);
  return -1;
}

static JsonNode *
open_at (RtCall *call, const char *folder, GError **error)
{
  static const char *const words[] = {
    [RT_OPEN_TERMINAL] = "terminal", [RT_OPEN_EDITOR] = "editor", [RT_OPEN_FILES] = "files", NULL
  };
  int with = get_choice (call, "with", words, error);

  return rt_call_done (
      with >= 0
      && rt_open_folder (rt_engine_get_settings (rt_call_get_engine (call)), folder, with, error));
}

static JsonNode *
open_folder (RtCall *call, GError **error)
{
  return rt_call_with_folder (call, open_at, error);
}

/* The window offers these ways out as buttons. */
static void
add_way_out (GError **error)
{
  static const char *const ways[] = {
    [RT_GIT_ERROR_CONFLICT] = N_ ("“ratchet worktree resolve” hands the conflict to its agent."),
    [RT_GIT_ERROR_UNCOMMITTED] = N_ ("Add --commit to commit it first."),
    [RT_GIT_ERROR_UNSAVED] = N_ ("Add --force to save that work and remove the worktree."),
  };
  g_autoptr (GError) refusal = NULL;

  if (*error == NULL || (*error)->domain != RT_GIT_ERROR)
    return;
  refusal = g_steal_pointer (error);
  rt_fail (error, RT_ERROR_REFUSED, "%s\n%s", refusal->message, _ (ways[refusal->code]));
}

static void
acted_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RtCall) call = user_data;
  GError *error = NULL;
  JsonObject *report = rt_worktrees_act_finish (result, &error);

  add_way_out (&error);
  rt_call_finish (call, rt_json_take_object (report), error);
}

static JsonNode *
act_at (RtCall *call, const char *path, GError **error)
{
  static const char *const words[] = {
    [RT_WORKTREE_COMMIT] = "commit",
    [RT_WORKTREE_MERGE] = "merge",
    [RT_WORKTREE_SQUASH] = "squash",
    [RT_WORKTREE_UPDATE] = "update",
    [RT_WORKTREE_PUSH] = "push",
    [RT_WORKTREE_PULL_REQUEST] = "pr",
    [RT_WORKTREE_HAND_OVER] = "resolve",
    [RT_WORKTREE_REMOVE] = "remove",
    NULL,
  };
  JsonObject *args = rt_call_get_args (call);
  int action = get_choice (call, "action", words, error);
  RtWorktreeRequest request = { action, rt_json_string (args, "message"),
                                rt_json_bool (args, "commit"), rt_json_bool (args, "force") };

  if (action >= 0)
    rt_worktrees_act_async (rt_call_get_worktrees (call), path, &request, acted_cb,
                            g_object_ref (call));
  return NULL;
}

static JsonNode *
act (RtCall *call, GError **error)
{
  return rt_call_with_worktree (call, act_at, error);
}

const RtOperation rt_worktree_operations[] = {
  { "worktrees.list", list, RT_CALLERS_READING },
  { "worktrees.branches", branches, RT_CALLERS_READING },
  { "worktrees.diff", rt_review_operation_diff, RT_CALLERS_READING },
  { "worktrees.comments", rt_review_operation_list_comments, RT_CALLERS_OWNING },
  { "worktrees.comment", rt_review_operation_comment, RT_CALLERS_OWNING },
  { "worktrees.editComment", rt_review_operation_edit_comment, RT_CALLERS_OWNING },
  { "worktrees.sendComments", rt_review_operation_send, RT_CALLERS_OWNING },
  { "worktrees.start", start, RT_CALLERS_OWNING },
  { "worktrees.setupOutput", setup_output, RT_CALLERS_OWNING },
  { "worktrees.act", act, RT_CALLER_OWNER },
  { "worktrees.open", open_folder, RT_CALLER_OWNER },
  { "conversations.list", conversations, RT_CALLER_OWNER },
  { NULL },
};
