/* The owner's projects: a GListModel of RtProject, kept in projects.json. A change that cannot be
 * saved is not made. */
#pragma once

#include "projects/project.h"

#define RT_TYPE_PROJECTS (rt_projects_get_type ())
G_DECLARE_FINAL_TYPE (RtProjects, rt_projects, RT, PROJECTS, GObject)

/* Signal: project-changed (RtProject *). */
RtProjects *rt_projects_new (const char *path, GError **error);

RtProject *rt_projects_lookup (RtProjects *self, const char *id);
RtProject *rt_projects_lookup_path (RtProjects *self, const char *path);

/* The project at `path`, which is an RtPlace's `project`; added if it is new. */
RtProject *rt_projects_ensure (RtProjects *self, const char *path, GError **error);

/* Forgets the project with its trust and rules. Its files and agents stay. */
gboolean rt_projects_remove (RtProjects *self, RtProject *project, GError **error);

/* Takes `value`. NULL removes it. */
gboolean rt_projects_set_value (RtProjects *self, RtProject *project, const char *key,
                                JsonNode *value, GError **error);

/* Trusts the RtTrustItems that the owner was shown. */
gboolean rt_projects_trust (RtProjects *self, RtProject *project, GPtrArray *items, GError **error);

gboolean rt_projects_add_rules (RtProjects *self, RtProject *project, const char *const *rules,
                                GError **error);
gboolean rt_projects_drop_rule (RtProjects *self, RtProject *project, const char *rule,
                                GError **error);
