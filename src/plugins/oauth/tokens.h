/* The part that hands a plugin's tokens to its servers, and renews them. */
#pragma once

#include "plugins/parts/part.h"

G_DECLARE_FINAL_TYPE (RtTokensPart, rt_tokens_part, RT, TOKENS_PART, RtPart)

/* The GCancellables of the Connects under way, by server. The part cancels them when it stops. */
GHashTable *rt_tokens_part_get_connecting (RtTokensPart *self);
