/* One installed plugin. Every text here is plain, never markup, and safe to show on one line. */
#pragma once

#include "plugins/model/manifest.h"
#include "projects/project.h"

#include <gio/gio.h>

#define RT_PLUGIN_LOG_LINES 200
#define RT_PLUGIN_ACTIVITY_LINES 5

typedef enum
{
  RT_PLUGIN_GROUP_NEEDS_YOU,
  RT_PLUGIN_GROUP_ON,
  RT_PLUGIN_GROUP_OFF,
} RtPluginGroup;

/* Why it is under Needs you. The first two get Review, and a problem gets See why. */
typedef enum
{
  RT_PLUGIN_NEED_NOTHING,
  RT_PLUGIN_NEED_ALLOW,
  RT_PLUGIN_NEED_UPDATE_ALLOW,
  RT_PLUGIN_NEED_PROBLEM,
} RtPluginNeed;

#define RT_TYPE_PLUGIN (rt_plugin_get_type ())
G_DECLARE_FINAL_TYPE (RtPlugin, rt_plugin, RT, PLUGIN, GObject)

/* Signals:
 *   changed ()  Any getter below may give something new.
 *   logged ()   Its log has another line. */

const char *rt_plugin_get_name (RtPlugin *self);

/* Version, description, has_code, settings, problems and extras. Never NULL: a plugin whose file
 * is refused has an empty one, with the cause among its problems. Good until the next "changed". */
RtManifest *rt_plugin_get_manifest (RtPlugin *self);

const char *rt_plugin_get_folder (RtPlugin *self);

/* Where it came from, such as "Git link https://…". */
char *rt_plugin_dup_origin (RtPlugin *self);

RtPluginGroup rt_plugin_get_group (RtPlugin *self);
RtPluginNeed rt_plugin_get_need (RtPlugin *self);
char *rt_plugin_dup_status_line (RtPlugin *self);

/* The command that installs its missing helper program, or NULL. */
const char *rt_plugin_get_install_hint (RtPlugin *self);

/* The process id of its helper's keeper, or 0; and whether it holds the PC awake now. */
int rt_plugin_get_helper_pid (RtPlugin *self);
gboolean rt_plugin_holds_awake (RtPlugin *self);

/* The command line's form of it. */
JsonObject *rt_plugin_to_json (RtPlugin *self);

/* Allow */

/* What an Allow dialog shows. */
typedef struct
{
  char *version;
  GStrv lines;
  gboolean has_code;
  gboolean is_update;
  char *stamp; /* Stands for all of the above. */
} RtReview;

void rt_review_free (RtReview *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RtReview, rt_review_free)

/* Of the update that waits for Allow, if one does; else of the installed version. Fails if the
 * plugin's file is refused. */
RtReview *rt_plugin_review (RtPlugin *self, GError **error);

/* Allows what the review with `stamp` showed, and turns the plugin on or switches to its update.
 * It reads the folder again first, and fails with RT_ERROR_REFUSED if the review would differ. */
void rt_plugin_allow_async (RtPlugin *self, const char *stamp, GAsyncReadyCallback callback,
                            gpointer user_data);
gboolean rt_plugin_allow_finish (RtPlugin *self, GAsyncResult *result, GError **error);

/* "What it can do": the installed version's Allow lines. */
GStrv rt_plugin_dup_allow_lines (RtPlugin *self);

/* Whether all that the installed version asks for is allowed. If not, its switch opens a review. */
gboolean rt_plugin_is_allowed (RtPlugin *self);

/* Milliseconds since 1970, or 0. */
gint64 rt_plugin_get_allowed_time (RtPlugin *self);

/* "Allowed on 3 May 2026", or "Not allowed yet". */
char *rt_plugin_dup_allowed_line (RtPlugin *self);

/* On and off */

/* Switched on, and allowed. */
gboolean rt_plugin_is_on (RtPlugin *self);
gboolean rt_plugin_set_on (RtPlugin *self, gboolean on, GError **error);

gboolean rt_plugin_is_off_in (RtPlugin *self, const char *project_id);
gboolean rt_plugin_set_off_in (RtPlugin *self, const char *project_id, gboolean off,
                               GError **error);

/* Single skills, by the names of its manifest's. Agents that start later get only those that are
 * on. For its MCP servers, see extras/servers.h. */
gboolean rt_plugin_is_skill_on (RtPlugin *self, const char *skill);
gboolean rt_plugin_set_skill_on (RtPlugin *self, const char *skill, gboolean on, GError **error);
GStrv rt_plugin_dup_skills_off (RtPlugin *self);

/* Settings, by the keys of its manifest's */

/* The value, else the default, else NULL. Always NULL for a sensitive setting. */
char *rt_plugin_dup_setting (RtPlugin *self, const char *key);

/* For a sensitive setting with a value: "set", and where if that is not the keyring. Else NULL. */
const char *rt_plugin_describe_secret (RtPlugin *self, const char *key);

/* Checks and saves what the owner typed. "" brings back the default. */
void rt_plugin_set_setting_async (RtPlugin *self, const char *key, const char *text,
                                  GAsyncReadyCallback callback, gpointer user_data);
gboolean rt_plugin_set_setting_finish (RtPlugin *self, GAsyncResult *result, GError **error);

/* Order at launch */

/* "Applies 1st of 2 plugins that change how agents start", or NULL if it does not change that. */
char *rt_plugin_dup_order_line (RtPlugin *self);
gboolean rt_plugin_can_move (RtPlugin *self, gboolean up);
gboolean rt_plugin_move (RtPlugin *self, gboolean up, GError **error);

/* Log */

/* The last `count` lines, oldest first. Each starts with its time. */
GStrv rt_plugin_dup_log (RtPlugin *self, guint count);

/* Updates. rt_plugins_check_async() looks for them. */

/* Whether its source offers any. */
gboolean rt_plugin_gets_updates (RtPlugin *self);

/* The version that is available or waits for Allow, or NULL. */
const char *rt_plugin_get_update_version (RtPlugin *self);

/* To show before Update: the update's Allow lines that the installed version lacks. */
GStrv rt_plugin_dup_update_changes (RtPlugin *self);

/* "Update to": switches to the update that was found. If that asks for more, it succeeds with the
 * old version still in place and RT_PLUGIN_NEED_UPDATE_ALLOW. */
gboolean rt_plugin_update (RtPlugin *self, GError **error);

/* "Stay on": drops the downloaded update. */
gboolean rt_plugin_stay (RtPlugin *self, GError **error);
