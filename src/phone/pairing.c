#include "phone/pairing.h"

#include "base/error.h"
#include "base/object.h"
#include "base/text.h"

#include <glib/gi18n.h>
#include <qrencode.h>

#define LINK_DIGITS 32
#define TYPED_LENGTH 8
#define NAME_CHARS 40
#define QR_MARGIN 4

/* Crockford's base 32, which has no I, L, O or U. */
#define ALPHABET "0123456789ABCDEFGHJKMNPQRSTVWXYZ"

struct _RtPairing
{
  GObject parent_instance;
  RtDevices *devices;
  JsonObject *offer;
  JsonObject *request;
  GTask *task;
  char *digests[2];
  guint tries;
  guint expiry;
  gint64 deadline; /* By the wall clock, since timers stand still while the PC sleeps. */
};

G_DEFINE_FINAL_TYPE (RtPairing, rt_pairing, G_TYPE_OBJECT)

static guint changed_signal;

RtPairing *
rt_pairing_new (RtDevices *devices)
{
  RtPairing *self = g_object_new (RT_TYPE_PAIRING, NULL);

  self->devices = g_object_ref (devices);
  return self;
}

/* Codes are compared by digest, so that the time taken tells nothing. Case, spaces, dashes and
 * letters that look like digits make no difference. */
static char *
digest_code (const char *code)
{
  g_autoptr (GString) plain = g_string_new (NULL);

  for (const char *c = code; *c != '\0'; c++)
    if (g_ascii_isalnum (*c))
      g_string_append_c (plain, g_ascii_toupper (*c));
  g_strdelimit (plain->str, "O", '0');
  g_strdelimit (plain->str, "IL", '1');
  return g_compute_checksum_for_string (G_CHECKSUM_SHA256, plain->str, -1);
}

static guint
pick_below (guint limit)
{
  g_autofree char *digits = rt_text_random_hex (12);

  return g_ascii_strtoull (digits, NULL, 16) % limit;
}

static char *
make_typed_code (void)
{
  GString *code = g_string_new (NULL);

  for (guint i = 0; i < TYPED_LENGTH; i++)
    g_string_append_c (code, ALPHABET[pick_below (strlen (ALPHABET))]);
  return g_string_free (g_string_insert_c (code, TYPED_LENGTH / 2, '-'), FALSE);
}

static JsonNode *
draw_qr (const char *link)
{
  QRcode *qr = QRcode_encodeString8bit (link, 0, QR_ECLEVEL_L);
  JsonArray *rows = json_array_new ();

  for (int y = -QR_MARGIN; qr != NULL && y < qr->width + QR_MARGIN; y++)
    {
      g_autofree char *row = g_strnfill (qr->width + 2 * QR_MARGIN, ' ');

      for (int x = 0; y >= 0 && y < qr->width && x < qr->width; x++)
        if (qr->data[y * qr->width + x] & 1)
          row[QR_MARGIN + x] = '#';
      json_array_add_string_element (rows, row);
    }
  QRcode_free (qr);
  return rt_json_take_array (rows);
}

static void
clear (RtPairing *self)
{
  g_autoptr (GTask) task = g_steal_pointer (&self->task);

  g_clear_handle_id (&self->expiry, g_source_remove);
  g_clear_pointer (&self->offer, json_object_unref);
  g_clear_pointer (&self->request, json_object_unref);
  for (guint i = 0; i < G_N_ELEMENTS (self->digests); i++)
    g_clear_pointer (&self->digests[i], g_free);
  if (task != NULL)
    g_task_return_new_error (task, RT_ERROR, RT_ERROR_REFUSED,
                             _ ("The pairing was not confirmed on the PC."));
}

void
rt_pairing_end (RtPairing *self)
{
  clear (self);
  g_signal_emit (self, changed_signal, 0);
}

static gboolean
expired_cb (gpointer data)
{
  RT_PAIRING (data)->expiry = 0;
  rt_pairing_end (data);
  return G_SOURCE_REMOVE;
}

