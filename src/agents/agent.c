#include "agents/agent-private.h"

#include "base/object.h"
#include "base/paths.h"
#include "base/text.h"

#define MAX_NOTE_CHARS 200

G_DEFINE_FINAL_TYPE (RtAgent, rt_agent, G_TYPE_OBJECT)

static guint changed_signal;
static guint logged_signal;

RtAgent *
rt_agent_new (JsonObject *record)
{
  RtAgent *self = g_object_new (RT_TYPE_AGENT, NULL);

  self->record = json_object_ref (record);
  self->session = rt_session_new (rt_json_object (record, "session"));
  self->offset = MAX (rt_json_int (record, "offset"), 0);
  json_object_remove_member (record, "session");
  return self;
}

static void
sync_prompts (RtAgent *self)
{
  GListModel *shown = G_LIST_MODEL (self->prompts);
  GPtrArray *open = self->session->prompts;

  for (guint i = g_list_model_get_n_items (shown); i-- > 0;)
    {
      g_autoptr (RtPrompt) prompt = g_list_model_get_item (shown, i);

      if (!g_ptr_array_find (open, prompt, NULL)
          || rt_agent_was_sent (self, rt_prompt_get_id (prompt)))
        g_list_store_remove (self->prompts, i);
    }
  for (guint i = 0; i < open->len; i++)
    if (!rt_agent_was_sent (self, rt_prompt_get_id (open->pdata[i]))
        && !g_list_store_find (self->prompts, open->pdata[i], NULL))
      g_list_store_append (self->prompts, open->pdata[i]);
}

void
rt_agent_emit_changed (RtAgent *self)
{
  if (self->prompts != NULL)
    sync_prompts (self);
  g_signal_emit (self, changed_signal, 0);
}

void
rt_agent_emit_logged (RtAgent *self)
{
  g_signal_emit (self, logged_signal, 0);
}

GListModel *
rt_agent_get_prompts (RtAgent *self)
{
  if (self->prompts == NULL)
    {
      self->prompts = g_list_store_new (RT_TYPE_PROMPT);
      sync_prompts (self);
    }
  return G_LIST_MODEL (self->prompts);
}

const char *
rt_agent_get_id (RtAgent *self)
{
  return rt_json_string (self->record, "id");
}

const char *
rt_agent_get_title (RtAgent *self)
{
  const char *label = rt_json_string (self->record, "label");

  return label != NULL ? label : rt_json_string (self->record, "name");
}

const char *
rt_agent_get_plugin (RtAgent *self)
{
  return rt_json_string (self->record, "plugin");
}

const char *
rt_agent_get_cwd (RtAgent *self)
{
  return rt_json_string (self->record, "cwd");
}

const char *
rt_agent_get_branch (RtAgent *self)
{
  return rt_json_string (self->record, "branch");
}

const char *
rt_agent_get_project_id (RtAgent *self)
{
  return rt_json_string (self->record, "repoId");
}

const char *
rt_agent_get_project_path (RtAgent *self)
{
  return rt_json_string (self->record, "repo");
}

const char *
rt_agent_get_project_name (RtAgent *self)
{
  const char *path = rt_agent_get_project_path (self);
  const char *slash = strrchr (path, '/');

  return slash != NULL && slash[1] != '\0' ? slash + 1 : path;
}

RtProject *
rt_agent_get_project (RtAgent *self)
{
  return self->host != NULL
             ? rt_projects_lookup (self->host->projects, rt_agent_get_project_id (self))
             : NULL;
}

char *
rt_agent_dup_path (RtAgent *self, const char *file)
{
  return rt_home_path ("agents", rt_agent_get_id (self), file, NULL);
}

gint64
rt_agent_get_created (RtAgent *self)
{
  return rt_json_int (self->record, "createdAt");
}

gint64
rt_agent_get_updated (RtAgent *self)
{
  return rt_json_int (self->record, "updatedAt") ?: rt_agent_get_created (self);
}

