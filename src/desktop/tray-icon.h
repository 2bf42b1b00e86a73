/* The tray's pictures. They travel as pixels, since a panel may not find our icon theme. */
#pragma once

#include "agents/agent.h"

/* An a(iiay): width, height and ARGB bytes, in several sizes. `group` is the most urgent
 * one that has an agent; RT_GROUP_DONE is at rest. */
GVariant *rt_tray_icon_get (RtAgentGroup group);
