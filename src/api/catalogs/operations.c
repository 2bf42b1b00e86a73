#include "api/operations.h"

#include "plugins/catalogs/catalogs.h"

static void
run (RtCall *call, RtCatalogsAction action, GAsyncReadyCallback callback)
{
  RtCatalogsRequest request = { action, rt_call_get_string (call, "name"),
                                rt_call_get_string (call, "source"),
                                rt_call_get_string (call, "cwd") };

  rt_catalogs_run_async (rt_plugins_get_catalogs (rt_call_get_plugins (call)), &request,
                         rt_call_get_cancellable (call), callback, g_object_ref (call));
}

/* The catalog that the request was about, or else all. NULL once the call has got its error. */
static GPtrArray *
finish (RtCall *call, GObject *catalogs, GAsyncResult *result)
{
  GPtrArray *all = rt_catalogs_get_list (RT_CATALOGS (catalogs));
  g_autofree char *name = NULL;
  GError *error = NULL;
  GPtrArray *chosen;

  if (!rt_catalogs_run_finish (RT_CATALOGS (catalogs), result, &name, &error))
    {
      rt_call_return_error (call, error);
      return NULL;
    }
  chosen = g_ptr_array_new ();
  for (guint i = 0; i < all->len; i++)
    if (name == NULL || g_str_equal (((RtCatalog *) all->pdata[i])->name, name))
      g_ptr_array_add (chosen, all->pdata[i]);
  return chosen;
}

static void
listed_cb (GObject *catalogs, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RtCall) call = user_data;
  g_autoptr (GPtrArray) chosen = finish (call, catalogs, result);
  JsonArray *list = json_array_new ();

  for (guint i = 0; chosen != NULL && i < chosen->len; i++)
    json_array_add_object_element (list, rt_catalog_to_json (chosen->pdata[i]));
  rt_call_return (call, rt_json_take_array (list));
}

static JsonNode *
list (RtCall *call, GError **error)
{
  run (call, RT_CATALOGS_LOAD, listed_cb);
  return NULL;
}

static JsonNode *
add (RtCall *call, GError **error)
{
  if (rt_call_require_string (call, "source", error) != NULL)
    run (call, RT_CATALOGS_ADD, listed_cb);
  return NULL;
}

static JsonNode *
refresh (RtCall *call, GError **error)
{
  run (call, RT_CATALOGS_REFRESH, listed_cb);
  return NULL;
}

static JsonNode *
remove_catalog (RtCall *call, GError **error)
{
  if (rt_call_require_string (call, "name", error) != NULL)
    run (call, RT_CATALOGS_REMOVE, listed_cb);
  return NULL;
}

static void
search_cb (GObject *catalogs, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RtCall) call = user_data;
  g_autoptr (GPtrArray) chosen = finish (call, catalogs, result);
  g_autoptr (GPtrArray) entries = NULL;
  RtPlugins *plugins = rt_call_get_plugins (call);
  g_autoptr (GHashTable) installed = rt_plugins_list_entry_names (plugins);
  gint64 limit = rt_json_int (rt_call_get_args (call), "limit");
  JsonArray *found;

  if (chosen == NULL)
    return;
  entries = rt_search_entries (chosen, rt_call_get_string (call, "words"),
                               rt_call_get_string (call, "category"));
  found = json_array_new ();
  for (guint i = 0; i < entries->len && (limit <= 0 || i < limit); i++)
    {
      RtCatalogEntry *entry = entries->pdata[i];
      JsonObject *json = rt_catalog_entry_to_json (entry);

      json_object_set_boolean_member (json, "installed",
                                      g_hash_table_contains (installed, entry->name)
                                          && rt_plugins_find_entry (plugins, entry) != NULL);
      json_array_add_object_element (found, json);
    }
  rt_call_return (call, rt_json_take_array (found));
}

static void
plugins_loaded_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RtCall) call = user_data;

  run (call, RT_CATALOGS_LOAD, search_cb);
}

static JsonNode *
search (RtCall *call, GError **error)
{
  if (rt_plugins_is_loaded (rt_call_get_plugins (call)))
    run (call, RT_CATALOGS_LOAD, search_cb);
  else
    rt_plugins_refresh_async (rt_call_get_plugins (call), plugins_loaded_cb, g_object_ref (call));
  return NULL;
}

const RtOperation rt_catalog_operations[] = {
  { "catalogs.list", list, RT_CALLERS_READING },
  { "catalogs.search", search, RT_CALLERS_READING },
  { "catalogs.refresh", refresh, RT_CALLERS_OWNING },
  { "catalogs.add", add, RT_CALLER_OWNER },
  { "catalogs.remove", remove_catalog, RT_CALLER_OWNER },
  { NULL },
};
