/* What the owner is told about extras before Allow. */
#pragma once

#include "plugins/model/manifest.h"

/* The Allow line for what a hook or server runs. NULL for other extras. */
char *rt_extra_describe (const RtExtra *extra);

/* Lists each server, hook and credential by itself, so that a change to one asks again. */
void rt_extras_add_consent (RtManifest *manifest);
