/* Only the worker waits for the disk. A save replaces its file at once, and the last version that
 * the disk is known to have stays as NAME.previous until the disk has the new one. So a power cut
 * never costs the file, nor a change that a flush has confirmed. */
#include "base/store.h"

#include "base/error.h"
#include "base/files.h"
#include "base/problems.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <unistd.h>

#define MAX_FILE_SIZE ((gsize) 256 << 20)

/* Nothing tells a process that a full disk has room again. */
#define RETRY_MS 1000

/* A job either brings the newest text of `path` to the disk, or completes `flush`. */
typedef struct
{
  char *path;
  GTask *flush;
  gboolean patient; /* The flush waits for as long as the text does. */
} Job;

/* A version of a file. Only the worker prints it, as megabytes take too long for the main loop. */
typedef struct
{
  JsonObject *object; /* Shares nothing with its source. */
  int format;
  char *text;
} Version;

static GMutex waiting_mutex;
static GThreadPool *worker;
static GHashTable *waiting; /* Path to Version. One that cannot be written goes back here. */
static GQueue postponed;    /* Patient jobs. */
static guint retry_id;
static int decisions;

static GMutex writing_mutex; /* Held over a write, so that an old text never lands on a new one. */
static GHashTable *unsynced; /* Path to the number of writes that the disk may lack. */
static GHashTable *failures; /* Path to the error of its last write. */

static void
version_clear (gpointer data)
{
  json_object_unref (((Version *) data)->object);
  g_free (((Version *) data)->text);
}

static void
version_unref (gpointer version)
{
  g_atomic_rc_box_release_full (version, version_clear);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Version, version_unref)

static gpointer
create_tables (gpointer unused)
{
  waiting = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, version_unref);
  unsynced = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  failures = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_error_free);
  return NULL;
}

static GMutexLocker *
lock (GMutex *mutex)
{
  static GOnce once = G_ONCE_INIT;

  g_once (&once, create_tables, NULL);
  return g_mutex_locker_new (mutex);
}

static char *
dup_previous_path (const char *path)
{
  return g_strconcat (path, ".previous", NULL);
}

static gboolean
set_aside (const char *path, const char *reason, GError **error)
{
  g_autofree char *aside =
      g_strdup_printf ("%s.damaged-%" G_GINT64_FORMAT, path, g_get_real_time ());

  if (rename (path, aside) != 0)
    return rt_fail_errno (error, _ ("%s is damaged and cannot be set aside"), path);
  rt_problem_report (_ ("%s was damaged (%s). It is kept as %s."), path, reason, aside);
  return TRUE;
}

JsonObject *
rt_store_load (const char *path, int format, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (JsonObject) object = NULL;
  g_autofree char *previous = dup_previous_path (path);
  gsize length;
  g_autofree char *text = rt_file_read (path, MAX_FILE_SIZE, &length, &cause);

  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    return json_object_new ();
  if (text == NULL)
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return NULL;
    }
  object = rt_json_parse_own (text, (gssize) length, &cause);
  if (object == NULL)
    {
      if (!set_aside (path, cause->message, error))
        return NULL;
      return rename (previous, path) == 0 ? rt_store_load (path, format, error)
                                          : json_object_new ();
    }
  if (rt_json_int (object, "format") > format)
    {
      rt_fail (error, RT_ERROR_SETUP,
               _ ("%s was written by a newer ratchet. Update ratchet to open it."), path);
      return NULL;
    }
  return g_steal_pointer (&object);
}

static char *
print_versioned (int format, JsonObject *object)
{
  g_autoptr (JsonObject) versioned = rt_json_copy (object);
  g_autofree char *text = NULL;

  json_object_set_int_member (versioned, "format", format);
  text = rt_json_print_object (versioned, TRUE);
  return g_strconcat (text, "\n", NULL);
}

static const char *
get_text (Version *version)
{
  if (version->text == NULL)
    version->text = print_versioned (version->format, version->object);
  return version->text;
}

static Version *
ref_waiting (const char *path, gboolean take)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&waiting_mutex);
  Version *version = g_hash_table_lookup (waiting, path);

  if (version != NULL)
    version = g_atomic_rc_box_acquire (version);
  if (take)
    g_hash_table_remove (waiting, path);
  return version;
}

/* With no lock held, for which the main loop might have to wait. */
static void
print_ahead (const char *path)
{
  g_autoptr (Version) version = ref_waiting (path, FALSE);

  if (version != NULL)
    get_text (version);
}

static guint
count_writes (const char *path)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (unsynced, path));
}

/* Needs `writing_mutex`, and a job for `path` afterwards. */
static gboolean
replace (const char *path, const char *text, GError **error)
{
  g_autofree char *previous = dup_previous_path (path);

  /* One that a killed engine left is out of date. A new file has nothing to keep. */
  if (count_writes (path) == 0)
    {
      unlink (previous);
      G_GNUC_UNUSED int linked = link (path, previous);
    }
  g_hash_table_insert (unsynced, g_strdup (path), GUINT_TO_POINTER (count_writes (path) + 1));
  if (!rt_file_write (path, text, -1, error))
    return FALSE;
  g_hash_table_remove (failures, path);
  return TRUE;
}

static gboolean
sync_file (const char *path, GError **error)
{
  g_auto (RtFd) fd = open (path, O_RDONLY | O_CLOEXEC);

  return fd < 0 || fsync (fd) == 0 || rt_fail_errno (error, _ ("Cannot write to %s"), path);
}

