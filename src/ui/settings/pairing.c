#include "ui/settings/pairing.h"

#include "ui/widgets/box.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/toast.h"

#include <glib/gi18n.h>

#define QR_SIZE 240

/* A dialog, and the offer or request that it is about. Neither outlasts the other. */
typedef struct
{
  GtkWidget *parent;
  RtPairing *pairing;
  JsonObject *subject;
  GtkWindow *dialog;
  gulong handler;
} Step;

static gboolean
is_current (Step *self)
{
  return self->subject == rt_pairing_get_offer (self->pairing)
         || self->subject == rt_pairing_get_request (self->pairing);
}

static void
closed_cb (Step *self)
{
  g_clear_signal_handler (&self->handler, self->pairing);
  if (is_current (self))
    rt_pairing_end (self->pairing);
}

static void
step_free (gpointer data)
{
  Step *self = data;

  closed_cb (self);
  json_object_unref (self->subject);
  g_object_unref (self->pairing);
  g_object_unref (self->parent);
  g_free (self);
}

static void
accepted_cb (GtkWidget *parent, gpointer data)
{
  Step *self = data;
  g_autoptr (GError) error = NULL;

  g_clear_signal_handler (&self->handler, self->pairing);
  if (rt_pairing_confirm (self->pairing, rt_json_string (self->subject, "check"), &error))
    rt_toast (parent, _ ("Paired “%s”"), rt_json_string (self->subject, "name"));
  else
    rt_show_error (parent, _ ("Cannot Pair"), error);
}

static void ask_about_request (GtkWidget *parent, RtPairing *pairing);

static void
changed_cb (Step *self)
{
  GtkWindow *dialog = self->dialog;

  if (is_current (self))
    return;
  g_clear_signal_handler (&self->handler, self->pairing);
  if (rt_pairing_get_request (self->pairing) != NULL)
    ask_about_request (self->parent, self->pairing);
  else
    rt_toast (self->parent, _ ("The pairing has ended"));
  gtk_window_close (dialog);
}

static void
show_step (GtkWidget *parent, RtPairing *pairing, JsonObject *subject, const RtDialog *content)
{
  Step *self = g_new (Step, 1);

  *self = (Step){ g_object_ref (parent), g_object_ref (pairing), json_object_ref (subject) };
  self->handler = g_signal_connect_swapped (pairing, "changed", G_CALLBACK (changed_cb), self);
  self->dialog = rt_dialog_show (parent, content, accepted_cb, self, step_free);
  g_signal_connect_swapped (self->dialog, "response::close", G_CALLBACK (closed_cb), self);
}

static GtkWidget *
create_code_label (const char *code)
{
  return g_object_new (GTK_TYPE_LABEL, "label", code, "css-classes",
                       (const char *[]){ "title-1", "numeric", NULL }, NULL);
}

static void
ask_about_request (GtkWidget *parent, RtPairing *pairing)
{
  JsonObject *request = rt_pairing_get_request (pairing);
  g_autofree char *heading = g_strdup_printf (_ ("Pair “%s”?"), rt_json_string (request, "name"));

  show_step (parent, pairing, request,
             &(RtDialog){ heading,
                          _ ("It will be able to start and answer agents as you. Pair it only if "
                             "your device shows this number."),
                          create_code_label (rt_json_string (request, "check")), _ ("_Pair") });
}

/* Black on white in any style, in whole pixels. */
static void
draw_qr (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer rows)
{
  int count = MAX (rt_json_length (rows), 1);
  int size = MAX (MIN (width, height) / count, 1);
  int left = (width - count * size) / 2;
  int top = (height - count * size) / 2;

  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_paint (cr);
  cairo_set_source_rgb (cr, 0, 0, 0);
  for (int y = 0; y < (int) rt_json_length (rows); y++)
    for (int x = 0; x < count; x++)
      if (rt_json_string_at (rows, y)[x] == '#')
        cairo_rectangle (cr, left + x * size, top + y * size, size, size);
  cairo_fill (cr);
}

static GtkWidget *
create_codes (JsonObject *offer)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 12);
  GtkWidget *qr =
      g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", QR_SIZE, "content-height", QR_SIZE,
                    "halign", GTK_ALIGN_CENTER, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (qr), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("QR code"),
                                  -1);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (qr), draw_qr,
                                  json_array_ref (rt_json_array (offer, "qr")),
                                  (GDestroyNotify) json_array_unref);
  gtk_box_append (GTK_BOX (box), qr);
  g_object_set (rt_box_add_text (GTK_BOX (box), rt_json_string (offer, "url"), "path"), "xalign",
                0.5, "justify", GTK_JUSTIFY_CENTER, NULL);
  gtk_box_append (GTK_BOX (box), create_code_label (rt_json_string (offer, "code")));
  return box;
}

void
rt_pairing_dialog_show (GtkWidget *parent, RtPhone *phone)
{
  RtPairing *pairing = rt_phone_get_pairing (phone);
  g_autoptr (GError) error = NULL;
  JsonObject *offer;

  if (!rt_phone_start_pairing (phone, &error))
    {
      rt_show_error (parent, _ ("Cannot Pair"), error);
      return;
    }
  offer = rt_pairing_get_offer (pairing);
  show_step (
      parent, pairing, offer,
      &(RtDialog){
          _ ("Pair a Device"),
          _ ("Scan this with the phone’s camera, or open the address and type the code. It works once, within 5 minutes."),
          create_codes (offer) });
}
