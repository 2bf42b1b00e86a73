#pragma once

#include "projects/projects.h"

#include <gtk/gtk.h>

/* A dialog with the Always rules of the project at `path`, each of which can be dropped. */
void rt_rules_present (GtkWidget *parent, RtProjects *projects, const char *path);
