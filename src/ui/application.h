/* What surrounds the window: its styles, its keys, and the ways in which it ends. */
#pragma once

#include "engine/engine.h"

/* Returns when the owner quits. In the `background` it starts with no window. */
void rt_application_run (RtEngine *engine, gboolean background);
