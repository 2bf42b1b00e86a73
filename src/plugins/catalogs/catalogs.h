/* The owner's catalogs, for every interface. Nothing is read until the first change or load. To
 * install an entry, add its id with rt_plugins_add_async(). */
#pragma once

#include "plugins/catalogs/search.h"
#include "plugins/plugins.h"

#define RT_TYPE_CATALOGS (rt_catalogs_get_type ())
G_DECLARE_FINAL_TYPE (RtCatalogs, rt_catalogs, RT, CATALOGS, GObject)

/* Signal: changed (), when the list is another. */
RtCatalogs *rt_plugins_get_catalogs (RtPlugins *plugins);

/* The RtCatalogs by name, as they were last read. Good until the next "changed". */
GPtrArray *rt_catalogs_get_list (RtCatalogs *self);

typedef enum
{
  RT_CATALOGS_LOAD,    /* Only reads what is stored. */
  RT_CATALOGS_ADD,     /* `source`, and perhaps `cwd` and `name`. */
  RT_CATALOGS_REFRESH, /* `name`, or with NULL each: one that fails does not stop the others. */
  RT_CATALOGS_REMOVE,  /* `name`. Its plugins stay. */
} RtCatalogsAction;

typedef struct
{
  RtCatalogsAction action;
  const char *name;
  const char *source; /* A link, a git link, a folder or a file. */
  const char *cwd;
} RtCatalogsRequest;

/* Each brings the list up to date. `callback` may be NULL. `name`, which may be NULL too, gets the
 * name of the catalog that the request was about, if it was about one. */
void rt_catalogs_run_async (RtCatalogs *self, const RtCatalogsRequest *request,
                            GCancellable *cancellable, GAsyncReadyCallback callback,
                            gpointer user_data);
gboolean rt_catalogs_run_finish (RtCatalogs *self, GAsyncResult *result, char **name,
                                 GError **error);

/* The plugin that was installed from `entry`, or NULL. It need not bear the entry's name. */
RtPlugin *rt_plugins_find_entry (RtPlugins *plugins, const RtCatalogEntry *entry);

/* The names of the entries that have a plugin, which spares that search for all others. */
GHashTable *rt_plugins_list_entry_names (RtPlugins *plugins);
