/* A modal message or question. Enter and Escape both decline, so no stray key can accept. */
#pragma once

#include <gtk/gtk.h>

/* The most that an `extra` should take of a small screen. */
#define RT_DIALOG_EXTRA_HEIGHT 320

typedef struct
{
  const char *heading; /* Plain text, as is the body. */
  const char *body;    /* Optional. */
  GtkWidget *extra;    /* Optional, below the body. */
  const char *accept;  /* Such as "_Remove". Without it there is only Close. */
  gboolean destructive;
} RtDialog;

typedef void (*RtDialogFunc) (GtkWidget *parent, gpointer data);

/* Calls `accepted` if the owner accepts while `parent`, any widget in a window, still exists.
 * `destroy` frees `data` either way. All three may be NULL. Returns the dialog. */
GtkWindow *rt_dialog_show (GtkWidget *parent, const RtDialog *content, RtDialogFunc accepted,
                           gpointer data, GDestroyNotify destroy);
