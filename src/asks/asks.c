#include "asks/asks.h"

#include "base/error.h"
#include "base/object.h"
#include "base/paths.h"
#include "base/store.h"
#include "base/text.h"

#include <glib/gi18n.h>

#define FORMAT 1
#define ID_LENGTH 12

/* So many settled answers stay, for whoever waits for one or answers a second time. */
#define MAX_SETTLED 100

typedef struct
{
  RtAnswerFunc func;
  gpointer user_data;
} Listener;

struct _RtAsks
{
  GObject parent_instance;
  RtBus *bus;
  RtAgents *agents;
  char *path;
  GPtrArray *items; /* JsonObjects, oldest first. */
  GHashTable *listeners;
};

G_DEFINE_FINAL_TYPE (RtAsks, rt_asks, G_TYPE_OBJECT)

static guint changed_signal;

static gboolean
is_open (JsonObject *ask)
{
  return rt_json_string (ask, "answer") == NULL;
}

static JsonNode *
describe (JsonObject *ask)
{
  return rt_json_take_object (rt_json_pick (
      ask, (const char *[]){ "id", "plugin", "agentId", "question", "answer", NULL }));
}

static JsonArray *
list_open (RtAsks *self, const char *key, const char *value)
{
  JsonArray *open = json_array_new ();

  for (guint i = 0; i < self->items->len; i++)
    if (is_open (self->items->pdata[i])
        && (value == NULL || rt_json_string_is (self->items->pdata[i], key, value)))
      json_array_add_element (open, describe (self->items->pdata[i]));
  return open;
}

JsonArray *
rt_asks_list (RtAsks *self, const char *plugin)
{
  return list_open (self, "plugin", plugin);
}

static void
update_card (RtAsks *self, JsonObject *ask)
{
  const char *id = rt_json_string (ask, "agentId");
  RtAgent *agent = rt_agents_lookup (self->agents, id);
  g_autoptr (JsonArray) open = agent != NULL ? list_open (self, "agentId", id) : NULL;

  if (agent != NULL)
    rt_agent_set_asks (agent, open);
}

static JsonObject *
build_file (RtAsks *self)
{
  JsonArray *all = json_array_sized_new (self->items->len);

  for (guint i = 0; i < self->items->len; i++)
    json_array_add_object_element (all, rt_json_copy (self->items->pdata[i]));
  return rt_json_build ("asks", rt_json_take_array (all), NULL);
}

static void
save_later (RtAsks *self)
{
  g_autoptr (JsonObject) file = build_file (self);

  rt_store_save_later (self->path, FORMAT, file);
}

void
rt_asks_flush_async (RtAsks *self, GAsyncReadyCallback callback, gpointer user_data)
{
  rt_store_flush_async (self->path, callback, user_data);
}

static void
announce (RtAsks *self, const char *name, JsonObject *ask)
{
  g_autoptr (RtEvent) event =
      rt_event_new (name, NULL, rt_json_build ("ask", describe (ask), NULL));

  update_card (self, ask);
  rt_bus_publish (self->bus, event);
  g_signal_emit (self, changed_signal, 0);
}

static gboolean
is_same_question (JsonObject *a, JsonObject *b)
{
  JsonNode *data = rt_json_member (a, "data");
  JsonNode *other = rt_json_member (b, "data");

  return g_strcmp0 (rt_json_string (a, "agentId"), rt_json_string (b, "agentId")) == 0
         && rt_json_string_is (a, "question", rt_json_string (b, "question"))
         && (data != NULL && other != NULL ? json_node_equal (data, other) : data == other);
}

