/* How many agents a plugin may start while its owner does nothing. A limit for each hour would
 * still let a runaway plugin spend for ever. */
#pragma once

#include "events/event.h"
#include "plugins/plugin.h"

#define RT_PLUGIN_MAX_STARTS 20

/* Counts one start, or fails; and takes back the count of a start that came to nothing. */
gboolean rt_start_limit_take (RtPlugin *plugin, GError **error);
void rt_start_limit_give_back (RtPlugin *plugin);

/* Begins the count again; the second only if `event` shows the owner at work. */
void rt_start_limit_renew (RtPlugin *plugin);
void rt_start_limit_notice (RtPlugin *plugin, const RtEvent *event);

/* Once a start has been refused, why. Else NULL. */
char *rt_start_limit_dup_problem (RtPlugin *plugin);
