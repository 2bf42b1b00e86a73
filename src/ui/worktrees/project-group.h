/* One project on the Worktrees page: its worktrees, and below them rows for the project itself. */
#pragma once

#include "ui/pages.h"

#define RT_TYPE_PROJECT_GROUP (rt_project_group_get_type ())
G_DECLARE_FINAL_TYPE (RtProjectGroup, rt_project_group, RT, PROJECT_GROUP, GtkBox)

GtkWidget *rt_project_group_new (RtEngine *engine, RtProject *project);

/* Does nothing unless it is on screen. */
void rt_project_group_refresh (RtProjectGroup *self);
