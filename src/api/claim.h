/* One engine owns a home at a time. */
#pragma once

#include <glib.h>

/* An engine hands the home over to one of a higher rank. */
typedef enum
{
  RT_RANK_ON_DEMAND,  /* Started by a command that needed one. */
  RT_RANK_SERVE,      /* `ratchet serve` */
  RT_RANK_BACKGROUND, /* A window that starts hidden, and so raises no other. */
  RT_RANK_WINDOW,
} RtRank;

/* Blocks until the home is ours. `ratchet serve` waits for a window to quit. Any other rival of
 * the same or a higher rank gives RT_ERROR_BUSY; a window that meets a window has raised it. */
gboolean rt_claim_home (RtRank rank, GError **error);

/* We answer on the socket now, so the next rival may ask. */
void rt_claim_end_turn (void);

void rt_claim_release (void);
