/* One changed file in a review's list: how it changed, its name, its marks and its size. */
#pragma once

#include "git/change.h"
#include "git/comments.h"

#include <gtk/gtk.h>

#define RT_TYPE_FILE_ROW (rt_file_row_get_type ())
G_DECLARE_FINAL_TYPE (RtFileRow, rt_file_row, RT, FILE_ROW, GtkBox)

GtkWidget *rt_file_row_new (RtComments *comments);
void rt_file_row_set_change (RtFileRow *self, RtChange *change);
