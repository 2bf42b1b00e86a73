/* An agent's files.
 *
 *   agents/ID/stream.jsonl   Its log: the truth about it, and its transcript.
 *   agents/ID/agent.json     Its identity and notes, and its session as of some offset of the log.
 *   live/ID                  There while the log may be ahead, so that a start looks there first.
 */
#include "agents/agent-private.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"
#include "base/problems.h"
#include "base/store.h"
#include "base/text.h"
#include "claude/log-reader.h"
#include "claude/protocol.h"

#include <glib/gi18n.h>
#include <sys/stat.h>
#include <unistd.h>

#define FORMAT 1
#define ID_LENGTH 10
#define RECORD_FILE "agent.json"

char *
rt_agent_dup_log_path (RtAgent *self)
{
  return rt_agent_dup_path (self, RT_LOG_FILE);
}

static gboolean
has_identity (JsonObject *record)
{
  static const char *const keys[] = { "name", "cwd", "repo", "repoId", "mode" };

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    if (rt_json_string (record, keys[i]) == NULL)
      return FALSE;
  return TRUE;
}

static JsonObject *
read_identity_from_log (const char *id)
{
  g_autofree char *path = rt_home_path ("agents", id, RT_LOG_FILE, NULL);
  g_autoptr (RtLogBatch) batch = rt_log_read (path, 0, 1);
  JsonObject *identity =
      batch->lines->len > 0
          ? rt_json_object (g_array_index (batch->lines, RtLogLine, 0).json, "agent")
          : NULL;

  if (has_identity (identity))
    return json_object_ref (identity);
  if (batch->lines->len > 0)
    rt_problem_report (
        _ ("The agent in %s cannot be listed: its record and the start of its log are both damaged."),
        path);
  return NULL;
}

RtAgent *
rt_agent_load (const char *id)
{
  g_autofree char *path = rt_home_path ("agents", id, RECORD_FILE, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonObject) record = rt_store_load (path, FORMAT, &error);

  if (record == NULL)
    {
      if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_DIRECTORY))
        rt_problem_report ("%s", error->message);
      return NULL;
    }
  if (!has_identity (record))
    {
      json_object_unref (record);
      record = read_identity_from_log (id);
      if (record == NULL)
        return NULL;
    }
  json_object_set_string_member (record, "id", id);
  return rt_agent_new (record);
}

gboolean
rt_agent_is_behind (RtAgent *self)
{
  g_autofree char *path = rt_agent_dup_log_path (self);
  struct stat info;
  gint64 size = stat (path, &info) == 0 ? info.st_size : 0;

  /* A power cut can take the end of a log that the record had seen. */
  self->offset = MIN (self->offset, size);
  return self->offset < size || rt_agent_is_live (self);
}

gboolean
rt_agent_mark_live (RtAgent *self, GError **error)
{
  g_autofree char *path = rt_home_path ("live", rt_agent_get_id (self), NULL);

  if (!self->marked_live)
    self->marked_live = rt_file_write (path, "", 0, error);
  return self->marked_live;
}

gboolean
rt_agent_append (RtAgent *self, GBytes *line, GError **error)
{
  g_autofree char *path = rt_agent_dup_log_path (self);
  gint64 end = rt_agent_mark_live (self, error) ? rt_file_append (path, line, error) : -1;

  self->recorded = MAX (self->recorded, end);
  return end >= 0;
}

gboolean
rt_agent_record (RtAgent *self, const char *subtype, JsonObject *fields, GError **error)
{
  g_autoptr (GBytes) line = rt_bytes_take_line (rt_protocol_record (subtype, fields));

  return rt_agent_append (self, line, error);
}

RtAgent *
rt_agent_reserve (JsonObject *identity, GError **error)
{
  g_autofree char *id = NULL;
  g_autofree char *folder = NULL;

  while (folder == NULL || g_file_test (folder, G_FILE_TEST_EXISTS))
    {
      g_free (id);
      g_free (folder);
      id = rt_text_random_hex (ID_LENGTH);
      folder = rt_home_path ("agents", id, NULL);
    }
  if (mkdir (folder, 0700) != 0)
    {
      rt_fail_errno (error, _ ("Cannot create %s"), folder);
      return NULL;
    }
  json_object_set_string_member (identity, "id", id);
  return rt_agent_new (identity);
}

gboolean
rt_agent_begin_log (RtAgent *self, const char *conversation, GBytes *said, GError **error)
{
  if (!rt_agent_record (self, "created",
                        rt_json_build ("agent", rt_json_of_object (self->record), "conversation",
                                       rt_json_of_string (conversation), NULL),
                        error)
      || !rt_agent_append (self, said, error))
    return FALSE;
  self->said = self->recorded;
  return TRUE;
}

void
rt_agent_abandon (RtAgent *self)
{
  g_autofree char *folder = rt_agent_dup_path (self, NULL);
  g_autofree char *marker = rt_home_path ("live", rt_agent_get_id (self), NULL);

  unlink (marker);
  rt_file_remove_tree (folder, NULL);
}

void
rt_agent_save (RtAgent *self)
{
  g_autofree char *path = rt_agent_dup_path (self, RECORD_FILE);
  g_autoptr (JsonObject) record = rt_json_copy (self->record);

  json_object_set_int_member (record, "offset", self->offset);
  json_object_set_object_member (record, "session", rt_session_save (self->session));
  rt_store_save_later (path, FORMAT, record);
}

void
rt_agent_flush_async (RtAgent *self, GAsyncReadyCallback callback, gpointer user_data)
{
  g_autofree char *path = rt_agent_dup_path (self, RECORD_FILE);

  rt_store_flush_async (path, callback, user_data);
}

void
rt_agent_await_save_async (RtAgent *self, GAsyncReadyCallback callback, gpointer user_data)
{
  g_autofree char *path = rt_agent_dup_path (self, RECORD_FILE);

  rt_store_await_async (path, callback, user_data);
}

static void
retired_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RtAgent) self = user_data;
  g_autofree char *marker = rt_home_path ("live", rt_agent_get_id (self), NULL);

  if (!rt_store_flush_finish (result, NULL) || self->host == NULL || rt_agent_is_live (self)
      || self->offset < self->recorded)
    return;
  rt_bus_retire (self->host->bus, rt_agent_get_id (self));
  unlink (marker);
  self->marked_live = FALSE;
}

void
rt_agent_retire (RtAgent *self)
{
  rt_agent_save (self);
  rt_agent_await_save_async (self, retired_cb, g_object_ref (self));
}
