/* What the files of this folder share. */
#pragma once

#include "plugins/codework/codework.h"
#include "plugins/codework/module.h"
#include "plugins/codework/settings.h"
#include "plugins/host/host.h"

#define RT_CODEWORK_SDK "@codeworksh/plugin"

/* At the top of a snapshot: {"name", "version", "description", "package", "entry", "digest",
 * "dependencies", "declared", "pending"}. The manifest's `snapshot` holds it. */
#define RT_SNAPSHOT_FILE ".ratchet-codework.json"
#define RT_SNAPSHOT_FORMAT 1

/* Stands for all of them together in a launch. No plugin can bear this name. */
#define RT_CODEWORK_LABEL "CodeWork"

struct _RtCodework
{
  RtPlugins *plugins;
  GCancellable *cancellable;
  GHashTable *fetching; /* By an entry's key: the name under which it will be listed. */
  GHashTable *failures; /* By an entry's key: {"stamp", "error"} of a failed fetch. */
  GPtrArray *surveys;   /* GTasks that wait for fetches. */
  GHashTable *hosts;    /* RtCodeworkHost, by agent. */
};

/* codework.c: the owner's Node, and a file of the installed host as that can reach it. Both fail if
 * this build has no host. */
char *rt_codework_find_node (GError **error);
char *rt_codework_find_file (const char *name, GError **error);

/* reader.c: the snapshot's file for a module that came from `location`. */
JsonObject *rt_snapshot_describe (const RtModule *module, const char *location);

/* npm.c: installs `dependencies` in a new folder, and gives its node_modules. Runs no script. */
char *rt_npm_install (RtFetch *fetch, JsonObject *dependencies, GError **error);
gboolean rt_npm_fetch (RtFetch *fetch, const char *text, JsonObject *origin, GError **error);

/* snapshot.c: delivers a pending snapshot for a package or link, of which nothing is known yet. */
gboolean rt_snapshot_deliver_unseen (RtFetch *fetch, const char *version, JsonObject *origin,
                                     GError **error);

/* sources.c: fetches what the "location" of an origin names, and keeps that origin. If that is
 * "offline", no host is contacted, and what would need one is delivered as pending. */
gboolean rt_codework_fetch_origin (RtFetch *fetch, JsonObject *origin, GError **error);

/* declared.c */

/* Reads the entries for each of `places`, which it takes, and lists or updates their plugins. It
 * waits a few seconds at most for that. The result is the entries of all places. */
void rt_declared_survey_async (RtCodework *self, GPtrArray *places, gboolean is_launch,
                               GAsyncReadyCallback callback, gpointer user_data);
JsonArray *rt_declared_survey_finish (GAsyncResult *result);

/* {"key", "stamp", "spec", "project", "projectName"} if settings name it, else NULL. */
JsonObject *rt_declared_get (const RtManifest *manifest);

/* One of those, for an entry. NULL unless it names a module. */
const char *rt_declared_get_field (JsonObject *entry, const char *field);
RtPlugin *rt_declared_find (RtCodework *self, const char *key);

/* launch.c */
void rt_codework_launch_step (RtAgent *agent, RtLaunch *launch, GTask *done, gpointer user_data);

/* host.c: the Node process of one agent. */
typedef struct _RtCodeworkHost RtCodeworkHost;

/* Takes `plan`, which host/plan.d.ts describes. Edits `launch`, and returns TRUE on `done`. */
void rt_codework_host_start (RtCodework *codework, RtAgent *agent, JsonObject *plan,
                             RtLaunch *launch, GTask *done);

/* Takes up the log of a host that an earlier engine started, if the agent has one. */
void rt_codework_host_rejoin (RtCodework *codework, RtAgent *agent);
void rt_codework_host_free (RtCodeworkHost *self);
