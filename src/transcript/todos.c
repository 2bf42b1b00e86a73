#include "transcript/todos.h"

#include "base/text.h"
#include "transcript/log-file.h"

#define MAX_ITEMS 200

void
rt_todos_free (RtTodos *self)
{
  json_array_unref (self->items);
  g_free (self);
}

static void
set_text (JsonObject *item, const char *text)
{
  g_autofree char *shown = rt_text_summarize (text, 200);

  json_object_set_string_member (item, "text", shown);
}

/* A model may make one up. */
static void
set_status (JsonObject *item, const char *status)
{
  static const char *const known[] = { "pending", "in_progress", "completed", NULL };

  if (status != NULL && g_strv_contains (known, status))
    json_object_set_string_member (item, "status", status);
}

static void
add_item (RtTodos *self, const char *id, const char *text, const char *status)
{
  JsonObject *item =
      rt_json_build ("id", rt_json_of_string (id), "status", rt_json_of_string ("pending"), NULL);

  set_status (item, status);
  set_text (item, text);
  json_array_add_object_element (self->items, item);
  if (rt_json_length (self->items) > MAX_ITEMS)
    json_array_remove_element (self->items, 0);
}

static void
clear_items (RtTodos *self)
{
  json_array_unref (self->items);
  self->items = json_array_new ();
}

static gboolean
is_finished (RtTodos *self)
{
  for (guint i = 0; i < rt_json_length (self->items); i++)
    if (!rt_json_string_is (rt_json_object_at (self->items, i), "status", "completed"))
      return FALSE;
  return TRUE;
}

static void
update_item (RtTodos *self, JsonObject *input)
{
  const char *id = rt_json_string (input, "taskId");

  for (guint i = rt_json_length (self->items); id != NULL && i-- > 0;)
    {
      JsonObject *item = rt_json_object_at (self->items, i);

      if (!rt_json_string_is (item, "id", id))
        continue;
      if (rt_json_string (input, "subject") != NULL)
        set_text (item, rt_json_string (input, "subject"));
      if (rt_json_string_is (input, "status", "deleted"))
        json_array_remove_element (self->items, i);
      else
        set_status (item, rt_json_string (input, "status"));
      return;
    }
}

static void
apply (RtTodos *self, JsonObject *line)
{
  JsonArray *blocks = rt_json_array (rt_json_object (line, "message"), "content");
  JsonObject *result = rt_json_object (line, "tool_use_result");
  JsonObject *created = rt_json_object (result, "task");
  JsonArray *written = rt_json_array (result, "newTodos");

  if (written != NULL || rt_json_string_is (line, "type", "conversation_reset")
      || rt_json_bool (line, "fresh"))
    clear_items (self);
  for (guint i = 0; i < rt_json_length (written); i++)
    add_item (self, NULL, rt_json_string (rt_json_object_at (written, i), "content"),
              rt_json_string (rt_json_object_at (written, i), "status"));

  /* TaskGet gives a "task" too, with a status. */
  if (rt_json_string (created, "subject") != NULL && rt_json_member (created, "status") == NULL)
    {
      if (is_finished (self))
        clear_items (self);
      add_item (self, rt_json_string (created, "id"), rt_json_string (created, "subject"), NULL);
    }

  /* The call counts and not its result, which says too little, and nothing for a subagent. */
  for (guint i = 0; i < rt_json_length (blocks); i++)
    if (rt_json_string_is (rt_json_object_at (blocks, i), "name", "TaskUpdate"))
      update_item (self, rt_json_object (rt_json_object_at (blocks, i), "input"));
}

static void
read_thread (GTask *task, gpointer source, gpointer path, GCancellable *cancellable)
{
  /* Inside a string their quotation marks would be escaped, so few other lines hold these. */
  static const char *const needles[] = { "\"newTodos\":",           "\"task\":{",
                                         "\"name\":\"TaskUpdate\"", "\"conversation_reset\"",
                                         "\"fresh\":true",          NULL };
  RtTodos *self = g_object_steal_data (G_OBJECT (task), "todos");
  g_autoptr (RtLogFile) log = rt_log_file_open (path, NULL);
  RtSpan line = { self->end, self->end };

  while (log != NULL && !g_cancellable_is_cancelled (cancellable)
         && rt_log_file_find (log, &line, needles))
    {
      gboolean cut;
      g_autoptr (JsonObject) json = rt_log_file_skim (log, line, &cut);

      apply (self, json);
    }
  if (log != NULL)
    self->end = log->size;
  g_task_return_pointer (task, self, (GDestroyNotify) rt_todos_free);
}

void
rt_todos_read_async (RtAgent *agent, const RtTodos *known, GCancellable *cancellable,
                     GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  RtTodos *self = g_new (RtTodos, 1);

  *self = (RtTodos){ json_array_new (), known != NULL ? known->end : 0 };
  for (guint i = 0; known != NULL && i < rt_json_length (known->items); i++)
    json_array_add_object_element (self->items,
                                   rt_json_copy_deep (rt_json_object_at (known->items, i)));
  g_object_set_data (G_OBJECT (task), "todos", self);
  g_task_set_task_data (task, rt_agent_dup_log_path (agent), g_free);
  g_task_run_in_thread (task, read_thread);
}

RtTodos *
rt_todos_read_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}
