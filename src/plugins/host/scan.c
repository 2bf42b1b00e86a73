/* Keeps the list in step with the plugins folder. The disk is read on a worker thread. */
#include "base/files.h"
#include "base/paths.h"
#include "base/problems.h"
#include "base/text.h"
#include "plugins/formats/readers.h"
#include "plugins/host/host.h"
#include "plugins/model/tree.h"
#include "process/environment.h"

#include <stdio.h>

/* Lets an editor or a copy finish its burst of writes. */
#define SETTLE_MS 100

typedef struct
{
  guint moves;
  char *work_prefix;
  GPtrArray *waiters;
  GHashTable *manifests; /* By name: those known before the scan, and then those found. */
  GHashTable *updates; /* By name: the stored updates to read, and then their manifests or NULL. */
} Scan;

static void start_scan (RtPlugins *self);

static void
unref_manifest (gpointer manifest)
{
  if (manifest != NULL)
    rt_manifest_unref (manifest);
}

static GHashTable *
new_manifest_table (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, unref_manifest);
}

static void
scan_free (Scan *scan)
{
  g_free (scan->work_prefix);
  g_clear_pointer (&scan->waiters, g_ptr_array_unref);
  g_hash_table_unref (scan->manifests);
  g_hash_table_unref (scan->updates);
  g_free (scan);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Scan, scan_free)

char *
rt_plugins_incoming_path (const char *name)
{
  return rt_home_path ("plugins", ".incoming", name, NULL);
}

/* Deletes what was discarded, and the downloads that an earlier engine left half-done. */
static void
empty_trash (const char *work_prefix)
{
  g_autofree char *incoming = rt_plugins_incoming_path (NULL);
  g_autoptr (GPtrArray) names = rt_tree_list (incoming, NULL);

  for (guint i = 0; names != NULL && i < names->len; i++)
    {
      const char *name = names->pdata[i];
      g_autofree char *path = rt_plugins_incoming_path (name);
      g_autoptr (GError) error = NULL;

      if (*name == '.' && !g_str_has_prefix (name, work_prefix)
          && !rt_file_remove_tree (path, &error))
        rt_problem_report ("%s", error->message);
    }
}

static void
read_folder (const char *name, GHashTable *known, GHashTable *found)
{
  g_autofree char *folder = rt_home_path ("plugins", name, NULL);
  g_autofree char *shown = rt_text_reveal_line (name);
  RtManifest *manifest = g_hash_table_lookup (known, name);
  g_autofree char *stamp = manifest != NULL ? rt_tree_stamp (folder) : NULL;

  if (*name == '.' || !g_str_equal (shown, name) || !g_file_test (folder, G_FILE_TEST_IS_DIR))
    return;
  g_hash_table_insert (found, g_strdup (name),
                       manifest != NULL && g_str_equal (manifest->stamp, stamp)
                           ? rt_manifest_ref (manifest)
                           : rt_readers_read_installed (folder));
}

static void
scan_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Scan *scan = data;
  g_autofree char *folder = rt_home_path ("plugins", NULL);
  g_autoptr (GHashTable) known = g_steal_pointer (&scan->manifests);
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) names =
      rt_file_make_folder (folder, &error) && rt_file_recover_swaps (folder, &error)
          ? rt_tree_list (folder, &error)
          : NULL;
  GHashTableIter iter;
  const char *name;

  /* A folder that cannot be listed is not an empty one. */
  scan->manifests = names != NULL ? new_manifest_table () : g_hash_table_ref (known);
  if (names == NULL)
    rt_problem_report ("%s", error->message);
  for (guint i = 0; names != NULL && i < names->len; i++)
    read_folder (names->pdata[i], known, scan->manifests);
  g_hash_table_iter_init (&iter, scan->updates);
  while (g_hash_table_iter_next (&iter, (gpointer *) &name, NULL))
    {
      g_autofree char *path = rt_plugins_incoming_path (name);

      g_hash_table_iter_replace (&iter, rt_readers_read (path, NULL));
    }
  empty_trash (scan->work_prefix);
  g_task_return_boolean (task, names != NULL);
}

