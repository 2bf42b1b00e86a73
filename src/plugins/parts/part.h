/* A running part of a plugin, such as its helper. It exists while the plugin is on and allowed, and
 * never otherwise. parts/part.c lists the kinds. */
#pragma once

#include "agents/agents.h"
#include "alerts/alerts.h"
#include "asks/asks.h"
#include "plugins/plugin.h"
#include "process/command.h"

/* How long a call into a plugin may take. */
#define RT_PLUGIN_CALL_MS 5000

#define RT_TYPE_PART (rt_part_get_type ())
G_DECLARE_DERIVABLE_TYPE (RtPart, rt_part, RT, PART, GObject)

/* All but the first are optional. */
struct _RtPartClass
{
  GObjectClass parent_class;

  gboolean (*is_wanted) (const RtManifest *manifest);

  /* Starts it. Called again whenever the manifest, a setting or the PC may have changed. */
  void (*update) (RtPart *self);

  /* The plugin's files have been replaced by an update, and `update` follows. A part without this
   * is stopped, and a new one takes its place. */
  void (*renew) (RtPart *self);

  /* The last call that it gets. Nothing of it may act afterwards. */
  void (*stop) (RtPart *self);

  /* Its share of the status line, or NULL. A problem puts the plugin under Needs you. */
  char *(*dup_status) (RtPart *self, gboolean *is_problem);

  /* Before a launch, `prepare` is called, and the launch waits a few seconds at most for
   * `is_preparing` to end. Then `apply` makes its edits; an error skips the whole plugin, and is
   * the reason on the card. */
  void (*prepare) (RtPart *self);
  gboolean (*is_preparing) (RtPart *self);
  gboolean (*apply) (RtPart *self, RtAgent *agent, RtLaunch *launch, GError **error);

  /* A stopping engine waits a few seconds at most for this to end. */
  gboolean (*is_busy) (RtPart *self);
};

GType rt_launch_part_get_type (void);
GType rt_extras_part_get_type (void);
GType rt_helper_part_get_type (void);
GType rt_reactions_part_get_type (void);
GType rt_awake_part_get_type (void);
GType rt_code_part_get_type (void);

RtPlugin *rt_part_get_plugin (RtPart *self);

/* What a part can ask of its plugin */

typedef struct
{
  RtSettings *settings;
  RtBus *bus;
  RtProjects *projects;
  RtAgents *agents;
  RtAlerts *alerts;
  RtAsks *asks;
} RtServices;

const RtServices *rt_plugin_get_services (RtPlugin *self);

/* Its running part of that kind, or NULL. */
gpointer rt_plugin_find_part (RtPlugin *self, GType kind);

/* Says that a part's status, or whether it is preparing, has changed. */
void rt_plugin_changed (RtPlugin *self);

/* Secrets are blanked out. */
void rt_plugin_log (RtPlugin *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* The end of one call into the plugin. A failure is logged, and the third in a row stops all its
 * parts before this returns. */
void rt_plugin_succeed (RtPlugin *self);
void rt_plugin_fail (RtPlugin *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* All settings, secrets included, for rt_values_expand(). Fails with "needs setting: …". */
GHashTable *rt_plugin_dup_values (RtPlugin *self, GError **error);

/* Its memory folder, which this creates. */
char *rt_plugin_dup_data_folder (RtPlugin *self, GError **error);

/* Sets the variables that tell a plugin's program where its folders are. */
void rt_plugin_add_variables (RtPlugin *self, RtCommand *command);

/* One part of a plugin may hear events, those that it is still owed first. It listens in its first
 * `update`, and settles or claims each event. */
void rt_part_listen (RtPart *self, RtBusFilter filter, RtBusFunc func);
void rt_plugin_settle (RtPlugin *self, const RtEvent *event);
gboolean rt_plugin_claim (RtPlugin *self, RtEvent *event);

/* A note on a card, and an alert. `text` is the plugin's own. An alert needs no agent. */
void rt_plugin_note (RtPlugin *self, RtAgent *agent, const char *text);
void rt_plugin_alert (RtPlugin *self, RtAgent *agent, const char *text);

/* For its code, if that has the permission. */
void rt_plugin_hold_awake (RtPlugin *self, gboolean hold);
