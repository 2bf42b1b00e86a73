/* Plugins that CodeWork's settings name. Each is listed as a snapshot that waits for Allow, and a
 * change of its source becomes an update. */
#include "base/problems.h"
#include "plugins/codework/private.h"
#include "plugins/codework/spec.h"

typedef struct
{
  GPtrArray *places;
  gboolean is_launch;
  guint moves;
  JsonArray *entries;
  guint timeout_id;
} Survey;

static void
survey_free (gpointer data)
{
  Survey *survey = data;

  g_ptr_array_unref (survey->places);
  json_array_unref (survey->entries);
  g_free (survey);
}

JsonObject *
rt_declared_get (const RtManifest *manifest)
{
  return rt_json_object (manifest->snapshot, "declared");
}

const char *
rt_declared_get_field (JsonObject *entry, const char *field)
{
  return rt_json_string (rt_json_object (rt_json_object (entry, "origin"), "declared"), field);
}

/* A snapshot that can no longer be read still has its record, and must not be listed twice. */
static const char *
get_key (RtPlugin *plugin)
{
  return plugin->manifest->format != NULL
             ? rt_json_string (rt_declared_get (plugin->manifest), "key")
             : rt_declared_get_field (rt_plugin_get_record (plugin), "key");
}

RtPlugin *
rt_declared_find (RtCodework *self, const char *key)
{
  for (guint i = 0; i < self->plugins->items->len; i++)
    if (g_strcmp0 (get_key (self->plugins->items->pdata[i]), key) == 0)
      return self->plugins->items->pdata[i];
  return NULL;
}

static gboolean
is_equal_cb (gpointer key, gpointer value, gpointer text)
{
  return g_str_equal (value, text);
}

/* Several projects may have a plugin of one name. */
static char *
choose_name (RtCodework *self, JsonObject *entry)
{
  const char *project = rt_declared_get_field (entry, "projectName");
  g_autofree char *suffix = rt_spec_to_name (project != NULL ? project : "own");
  char *name = g_strdup (rt_json_string (entry, "name"));

  for (guint i = 1; rt_plugins_lookup (self->plugins, name) != NULL
                    || g_hash_table_find (self->fetching, is_equal_cb, name) != NULL;
       i++)
    {
      g_free (name);
      name = i == 1 ? g_strdup_printf ("%.24s-%.15s", rt_json_string (entry, "name"), suffix)
                    : g_strdup_printf ("%.24s-%u", rt_json_string (entry, "name"), i);
    }
  return name;
}

static void
remember (RtPlugin *plugin, JsonObject *entry)
{
  g_autoptr (GError) error = NULL;

  if (!rt_plugin_save_entry (plugin, "seen", rt_json_string (entry, "where"),
                             rt_json_of_string (rt_declared_get_field (entry, "stamp")), &error))
    rt_problem_report ("%s", error->message);
}

static void
finish (RtCodework *self, GTask *task)
{
  Survey *survey = g_task_get_task_data (task);
  g_autoptr (GTask) held = g_object_ref (task);

  g_clear_handle_id (&survey->timeout_id, g_source_remove);
  g_ptr_array_remove (self->surveys, task);
  g_task_return_pointer (task, json_array_ref (survey->entries), (GDestroyNotify) json_array_unref);
}

static gboolean
is_waiting (RtCodework *self, GTask *task)
{
  JsonArray *entries = ((Survey *) g_task_get_task_data (task))->entries;

  for (guint i = 0; i < rt_json_length (entries); i++)
    {
      const char *key = rt_declared_get_field (rt_json_object_at (entries, i), "key");

      if (key != NULL && g_hash_table_contains (self->fetching, key))
        return TRUE;
    }
  return FALSE;
}

static gboolean
take (RtCodework *self, JsonObject *entry, RtFetch *fetch, GError **error)
{
  const char *key = rt_declared_get_field (entry, "key");
  RtPlugin *plugin = rt_declared_find (self, key);
  g_autoptr (RtAdded) added = NULL;

  if (plugin == NULL && (added = rt_plugins_install (self->plugins, fetch, error)) == NULL)
    return FALSE;
  if (plugin != NULL
      && (!rt_plugin_take_update (plugin, rt_fetch_get_last (fetch), error)
          || (plugin->update != NULL && !rt_plugin_update (plugin, error))))
    return FALSE;
  remember (plugin != NULL ? plugin : added->plugins->pdata[0], entry);
  return TRUE;
}

static void
fetched_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  RtCodework *self = RT_PLUGINS (source)->codework;
  g_autoptr (JsonObject) entry = user_data;
  const char *key = rt_declared_get_field (entry, "key");
  g_autoptr (GError) error = NULL;
  RtFetch *fetch = rt_plugins_fetch_finish (self->plugins, result, &error);

  if (fetch == NULL || !take (self, entry, fetch, &error))
    g_hash_table_insert (self->failures, g_strdup (key),
                         rt_json_build ("stamp",
                                        rt_json_of_string (rt_declared_get_field (entry, "stamp")),
                                        "error", rt_json_of_string (error->message), NULL));
  g_hash_table_remove (self->fetching, key);
  self->plugins->chores--;
  for (guint i = self->surveys->len; i-- > 0;)
    if (i < self->surveys->len && !is_waiting (self, self->surveys->pdata[i]))
      finish (self, self->surveys->pdata[i]);
}

