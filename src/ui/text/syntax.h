#pragma once

#include <gtksourceview/gtksource.h>

/* A buffer whose colours follow dark mode. The first call starts GtkSourceView. */
GtkSourceBuffer *rt_syntax_buffer_new (void);

/* Highlights it, now or in a moment. `hint` is a file's name, or a language's as in Markdown. */
void rt_syntax_set_language (GtkSourceBuffer *buffer, const char *hint);
