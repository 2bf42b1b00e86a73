#include "transcript/entry.h"

#include "claude/tools.h"

#include "base/object.h"

G_DEFINE_FINAL_TYPE (RtEntry, rt_entry, G_TYPE_OBJECT)

static guint changed_signal;

RtEntry *
rt_entry_new (RtEntryKind kind)
{
  RtEntry *self = g_object_new (RT_TYPE_ENTRY, NULL);

  self->kind = kind;
  return self;
}

static JsonNode *
optional (const char *text)
{
  return text != NULL ? rt_json_of_string (text) : NULL;
}

JsonObject *
rt_entry_to_json (RtEntry *self)
{
  static const char *const kinds[] = { "said",   "reply",  "thinking", "tool",
                                       "answer", "notice", "error",    "result" };
  static const char *const states[] = { "running", "background", "done",
                                        "failed",  "denied",     "stopped" };
  gboolean has_state = self->kind == RT_ENTRY_TOOL || self->kind == RT_ENTRY_RESULT;
  const char *state = self->unsure ? "unknown" : states[self->state];

  return rt_json_build (
      "id", rt_json_of_int (self->id), "kind", rt_json_of_string (kinds[self->kind]), "time",
      self->time != 0 ? rt_json_of_int (self->time) : NULL, "text", optional (self->text), "cut",
      rt_json_of_bool (rt_entry_has_more (self)), "parentId", optional (self->parent_id),
      "subagent", optional (self->subagent), "plugin", optional (self->plugin), "images",
      self->images != NULL ? rt_json_of_strv ((const char *const *) self->images) : NULL, "callId",
      optional (self->call_id), "tool", optional (self->tool), "title",
      self->tool != NULL ? rt_json_take_string (rt_tool_dup_title (self->tool)) : NULL, "subject",
      optional (self->subject), "input",
      self->input != NULL ? rt_json_of_object (self->input) : NULL, "state",
      optional (has_state ? state : NULL), "result",
      optional (self->result != NULL ? self->result->text : NULL), NULL);
}

gboolean
rt_entry_is_open (RtEntry *self)
{
  return self->kind == RT_ENTRY_TOOL && self->state <= RT_TOOL_BACKGROUND;
}

gboolean
rt_entry_has_more (RtEntry *self)
{
  return self->cut || (self->result != NULL && self->result->cut);
}

static void
take_result (RtEntry *self, RtEntry *result)
{
  gboolean ended_early = self->result != NULL && self->result->from_task;

  /* A task's end can come before the call's own result, which says whether it ran in the
   * background, and so whether that end matters. */
  if (result->from_task && self->state == RT_TOOL_RUNNING)
    {
      g_set_object (&self->result, result);
      return;
    }
  if (result->call_id != NULL && !(ended_early && result->state == RT_TOOL_BACKGROUND))
    g_set_object (&self->result, result);
  self->state = (result->call_id != NULL ? self->result : result)->state;
  self->unsure &= result->call_id == NULL;
  g_signal_emit (self, changed_signal, 0);
}

void
rt_entries_pair (GPtrArray *entries, RtEntry *entry)
{
  if (entry->kind != RT_ENTRY_RESULT)
    {
      g_ptr_array_add (entries, g_object_ref (entry));
      return;
    }
  for (guint i = 0; i < entries->len; i++)
    {
      RtEntry *call = entries->pdata[i];

      if (rt_entry_is_open (call)
          && (entry->call_id == NULL || g_str_equal (call->call_id, entry->call_id)))
        take_result (call, entry);
    }
}

static void
rt_entry_finalize (GObject *object)
{
  RtEntry *self = RT_ENTRY (object);

  g_free (self->text);
  g_free (self->parent_id);
  g_free (self->subagent);
  g_free (self->plugin);
  g_strfreev (self->images);
  g_free (self->call_id);
  g_free (self->tool);
  g_free (self->subject);
  g_clear_pointer (&self->input, json_object_unref);
  g_clear_object (&self->result);
  G_OBJECT_CLASS (rt_entry_parent_class)->finalize (object);
}

static void
rt_entry_class_init (RtEntryClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_entry_finalize;
  changed_signal = rt_signal_new ("changed", RT_TYPE_ENTRY, G_TYPE_NONE);
}

static void
rt_entry_init (RtEntry *self)
{
}
