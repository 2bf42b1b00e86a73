#pragma once

#include <gtk/gtk.h>

/* A small square of an image file, decoded on a worker thread. */
GtkWidget *rt_thumbnail_new (const char *path, int size);
