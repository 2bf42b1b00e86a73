/* The one table of operations, which every interface but the window goes through. */
#pragma once

#include "api/call.h"

/* Who may read, and who speaks for the owner. */
#define RT_CALLERS_READING (RT_CALLER_OWNER | RT_CALLER_PHONE | RT_CALLER_PROGRAM)
#define RT_CALLERS_OWNING (RT_CALLER_OWNER | RT_CALLER_PHONE)

typedef struct
{
  const char *name;

  /* Returns the result, or NULL and an error. With neither, it will finish the call later. */
  JsonNode *(*run) (RtCall *call, GError **error);

  RtCallerKind callers;
  const char *permission; /* What a plugin needs, if `callers` has RT_CALLER_PLUGIN. Optional. */
} RtOperation;

/* Each domain's rows end with a NULL name. */
extern const RtOperation rt_engine_operations[];
extern const RtOperation rt_project_operations[];
extern const RtOperation rt_agent_operations[];
extern const RtOperation rt_transcript_operations[];
extern const RtOperation rt_worktree_operations[];
extern const RtOperation rt_plugin_operations[];
extern const RtOperation rt_plugin_source_operations[];
extern const RtOperation rt_catalog_operations[];
extern const RtOperation rt_sign_in_operations[];
extern const RtOperation rt_ask_operations[];
extern const RtOperation rt_budget_operations[];
extern const RtOperation rt_code_operations[];
extern const RtOperation rt_away_operations[];
extern const RtOperation rt_state_operations[];

/* Adds the rows of the one domain that lies above this folder, the phone. */
void rt_operations_extend (const RtOperation *rows);

/* Checks that the caller may, and runs it once all agents are listed. */
void rt_operations_run (const char *name, RtCall *call);
