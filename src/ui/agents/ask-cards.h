/* Plugins' open questions, each with Reject and Approve. It hides when there is none, and
 * belongs inside an RtSteady. */
#pragma once

#include "engine/engine.h"

#include <adwaita.h>

#define RT_TYPE_ASK_CARDS (rt_ask_cards_get_type ())
G_DECLARE_FINAL_TYPE (RtAskCards, rt_ask_cards, RT, ASK_CARDS, GtkBox)

/* `asks` may be NULL. With `name_agents`, a card is headed by its agent and leads to it; else by
 * its plugin. `refuge` takes the focus from the last card that goes. */
void rt_ask_cards_update (RtAskCards *self, RtEngine *engine, JsonArray *asks, gboolean name_agents,
                          GtkWidget *refuge);

/* Focuses the oldest card, so that Tab leads to its buttons and Enter does nothing. */
gboolean rt_ask_cards_focus (RtAskCards *self);
