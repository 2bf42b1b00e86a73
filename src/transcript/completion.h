#pragma once

#include "base/json.h"

/* The slash commands of a project that fit what is typed, as in offers.h. The array borrows them.
 *
 * While the text is a slash and part of a name, these are the names that start with it, and then
 * those that hold it. After a whole name and a space it is that one command, for its hint. */
GPtrArray *rt_complete_command (const char *project_id, const char *text);
