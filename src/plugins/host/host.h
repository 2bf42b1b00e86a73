/* What the host's own files share. */
#pragma once

#include "plugins/codework/codework.h"
#include "plugins/parts/part.h"
#include "plugins/plugins.h"

#define RT_PLUGIN_MAX_FAILURES 3

struct _RtPlugins
{
  GObject parent_instance;
  GPtrArray *items;
  RtServices services;
  RtCodework *codework;
  GPtrArray *suggested; /* Read on first use. */
  gint64 started;       /* Milliseconds since 1970. */
  gboolean loaded;
  gboolean stopped;
  guint chores; /* Worker threads that a stopping engine waits for. */

  GFileMonitor *monitor;
  guint rescan_id;
  gboolean scanning;
  guint moves;        /* Counts our own changes to the folder, which make a running scan stale. */
  GPtrArray *waiters; /* GTasks for the next scan. */
  char *work_prefix;  /* Of this engine's downloads. */

  GHashTable *copies;     /* The generated copies that running plugins use. */
  gboolean copies_linger; /* Others stay only for live agents. */
  guint check_id;
};

struct _RtPlugin
{
  GObject parent_instance;
  RtPlugins *host;
  char *name;
  char *folder;
  RtManifest *manifest;
  RtManifest *update; /* The one in .incoming/NAME, or NULL. */
  GFileMonitor *monitor;
  gboolean listed;
  char *downloading; /* The digest of the pending snapshot that an Allow is fetching, or NULL. */

  GPtrArray *parts; /* NULL unless it runs. */
  RtPart *listener;
  GHashTable *secrets;
  gboolean fetching_secrets;
  GPtrArray *clashes; /* Strings. */
  GQueue log;
};

/* records.c: the "plugins" section of settings.json. `changes` is taken, and a null in it removes
 * that key. */
JsonObject *rt_records_get (RtPlugins *host);
gboolean rt_records_save (RtPlugins *host, JsonObject *changes, GError **error);
void rt_records_save_later (RtPlugins *host, JsonObject *changes);

/* Replaces a plugin's whole record, and takes it. */
gboolean rt_records_replace (RtPlugins *host, const char *name, JsonObject *record, GError **error);

/* Works on a full disk too, which removing a plugin is meant to help. */
void rt_records_forget (RtPlugins *host, const char *name);

JsonObject *rt_plugin_get_record (RtPlugin *self);
JsonObject *rt_plugin_get_origin (RtPlugin *self);
gboolean rt_plugin_save (RtPlugin *self, JsonObject *changes, GError **error);
void rt_plugin_save_later (RtPlugin *self, JsonObject *changes);

/* The same for one key of an object in its record. Takes `value`, which may be NULL. */
gboolean rt_plugin_save_entry (RtPlugin *self, const char *object, const char *key, JsonNode *value,
                               GError **error);

/* plugins.c */
void rt_plugins_changed (RtPlugins *self);
RtPlugin *rt_plugins_lookup (RtPlugins *self, const char *name);

/* Lists new RtPlugins, and starts those that are on. */
void rt_plugins_insert (RtPlugins *self, GPtrArray *plugins);
void rt_plugins_drop (RtPlugins *self, RtPlugin *plugin);

/* plugin.c */
RtPlugin *rt_plugin_new (RtPlugins *host, RtManifest *manifest);
void rt_plugin_set_manifest (RtPlugin *self, RtManifest *manifest);

/* Fails once it has been removed. */
gboolean rt_plugin_check_listed (RtPlugin *self, GError **error);

/* After the owner has changed something: brings its parts and all rows up to date. */
void rt_plugin_commit (RtPlugin *self);

/* allow.c */

/* The update that waits for Allow, if one does; else the installed version. */
const RtManifest *rt_plugin_get_reviewed (RtPlugin *self);
gboolean rt_plugin_allows (RtPlugin *self, const RtManifest *manifest);
GStrv rt_plugin_dup_lines_of (RtPlugin *self, const RtManifest *manifest);

/* values.c */
GHashTable *rt_plugin_dup_shown_values (RtPlugin *self, const RtManifest *manifest);
JsonArray *rt_plugin_list_settings (RtPlugin *self);