/* The folder holds the rename. Not every file system can sync one. */
static gboolean
sync_with_folder (const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);

  if (!sync_file (path, error))
    return FALSE;
  sync_file (folder, NULL);
  return TRUE;
}

static void run_job (gpointer data, gpointer unused);

/* Needs `waiting_mutex`. */
static void
queue_job (Job *job)
{
  if (worker == NULL)
    worker = g_thread_pool_new (run_job, NULL, 1, TRUE, NULL);
  g_thread_pool_push (worker, job, NULL);
}

static Job *
job_new (const char *path, GTask *flush, gboolean patient)
{
  return g_memdup2 (&(Job){ g_strdup (path), flush, patient }, sizeof (Job));
}

static void
retry (gpointer unused)
{
  g_autoptr (GMutexLocker) locker = lock (&waiting_mutex);
  g_autoptr (GList) paths = g_hash_table_get_keys (waiting);

  g_clear_handle_id (&retry_id, g_source_remove);
  for (GList *path = paths; path != NULL; path = path->next)
    queue_job (job_new (path->data, NULL, FALSE));
  while (postponed.length > 0)
    queue_job (g_queue_pop_head (&postponed));
}

/* Needs `waiting_mutex`. */
static void
plan_retry (void)
{
  if (retry_id == 0)
    retry_id = g_timeout_add_once (RETRY_MS, retry, NULL);
}

/* Not once its folder has been deleted, or over a newer text. */
static void
put_back (const char *path, Version *version)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GMutexLocker) locker = lock (&waiting_mutex);

  if (!g_file_test (folder, G_FILE_TEST_IS_DIR) || g_hash_table_contains (waiting, path))
    return;
  g_hash_table_insert (waiting, g_strdup (path), g_atomic_rc_box_acquire (version));
  plan_retry ();
}

static void
bring_to_disk (const char *path)
{
  g_autofree char *previous = dup_previous_path (path);
  g_autoptr (Version) version = NULL;
  GError *error = NULL;
  gboolean synced;
  guint writes;

  print_ahead (path);
  g_mutex_lock (&writing_mutex);
  version = ref_waiting (path, TRUE);
  if (version != NULL && !replace (path, get_text (version), &error))
    put_back (path, version);
  writes = count_writes (path);
  g_mutex_unlock (&writing_mutex);

  synced = writes > 0 && sync_with_folder (path, error == NULL ? &error : NULL);

  g_mutex_lock (&writing_mutex);
  if (synced && count_writes (path) == writes)
    {
      unlink (previous);
      g_hash_table_remove (unsynced, path);
    }
  if (error != NULL)
    {
      rt_problem_report ("%s", error->message);
      g_hash_table_insert (failures, g_strdup (path), error);
    }
  g_mutex_unlock (&writing_mutex);
}

static void
report_outcome (const char *path, GTask *flush, gboolean patient)
{
  g_autoptr (GMutexLocker) writing_locker = lock (&writing_mutex);
  g_autoptr (GMutexLocker) waiting_locker = lock (&waiting_mutex);
  GError *failure = path != NULL ? g_hash_table_lookup (failures, path) : NULL;

  if (failure == NULL)
    g_task_return_boolean (flush, TRUE);
  else if (!patient || !g_hash_table_contains (waiting, path))
    g_task_return_error (flush, g_error_copy (failure));
  else
    {
      g_queue_push_tail (&postponed, job_new (path, g_object_ref (flush), TRUE));
      plan_retry ();
    }
}

static void
run_job (gpointer data, gpointer unused)
{
  g_autofree Job *job = data;
  g_autofree char *path = job->path;
  g_autoptr (GTask) flush = job->flush;

  if (flush == NULL)
    bring_to_disk (path);
  else
    report_outcome (path, flush, job->patient);
}

static void
push_job (const char *path, GTask *flush, gboolean patient)
{
  g_autoptr (GMutexLocker) locker = lock (&waiting_mutex);

  queue_job (job_new (path, flush, patient));
}

gboolean
rt_store_save (const char *path, int format, JsonObject *object, GError **error)
{
  g_autofree char *text = print_versioned (format, object);
  g_autoptr (GMutexLocker) locker = lock (&writing_mutex);
  gboolean saved = replace (path, text, error);
  G_GNUC_UNUSED g_autoptr (Version) outdated = ref_waiting (path, saved);

  push_job (path, NULL, FALSE);
  g_atomic_int_inc (&decisions);
  return saved;
}

guint
rt_store_count_decisions (void)
{
  return g_atomic_int_get (&decisions);
}

void
rt_store_save_later (const char *path, int format, JsonObject *object)
{
  Version version = { rt_json_copy_deep (object), format };
  g_autoptr (GMutexLocker) locker = lock (&waiting_mutex);

  g_hash_table_insert (waiting, g_strdup (path), g_atomic_rc_box_dup (sizeof version, &version));
  queue_job (job_new (path, NULL, FALSE));
}

void
rt_store_flush_async (const char *path, GAsyncReadyCallback callback, gpointer user_data)
{
  push_job (path, g_task_new (NULL, NULL, callback, user_data), FALSE);
}

void
rt_store_await_async (const char *path, GAsyncReadyCallback callback, gpointer user_data)
{
  push_job (path, g_task_new (NULL, NULL, callback, user_data), TRUE);
}

gboolean
rt_store_flush_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

void
rt_store_flush (void)
{
  GThreadPool *ending;

  retry (NULL);
  g_mutex_lock (&waiting_mutex);
  ending = g_steal_pointer (&worker);
  g_mutex_unlock (&waiting_mutex);
  if (ending != NULL)
    g_thread_pool_free (ending, FALSE, TRUE);
}
