/* CodeWork plugins, as the rest of the plugin host sees them. */
#pragma once

#include "plugins/formats/readers.h"
#include "plugins/parts/part.h"
#include "plugins/plugins.h"
#include "plugins/sources/source.h"

extern const RtReader rt_codework_reader;

extern const RtSource rt_npm_source;
extern const RtSource rt_module_source; /* A file or folder on this PC. */

/* Named by CodeWork's settings, and never typed. */
extern const RtSource rt_declared_source;
extern const RtSource rt_declared_remote_source;

GType rt_codework_part_get_type (void);

/* Whether what a source has fetched is a CodeWork plugin. It is then delivered as a snapshot of the
 * files that it needs, with its npm packages. */
gboolean rt_snapshot_is_wanted (const char *path, JsonObject *origin);
gboolean rt_snapshot_deliver (RtFetch *fetch, const char *path, JsonObject *origin, GError **error);

/* Whether a project's settings name it; and whether it only stands in for what Allow will download.
 * The second takes NULL too. */
gboolean rt_snapshot_is_from_project (const RtManifest *manifest);
gboolean rt_snapshot_is_pending (const RtManifest *manifest);

/* Downloads what the plugin's pending snapshot stands for. If it has started, `callback` must call
 * the second, whose result is good until the callback returns. */
gboolean rt_download_start (RtPlugin *plugin, GAsyncReadyCallback callback, gpointer user_data,
                            GError **error);
const RtFetched *rt_download_finish (RtPlugin *plugin, GAsyncResult *result, GError **error);

/* For its row, while that download runs or after it has failed. Else NULL. */
char *rt_download_dup_status (RtPlugin *plugin);

/* Lists the plugins that CodeWork's settings name, and adds a step to each launch. */
typedef struct _RtCodework RtCodework;

RtCodework *rt_codework_new (RtPlugins *plugins);
void rt_codework_stop (RtCodework *self);
void rt_codework_free (RtCodework *self);

/* Reads the settings of the owner and of every project. It never fails. */
void rt_codework_refresh_async (RtCodework *self, GAsyncReadyCallback callback, gpointer user_data);
