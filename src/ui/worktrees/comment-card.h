/* One draft comment, always open to typing. It is stored as it is typed, and a blank one is none.
 */
#pragma once

#include "git/comments.h"

#include <gtk/gtk.h>

#define RT_TYPE_COMMENT_CARD (rt_comment_card_get_type ())
G_DECLARE_FINAL_TYPE (RtCommentCard, rt_comment_card, RT, COMMENT_CARD, GtkBox)

/* `draft` is one of rt_comments_get_drafts(), or for a new one the same without "id" and "text".
 * Signal: finished (), when the keyboard should go back to the diff. */
RtCommentCard *rt_comment_card_new (RtComments *comments, JsonObject *draft);

/* It has an "id" while it is stored. */
JsonObject *rt_comment_card_get_draft (RtCommentCard *self);

/* An outdated comment's line has changed, or is no longer in the diff. */
void rt_comment_card_set_outdated (RtCommentCard *self, gboolean outdated);

/* Stores at once what was typed in the last moment. */
void rt_comment_card_store (RtCommentCard *self);

/* Whether there is nothing in it to keep. */
gboolean rt_comment_card_is_blank (RtCommentCard *self);
