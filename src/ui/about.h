#pragma once

#include <gtk/gtk.h>

void rt_about_present (GtkWindow *parent);
