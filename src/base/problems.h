/* What went wrong with nobody waiting for the result: a damaged file, a failed background save.
 * The window shows these, the next command prints them, and `ratchet doctor` lists them. */
#pragma once

#include <glib-object.h>

#define RT_TYPE_PROBLEMS (rt_problems_get_type ())
G_DECLARE_FINAL_TYPE (RtProblems, rt_problems, RT, PROBLEMS, GObject)

/* Signal: reported (const char *text), on the main thread. */
RtProblems *rt_problems_get_default (void);

/* Safe on any thread. A text that was reported before is dropped. */
void rt_problem_report (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* The problems from number `first` on, oldest first. */
GStrv rt_problems_list (guint first);