/* Another folder of that name, copied in later, must not inherit its Allow. */
static void
forget_missing (RtPlugins *self, GHashTable *found)
{
  JsonObject *stored = rt_json_object (rt_records_get (self), "installed");
  g_autoptr (JsonObject) installed = stored != NULL ? json_object_ref (stored) : json_object_new ();
  g_autoptr (GList) names = rt_json_list_keys (installed);

  for (GList *name = names; name != NULL; name = name->next)
    {
      JsonObject *record = rt_json_object (installed, name->data);
      JsonNode *secrets = rt_json_member (record, "secrets");
      JsonNode *settings = rt_json_member (record, "settings");
      g_autofree char *update = rt_plugins_incoming_path (name->data);
      g_autoptr (GError) error = NULL;

      if (g_hash_table_contains (found, name->data)
          || (rt_json_member (record, "allowed") == NULL
              && rt_json_member (record, "origin") == NULL))
        continue;
      rt_plugins_release_events (self, name->data);
      if (rt_json_member (record, "incoming") != NULL)
        rt_plugins_discard (self, update, NULL);
      if (!rt_records_replace (
              self, name->data,
              rt_json_build ("settings", settings != NULL ? json_node_copy (settings) : NULL,
                             "secrets", secrets != NULL ? json_node_copy (secrets) : NULL, NULL),
              &error))
        rt_problem_report ("%s", error->message);
    }
}

/* After a crash in mid-switch, what lies there is the old version. */
static void
adopt_update (RtPlugin *plugin, Scan *scan)
{
  RtManifest *update;

  if (!g_hash_table_lookup_extended (scan->updates, plugin->name, NULL, (gpointer *) &update))
    return;
  if (update != NULL && rt_plugin_is_incoming (plugin, update))
    {
      plugin->update = rt_manifest_ref (update);
      rt_plugin_changed (plugin);
    }
  else
    rt_plugin_stay (plugin, NULL);
}

/* Returns whether any differed. */
static gboolean
update_listed (RtPlugins *self, Scan *scan)
{
  gboolean any = FALSE;

  for (guint i = self->items->len; i-- > 0;)
    {
      RtPlugin *plugin = self->items->pdata[i];
      RtManifest *manifest = g_hash_table_lookup (scan->manifests, plugin->name);
      gboolean differs = manifest != plugin->manifest;

      any |= differs;
      if (manifest == NULL)
        {
          rt_plugins_drop (self, plugin);
          continue;
        }
      if (differs)
        rt_plugin_set_manifest (plugin, manifest);
      rt_plugin_sync (plugin);
      if (differs)
        rt_plugin_changed (plugin);
    }
  return any;
}

static void
apply_scan (RtPlugins *self, Scan *scan, gboolean is_whole)
{
  g_autoptr (GPtrArray) added = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GList) names =
      g_list_sort (g_hash_table_get_keys (scan->manifests), (GCompareFunc) strcmp);
  gboolean changed = update_listed (self, scan);
  gboolean is_first = !self->loaded;

  if (is_whole)
    forget_missing (self, scan->manifests);
  for (GList *name = names; name != NULL; name = name->next)
    if (rt_plugins_lookup (self, name->data) == NULL)
      g_ptr_array_add (added,
                       rt_plugin_new (self, g_hash_table_lookup (scan->manifests, name->data)));
  if (added->len > 0)
    rt_plugins_insert (self, added);
  for (guint i = 0; i < self->items->len; i++)
    adopt_update (self->items->pdata[i], scan);
  self->loaded = TRUE;
  if (is_first)
    rt_plugins_sweep_copies (self);
  if (changed || is_first || added->len > 0)
    {
      rt_plugins_find_clashes (self);
      rt_plugins_changed (self);
    }
}

