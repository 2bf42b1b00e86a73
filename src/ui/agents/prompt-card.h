/* An open permission prompt, question or plan, with the ways to answer it. */
#pragma once

#include "agents/agent.h"

#include <gtk/gtk.h>

#define RT_TYPE_PROMPT_CARD (rt_prompt_card_get_type ())
G_DECLARE_FINAL_TYPE (RtPromptCard, rt_prompt_card, RT, PROMPT_CARD, GtkBox)

/* The prompt owns its card, so a half-made answer survives a look at another agent. */
GtkWidget *rt_prompt_card_get (RtAgent *agent, RtPrompt *prompt);
