/* Claude Code runs !`command` in a command's text before the model sees it, and never asks: it
 * fails the whole command unless allowed-tools grants that. So such commands are taken out of the
 * text, and the guard asks the owner and runs them. Those that only read stay where they are. */
#pragma once

#include <glib.h>

/* The text without them. They are added to `held`, which may be NULL and takes them. */
char *rt_inline_shells_hold (const char *markdown, GPtrArray *held);