static void
scanned_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  RtPlugins *self = RT_PLUGINS (source);
  g_autoptr (Scan) scan = user_data;
  gboolean is_stale = scan->moves != self->moves;

  if (is_stale || self->stopped)
    g_ptr_array_extend_and_steal (self->waiters, g_steal_pointer (&scan->waiters));
  else
    apply_scan (self, scan, g_task_propagate_boolean (G_TASK (result), NULL));
  for (guint i = 0; scan->waiters != NULL && i < scan->waiters->len; i++)
    g_task_return_boolean (scan->waiters->pdata[i], TRUE);
  self->scanning = FALSE;
  if (self->waiters->len > 0)
    start_scan (self);
}

static void
want_update_cb (JsonObject *installed, const char *name, JsonNode *node, gpointer updates)
{
  if (rt_json_string (rt_json_object (installed, name), "update") != NULL)
    g_hash_table_insert (updates, g_strdup (name), NULL);
}

static void
start_scan (RtPlugins *self)
{
  JsonObject *installed = rt_json_object (rt_records_get (self), "installed");
  g_autofree char *folder = rt_home_path ("plugins", NULL);
  g_autoptr (GTask) task = NULL;
  Scan *scan;

  if (self->scanning || self->stopped)
    return;
  if (self->monitor == NULL && rt_file_make_folder (folder, NULL))
    rt_plugins_watch (self, folder, &self->monitor);
  scan = g_new0 (Scan, 1);
  *scan = (Scan){ self->moves, g_strdup (self->work_prefix), self->waiters, new_manifest_table (),
                  new_manifest_table () };
  self->waiters = g_ptr_array_new_with_free_func (g_object_unref);
  self->scanning = TRUE;
  if (installed != NULL)
    json_object_foreach_member (installed, want_update_cb, scan->updates);
  for (guint i = 0; i < self->items->len; i++)
    {
      RtPlugin *plugin = self->items->pdata[i];

      g_hash_table_insert (scan->manifests, g_strdup (plugin->name),
                           rt_manifest_ref (plugin->manifest));
      if (plugin->update != NULL)
        g_hash_table_remove (scan->updates, plugin->name);
    }
  task = g_task_new (self, NULL, scanned_cb, scan);
  g_task_set_task_data (task, scan, NULL);

  /* What it finds may start a helper, which needs the owner's PATH. */
  rt_environment_run_in_thread (task, scan_thread);
}

void
rt_plugins_scan_async (RtPlugins *self, GAsyncReadyCallback callback, gpointer user_data)
{
  g_ptr_array_add (self->waiters, g_task_new (NULL, NULL, callback, user_data));
  start_scan (self);
}

static gboolean
rescan_cb (gpointer user_data)
{
  RtPlugins *self = user_data;

  self->rescan_id = 0;
  rt_plugins_scan_async (self, NULL, NULL);
  return G_SOURCE_REMOVE;
}

static void
plan_rescan (RtPlugins *self)
{
  if (self->rescan_id == 0 && !self->stopped)
    self->rescan_id = g_timeout_add (SETTLE_MS, rescan_cb, self);
}

void
rt_plugins_watch (RtPlugins *self, const char *folder, GFileMonitor **monitor)
{
  g_autoptr (GFile) file = g_file_new_for_path (folder);

  rt_plugins_unwatch (monitor);
  *monitor = g_file_monitor_directory (file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (*monitor != NULL)
    g_signal_connect_object (*monitor, "changed", G_CALLBACK (plan_rescan), self,
                             G_CONNECT_SWAPPED);

  /* Whatever was written between the reading and now went unnoticed. */
  if (self->loaded)
    plan_rescan (self);
}

void
rt_plugins_unwatch (GFileMonitor **monitor)
{
  if (*monitor != NULL)
    g_file_monitor_cancel (*monitor);
  g_clear_object (monitor);
}

gboolean
rt_plugins_discard (RtPlugins *self, const char *path, GError **error)
{
  g_autofree char *id = rt_text_random_hex (12);
  g_autofree char *name = g_strconcat (".trash-", id, NULL);
  g_autofree char *incoming = rt_plugins_incoming_path (NULL);
  g_autofree char *trash = rt_plugins_incoming_path (name);

  self->moves++;
  plan_rescan (self);
  return (rt_file_make_folder (incoming, NULL) && rename (path, trash) == 0)
         || rt_file_remove_tree (path, error);
}
