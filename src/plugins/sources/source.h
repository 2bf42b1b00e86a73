/* The table of sources, each of which fetches plugins from one kind of place. Fetching blocks, and
 * happens on a worker thread. */
#pragma once

#include "plugins/model/manifest.h"

#include <gio/gio.h>

/* How much of a revision stands for a version. */
#define RT_REVISION_SHOWN 7

/* A plugin that has been downloaded and read. */
typedef struct
{
  char *folder;
  RtManifest *manifest;

  /* Stored with the plugin, for updates: "kind", "location", and what else its source needs.
   * With a "revision", a digest or commit, any other revision is an update. */
  JsonObject *origin;
} RtFetched;

typedef struct _RtFetch RtFetch;

struct _RtFetch
{
  char *work; /* A folder of its own, which goes when it is over. */
  GCancellable *cancellable;
  GPtrArray *fetched; /* RtFetched. */
  GPtrArray *errors;  /* Strings, for what failed while the rest went on. */
  void (*progress) (const char *text, gpointer user_data); /* Optional. */
  gpointer user_data;
  guint folders;

  /* The catalog entry of the plugin that is delivered next, or NULL. It stands in for a missing
   * manifest, and is kept with the plugin. Set it around rt_fetch_deliver(), which only reads it.
   */
  JsonObject *entry;
};

typedef gboolean (*RtFetchFunc) (RtFetch *fetch, JsonObject *request, GError **error);

typedef struct
{
  const char *kind;

  /* Whether `text`, typed with no kind, is this source's. `path` is `text` made absolute, or NULL.
   */
  gboolean (*claims) (const char *text, const char *path);

  /* Both end in rt_fetch_deliver(). `fetch_update` delivers the newest version of one plugin, or
   * nothing if that is the installed one. It is NULL for a source without updates. */
  gboolean (*fetch) (RtFetch *fetch, const char *text, const char *path, GError **error);
  RtFetchFunc fetch_update; /* The request is the plugin's origin. */

  char *(*describe) (JsonObject *origin);
} RtSource;

extern const RtSource rt_folder_source;
extern const RtSource rt_suggested_source;
extern const RtSource rt_git_source;
extern const RtSource rt_pack_source;
extern const RtSource rt_catalog_source;

/* NULL for an unknown kind, or none. */
const RtSource *rt_sources_lookup (const char *kind);

/* What was typed, as a path. NULL if it is relative, and there is no `cwd`. */
char *rt_sources_make_absolute (const char *text, const char *cwd);

/* Fetches from the source `kind`, or with NULL from the first that claims `text`. */
gboolean rt_sources_fetch (RtFetch *fetch, const char *kind, const char *text, const char *cwd,
                           GError **error);

/* Its folder will be `work` plus a random ending. */
RtFetch *rt_fetch_new (const char *work, GCancellable *cancellable);
void rt_fetch_free (RtFetch *self);

/* A path in its folder at which there is nothing yet. */
char *rt_fetch_new_path (RtFetch *self, GError **error);

void rt_fetch_report (RtFetch *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Reads the plugin that is ready in `folder`, one of its own paths, and adds it to `fetched`. */
gboolean rt_fetch_add (RtFetch *self, const char *folder, JsonObject *origin, GError **error);

/* The plugin that was delivered last, or NULL. */
RtFetched *rt_fetch_get_last (RtFetch *self);

/* Copies the plugin in `folder` and reads it. Takes `origin`. */
gboolean rt_fetch_deliver (RtFetch *self, const char *folder, JsonObject *origin, GError **error);

/* Clones `link` at `ref`, which may be NULL, and delivers it. Takes `origin`. */
gboolean rt_fetch_clone (RtFetch *self, const char *link, const char *ref, JsonObject *origin,
                         GError **error);

JsonObject *rt_origin_new (const RtSource *source, const char *location);

/* The RtManifests of the plugins that ship with ratchet. */
GPtrArray *rt_suggested_read (void);
