/* A plugin's secrets: read once it runs, and written on a worker thread. */
#include "base/error.h"
#include "base/problems.h"
#include "base/text.h"
#include "plugins/host/host.h"
#include "plugins/host/secrets.h"
#include "plugins/oauth/sign-in.h"
#include "plugins/oauth/stored.h"

#include <glib/gi18n.h>

/* Work on one secret, for a worker thread. */
typedef struct
{
  char *plugin;
  char *key;
  char *place; /* Where it is now, or NULL. */
  char *value; /* NULL to clear it. */
} SecretJob;

static void
secret_job_free (gpointer data)
{
  SecretJob *job = data;

  g_free (job->plugin);
  g_free (job->key);
  g_free (job->place);
  g_free (job->value);
  g_free (job);
}

static const char *
get_place (RtPlugin *self, const char *key)
{
  return rt_json_string (rt_json_object (rt_plugin_get_record (self), "secrets"), key);
}

static SecretJob *
secret_job_new (RtPlugin *self, const char *key, const char *value)
{
  SecretJob job = { g_strdup (self->name), g_strdup (key), g_strdup (get_place (self, key)),
                    g_strdup (value) };

  return g_memdup2 (&job, sizeof job);
}

const char *
rt_plugin_describe_secret (RtPlugin *self, const char *key)
{
  const char *place = get_place (self, key);

  if (place == NULL)
    return NULL;
  return g_str_equal (place, RT_SECRET_IN_FILE)
             ? _ ("set · kept in a private file, as this PC has no keyring")
             : _ ("set");
}

/* A job for each stored secret, or for each that has yet to be read. */
static GPtrArray *
list_secret_jobs (RtPlugin *self, gboolean all)
{
  JsonObject *places = rt_json_object (rt_plugin_get_record (self), "secrets");
  g_autoptr (GList) keys = rt_json_list_keys (places);
  GPtrArray *jobs = g_ptr_array_new_with_free_func (secret_job_free);

  for (GList *key = keys; key != NULL; key = key->next)
    if (get_place (self, key->data) != NULL
        && (all || !g_hash_table_contains (self->secrets, key->data)))
      g_ptr_array_add (jobs, secret_job_new (self, key->data, NULL));
  return jobs;
}

/* Takes `jobs`. Returns whether there were any. */
static gboolean
run_secret_jobs (RtPlugin *self, GPtrArray *jobs, GTaskThreadFunc func,
                 GAsyncReadyCallback callback)
{
  g_autoptr (GPtrArray) taken = jobs;
  g_autoptr (GTask) task = NULL;

  if (jobs->len == 0)
    return FALSE;
  task = g_task_new (self, NULL, callback, NULL);
  g_task_set_task_data (task, g_steal_pointer (&taken), (GDestroyNotify) g_ptr_array_unref);
  g_task_run_in_thread (task, func);
  return TRUE;
}

static void
fetch_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  GPtrArray *jobs = data;

  for (guint i = 0; i < jobs->len; i++)
    {
      SecretJob *job = jobs->pdata[i];

      job->value = rt_secret_lookup (job->place, job->plugin, job->key);
    }
  g_task_return_boolean (task, TRUE);
}

static void
fetched_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  RtPlugin *self = RT_PLUGIN (source);
  GPtrArray *jobs = g_task_get_task_data (G_TASK (result));

  self->fetching_secrets = FALSE;
  for (guint i = 0; i < jobs->len; i++)
    {
      SecretJob *job = jobs->pdata[i];

      /* The owner may have set or cleared it meanwhile. */
      if (job->value != NULL && get_place (self, job->key) != NULL
          && !g_hash_table_contains (self->secrets, job->key))
        g_hash_table_insert (self->secrets, g_strdup (job->key), g_strdup (job->value));
    }
  if (self->listed)
    rt_plugin_commit (self);
}

