/* The page's text in the engine's language. */
#pragma once

#include <gio/gio.h>

/* A JavaScript module with what gettext gives for each message in the scripts of `folder`:
 *
 *   singular: {id: text}, for those that are translated. A context goes before the id, with \4.
 *   plural: {id: [{from, text}]}, with an item for each count below 200 at which the form changes.
 *     Past that, a count takes the form of the one from 100 with the same last two digits. */
GBytes *rt_phone_make_messages (GResource *page, const char *folder);
