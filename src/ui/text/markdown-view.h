/* Selectable Markdown: see markdown.h. A long text ends in a button for more of it. */
#pragma once

#include <gtk/gtk.h>

GtkWidget *rt_markdown_view_new (const char *text);
