/* Text from plugins on screen: always whole, and never markup. */
#pragma once

#include <adwaita.h>

#define RT_DIALOG_TEXT_WIDTH 420

void rt_list_set_placeholder (GtkListBox *list, const char *text);

/* Gives `list` a row for each line, and hides it if there is none. The same lines change nothing.
 */
void rt_list_set_lines (GtkListBox *list, const char *const *lines);
