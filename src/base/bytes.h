#pragma once

#include <glib.h>

/* g_bytes_new_take() for what may be tens of megabytes, which a thread then gives back to the
 * kernel: that takes too long for the main loop. */
GBytes *rt_bytes_new_take (gpointer data, gsize size);

/* The same for a string, with a newline in place of its end. */
GBytes *rt_bytes_take_line (char *text);
