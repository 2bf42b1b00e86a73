/* What surrounds the window: its styles, its keys, and the ways in which it ends. */
#pragma once

#include "engine/engine.h"

/* Shows the window, and returns when it has closed. */
void rt_application_run (RtEngine *engine);
