/* The foot of a review while it has comments: all of them in a list, and the button that sends. */
#pragma once

#include "git/comments.h"

#include <adwaita.h>

#define RT_TYPE_DRAFTS_BAR (rt_drafts_bar_get_type ())
G_DECLARE_FINAL_TYPE (RtDraftsBar, rt_drafts_bar, RT, DRAFTS_BAR, AdwBin)

/* Signals: chosen (JsonObject *draft); sending (), the last chance to store what was typed. */
void rt_drafts_bar_set_comments (RtDraftsBar *self, RtComments *comments);
