/* The operations behind a code plugin's `api`. */
#pragma once

#include "api/call.h"

/* From now on, the engine's code plugins reach the table of operations. */
void rt_code_operations_offer (RtEngine *engine);

/* The plugin that calls. NULL and an error once its code has ended. */
RtPlugin *rt_call_get_calling_plugin (RtCall *call, GError **error);

/* run.c */
JsonNode *rt_code_operation_run (RtCall *call, GError **error);

/* agents.c */
JsonNode *rt_code_operation_start_agent (RtCall *call, GError **error);
JsonNode *rt_code_operation_start_worktree (RtCall *call, GError **error);
JsonNode *rt_code_operation_list_started (RtCall *call, GError **error);
JsonNode *rt_code_operation_merge (RtCall *call, GError **error);
