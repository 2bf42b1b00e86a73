/* The plugin host: a GListModel of the installed RtPlugins, by name. */
#pragma once

#include "agents/agents.h"
#include "alerts/alerts.h"
#include "asks/asks.h"
#include "plugins/plugin.h"

#define RT_TYPE_PLUGINS (rt_plugins_get_type ())
G_DECLARE_FINAL_TYPE (RtPlugins, rt_plugins, RT, PLUGINS, GObject)

/* Signals:
 *   plugin-changed (RtPlugin *)  After that plugin's own "changed".
 *   changed ()                   The list, a count or another getter below may give something new.
 */
RtPlugins *rt_plugins_new (RtSettings *settings, RtBus *bus, RtProjects *projects, RtAgents *agents,
                           GError **error);
void rt_plugins_shutdown (RtPlugins *self);

RtAsks *rt_plugins_get_asks (RtPlugins *self);

/* The list is empty for a moment after the start, until this is TRUE. */
gboolean rt_plugins_is_loaded (RtPlugins *self);

/* Reads again what has changed on disk. New folders and edited plugin files are noticed anyway;
 * this also finds deeper edits and newly installed helper programs. It never fails, and `callback`
 * may be NULL. */
void rt_plugins_refresh_async (RtPlugins *self, GAsyncReadyCallback callback, gpointer user_data);

RtPlugin *rt_plugins_find (RtPlugins *self, const char *name, GError **error);
guint rt_plugins_count (RtPlugins *self, RtPluginGroup group);

/* A new array of the RtManifests of the shipped plugins that are not installed. Install one by
 * adding its name as "suggested". */
GPtrArray *rt_plugins_list_suggested (RtPlugins *self);

/* For Make your own. */
char *rt_plugins_dup_guide_path (void);

/* Adding and removing */

typedef struct
{
  const char *kind;   /* "folder", "git", "pack" or "suggested". NULL goes by `source`. */
  const char *source; /* What the owner typed. */
  const char *cwd;    /* For a relative path. With NULL, one is refused. */
} RtAddRequest;

typedef struct
{
  GPtrArray *plugins; /* The RtPlugins added. */
  GPtrArray *errors;  /* Strings, for those of a pack that failed while others did not. */
} RtAdded;

void rt_added_free (RtAdded *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RtAdded, rt_added_free)

/* Such as "Cloning https://…". Called on the main thread with the `user_data` of the callback,
 * never after that callback, and never once cancelled. */
typedef void (*RtAddProgressFunc) (const char *text, gpointer user_data);

/* `progress` may be NULL. A cancelled one installs nothing. */
void rt_plugins_add_async (RtPlugins *self, const RtAddRequest *request, RtAddProgressFunc progress,
                           GCancellable *cancellable, GAsyncReadyCallback callback,
                           gpointer user_data);
RtAdded *rt_plugins_add_finish (RtPlugins *self, GAsyncResult *result, GError **error);

/* Stops it, and deletes its files, its memory folder, its settings and its secrets. */
gboolean rt_plugins_remove (RtPlugins *self, RtPlugin *plugin, GError **error);

/* Updates */

/* Looks for a higher version of `plugin`, or with NULL of each that gets updates. It installs
 * nothing. If some cannot be checked, the others still are, and the error names those. */
void rt_plugins_check_async (RtPlugins *self, RtPlugin *plugin, GCancellable *cancellable,
                             GAsyncReadyCallback callback, gpointer user_data);
gboolean rt_plugins_check_finish (RtPlugins *self, GAsyncResult *result, GError **error);

/* "Checked today 06:00", or NULL before the first check of all. */
char *rt_plugins_dup_checked_line (RtPlugins *self);
