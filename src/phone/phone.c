#include "phone/phone.h"

#include "base/error.h"
#include "base/object.h"
#include "base/paths.h"
#include "base/problems.h"
#include "phone/certificate.h"
#include "phone/forwarder.h"
#include "phone/operations.h"
#include "phone/site.h"
#include "phone/tailscale.h"
#include "process/environment.h"

#include <glib/gi18n.h>

#define SECTION "phone"

struct _RtPhone
{
  GObject parent_instance;
  RtEngine *engine; /* NULL once it has stopped. */
  RtDevices *devices;
  RtPairing *pairing;
  RtPhoneAlerts *alerts;
  RtReach *reach; /* While it is on. */
  RtSite *site;   /* While it is on, unless there is a problem. */
  RtForwarder *forwarder;
  char *problem;
  GTask *switching;
};

G_DEFINE_FINAL_TYPE (RtPhone, rt_phone, G_TYPE_OBJECT)

static guint changed_signal;

RtPhone *
rt_phone_for (RtEngine *engine)
{
  return g_object_get_data (G_OBJECT (engine), SECTION);
}

RtDevices *
rt_phone_get_devices (RtPhone *self)
{
  return self->devices;
}

RtPairing *
rt_phone_get_pairing (RtPhone *self)
{
  return self->pairing;
}

RtPhoneAlerts *
rt_phone_get_alerts (RtPhone *self)
{
  return self->alerts;
}

gboolean
rt_phone_is_on (RtPhone *self)
{
  return self->reach != NULL;
}

/* NULL while the page is off. */
static char *
dup_url (RtPhone *self)
{
  return self->reach != NULL ? rt_reach_dup_url (self->reach) : NULL;
}

static char *
dup_status_line (RtPhone *self, const char *url)
{
  if (self->switching != NULL)
    return g_strdup (_ ("One moment…"));
  if (self->problem != NULL)
    return g_strdup (self->problem);
  return url != NULL ? g_strdup_printf (_ ("On at %s"), url)
                     : g_strdup (_ ("Off · no port is open"));
}

JsonObject *
rt_phone_to_json (RtPhone *self)
{
  JsonObject *json = self->reach != NULL ? rt_reach_to_json (self->reach) : json_object_new ();
  g_autofree char *url = dup_url (self);
  g_autofree char *status = dup_status_line (self, url);
  g_autofree char *fingerprint = self->reach != NULL && self->reach->certificate != NULL
                                     ? rt_certificate_dup_fingerprint (self->reach->certificate)
                                     : NULL;

  json_object_set_boolean_member (json, "on", rt_phone_is_on (self));
  json_object_set_boolean_member (json, "busy", self->switching != NULL);
  json_object_set_member (json, "url", rt_json_of_string (url));
  json_object_set_member (json, "fingerprint", rt_json_of_string (fingerprint));
  json_object_set_member (json, "problem", rt_json_of_string (self->problem));
  json_object_set_string_member (json, "status", status);
  return json;
}

static void
close_site (RtPhone *self)
{
  g_clear_object (&self->forwarder);
  g_clear_object (&self->site);
  g_clear_pointer (&self->problem, g_free);
  rt_pairing_end (self->pairing);
  if (self->reach != NULL)
    g_clear_object (&self->reach->socket);
}

static void
turn_off (RtPhone *self)
{
  close_site (self);
  g_clear_pointer (&self->reach, rt_reach_free);
}

static gboolean
save (RtPhone *self, const RtReach *reach, GError **error)
{
  g_autoptr (JsonObject) section = reach != NULL ? rt_reach_to_json (reach) : json_object_new ();

  json_object_set_boolean_member (section, "on", reach != NULL);
  json_object_set_member (section, "serveUrl",
                          rt_json_of_string (reach != NULL ? reach->serve_url : NULL));
  return rt_settings_set_section (rt_engine_get_settings (self->engine), SECTION, section, error);
}

/* Takes `error`. */
static void
end_switch (RtPhone *self, GError *error)
{
  g_autoptr (GTask) task = g_steal_pointer (&self->switching);

  if (error != NULL || self->engine == NULL || !save (self, self->reach, &error))
    turn_off (self);
  g_signal_emit (self, changed_signal, 0);
  rt_task_return (task, error);
}

static void
set_problem (RtPhone *self, const char *cause)
{
  g_free (self->problem);
  self->problem =
      cause != NULL ? g_strdup_printf (_ ("The phone page cannot be reached. %s"), cause) : NULL;
}

static void
forwarder_changed_cb (RtPhone *self)
{
  const char *cause = rt_forwarder_get_problem (self->forwarder);

  if (self->switching != NULL)
    end_switch (self, cause != NULL ? g_error_new_literal (RT_ERROR, RT_ERROR_SETUP, cause) : NULL);
  else
    {
      set_problem (self, cause);
      g_signal_emit (self, changed_signal, 0);
    }
}

static void
open_site (RtPhone *self)
{
  self->site = rt_site_new (self->engine, self->devices, self->pairing, self->reach);
  if (self->reach->serve_url == NULL)
    return;
  self->forwarder = rt_forwarder_new (self->reach->serve_url,
                                      g_inet_socket_address_get_port (self->reach->address));
  g_signal_connect_object (self->forwarder, "changed", G_CALLBACK (forwarder_changed_cb), self,
                           G_CONNECT_SWAPPED);
}