const RtSession *
rt_agent_get_session (RtAgent *self)
{
  return self->session;
}

double
rt_agent_get_cost (RtAgent *self)
{
  return self->session->earlier_cost + self->session->cost;
}

gboolean
rt_agent_is_archived (RtAgent *self)
{
  return rt_json_bool (self->record, "archived");
}

int
rt_agent_get_keeper_pid (RtAgent *self)
{
  return self->process.kept != NULL ? rt_kept_get_pid (self->process.kept) : 0;
}

static void
set_in_map (RtAgent *self, const char *map, const char *key, JsonNode *value)
{
  if (rt_json_object (self->record, map) == NULL)
    json_object_set_object_member (self->record, map, json_object_new ());
  if (value != NULL)
    json_object_set_member (rt_json_object (self->record, map), key, value);
  else
    json_object_remove_member (rt_json_object (self->record, map), key);
  rt_agent_save (self);
  rt_agent_emit_changed (self);
}

void
rt_agent_set_note (RtAgent *self, const char *plugin, const char *text)
{
  g_autofree char *note = rt_text_is_blank (text) ? NULL : rt_text_summarize (text, MAX_NOTE_CHARS);

  if (!rt_json_string_is (rt_json_object (self->record, "notes"), plugin, note))
    set_in_map (self, "notes", plugin, note != NULL ? rt_json_of_string (note) : NULL);
}

static void
add_note_cb (JsonObject *map, const char *plugin, JsonNode *text, gpointer notes)
{
  g_autofree char *note = rt_text_summarize (rt_json_node_string (text), MAX_NOTE_CHARS);

  json_array_add_object_element (notes, rt_json_build ("plugin", rt_json_of_string (plugin), "text",
                                                       rt_json_of_string (note), NULL));
}

JsonArray *
rt_agent_dup_notes (RtAgent *self)
{
  JsonObject *maps[] = { self->session->launch_notes, rt_json_object (self->record, "notes") };
  JsonArray *notes = json_array_new ();

  for (guint i = 0; i < G_N_ELEMENTS (maps); i++)
    if (maps[i] != NULL)
      json_object_foreach_member (maps[i], add_note_cb, notes);
  return notes;
}

JsonNode *
rt_agent_get_value (RtAgent *self, const char *key)
{
  return rt_json_member (rt_json_object (self->record, "values"), key);
}

void
rt_agent_set_value (RtAgent *self, const char *key, JsonNode *value)
{
  set_in_map (self, "values", key, value);
}

JsonArray *
rt_agent_get_asks (RtAgent *self)
{
  return self->asks;
}

void
rt_agent_set_asks (RtAgent *self, JsonArray *asks)
{
  g_autoptr (JsonArray) old = self->asks;

  self->asks = rt_json_length (asks) > 0 ? json_array_ref (asks) : NULL;
  rt_agent_emit_changed (self);
}

void
rt_agent_set_progress (RtAgent *self, const char *text)
{
  if (rt_text_set (&self->progress, text))
    rt_agent_emit_changed (self);
}

static void
rt_agent_finalize (GObject *object)
{
  RtAgent *self = RT_AGENT (object);

  json_object_unref (self->record);
  rt_session_free (self->session);
  g_clear_object (&self->prompts);
  g_clear_pointer (&self->asks, json_array_unref);
  g_clear_pointer (&self->first_scan, g_ptr_array_unref);
  g_free (self->progress);
  G_OBJECT_CLASS (rt_agent_parent_class)->finalize (object);
}

static void
rt_agent_class_init (RtAgentClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_agent_finalize;
  changed_signal = rt_signal_new ("changed", RT_TYPE_AGENT, G_TYPE_NONE);
  logged_signal = rt_signal_new ("logged", RT_TYPE_AGENT, G_TYPE_NONE);
}

static void
rt_agent_init (RtAgent *self)
{
}
