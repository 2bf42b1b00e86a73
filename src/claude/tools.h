/* What Claude Code's tool calls mean, in the owner's words. */
#pragma once

#include "base/json.h"

/* What the call is about: its command, file, pattern or address. NULL if the tool is unknown. */
const char *rt_tool_get_subject (const char *tool, JsonObject *input);

/* The tool's name, or a plain word where that name would tell the owner nothing. An MCP
 * server's tool reads "search (docs)". */
char *rt_tool_dup_title (const char *tool);

/* One short line, such as "Editing main.c". */
char *rt_tool_describe (const char *tool, JsonObject *input);

gboolean rt_tool_edits_files (const char *tool);
