#include "agents/offers.h"

#include "base/paths.h"
#include "base/store.h"

#define FORMAT 1

static GHashTable *by_project;

static char *
build_path (const char *project_id)
{
  g_autofree char *file = g_strconcat ("offers-", project_id, ".json", NULL);

  return rt_home_path ("cache", file, NULL);
}

JsonObject *
rt_offers_get (const char *project_id)
{
  if (by_project == NULL)
    by_project =
        g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) json_object_unref);
  if (!g_hash_table_contains (by_project, project_id))
    {
      g_autofree char *path = build_path (project_id);
      JsonObject *stored = rt_store_load (path, FORMAT, NULL);

      g_hash_table_insert (by_project, g_strdup (project_id),
                           stored != NULL ? stored : json_object_new ());
    }
  return g_hash_table_lookup (by_project, project_id);
}

static gboolean
update (JsonObject *offers, const char *key, JsonObject *reply)
{
  JsonNode *old = rt_json_member (offers, key);
  JsonNode *fresh = rt_json_member (reply, key);

  if (fresh == NULL || (old != NULL && json_node_equal (old, fresh)))
    return FALSE;
  json_object_set_member (offers, key, json_node_copy (fresh));
  return TRUE;
}

/* Until a first agent has been idle, and asked for the full list, there are only names. */
static void
notice_names (JsonObject *offers, JsonArray *names)
{
  JsonArray *commands = json_array_new ();

  for (guint i = 0; i < rt_json_length (names); i++)
    json_array_add_object_element (
        commands, rt_json_build ("name", rt_json_of_string (rt_json_string_at (names, i)), NULL));
  json_object_set_array_member (offers, "commands", commands);
}

void
rt_offers_notice (const char *project_id, JsonObject *line)
{
  JsonObject *reply = rt_json_object (rt_json_object (line, "response"), "response");
  JsonArray *names = rt_json_array (line, "slash_commands");

  if (names != NULL && !json_object_has_member (rt_offers_get (project_id), "commands"))
    notice_names (rt_offers_get (project_id), names);
  if (rt_json_array (reply, "commands") != NULL)
    {
      g_autofree char *path = build_path (project_id);
      JsonObject *offers = rt_offers_get (project_id);
      gboolean changed = update (offers, "commands", reply);

      if (update (offers, "models", reply) || changed)
        rt_store_save_later (path, FORMAT, offers);
    }
}
