/* Where the owner writes to an agent: text, images and slash commands, kept as a draft.
 * Enter sends and Shift+Enter breaks the line. gtk_widget_grab_focus() puts the cursor in it. */
#pragma once

#include "agents/agent.h"

#include <gtk/gtk.h>

#define RT_TYPE_COMPOSER (rt_composer_get_type ())
G_DECLARE_FINAL_TYPE (RtComposer, rt_composer, RT, COMPOSER, GtkBox)

/* Signals:
 *   changed ()  rt_composer_is_ready() may give something new.
 *   submit ()   The owner sent it. An agent has the message by now, and the composer is empty.
 *               Without an agent, the handler takes it, and calls rt_composer_clear() on success.
 */

/* Makes it that agent's "Message" field, with its draft and commands. `agent` may be NULL. */
void rt_composer_set_agent (RtComposer *self, RtAgent *agent);

/* Makes it a taller "Prompt" field with no Send button, and the draft of that key. */
void rt_composer_set_draft_key (RtComposer *self, const char *key);

/* Whose slash commands it completes. May be NULL. */
void rt_composer_set_project_id (RtComposer *self, const char *project_id);

/* Whether it has something to send, and no image is still on its way. */
gboolean rt_composer_is_ready (RtComposer *self);

char *rt_composer_dup_text (RtComposer *self);

/* GBytes, for an RtMessage or RtTask. */
GPtrArray *rt_composer_dup_images (RtComposer *self, GError **error);

/* Empties it and its draft. */
void rt_composer_clear (RtComposer *self);