const char *
rt_asks_add (RtAsks *self, const char *plugin, RtAgent *agent, const char *question,
             JsonObject *data, GError **error)
{
  g_autofree char *id = rt_text_random_hex (ID_LENGTH);
  g_autoptr (JsonObject) ask = NULL;
  guint open = 0;

  if (rt_text_is_blank (question) || g_utf8_strlen (question, -1) > RT_ASK_MAX_CHARS)
    {
      rt_fail (error, RT_ERROR_USAGE, _ ("A question needs text, of at most %d characters"),
               RT_ASK_MAX_CHARS);
      return NULL;
    }
  ask = rt_json_build (
      "id", rt_json_of_string (id), "plugin", rt_json_of_string (plugin), "agentId",
      rt_json_of_string (agent != NULL ? rt_agent_get_id (agent) : NULL), "question",
      rt_json_of_string (question), "data", data != NULL ? rt_json_of_object (data) : NULL, NULL);
  for (guint i = 0; i < self->items->len; i++)
    {
      JsonObject *other = self->items->pdata[i];

      if (!is_open (other) || !rt_json_string_is (other, "plugin", plugin))
        continue;
      if (is_same_question (other, ask))
        return rt_json_string (other, "id");
      open++;
    }
  if (open >= RT_ASKS_MAX_OPEN)
    {
      rt_fail (error, RT_ERROR_REFUSED,
               _ ("%s has %d open questions, which is the limit. They need answers first."), plugin,
               RT_ASKS_MAX_OPEN);
      return NULL;
    }
  g_ptr_array_add (self->items, json_object_ref (ask));
  save_later (self);
  announce (self, "ask.opened", ask);
  return rt_json_string (ask, "id");
}

JsonObject *
rt_asks_find (RtAsks *self, const char *prefix, GError **error)
{
  JsonObject *found = NULL;

  for (guint i = 0; !rt_text_is_blank (prefix) && i < self->items->len; i++)
    {
      const char *id = rt_json_string (self->items->pdata[i], "id");

      if (!g_str_has_prefix (id, prefix))
        continue;
      if (found != NULL)
        {
          rt_fail (error, RT_ERROR_USAGE,
                   _ ("“%s” fits more than one question. Give more of its id."), prefix);
          return NULL;
        }
      found = self->items->pdata[i];
    }
  if (found == NULL)
    rt_fail (error, RT_ERROR_NOT_FOUND,
             _ ("There is no question “%s”. “ratchet asks” lists the open ones."),
             prefix != NULL ? prefix : "");
  return found;
}

static void
deliver (RtAsks *self, JsonObject *ask)
{
  Listener *listener = g_hash_table_lookup (self->listeners, rt_json_string (ask, "plugin"));

  if (listener != NULL && listener->func != NULL)
    listener->func (ask, listener->user_data);
}

gboolean
rt_asks_answer (RtAsks *self, const char *prefix, gboolean approve, GError **error)
{
  JsonObject *found = rt_asks_find (self, prefix, error);
  g_autoptr (JsonObject) ask = found != NULL ? json_object_ref (found) : NULL;
  g_autoptr (JsonObject) file = NULL;

  if (ask == NULL)
    return FALSE;
  if (!is_open (ask))
    return rt_fail (error, RT_ERROR_REFUSED, "%s",
                    rt_ask_is_approved (ask) ? _ ("That question has already been approved")
                                             : _ ("That question has already been rejected"));
  json_object_set_string_member (ask, "answer", approve ? "approve" : "reject");
  file = build_file (self);
  if (!rt_store_save (self->path, FORMAT, file, error))
    {
      json_object_remove_member (ask, "answer");
      return FALSE;
    }
  deliver (self, ask);
  announce (self, "ask.answered", ask);
  return TRUE;
}

static gpointer
ref_ask_cb (gconstpointer ask, gpointer unused)
{
  return json_object_ref ((JsonObject *) ask);
}

void
rt_asks_listen (RtAsks *self, const char *plugin, RtAnswerFunc func, gpointer user_data)
{
  /* A listener that settles changes the list. */
  g_autoptr (GPtrArray) asks = g_ptr_array_copy (self->items, ref_ask_cb, NULL);

  g_hash_table_insert (self->listeners, g_strdup (plugin),
                       g_memdup2 (&(Listener){ func, user_data }, sizeof (Listener)));
  for (guint i = 0; i < asks->len; i++)
    if (rt_json_string_is (asks->pdata[i], "plugin", plugin) && !is_open (asks->pdata[i])
        && !rt_json_bool (asks->pdata[i], "settled"))
      deliver (self, asks->pdata[i]);
}

