#include "claude/session-private.h"

#include "base/text.h"

typedef enum
{
  TEXT,
  NUMBER,
  AMOUNT,
  FLAG,
  MAP,
  LIST
} FieldType;

static const struct
{
  const char *key;
  FieldType type;
  glong offset;
} fields[] = {
#define FIELD(key, type, member)                                                                   \
  {                                                                                                \
    key, type, G_STRUCT_OFFSET (RtSession, member)                                                 \
  }
  FIELD ("conversationId", TEXT, conversation_id),
  FIELD ("model", TEXT, model),
  FIELD ("mode", TEXT, mode),
  FIELD ("keySource", TEXT, key_source),
  FIELD ("activity", TEXT, activity),
  FIELD ("error", TEXT, error),
  FIELD ("outcome", NUMBER, outcome),
  FIELD ("trouble", NUMBER, trouble),
  FIELD ("contextUsed", NUMBER, context_used),
  FIELD ("contextWindow", NUMBER, context_window),
  FIELD ("cost", AMOUNT, cost),
  FIELD ("earlierCost", AMOUNT, earlier_cost),
  FIELD ("planLimit", MAP, plan_limit),
  FIELD ("unheard", MAP, unheard),
  FIELD ("halted", FLAG, halted),
  FIELD ("launchNotes", MAP, launch_notes),
  FIELD ("changes", MAP, changes),
  FIELD ("rejected", MAP, rejected),
  FIELD ("launched", FLAG, launched),
  FIELD ("initialized", FLAG, initialized),
  FIELD ("running", FLAG, running),
  FIELD ("ending", FLAG, ending),
  FIELD ("stopping", FLAG, stopping),
  FIELD ("idleChecked", FLAG, idle_checked),
  FIELD ("tasks", LIST, tasks),
  FIELD ("wakeups", LIST, wakeups),
  FIELD ("servers", LIST, servers),
  FIELD ("unsupported", MAP, unsupported),
  FIELD ("announced", FLAG, announced),
  FIELD ("eventCount", NUMBER, event_count),
#undef FIELD
};

static void
load_field (gpointer slot, FieldType type, JsonObject *saved, const char *key)
{
  switch (type)
    {
    case TEXT:
      rt_text_set (slot, rt_json_string (saved, key));
      break;
    case NUMBER:
      *(gint64 *) slot = rt_json_int (saved, key);
      break;
    case AMOUNT:
      *(double *) slot = rt_json_double (saved, key);
      break;
    case FLAG:
      *(gboolean *) slot = rt_json_bool (saved, key);
      break;
    case MAP:
      rt_session_set_map (slot, rt_json_object (saved, key));
      break;
    case LIST:
      rt_session_set_list (slot, rt_json_array (saved, key));
      break;
    }
}

/* NULL for a field at its default. */
static JsonNode *
save_field (gconstpointer slot, FieldType type)
{
  switch (type)
    {
    case TEXT:
      return *(char *const *) slot != NULL ? rt_json_of_string (*(char *const *) slot) : NULL;
    case NUMBER:
      return *(const gint64 *) slot != 0 ? rt_json_of_int (*(const gint64 *) slot) : NULL;
    case AMOUNT:
      return *(const double *) slot > 0 ? rt_json_of_double (*(const double *) slot) : NULL;
    case FLAG:
      return *(const gboolean *) slot ? rt_json_of_bool (TRUE) : NULL;
    case MAP:
      return *(JsonObject *const *) slot != NULL ? rt_json_of_object (*(JsonObject *const *) slot)
                                                 : NULL;
    case LIST:
      return *(JsonArray *const *) slot != NULL ? rt_json_of_array (*(JsonArray *const *) slot)
                                                : NULL;
    }
  return NULL;
}

static void
load_fields (RtSession *self, JsonObject *saved)
{
  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    load_field (G_STRUCT_MEMBER_P (self, fields[i].offset), fields[i].type, saved, fields[i].key);
}

RtSession *
rt_session_new (JsonObject *saved)
{
  RtSession *self = g_new0 (RtSession, 1);
  JsonArray *prompts = rt_json_array (saved, "prompts");

  load_fields (self, saved);
  self->outcome = CLAMP (self->outcome, RT_OUTCOME_NONE, RT_OUTCOME_INTERRUPTED);
  self->trouble = CLAMP (self->trouble, RT_TROUBLE_NONE, RT_TROUBLE_UNTRUSTED);
  self->prompts = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < rt_json_length (prompts); i++)
    if (rt_json_string (rt_json_object_at (prompts, i), "request_id") != NULL)
      g_ptr_array_add (self->prompts, rt_prompt_new (rt_json_object_at (prompts, i)));
  return self;
}