void
rt_plugin_fetch_secrets (RtPlugin *self)
{
  if (!self->fetching_secrets)
    self->fetching_secrets =
        run_secret_jobs (self, list_secret_jobs (self, FALSE), fetch_thread, fetched_cb);
}

static void
forget_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  GPtrArray *jobs = data;

  for (guint i = 0; i < jobs->len; i++)
    {
      SecretJob *job = jobs->pdata[i];
      g_autoptr (GError) error = NULL;

      if (rt_secret_is_grant (job->key))
        job->value = rt_secret_lookup (job->place, job->plugin, job->key);
      if (!rt_secret_clear (job->place, job->plugin, job->key, &error))
        rt_problem_report ("%s", error->message);
    }
  g_task_return_boolean (task, TRUE);
}

static void
forgotten_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  GPtrArray *jobs = g_task_get_task_data (G_TASK (result));

  RT_PLUGIN (source)->host->chores--;
  for (guint i = 0; i < jobs->len; i++)
    {
      const SecretJob *job = jobs->pdata[i];
      g_autoptr (JsonObject) grant =
          job->value != NULL ? rt_json_parse_object (job->value, -1, NULL) : NULL;

      if (grant != NULL)
        rt_plugin_revoke_later (RT_PLUGIN (source), grant);
    }
}

/* Takes `jobs`. */
static void
forget (RtPlugin *self, GPtrArray *jobs)
{
  self->host->chores += run_secret_jobs (self, jobs, forget_thread, forgotten_cb);
}

void
rt_plugin_forget_secrets (RtPlugin *self)
{
  forget (self, list_secret_jobs (self, TRUE));
}

static void
store_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  SecretJob *job = data;
  GError *error = NULL;
  const char *place =
      job->value != NULL ? rt_secret_store (job->plugin, job->key, job->value, &error) : NULL;

  /* With a new value in its new place, a keyring that has gone away is no reason to fail. */
  if (error == NULL && job->place != NULL && g_strcmp0 (job->place, place) != 0)
    rt_secret_clear (job->place, job->plugin, job->key, place == NULL ? &error : NULL);
  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, (gpointer) place, NULL);
}

/* A secret that no record names would never be deleted. */
static void
take_back (RtPlugin *self, const char *key, const char *place)
{
  GPtrArray *jobs = g_ptr_array_new_with_free_func (secret_job_free);
  SecretJob *job = secret_job_new (self, key, NULL);

  rt_text_set (&job->place, place);
  g_ptr_array_add (jobs, job);
  forget (self, jobs);
}

static void
adopt (RtPlugin *self, const SecretJob *job)
{
  if (rt_manifest_find_setting (self->manifest, job->key) != NULL)
    rt_plugin_note_new_credentials (self);
  if (job->value != NULL)
    g_hash_table_insert (self->secrets, g_strdup (job->key), g_strdup (job->value));
  else
    g_hash_table_remove (self->secrets, job->key);
  rt_plugin_commit (self);
}

static void
stored_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  RtPlugin *self = RT_PLUGIN (source);
  SecretJob *job = g_task_get_task_data (G_TASK (result));
  GError *error = NULL;
  const char *place = g_task_propagate_pointer (G_TASK (result), &error);

  self->host->chores--;
  if (error == NULL
      && rt_plugin_save_entry (self, "secrets", job->key, rt_json_of_string (place), &error))
    adopt (self, job);
  else if (place != NULL && g_strcmp0 (get_place (self, job->key), place) != 0)
    take_back (self, job->key, place);
  rt_task_return (task, error);
}

void
rt_plugin_store_secret_async (RtPlugin *self, const char *key, const char *value,
                              GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) storing =
      g_task_new (self, NULL, stored_cb, g_task_new (self, NULL, callback, user_data));

  self->host->chores++;
  g_task_set_task_data (storing, secret_job_new (self, key, value), secret_job_free);
  g_task_run_in_thread (storing, store_thread);
}

gboolean
rt_plugin_store_secret_finish (RtPlugin *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
