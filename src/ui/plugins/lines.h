/* Text from plugins on screen: always whole, and never markup. */
#pragma once

#include "ui/widgets/box.h"

#include <adwaita.h>

#define RT_DIALOG_TEXT_WIDTH 420

/* Sets the text, and hides the label if that is NULL. */
void rt_label_show_text (GtkLabel *label, const char *text);

/* `subtitle` may be NULL. */
AdwActionRow *rt_plain_row_new (const char *title, const char *subtitle);

void rt_list_clear (GtkListBox *list);
void rt_list_set_placeholder (GtkListBox *list, const char *text);

/* Gives `list` a row for each line, and hides it if there is none. The same lines change nothing.
 */
void rt_list_set_lines (GtkListBox *list, const char *const *lines);

/* For a dialog over `parent`: as tall as `content`, until that would not fit and has to scroll. */
GtkWidget *rt_scroller_new (GtkWidget *parent, GtkWidget *content, int width);
