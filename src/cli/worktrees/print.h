#pragma once

#include "base/json.h"

void rt_print_worktrees (JsonNode *result);

/* The files of a diff, with their counts. */
void rt_print_diff_summary (JsonNode *result);

/* What the owner should know of a diff. It goes to stderr, so that the diff stays a patch. */
void rt_print_diff_flags (JsonNode *result);

/* One compared file, as a unified diff. */
void rt_print_file_diff (JsonObject *file);

void rt_print_comments (JsonNode *result);
void rt_print_conversations (JsonNode *result);
