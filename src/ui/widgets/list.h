/* For lists that are filled from data. */
#pragma once

#include <adwaita.h>

void rt_list_clear (GtkListBox *list);

/* Its texts are revealed, and never read as markup. Either may be NULL. */
AdwActionRow *rt_plain_row_new (const char *title, const char *subtitle);

/* A flat button for the end of a row. `spoken` is its name to a screen reader. */
GtkWidget *rt_row_button_new (const char *icon, const char *tooltip, const char *spoken);
