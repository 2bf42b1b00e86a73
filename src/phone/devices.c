#include "phone/devices.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/object.h"
#include "base/store.h"
#include "base/text.h"

#include <glib/gi18n.h>

#define FORMAT 1
#define ID_DIGITS 8
#define TOKEN_DIGITS 64
#define SEEN_PRECISION_MS (60 * 1000)

struct _RtDevices
{
  GObject parent_instance;
  char *path;
  JsonObject *stored;
};

G_DEFINE_FINAL_TYPE (RtDevices, rt_devices, G_TYPE_OBJECT)

static guint changed_signal;
static guint revoked_signal;

RtDevices *
rt_devices_new (const char *path)
{
  RtDevices *self = g_object_new (RT_TYPE_DEVICES, NULL);

  self->path = g_strdup (path);
  return self;
}

static JsonArray *
get_all (RtDevices *self)
{
  return rt_json_array (self->stored, "devices");
}

/* A new array of them all, to change. */
static JsonArray *
load (RtDevices *self, GError **error)
{
  JsonArray *devices;

  if (self->stored == NULL)
    self->stored = rt_store_load (self->path, FORMAT, error);
  if (self->stored == NULL)
    return NULL;
  devices = json_array_new ();
  for (guint i = 0; i < rt_json_length (get_all (self)); i++)
    if (rt_json_string (rt_json_object_at (get_all (self), i), "id") != NULL)
      json_array_add_element (devices, rt_json_of_object (rt_json_object_at (get_all (self), i)));
  return devices;
}

static gboolean
save (RtDevices *self, JsonArray *devices, GError **error)
{
  g_autoptr (JsonObject) stored = rt_json_build ("devices", rt_json_of_array (devices), NULL);

  if (!rt_store_save (self->path, FORMAT, stored, error))
    return FALSE;
  json_object_unref (self->stored);
  self->stored = g_steal_pointer (&stored);
  g_signal_emit (self, changed_signal, 0);
  return TRUE;
}

static char *
dup_status_line (JsonObject *device)
{
  g_autoptr (GDateTime) seen =
      g_date_time_new_from_unix_local (rt_json_int (device, "seenAt") / 1000);

  return seen != NULL ? g_date_time_format (seen, _ ("Last seen %-d %B, %H:%M")) : g_strdup ("");
}

JsonArray *
rt_devices_list (RtDevices *self, GError **error)
{
  g_autoptr (JsonArray) devices = load (self, error);
  JsonArray *list = devices != NULL ? json_array_new () : NULL;

  for (guint i = 0; i < rt_json_length (devices); i++)
    {
      JsonObject *device = rt_json_object_at (devices, i);
      g_autofree char *status = dup_status_line (device);

      json_array_add_object_element (
          list, rt_json_build ("id", rt_json_of_string (rt_json_string (device, "id")), "name",
                               rt_json_of_string (rt_json_string (device, "name")), "pairedAt",
                               rt_json_of_int (rt_json_int (device, "pairedAt")), "seenAt",
                               rt_json_of_int (rt_json_int (device, "seenAt")), "status",
                               rt_json_of_string (status), NULL));
    }
  return list;
}

static char *
hash_token (const char *token)
{
  return g_compute_checksum_for_string (G_CHECKSUM_SHA256, token, -1);
}

gboolean
rt_devices_check_room (RtDevices *self, GError **error)
{
  g_autoptr (JsonArray) devices = load (self, error);

  return devices != NULL
         && (rt_json_length (devices) < RT_MAX_DEVICES
             || rt_fail (error, RT_ERROR_REFUSED,
                         _ ("%d devices are paired already. Revoke one first."), RT_MAX_DEVICES));
}

char *
rt_devices_add (RtDevices *self, const char *name, GError **error)
{
  g_autoptr (JsonArray) devices = load (self, error);
  g_autofree char *id = rt_text_random_hex (ID_DIGITS);
  g_autofree char *token = rt_text_random_hex (TOKEN_DIGITS);
  g_autofree char *hash = hash_token (token);
  gint64 now = rt_clock_now ();

  if (devices == NULL || !rt_devices_check_room (self, error))
    return NULL;
  json_array_add_object_element (
      devices, rt_json_build ("id", rt_json_of_string (id), "name", rt_json_of_string (name),
                              "tokenHash", rt_json_of_string (hash), "pairedAt",
                              rt_json_of_int (now), "seenAt", rt_json_of_int (now), NULL));
  return save (self, devices, error) ? g_steal_pointer (&token) : NULL;
}

const char *
rt_devices_recognize (RtDevices *self, const char *token)
{
  g_autoptr (JsonArray) devices = load (self, NULL);
  g_autofree char *hash = hash_token (token);
  gint64 now = rt_clock_now ();

  for (guint i = 0; i < rt_json_length (devices); i++)
    {
      JsonObject *device = rt_json_object_at (devices, i);

      if (!rt_json_string_is (device, "tokenHash", hash))
        continue;
      if (ABS (now - rt_json_int (device, "seenAt")) > SEEN_PRECISION_MS)
        {
          json_object_set_int_member (device, "seenAt", now);
          rt_store_save_later (self->path, FORMAT, self->stored);
          g_signal_emit (self, changed_signal, 0);
        }
      return rt_json_string (device, "id");
    }
  return NULL;
}

gboolean
rt_devices_revoke (RtDevices *self, const char *id, GError **error)
{
  g_autoptr (JsonArray) devices = load (self, error);
  g_autofree char *found = NULL;

  if (devices == NULL)
    return FALSE;
  for (guint i = rt_json_length (devices); *id != '\0' && i-- > 0;)
    {
      const char *candidate = rt_json_string (rt_json_object_at (devices, i), "id");

      if (!g_str_has_prefix (candidate, id))
        continue;
      if (found != NULL)
        return rt_fail (error, RT_ERROR_USAGE,
                        _ ("“%s” fits more than one device. Give more of the id."), id);
      found = g_strdup (candidate);
      json_array_remove_element (devices, i);
    }
  if (found == NULL)
    return rt_fail (error, RT_ERROR_NOT_FOUND,
                    _ ("There is no device “%s”. “ratchet phone list” shows them."), id);
  if (!save (self, devices, error))
    return FALSE;
  g_signal_emit (self, revoked_signal, 0, found);
  return TRUE;
}

static void
rt_devices_finalize (GObject *object)
{
  RtDevices *self = RT_DEVICES (object);

  g_free (self->path);
  g_clear_pointer (&self->stored, json_object_unref);
  G_OBJECT_CLASS (rt_devices_parent_class)->finalize (object);
}

static void
rt_devices_class_init (RtDevicesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_devices_finalize;
  changed_signal = rt_signal_new ("changed", RT_TYPE_DEVICES, G_TYPE_NONE);
  revoked_signal = rt_signal_new ("revoked", RT_TYPE_DEVICES, G_TYPE_STRING);
}

static void
rt_devices_init (RtDevices *self)
{
}