void
rt_pairing_start (RtPairing *self, const char *url)
{
  g_autofree char *secret = rt_text_random_hex (LINK_DIGITS);
  g_autofree char *typed = make_typed_code ();
  g_autofree char *link = g_strdup_printf ("%s/#pair=%s", url, secret);

  clear (self);
  self->digests[0] = digest_code (secret);
  self->digests[1] = digest_code (typed);
  self->tries = 0;
  self->deadline = g_get_real_time () + RT_PAIRING_SECONDS * G_TIME_SPAN_SECOND;
  self->expiry = g_timeout_add_seconds (RT_PAIRING_SECONDS, expired_cb, self);
  self->offer = rt_json_build ("url", rt_json_of_string (url), "link", rt_json_of_string (link),
                               "code", rt_json_of_string (typed), "expiresAt",
                               rt_json_of_int (self->deadline / 1000), "qr", draw_qr (link), NULL);
  g_signal_emit (self, changed_signal, 0);
}

JsonObject *
rt_pairing_get_offer (RtPairing *self)
{
  return self->offer;
}

JsonObject *
rt_pairing_get_request (RtPairing *self)
{
  return self->request;
}

static void
hung_up_cb (RtPairing *self, GCancellable *cancellable)
{
  if (self->task != NULL && g_task_get_cancellable (self->task) == cancellable)
    rt_pairing_end (self);
}

gboolean
rt_pairing_claim (RtPairing *self, const char *code, const char *name, GTask *task, GError **error)
{
  g_autofree char *digest = digest_code (code);
  g_autofree char *shown =
      rt_text_summarize (rt_text_is_blank (name) ? _ ("Phone") : name, NAME_CHARS);
  g_autofree char *check = g_strdup_printf ("%04u", pick_below (10000));

  if (self->offer == NULL || g_get_real_time () > self->deadline)
    return rt_fail (error, RT_ERROR_REFUSED,
                    _ ("That code has been used or has run out. Start pairing again on the PC."));
  if (!g_str_equal (digest, self->digests[0]) && !g_str_equal (digest, self->digests[1]))
    {
      if (++self->tries < RT_PAIRING_TRIES)
        return rt_fail (error, RT_ERROR_REFUSED, _ ("That is not the code that the PC shows."));
      rt_pairing_end (self);
      return rt_fail (error, RT_ERROR_REFUSED,
                      _ ("Too many wrong codes. Start pairing again on the PC."));
    }
  g_clear_pointer (&self->offer, json_object_unref);
  self->request =
      rt_json_build ("name", rt_json_of_string (shown), "check", rt_json_of_string (check), NULL);
  self->task = g_object_ref (task);
  g_signal_connect_object (g_task_get_cancellable (task), "cancelled", G_CALLBACK (hung_up_cb),
                           self, G_CONNECT_SWAPPED);
  g_signal_emit (self, changed_signal, 0);
  return TRUE;
}

gboolean
rt_pairing_confirm (RtPairing *self, const char *check, GError **error)
{
  g_autoptr (GTask) task = NULL;
  char *token;

  if (self->request == NULL || !rt_json_string_is (self->request, "check", check))
    return rt_fail (error, RT_ERROR_NOT_FOUND,
                    _ ("That device is no longer waiting to be paired."));
  token = rt_devices_add (self->devices, rt_json_string (self->request, "name"), error);
  if (token != NULL)
    task = g_steal_pointer (&self->task);
  rt_pairing_end (self);
  if (task != NULL)
    g_task_return_pointer (task, token, g_free);
  return task != NULL;
}

static void
rt_pairing_finalize (GObject *object)
{
  clear (RT_PAIRING (object));
  g_object_unref (RT_PAIRING (object)->devices);
  G_OBJECT_CLASS (rt_pairing_parent_class)->finalize (object);
}

static void
rt_pairing_class_init (RtPairingClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_pairing_finalize;
  changed_signal = rt_signal_new ("changed", RT_TYPE_PAIRING, G_TYPE_NONE);
}

static void
rt_pairing_init (RtPairing *self)
{
}
