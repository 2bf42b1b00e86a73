#pragma once

#include "engine/engine.h"

#include <gtk/gtk.h>

#define RT_NEW_TASK_DRAFT "new-task"

/* The New Task dialog. It starts in the project of `near`, or with NULL in the latest one. */
void rt_new_task_present (GtkWidget *parent, RtEngine *engine, RtAgent *near);
