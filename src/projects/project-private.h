#pragma once

#include "projects/project.h"

/* `stored` holds "path" and the values. The project shares it with the list. */
RtProject *rt_project_new (JsonObject *stored);
JsonObject *rt_project_get_stored (RtProject *self);
