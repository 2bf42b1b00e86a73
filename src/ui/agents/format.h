/* An agent's facts, as its card and its detail word them. */
#pragma once

#include "agents/agent.h"

/* Its project and branch, and the plugin that started it. */
char *rt_format_place (RtAgent *agent);

/* The same without the plugin. */
char *rt_format_checkout (RtAgent *agent);

/* "" while it has cost nothing. */
char *rt_format_cost (RtAgent *agent);

/* A clock time or a date. A duration would need a timer to stay true. */
char *rt_format_time (gint64 milliseconds);

/* Adds a revealed `part`, unless it is NULL or empty, to a line of parts. */
void rt_format_append (GString *line, const char *part);