/* secret-values.c */
void rt_plugin_fetch_secrets (RtPlugin *self);
void rt_plugin_forget_secrets (RtPlugin *self);

/* Stores a secret, or with NULL deletes it. */
void rt_plugin_store_secret_async (RtPlugin *self, const char *key, const char *value,
                                   GAsyncReadyCallback callback, gpointer user_data);
gboolean rt_plugin_store_secret_finish (RtPlugin *self, GAsyncResult *result, GError **error);

/* parts/part.c */

/* Starts and stops its parts, as its state and manifest now say. */
void rt_plugin_sync (RtPlugin *self);
void rt_plugin_stop (RtPlugin *self);

/* Makes it the version that `manifest` describes, which misses no event over that. Sync it next. */
void rt_plugin_renew (RtPlugin *self, RtManifest *manifest);

/* Has the bus keep events for a plugin that has yet to be read; and ends that. */
void rt_plugins_hold_events (RtPlugins *self, const char *name);
void rt_plugins_release_events (RtPlugins *self, const char *name);

/* parts/launch.c */
gboolean rt_plugin_add_launch_changes (RtPlugin *self, RtLaunch *launch, GError **error);

/* extras/copies.c: deletes the generated copies that no plugin and no live agent uses. */
void rt_plugins_sweep_copies (RtPlugins *self);

/* parts/extras.c */

/* Claude Code's last word on one of its servers, or NULL. */
const char *rt_plugin_get_server_report (RtPlugin *self, const char *server);

/* Has the next agent try its servers anew. Claude Code remembers a 401 and skips that server for as
 * long as its configuration stays the same, so this goes into the name of the generated view. */
void rt_plugin_note_new_credentials (RtPlugin *self);

/* order.c */

/* A new array of the plugins in their order at launch. */
GPtrArray *rt_plugins_list_in_order (RtPlugins *self);
void rt_plugins_rank_new (RtPlugins *self);
void rt_plugins_find_clashes (RtPlugins *self);

/* launch-step.c */
void rt_plugins_launch_step (RtAgent *agent, RtLaunch *launch, GTask *done, gpointer user_data);

/* fetching.c */

/* Calls `func` on a worker thread with a copy of `request`. `progress` may be NULL. */
void rt_plugins_fetch_async (RtPlugins *self, RtFetchFunc func, JsonObject *request,
                             RtAddProgressFunc progress, GCancellable *cancellable,
                             GAsyncReadyCallback callback, gpointer user_data);

/* The fetch, and all that is left in its folder, go when the callback returns. */
RtFetch *rt_plugins_fetch_finish (RtPlugins *self, GAsyncResult *result, GError **error);

/* install.c: lists what has been fetched. */
RtAdded *rt_plugins_install (RtPlugins *self, RtFetch *fetch, GError **error);

/* scan.c */

/* The part of rt_plugins_refresh_async() that reads the plugins folder. */
void rt_plugins_scan_async (RtPlugins *self, GAsyncReadyCallback callback, gpointer user_data);
char *rt_plugins_incoming_path (const char *name);
void rt_plugins_watch (RtPlugins *self, const char *folder, GFileMonitor **monitor);
void rt_plugins_unwatch (GFileMonitor **monitor);

/* Moves a file or folder out of sight at once. The next scan deletes it. */
gboolean rt_plugins_discard (RtPlugins *self, const char *path, GError **error);

/* updates.c */
gboolean rt_plugin_take_update (RtPlugin *self, const RtFetched *fetched, GError **error);
gboolean rt_plugin_update_waits (RtPlugin *self);

/* Makes `fetched` its update, newer or not. */
gboolean rt_plugin_store_update (RtPlugin *self, const RtFetched *fetched, GError **error);

/* Whether `manifest` was read from the very files that a check stored as its update. */
gboolean rt_plugin_is_incoming (RtPlugin *self, const RtManifest *manifest);
gboolean rt_plugin_switch_to_update (RtPlugin *self, GError **error);

/* checks.c */
void rt_plugins_plan_check (RtPlugins *self);

/* Milliseconds from `now` until the daily check. */
gint64 rt_plugins_get_check_delay (gint64 now, gint64 started, gint64 checked);

/* status.c: such as "today 06:00". */
char *rt_plugins_format_time (gint64 time);
