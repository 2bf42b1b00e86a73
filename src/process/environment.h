/* The environment that programs start in. Its getters are safe on any thread. */
#pragma once

#include "process/run.h"

/* Notes the environment as it is now. Call it before setting variables that are for this process
 * alone, such as a GTK renderer. */
void rt_environment_init (void);

/* Asks the owner's login shell for its environment, once and with a time limit, and adds what a
 * start from an app menu lacks. */
void rt_environment_add_login (void);

/* Takes `variables`, and gives them with what that shell's `output` adds. */
GStrv rt_environment_merge_login (GStrv variables, const RtOutput *output);

/* Completes once the login shell, if it was asked, has answered. It never fails. */
void rt_environment_ready_async (GAsyncReadyCallback callback, gpointer user_data);

/* g_task_run_in_thread() once that is so, for work that starts programs. */
void rt_environment_run_in_thread (GTask *task, GTaskThreadFunc func);

GStrv rt_environment_dup (void);
char *rt_environment_get (const char *name);

/* The absolute path of a program in that environment's PATH, or NULL. */
char *rt_environment_find_program (const char *program);
