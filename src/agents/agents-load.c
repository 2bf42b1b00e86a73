/* Finding the stored agents. The live ones come first, so that thousands of finished ones do not
 * delay the start. */
#include "agents/agents-private.h"

#include "base/paths.h"
#include "base/sandbox.h"

#include <unistd.h>

typedef struct
{
  GHashTable *known;
  GPtrArray *found;
  GPtrArray *behind;
} Listing;

static void
wake (RtAgents *self, RtAgent *agent)
{
  g_hash_table_add (self->waking, agent);
  rt_agent_mark_live (agent, NULL);
  rt_agent_wake (agent);
}

RtAgent *
rt_agents_lookup (RtAgents *self, const char *id)
{
  g_autoptr (RtAgent) agent = NULL;
  gboolean behind;

  if (id == NULL || self->listed || g_hash_table_contains (self->by_id, id))
    return id != NULL ? g_hash_table_lookup (self->by_id, id) : NULL;
  agent = *id != '\0' && strpbrk (id, "/.") == NULL ? rt_agent_load (id) : NULL;
  if (agent == NULL)
    return NULL;
  behind = rt_agent_is_behind (agent);
  rt_agents_append (self, agent);
  if (behind)
    wake (self, agent);
  return agent;
}

static void
listing_free (gpointer data)
{
  Listing *listing = data;

  g_hash_table_unref (listing->known);
  g_ptr_array_unref (listing->found);
  g_ptr_array_unref (listing->behind);
  g_free (listing);
}

static void
list_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Listing *listing = data;
  g_autofree char *folder = rt_home_path ("agents", NULL);
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  const char *id;

  while (entries != NULL && (id = g_dir_read_name (entries)) != NULL
         && !g_cancellable_is_cancelled (cancellable))
    {
      RtAgent *agent = g_hash_table_contains (listing->known, id) ? NULL : rt_agent_load (id);

      if (agent != NULL)
        g_ptr_array_add (listing->found, agent);
      if (agent != NULL && rt_agent_is_behind (agent))
        g_ptr_array_add (listing->behind, agent);
    }
  g_task_return_boolean (task, TRUE);
}

static void
listed_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  RtAgents *self = user_data;
  Listing *listing = g_task_get_task_data (G_TASK (result));
  guint position;

  if (!g_task_propagate_boolean (G_TASK (result), NULL))
    return;
  position = self->items->len;
  for (guint i = 0; i < listing->found->len; i++)
    if (!g_hash_table_contains (self->by_id, rt_agent_get_id (listing->found->pdata[i])))
      rt_agents_insert (self, listing->found->pdata[i]);
  for (guint i = 0; i < listing->behind->len; i++)
    if (((RtAgent *) listing->behind->pdata[i])->host != NULL)
      wake (self, listing->behind->pdata[i]);
  self->listed = TRUE;
  g_list_model_items_changed (G_LIST_MODEL (self), position, 0, self->items->len - position);
  rt_agents_check_loaded (self);
}

static void
load_live (RtAgents *self, GHashTable *known)
{
  g_autofree char *folder = rt_home_path ("live", NULL);
  g_autoptr (GDir) markers = g_dir_open (folder, 0, NULL);
  const char *id;

  while (markers != NULL && (id = g_dir_read_name (markers)) != NULL)
    {
      g_autofree char *marker = g_build_filename (folder, id, NULL);
      RtAgent *agent = rt_agents_lookup (self, id);

      if (agent == NULL)
        unlink (marker);
      else if (!agent->marked_live)
        wake (self, agent);
      g_hash_table_add (known, g_strdup (id));
    }
}

void
rt_agents_load (RtAgents *self)
{
  g_autoptr (GTask) task = g_task_new (NULL, self->cancellable, listed_cb, self);
  Listing *listing = g_new0 (Listing, 1);

  listing->known = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  listing->found = g_ptr_array_new_with_free_func (g_object_unref);
  listing->behind = g_ptr_array_new ();
  load_live (self, listing->known);
  if (g_hash_table_size (listing->known) == 0)
    rt_sandbox_prune ();
  g_task_set_task_data (task, listing, listing_free);
  g_task_run_in_thread (task, list_thread);
}
