#include "base/store.h"

#include "base/error.h"
#include "base/files.h"
#include "base/problems.h"

#include <glib/gi18n.h>
#include <stdio.h>

#define MAX_FILE_SIZE ((gsize) 256 << 20)

/* A job either writes the newest waiting text of `path`, or completes `flush`. */
typedef struct
{
  char *path;
  GTask *flush;
} Job;

static GThreadPool *worker;
static GMutex waiting_mutex;
static GHashTable *waiting;  /* Path to text. */
static GMutex writing_mutex; /* Held over a write, so that an old text never lands on a new one. */
static GHashTable *failures; /* Path to the error of its last write. The worker's alone. */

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
  gsize length;
  g_autofree char *text = rt_file_read (path, MAX_FILE_SIZE, &length, &cause);

  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    return json_object_new ();
  if (text == NULL)
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return NULL;
    }
  object = rt_json_parse_object (text, (gssize) length, &cause);
  if (object == NULL)
    return set_aside (path, cause->message, error) ? json_object_new () : NULL;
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

static char *
take_waiting (const char *path)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&waiting_mutex);
  g_autofree char *key = NULL;
  char *text = NULL;

  if (waiting != NULL)
    g_hash_table_steal_extended (waiting, path, (gpointer *) &key, (gpointer *) &text);
  return text;
}

static void
write_waiting (const char *path)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&writing_mutex);
  g_autofree char *text = take_waiting (path);
  GError *error = NULL;

  if (text == NULL)
    return;
  g_hash_table_remove (failures, path);
  if (rt_file_write (path, text, -1, &error))
    return;
  rt_problem_report ("%s", error->message);
  g_hash_table_insert (failures, g_strdup (path), error);
}

static void
run_job (gpointer data, gpointer unused)
{
  g_autofree Job *job = data;
  g_autofree char *path = job->path;
  g_autoptr (GTask) flush = job->flush;

  if (flush == NULL)
    write_waiting (path);
  else if (path != NULL && g_hash_table_contains (failures, path))
    g_task_return_error (flush, g_error_copy (g_hash_table_lookup (failures, path)));
  else
    g_task_return_boolean (flush, TRUE);
}

static void
start_worker (void)
{
  if (waiting == NULL)
    {
      waiting = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
      failures =
          g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_error_free);
    }
  if (worker == NULL)
    worker = g_thread_pool_new (run_job, NULL, 1, TRUE, NULL);
}

static void
push_job (const char *path, GTask *flush)
{
  Job job = { g_strdup (path), flush };

  g_thread_pool_push (worker, g_memdup2 (&job, sizeof job), NULL);
}

gboolean
rt_store_save (const char *path, int format, JsonObject *object, GError **error)
{
  g_autofree char *text = print_versioned (format, object);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&writing_mutex);

  if (!rt_file_write (path, text, -1, error))
    return FALSE;
  g_free (take_waiting (path));
  return TRUE;
}

void
rt_store_save_later (const char *path, int format, JsonObject *object)
{
  char *text = print_versioned (format, object);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&waiting_mutex);

  start_worker ();
  if (g_hash_table_insert (waiting, g_strdup (path), text))
    push_job (path, NULL);
}

void
rt_store_flush_async (const char *path, GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&waiting_mutex);

  start_worker ();
  push_job (path, g_task_new (NULL, NULL, callback, user_data));
}

gboolean
rt_store_flush_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

void
rt_store_flush (void)
{
  if (worker != NULL)
    g_thread_pool_free (g_steal_pointer (&worker), FALSE, TRUE);
}