static void
start_fetch (RtCodework *self, JsonObject *entry, RtPlugin *plugin)
{
  const char *key = rt_declared_get_field (entry, "key");
  g_autoptr (JsonObject) origin = rt_json_copy (rt_json_object (entry, "origin"));
  char *name = plugin != NULL ? g_strdup (plugin->name) : choose_name (self, entry);

  json_object_set_string_member (origin, "name", name);
  if (rt_declared_get_field (entry, "project") != NULL)
    json_object_set_boolean_member (origin, "offline", TRUE);
  g_hash_table_remove (self->failures, key);
  g_hash_table_insert (self->fetching, g_strdup (key), name);
  self->plugins->chores++;
  rt_plugins_fetch_async (self->plugins, rt_codework_fetch_origin, origin, NULL, self->cancellable,
                          fetched_cb, json_object_ref (entry));
}

static gboolean
has_stamp (const RtManifest *manifest, const char *stamp)
{
  return manifest != NULL && stamp != NULL
         && rt_json_string_is (rt_declared_get (manifest), "stamp", stamp);
}

/* The record's "seen" holds the code last seen in each checkout. Only a change there is an update,
 * or two checkouts would offer each other's code for ever. A new one may start with known code. */
static gboolean
is_news (JsonObject *seen, const char *where, const char *stamp)
{
  g_autoptr (GList) places = rt_json_list_keys (seen);

  if (rt_json_string (seen, where) != NULL)
    return !rt_json_string_is (seen, where, stamp);
  for (GList *place = places; place != NULL; place = place->next)
    if (rt_json_string_is (seen, place->data, stamp))
      return FALSE;
  return TRUE;
}

/* A fetch that failed is tried again for a launch, or once the entry has changed. */
static void
reconcile (RtCodework *self, JsonObject *entry, gboolean is_launch)
{
  const char *key = rt_declared_get_field (entry, "key");
  const char *stamp = rt_declared_get_field (entry, "stamp");
  const char *where = rt_json_string (entry, "where");
  RtPlugin *plugin = rt_declared_find (self, key);
  JsonObject *seen = plugin != NULL ? rt_json_object (rt_plugin_get_record (plugin), "seen") : NULL;

  if (g_hash_table_contains (self->fetching, key) || !is_news (seen, where, stamp)
      || (!is_launch
          && rt_json_string_is (g_hash_table_lookup (self->failures, key), "stamp", stamp)))
    return;
  if (plugin == NULL || !has_stamp (plugin->manifest, stamp))
    {
      start_fetch (self, entry, plugin);
      return;
    }

  /* The change was taken back. */
  if (has_stamp (plugin->update, rt_json_string (seen, where)))
    rt_plugin_stay (plugin, NULL);
  remember (plugin, entry);
}

/* One that was never allowed goes with its entry. */
static void
drop_unnamed (RtCodework *self, JsonArray *entries)
{
  g_autoptr (GHashTable) named = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < rt_json_length (entries); i++)
    {
      const char *key = rt_declared_get_field (rt_json_object_at (entries, i), "key");

      if (key != NULL)
        g_hash_table_add (named, rt_declared_find (self, key));
    }
  for (guint i = self->plugins->items->len; i-- > 0;)
    {
      RtPlugin *plugin = self->plugins->items->pdata[i];

      if (get_key (plugin) != NULL && !g_hash_table_contains (named, plugin)
          && rt_plugin_get_allowed_time (plugin) == 0)
        rt_plugins_remove (self->plugins, plugin, NULL);
    }
}

static void
give_up_cb (gpointer task)
{
  ((Survey *) g_task_get_task_data (task))->timeout_id = 0;
  finish (RT_PLUGINS (g_task_get_source_object (task))->codework, task);
}

static void
read_cb (GObject *source, GAsyncResult *result, gpointer task)
{
  RtCodework *self = RT_PLUGINS (source)->codework;
  Survey *survey = g_task_get_task_data (task);
  gboolean can_change = self->plugins->loaded && !self->plugins->stopped;

  self->plugins->chores--;
  for (guint i = 0; can_change && i < rt_json_length (survey->entries); i++)
    if (rt_declared_get_field (rt_json_object_at (survey->entries, i), "key") != NULL)
      reconcile (self, rt_json_object_at (survey->entries, i), survey->is_launch);

  /* A plugin that arrived during the reading may be from a place that was not read. */
  if (can_change && !survey->is_launch && survey->moves == self->plugins->moves)
    drop_unnamed (self, survey->entries);
  g_ptr_array_add (self->surveys, task);
  if (is_waiting (self, task))
    survey->timeout_id = g_timeout_add_once (RT_PLUGIN_CALL_MS, give_up_cb, task);
  else
    finish (self, task);
}

static void
read_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Survey *survey = data;

  for (guint i = 0; i < survey->places->len; i++)
    rt_codework_place_read (survey->places->pdata[i], survey->entries);
  g_task_return_boolean (task, TRUE);
}

void
rt_declared_survey_async (RtCodework *self, GPtrArray *places, gboolean is_launch,
                          GAsyncReadyCallback callback, gpointer user_data)
{
  GTask *task = g_task_new (self->plugins, NULL, callback, user_data);
  g_autoptr (GTask) reading = g_task_new (self->plugins, NULL, read_cb, task);
  Survey survey = { places, is_launch, self->plugins->moves, json_array_new () };

  g_task_set_task_data (task, g_memdup2 (&survey, sizeof survey), survey_free);
  g_task_set_task_data (reading, g_task_get_task_data (task), NULL);
  self->plugins->chores++;
  g_task_run_in_thread (reading, read_thread);
}

JsonArray *
rt_declared_survey_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}
