/* What an agent needs from its owner, between its transcript and the composer: open prompts,
 * plugins' questions, the way out of a failure, work that goes on in the background. It hides when
 * there is nothing. */
#pragma once

#include "engine/engine.h"

#include <adwaita.h>

#define RT_TYPE_ATTENTION (rt_attention_get_type ())
G_DECLARE_FINAL_TYPE (RtAttention, rt_attention, RT, ATTENTION, AdwBin)

/* Call it again whenever the agent has changed. `refuge` takes the focus from a part that goes. */
void rt_attention_update (RtAttention *self, RtEngine *engine, RtAgent *agent, GtkWidget *refuge);

/* Focuses the oldest prompt or question, so that Tab leads to its buttons and Enter does nothing.
 */
gboolean rt_attention_focus (RtAttention *self);
