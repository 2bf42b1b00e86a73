/* The main window: a sidebar, and the pages of ui/pages.h. */
#pragma once

#include "ui/pages.h"

#define RT_TYPE_WINDOW (rt_window_get_type ())
G_DECLARE_FINAL_TYPE (RtWindow, rt_window, RT, WINDOW, AdwApplicationWindow)

GtkWindow *rt_window_new (GtkApplication *application, RtEngine *engine);
