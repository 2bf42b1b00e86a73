#pragma once

#include "api/call.h"

/* plugins.askToRun {"name", "command", "shells"} → {"approved"}: asks the owner whether the inline
 * commands of a plugin's command may run for the calling agent. It runs nothing itself. */
JsonNode *rt_call_ask_to_run (RtCall *call, GError **error);
