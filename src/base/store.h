/* The JSON files that ratchet writes. Each carries its version in "format" and is replaced
 * atomically. */
#pragma once

#include "base/json.h"

/* Gives the stored object, or an empty one for a missing file. A damaged file is renamed to
 * NAME.damaged-TIME and reported as a problem, and gives the version before, if a power cut left
 * that, or an empty object. A newer format, or a file that cannot be read, is an error and stays as
 * it is. Safe on any thread. */
JsonObject *rt_store_load (const char *path, int format, GError **error);

/* Saves now; the worker then takes it to the disk. For a decision of the owner's, which must fail
 * visibly. Whoever confirms one flushes first, if the count has changed. */
gboolean rt_store_save (const char *path, int format, JsonObject *object, GError **error);
guint rt_store_count_decisions (void);

/* Saves on a worker thread; a newer version of the same file replaces one that still waits.
 * A failure is reported as a problem, and the save is tried again until it works. */
void rt_store_save_later (const char *path, int format, JsonObject *object);

/* Completes once all that was asked for so far is on the disk. It fails if the last save of `path`
 * did; `path` may be NULL. */
void rt_store_flush_async (const char *path, GAsyncReadyCallback callback, gpointer user_data);

/* The same, but waits out a full disk. */
void rt_store_await_async (const char *path, GAsyncReadyCallback callback, gpointer user_data);
gboolean rt_store_flush_finish (GAsyncResult *result, GError **error);

/* Blocks until then. A program that has saved calls it before it ends. */
void rt_store_flush (void);
