/* A span of the day, such as 22:00-07:00. It may cross midnight. */
#pragma once

#include <glib.h>

typedef struct
{
  int from; /* Minutes since midnight. */
  int until;
} RtHours;

/* Minutes may be left out, as in 22-7. */
gboolean rt_hours_parse (const char *text, RtHours *hours, GError **error);

/* The minutes from `minute` of the day to the span's end, or 0 if it lies outside. */
int rt_hours_get_remaining (const RtHours *self, int minute);
