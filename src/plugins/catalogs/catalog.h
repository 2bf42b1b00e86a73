/* One catalog as it was read: a Ghast catalog, or a Claude or Codex marketplace. It is plain data,
 * made on any thread and not changed afterwards. Text for display is revealed. */
#pragma once

#include "base/json.h"

#define RT_CATALOG_MAX_BYTES ((gsize) 16 << 20)
#define RT_CATALOG_MAX_ENTRIES 20000

typedef struct _RtCatalog RtCatalog;

typedef enum
{
  RT_ENTRY_UNSUPPORTED,
  RT_ENTRY_FOLDER,  /* `path`, within the catalog's root. */
  RT_ENTRY_GIT,     /* `link`, and perhaps `path`, `ref` and `pin`, a commit. */
  RT_ENTRY_PACKAGE, /* `link` or `path`, and perhaps `pin`, its SHA-256. */
  RT_ENTRY_NPM,     /* `link` is npm:NAME or npm:NAME@RANGE. */
} RtEntryKind;

typedef struct
{
  RtCatalog *catalog;
  char *name;
  char *title;
  char *description; /* These five may be NULL. */
  char *category;
  char *author;
  char *version;
  char *homepage;

  RtEntryKind kind;
  char *unsupported; /* Why it cannot be installed, or NULL. */
  char *link;
  char *path;
  char *ref;
  char *pin;
  char *icon; /* As the catalog writes it, or NULL. */

  JsonObject *definition; /* Stands in for a missing manifest. */
  char *folded_names;     /* For searching. */
  char *folded_text;
} RtCatalogEntry;

struct _RtCatalog
{
  char *name;
  char *location;      /* Where the owner added it from. */
  char *root;          /* The folder of its relative paths. NULL for one from a link. */
  char *stamp;         /* Of its files, when they were read. */
  char *description;   /* NULL for none. */
  GPtrArray *entries;  /* RtCatalogEntry, in the catalog's order. */
  GPtrArray *problems; /* Strings: what was left out. */
};

RtCatalog *rt_catalog_new (const char *name, const char *location, const char *root);
RtCatalog *rt_catalog_ref (RtCatalog *self);
void rt_catalog_unref (RtCatalog *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RtCatalog, rt_catalog_unref)

/* Fails only if `json` is no catalog at all. An odd entry is a problem, or is unsupported. */
gboolean rt_catalog_parse (RtCatalog *self, JsonObject *json, GError **error);

/* Whether `name` can stand on either side of NAME@CATALOG. */
gboolean rt_catalog_is_name (const char *name);

RtCatalogEntry *rt_catalog_find (RtCatalog *self, const char *name);

/* Turns an address in the catalog into a `link`, or into a `path` from its root. */
gboolean rt_catalog_locate (RtCatalog *self, const char *address, char **link, char **path,
                            GError **error);

/* {"name", "source", "description", "plugins": COUNT, "problems"} */
JsonObject *rt_catalog_to_json (const RtCatalog *self);

/* An entry lives as long as its catalog, so these hold that. */
RtCatalogEntry *rt_catalog_entry_ref (RtCatalogEntry *self);
void rt_catalog_entry_unref (RtCatalogEntry *self);

/* NAME@CATALOG. */
char *rt_catalog_entry_dup_id (const RtCatalogEntry *self);

JsonObject *rt_catalog_entry_to_json (const RtCatalogEntry *self);

/* entry-source.c: fills in where the entry `json` says that its plugin is. */
gboolean rt_catalog_entry_read_source (RtCatalogEntry *self, JsonObject *json,
                                       const char *plugin_root, GError **error);