JsonObject *
rt_session_save (const RtSession *self)
{
  JsonObject *saved = json_object_new ();
  g_autoptr (JsonArray) prompts = json_array_new ();

  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    {
      JsonNode *value = save_field ((const char *) self + fields[i].offset, fields[i].type);

      if (value != NULL)
        json_object_set_member (saved, fields[i].key, value);
    }
  for (guint i = 0; i < self->prompts->len; i++)
    json_array_add_element (prompts,
                            rt_json_of_object (rt_prompt_get_line (self->prompts->pdata[i])));
  if (self->prompts->len > 0)
    json_object_set_member (saved, "prompts", rt_json_of_array (prompts));
  return saved;
}

void
rt_session_free (RtSession *self)
{
  load_fields (self, NULL);
  g_ptr_array_unref (self->prompts);
  g_free (self);
}

void
rt_session_put (JsonObject **map, const char *key, JsonNode *value)
{
  if (*map == NULL)
    *map = json_object_new ();
  json_object_set_member (*map, key, value);
}

void
rt_session_drop (JsonObject **map, const char *key)
{
  if (rt_json_member (*map, key) == NULL)
    return;
  json_object_remove_member (*map, key);
  if (json_object_get_size (*map) == 0)
    g_clear_pointer (map, json_object_unref);
}

void
rt_session_set_map (JsonObject **slot, JsonObject *map)
{
  g_clear_pointer (slot, json_object_unref);
  if (map != NULL && json_object_get_size (map) > 0)
    *slot = json_object_ref (map);
}

void
rt_session_set_list (JsonArray **slot, JsonArray *list)
{
  g_clear_pointer (slot, json_array_unref);
  if (rt_json_length (list) > 0)
    *slot = json_array_ref (list);
}

void
rt_session_begin (RtSession *self)
{
  if (rt_session_get_status (self) == RT_STATUS_DONE)
    rt_text_set (&self->activity, NULL);
  rt_text_set (&self->error, NULL);
  self->outcome = RT_OUTCOME_NONE;
  self->trouble = RT_TROUBLE_NONE;
  self->idle_checked = FALSE;
}

void
rt_session_fail (RtSession *self, RtTrouble trouble, const char *format, ...)
{
  va_list args;

  g_free (self->error);
  va_start (args, format);
  self->error = g_strdup_vprintf (format, args);
  va_end (args);
  self->outcome = RT_OUTCOME_FAILED;
  self->trouble = trouble;
}

void
rt_session_close_request (RtSession *self, const char *id)
{
  rt_session_drop (&self->unsupported, id);
  for (guint i = self->prompts->len; id != NULL && i-- > 0;)
    if (g_str_equal (rt_prompt_get_id (self->prompts->pdata[i]), id)
        || g_strcmp0 (rt_prompt_get_tool_use_id (self->prompts->pdata[i]), id) == 0)
      g_ptr_array_remove_index (self->prompts, i);
}

void
rt_session_forget_conversation (RtSession *self)
{
  rt_text_set (&self->conversation_id, NULL);
  self->earlier_cost += self->cost;
  self->cost = 0;
  self->context_used = 0;
}

gboolean
rt_session_has_work (const RtSession *self)
{
  return self->unheard != NULL && !self->halted;
}

RtStatus
rt_session_get_status (const RtSession *self)
{
  if (self->prompts->len > 0)
    return RT_STATUS_WAITING;
  return self->running || rt_session_has_work (self) ? RT_STATUS_WORKING : RT_STATUS_DONE;
}

static void
emit (RtSession *self, const char *name, RtPrompt *prompt, RtSessionEventFunc func,
      gpointer user_data)
{
  self->event_count++;
  func (name, prompt, user_data);
}

void
rt_session_apply (RtSession *self, JsonObject *line, RtSessionEventFunc func, gpointer user_data)
{
  RtStatus before = rt_session_get_status (self);
  guint prompts_before = self->prompts->len;
  RtStatus after;

  if (rt_json_string_is (line, "type", "ratchet"))
    rt_session_apply_record (self, line);
  else
    rt_session_apply_output (self, line);
  after = rt_session_get_status (self);

  if (after == RT_STATUS_DONE && before != RT_STATUS_DONE && self->outcome == RT_OUTCOME_NONE)
    self->outcome = RT_OUTCOME_OK;

  /* An agent has started once it has a process, or once it is clear that it will get none. */
  if (!self->announced && (self->launched || (after == RT_STATUS_DONE && before != RT_STATUS_DONE)))
    {
      self->announced = TRUE;
      emit (self, "agent.started", NULL, func, user_data);
      if (after == RT_STATUS_WORKING)
        before = RT_STATUS_DONE;
    }
  if (self->prompts->len > prompts_before)
    {
      RtPrompt *prompt = self->prompts->pdata[prompts_before];

      emit (self,
            rt_prompt_get_kind (prompt) == RT_PROMPT_QUESTION ? "agent.question"
                                                              : "agent.permission",
            prompt, func, user_data);
    }
  else if (after != before && self->announced && !(self->stopping && before == RT_STATUS_WAITING))
    emit (self, after == RT_STATUS_DONE ? "agent.finished" : "agent.working", NULL, func,
          user_data);
}
