/* A plugin's program under a keeper. */
#pragma once

#include "plugins/parts/part.h"
#include "process/kept.h"

/* Sends its output to the plugin's log. */
void rt_program_log_output (RtKept *kept, RtPlugin *plugin);

/* Such as "exited with code 1". */
char *rt_program_describe_exit (RtKept *kept);
