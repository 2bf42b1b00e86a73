/* The sections of the Settings page. page.c lists them. */
#pragma once

#include "ui/pages.h"

/* Gives an AdwPreferencesGroup. */
typedef GtkWidget *(*RtSectionFunc) (RtEngine *engine);

GtkWidget *rt_claude_section_new (RtEngine *engine);
GtkWidget *rt_projects_section_new (RtEngine *engine);
GtkWidget *rt_notifications_section_new (RtEngine *engine);
GtkWidget *rt_phone_section_new (RtEngine *engine);
GtkWidget *rt_phone_alerts_section_new (RtEngine *engine);
GtkWidget *rt_desktop_section_new (RtEngine *engine);