static void
listen_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  g_autoptr (RtReach) reach = data;
  GError *error = NULL;

  if (rt_reach_listen (reach, &error) && reach->way == RT_WAY_TAILSCALE)
    reach->serve_url =
        rt_tailscale_find_url (g_inet_socket_address_get_port (reach->address), &error);
  if (error != NULL)
    g_clear_pointer (&reach, rt_reach_free);
  rt_task_return_pointer (task, g_steal_pointer (&reach), (GDestroyNotify) rt_reach_free, error);
}

static void
listening_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  RtPhone *self = RT_PHONE (source);
  GError *error = NULL;

  self->reach = g_task_propagate_pointer (G_TASK (result), &error);
  if (self->reach != NULL && self->engine != NULL)
    open_site (self);
  if (self->forwarder == NULL)
    end_switch (self, error);
}

void
rt_phone_switch_async (RtPhone *self, JsonObject *wanted, GAsyncReadyCallback callback,
                       gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, callback, user_data);
  g_autoptr (GTask) work = NULL;
  GError *error = NULL;
  g_autoptr (RtReach) reach = wanted != NULL ? rt_reach_new (wanted, &error) : NULL;

  if (error == NULL && self->switching != NULL)
    rt_fail (&error, RT_ERROR_REFUSED, _ ("The phone page is being switched. Try again shortly."));
  if (error != NULL || !save (self, NULL, &error))
    {
      g_task_return_error (task, error);
      return;
    }
  turn_off (self);
  if (reach != NULL)
    {
      self->switching = g_steal_pointer (&task);
      work = g_task_new (self, NULL, listening_cb, NULL);
      g_task_set_task_data (work, g_steal_pointer (&reach), NULL);
      rt_environment_run_in_thread (work, listen_thread);
    }
  else
    g_task_return_boolean (task, TRUE);
  g_signal_emit (self, changed_signal, 0);
}

gboolean
rt_phone_switch_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

gboolean
rt_phone_start_pairing (RtPhone *self, GError **error)
{
  g_autofree char *url = dup_url (self);

  if (self->site == NULL || self->problem != NULL)
    return rt_fail (error, RT_ERROR_REFUSED, "%s",
                    self->problem != NULL
                        ? self->problem
                        : _ ("The phone page is off. Turn it on with “ratchet phone on”."));
  if (!rt_devices_check_room (self->devices, error))
    return FALSE;
  rt_pairing_start (self->pairing, url);
  return TRUE;
}

/* At the same address, since a phone keeps its token by that. */
static void
resume (RtPhone *self, JsonObject *section)
{
  g_autoptr (GError) error = NULL;

  self->reach = rt_reach_new (section, &error);
  if (self->reach != NULL)
    self->reach->serve_url = g_strdup (rt_json_string (section, "serveUrl"));
  if (self->reach != NULL && rt_reach_listen (self->reach, &error))
    {
      open_site (self);
      return;
    }
  set_problem (self, error->message);
  rt_problem_report ("%s", self->problem);
}

/* The port must be free before the next engine gets the home. */
static void
event_cb (RtPhone *self, RtEvent *event)
{
  if (!g_str_equal (event->name, "ratchet.stopping"))
    return;
  rt_phone_alerts_stop (self->alerts);
  self->engine = NULL;
  if (self->switching != NULL && self->forwarder != NULL)
    end_switch (self, NULL);
  close_site (self);
}

void
rt_phone_attach (RtEngine *engine)
{
  RtPhone *self = g_object_new (RT_TYPE_PHONE, NULL);
  g_autofree char *path = rt_home_path ("phone-devices.json", NULL);
  JsonObject *section = rt_settings_get_section (rt_engine_get_settings (engine), SECTION);

  self->engine = engine;
  self->devices = rt_devices_new (path);
  self->pairing = rt_pairing_new (self->devices);
  g_object_set_data_full (G_OBJECT (engine), SECTION, self, g_object_unref);
  self->alerts = rt_phone_alerts_new (engine, (RtPageUrlFunc) dup_url, self);
  g_signal_connect_object (rt_engine_get_bus (engine), "event", G_CALLBACK (event_cb), self,
                           G_CONNECT_SWAPPED);
  rt_operations_extend (rt_phone_operations);
  if (rt_json_bool (section, "on"))
    resume (self, section);
}

static void
rt_phone_finalize (GObject *object)
{
  RtPhone *self = RT_PHONE (object);

  g_clear_pointer (&self->reach, rt_reach_free);
  g_object_unref (self->alerts);
  g_object_unref (self->pairing);
  g_object_unref (self->devices);
  G_OBJECT_CLASS (rt_phone_parent_class)->finalize (object);
}

static void
rt_phone_class_init (RtPhoneClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_phone_finalize;
  changed_signal = rt_signal_new ("changed", RT_TYPE_PHONE, G_TYPE_NONE);
}

static void
rt_phone_init (RtPhone *self)
{
}
