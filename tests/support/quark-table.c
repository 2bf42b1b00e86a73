/* GLib abandons its first table of quarks when it outgrows it, on purpose, and a large GTK program
 * does. The stack of that allocation names only g_malloc(), so no suppression can single it out.
 * Sanitized builds of the window keep it reachable here. */
#include <stddef.h>

#define TABLE_BYTES (2048 * sizeof (char *))

static const volatile void *volatile table;

void __sanitizer_malloc_hook (const volatile void *pointer, size_t size);

/* The table is made while GLib loads, before anything else of its size. */
__attribute__ ((no_sanitize ("address", "undefined"))) void
__sanitizer_malloc_hook (const volatile void *pointer, size_t size)
{
  if (table == NULL && size == TABLE_BYTES)
    table = pointer;
}
