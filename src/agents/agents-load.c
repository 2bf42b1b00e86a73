/* Finding the stored agents. The live ones come first and the newest next, so that thousands of
 * finished ones do not delay the start. */
#include "agents/agents-private.h"

#include "base/paths.h"
#include "base/sandbox.h"

#include <sys/stat.h>
#include <unistd.h>

/* More than a tall window shows. */
#define NEWEST_COUNT 40

typedef struct
{
  RtAgents *agents;
  GHashTable *known;
} Listing;

typedef struct
{
  char *id;
  gint64 changed;
} Entry;

typedef struct
{
  GPtrArray *found;
  GPtrArray *behind;
  gboolean is_last;
} Batch;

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
  g_hash_table_unref (((Listing *) data)->known);
  g_free (data);
}

static void
batch_free (gpointer data)
{
  Batch *batch = data;

  g_ptr_array_unref (batch->found);
  g_ptr_array_unref (batch->behind);
  g_free (batch);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Batch, batch_free)

static void
listed_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  RtAgents *self = user_data;
  g_autoptr (Batch) batch = g_task_propagate_pointer (G_TASK (result), NULL);
  guint position;

  if (batch == NULL)
    return;
  position = self->items->len;
  for (guint i = 0; i < batch->found->len; i++)
    if (!g_hash_table_contains (self->by_id, rt_agent_get_id (batch->found->pdata[i])))
      rt_agents_insert (self, batch->found->pdata[i]);
  for (guint i = 0; i < batch->behind->len; i++)
    if (((RtAgent *) batch->behind->pdata[i])->host != NULL)
      wake (self, batch->behind->pdata[i]);
  self->listed = batch->is_last;
  g_list_model_items_changed (G_LIST_MODEL (self), position, 0, self->items->len - position);
  rt_agents_check_loaded (self);
}

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  gint64 a_time = ((const Entry *) a)->changed;
  gint64 b_time = ((const Entry *) b)->changed;

  return (a_time < b_time) - (a_time > b_time);
}

static void
entry_clear (gpointer entry)
{
  g_free (((Entry *) entry)->id);
}

static GArray *
list_newest_first (GHashTable *known)
{
  g_autofree char *folder = rt_home_path ("agents", NULL);
  g_autoptr (GDir) names = g_dir_open (folder, 0, NULL);
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  const char *id;

  g_array_set_clear_func (entries, entry_clear);
  while (names != NULL && (id = g_dir_read_name (names)) != NULL)
    if (!g_hash_table_contains (known, id))
      {
        g_autofree char *log = g_build_filename (folder, id, RT_LOG_FILE, NULL);
        struct stat info;
        Entry entry = { g_strdup (id), stat (log, &info) == 0 ? info.st_mtime : 0 };

        g_array_append_val (entries, entry);
      }
  g_array_sort (entries, compare_entries);
  return entries;
}

/* Reads on from `next`, until it has `wanted` agents that are not archived. */
static Batch *
read_batch (GArray *entries, guint *next, guint wanted, GCancellable *cancellable)
{
  Batch *batch = g_new (Batch, 1);

  batch->found = g_ptr_array_new_with_free_func (g_object_unref);
  batch->behind = g_ptr_array_new ();
  while (*next < entries->len && wanted > 0 && !g_cancellable_is_cancelled (cancellable))
    {
      RtAgent *agent = rt_agent_load (g_array_index (entries, Entry, (*next)++).id);

      if (agent == NULL)
        continue;
      g_ptr_array_add (batch->found, agent);
      if (rt_agent_is_behind (agent))
        g_ptr_array_add (batch->behind, agent);
      wanted -= !rt_agent_is_archived (agent);
    }
  batch->is_last = *next == entries->len;
  return batch;
}

static void
list_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Listing *listing = data;
  g_autoptr (GArray) entries = list_newest_first (listing->known);
  guint next = 0;
  Batch *batch = read_batch (entries, &next, NEWEST_COUNT, cancellable);

  if (!batch->is_last)
    {
      g_autoptr (GTask) newest = g_task_new (NULL, cancellable, listed_cb, listing->agents);

      g_task_return_pointer (newest, batch, batch_free);
      batch = read_batch (entries, &next, G_MAXUINT, cancellable);
    }
  g_task_return_pointer (task, batch, batch_free);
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

  listing->agents = self;
  listing->known = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  load_live (self, listing->known);
  if (g_hash_table_size (listing->known) == 0)
    rt_sandbox_prune ();
  g_task_set_task_data (task, listing, listing_free);
  g_task_run_in_thread (task, list_thread);
}
