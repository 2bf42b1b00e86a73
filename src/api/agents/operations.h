#pragma once

#include "api/call.h"

/* The task in the arguments "folder", "prompt", "images" (base64), "label", "model" and "mode". */
RtTask *rt_call_dup_task (RtCall *call);
