/* A repo with all its worktrees, or a plain folder, and what the owner decided for it.
 * RtProjects makes the changes. */
#pragma once

#include "base/json.h"

#define RT_TYPE_PROJECT (rt_project_get_type ())
G_DECLARE_FINAL_TYPE (RtProject, rt_project, RT, PROJECT, GObject)

/* The id of the project at `path`, whether or not ratchet knows it. */
char *rt_project_id_for_path (const char *path);

const char *rt_project_get_id (RtProject *self);
const char *rt_project_get_path (RtProject *self);
const char *rt_project_get_name (RtProject *self);

/* One of its stored values, such as "setup"; NULL if it has none. */
JsonNode *rt_project_get_value (RtProject *self, const char *key);

/* The Always rules. */
GStrv rt_project_dup_rules (RtProject *self);

/* Those of `items`, all RtTrustItem, that the owner has not trusted. `self` may be NULL. */
GPtrArray *rt_project_find_untrusted (RtProject *self, GPtrArray *items);

/* Fails with RT_ERROR_UNTRUSTED, and lists them, if there are any. */
gboolean rt_project_check_trust (RtProject *self, const char *folder, GPtrArray *items,
                                 GError **error);

/* {"id", "name", "path", "setup", "rules"} */
JsonObject *rt_project_to_json (RtProject *self);
