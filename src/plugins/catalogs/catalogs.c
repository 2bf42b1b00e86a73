#include "plugins/catalogs/catalogs.h"

#include "base/error.h"
#include "base/object.h"
#include "plugins/catalogs/shelf.h"
#include "plugins/host/host.h"
#include "process/environment.h"

struct _RtCatalogs
{
  GObject parent_instance;
  GPtrArray *list;
  gint64 read_at; /* When the reading of `list` began, in monotonic time. */
};

typedef struct
{
  RtCatalogsAction action;
  char *name;
  char *source;
  char *cwd;
  GPtrArray *list; /* As it was known, and then as it was read. */
  gint64 read_at;
} Job;

G_DEFINE_FINAL_TYPE (RtCatalogs, rt_catalogs, G_TYPE_OBJECT)

static guint changed_signal;

static void
job_free (gpointer data)
{
  Job *job = data;

  g_free (job->name);
  g_free (job->source);
  g_free (job->cwd);
  g_ptr_array_unref (job->list);
  g_free (job);
}

static void
refresh_all (Job *job, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) list = rt_shelf_read_all (job->list);
  g_autoptr (GString) causes = g_string_new (NULL);

  for (guint i = 0; i < list->len; i++)
    {
      const char *name = ((RtCatalog *) list->pdata[i])->name;
      g_autoptr (GError) cause = NULL;

      if (!rt_shelf_refresh (name, cancellable, &cause))
        g_string_append_printf (causes, "%s%s: %s", causes->len > 0 ? "\n" : "", name,
                                cause->message);
    }
  if (causes->len > 0)
    rt_fail (error, RT_ERROR_FAILED, "%s", causes->str);
}

static void
job_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  g_autoptr (GPtrArray) known = job->list;
  g_autofree char *wanted = NULL;
  GError *error = NULL;

  if (job->action == RT_CATALOGS_ADD)
    {
      wanted = job->name;
      job->name = rt_shelf_add (job->source, job->cwd, wanted, cancellable, &error);
    }
  else if (job->action == RT_CATALOGS_REMOVE)
    rt_shelf_remove (job->name, &error);
  else if (job->action == RT_CATALOGS_REFRESH && job->name != NULL)
    rt_shelf_refresh (job->name, cancellable, &error);
  else if (job->action == RT_CATALOGS_REFRESH)
    refresh_all (job, cancellable, &error);
  job->read_at = g_get_monotonic_time ();
  job->list = rt_shelf_read_all (known);
  rt_task_return (task, error);
}

/* Jobs end in any order, and the latest reading stands. */
static void
take_list (RtCatalogs *self, Job *job)
{
  gboolean differs = job->list->len != self->list->len;

  if (job->read_at < self->read_at)
    return;
  for (guint i = 0; !differs && i < job->list->len; i++)
    differs = job->list->pdata[i] != self->list->pdata[i];
  self->read_at = job->read_at;
  if (!differs)
    return;
  g_ptr_array_unref (self->list);
  self->list = g_ptr_array_ref (job->list);
  g_signal_emit (self, changed_signal, 0);
}

static void
job_done_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  Job *job = g_task_get_task_data (task);
  GError *error = NULL;

  take_list (RT_CATALOGS (source), job);
  g_task_propagate_boolean (G_TASK (result), &error);
  rt_task_return (task, error);
}

void
rt_catalogs_run_async (RtCatalogs *self, const RtCatalogsRequest *request,
                       GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  GTask *task = g_task_new (self, cancellable, callback, user_data);
  g_autoptr (GTask) working = g_task_new (self, cancellable, job_done_cb, task);
  Job job = { request->action, g_strdup (request->name), g_strdup (request->source),
              g_strdup (request->cwd), g_ptr_array_ref (self->list) };

  g_task_set_task_data (task, g_memdup2 (&job, sizeof job), job_free);
  g_task_set_task_data (working, g_task_get_task_data (task), NULL);
  rt_environment_run_in_thread (working, job_thread);
}

gboolean
rt_catalogs_run_finish (RtCatalogs *self, GAsyncResult *result, char **name, GError **error)
{
  if (name != NULL)
    *name = g_strdup (((Job *) g_task_get_task_data (G_TASK (result)))->name);
  return g_task_propagate_boolean (G_TASK (result), error);
}

GPtrArray *
rt_catalogs_get_list (RtCatalogs *self)
{
  return self->list;
}

RtCatalogs *
rt_plugins_get_catalogs (RtPlugins *plugins)
{
  if (g_object_get_data (G_OBJECT (plugins), "catalogs") == NULL)
    g_object_set_data_full (G_OBJECT (plugins), "catalogs", g_object_new (RT_TYPE_CATALOGS, NULL),
                            g_object_unref);
  return g_object_get_data (G_OBJECT (plugins), "catalogs");
}

RtPlugin *
rt_plugins_find_entry (RtPlugins *plugins, const RtCatalogEntry *entry)
{
  for (guint i = 0; i < plugins->items->len; i++)
    {
      JsonObject *origin = rt_plugin_get_origin (plugins->items->pdata[i]);

      if (rt_json_string_is (origin, "entry", entry->name)
          && rt_json_string_is (origin, "location", entry->catalog->location))
        return plugins->items->pdata[i];
    }
  return NULL;
}

GHashTable *
rt_plugins_list_entry_names (RtPlugins *plugins)
{
  GHashTable *names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < plugins->items->len; i++)
    {
      const char *name = rt_json_string (rt_plugin_get_origin (plugins->items->pdata[i]), "entry");

      if (name != NULL)
        g_hash_table_add (names, g_strdup (name));
    }
  return names;
}

static void
rt_catalogs_finalize (GObject *object)
{
  g_ptr_array_unref (RT_CATALOGS (object)->list);
  G_OBJECT_CLASS (rt_catalogs_parent_class)->finalize (object);
}

static void
rt_catalogs_class_init (RtCatalogsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_catalogs_finalize;
  changed_signal = rt_signal_new ("changed", RT_TYPE_CATALOGS, G_TYPE_NONE);
}

static void
rt_catalogs_init (RtCatalogs *self)
{
  self->list = g_ptr_array_new ();
}
