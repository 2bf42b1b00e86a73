/* A library that few runs need is linked into a module of its own, since loading it and all that it
 * needs would cost every start several milliseconds. */
#pragma once

#include <glib.h>

/* Loads an installed module, once, and finds a function in it. Safe on any thread. */
gpointer rt_module_find (const char *module, const char *function, GError **error);
