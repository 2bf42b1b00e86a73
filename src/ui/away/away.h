#pragma once

#include "ui/pages.h"

/* Shows while Away mode is on, and afterwards until the owner has seen what it did. */
#define RT_TYPE_AWAY_BAR (rt_away_bar_get_type ())
G_DECLARE_FINAL_TYPE (RtAwayBar, rt_away_bar, RT, AWAY_BAR, GtkBox)

void rt_away_bar_bind (RtAwayBar *self, RtAway *away);

/* Its switch, its rules, the list of commands and what it decided. */

void rt_away_dialog_present (GtkWindow *parent, RtAway *away);