void
rt_asks_settle (RtAsks *self, const char *id)
{
  guint position = 0;
  guint settled = 0;

  while (position < self->items->len && !rt_json_string_is (self->items->pdata[position], "id", id))
    position++;
  if (position == self->items->len)
    return;
  json_object_set_boolean_member (self->items->pdata[position], "settled", TRUE);

  /* Last in the list, it is the last to be forgotten. */
  g_ptr_array_add (self->items, g_ptr_array_steal_index (self->items, position));
  for (guint i = self->items->len; i-- > 0;)
    if (rt_json_bool (self->items->pdata[i], "settled") && ++settled > MAX_SETTLED)
      g_ptr_array_remove_index (self->items, i);
  save_later (self);
}

static void
forget (RtAsks *self, const char *plugin, const char *open_id)
{
  guint before = self->items->len;

  for (guint i = before; i-- > 0;)
    if (rt_json_string_is (self->items->pdata[i], "plugin", plugin)
        && (open_id == NULL
            || (is_open (self->items->pdata[i])
                && rt_json_string_is (self->items->pdata[i], "id", open_id))))
      {
        g_autoptr (JsonObject) ask = g_ptr_array_steal_index (self->items, i);

        update_card (self, ask);
      }
  if (self->items->len == before)
    return;
  save_later (self);
  g_signal_emit (self, changed_signal, 0);
}

void
rt_asks_withdraw (RtAsks *self, const char *plugin, const char *id)
{
  forget (self, plugin, id);
}

void
rt_asks_drop (RtAsks *self, const char *plugin)
{
  forget (self, plugin, NULL);
}

static void
agents_loaded_cb (RtAsks *self)
{
  for (guint i = 0; i < self->items->len; i++)
    if (is_open (self->items->pdata[i]))
      update_card (self, self->items->pdata[i]);
}

RtAsks *
rt_asks_new (RtBus *bus, RtAgents *agents, GError **error)
{
  g_autoptr (RtAsks) self = g_object_new (RT_TYPE_ASKS, NULL);
  g_autoptr (JsonObject) file = rt_store_load (self->path, FORMAT, error);
  JsonArray *stored = rt_json_array (file, "asks");

  if (file == NULL)
    return NULL;
  self->bus = g_object_ref (bus);
  self->agents = g_object_ref (agents);
  for (guint i = 0; i < rt_json_length (stored); i++)
    {
      JsonObject *ask = rt_json_object_at (stored, i);

      if (rt_json_string (ask, "id") != NULL && rt_json_string (ask, "plugin") != NULL)
        g_ptr_array_add (self->items, json_object_ref (ask));
    }
  g_signal_connect_object (agents, "loaded", G_CALLBACK (agents_loaded_cb), self,
                           G_CONNECT_SWAPPED);
  return g_steal_pointer (&self);
}

static void
rt_asks_finalize (GObject *object)
{
  RtAsks *self = RT_ASKS (object);

  g_clear_object (&self->bus);
  g_clear_object (&self->agents);
  g_free (self->path);
  g_ptr_array_unref (self->items);
  g_hash_table_unref (self->listeners);
  G_OBJECT_CLASS (rt_asks_parent_class)->finalize (object);
}

static void
rt_asks_class_init (RtAsksClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_asks_finalize;
  changed_signal = rt_signal_new ("changed", RT_TYPE_ASKS, G_TYPE_NONE);
}

static void
rt_asks_init (RtAsks *self)
{
  self->path = rt_home_path ("plugin-asks.json", NULL);
  self->items = g_ptr_array_new_with_free_func ((GDestroyNotify) json_object_unref);
  self->listeners = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}
