/* What stands in the way of all agents: no Claude Code, no sign-in, a damaged file. It takes no
 * room while all is well. */
#pragma once

#include "settings/settings.h"

#include <adwaita.h>

#define RT_TYPE_WARNINGS (rt_warnings_get_type ())
G_DECLARE_FINAL_TYPE (RtWarnings, rt_warnings, RT, WARNINGS, AdwBin)

GtkWidget *rt_warnings_new (RtSettings *settings);
