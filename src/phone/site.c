#include "phone/site.h"

#include "api/operations.h"
#include "phone/exchange.h"
#include "phone/files.h"
#include "phone/listener.h"

#include <glib/gi18n.h>

#define API_PATH "/api/"
#define PAIR_PATH "/pair"
#define BEARER "Bearer "

#define MAX_API_BODY (1 << 20)
#define MAX_PAIR_BODY 1024
#define MAX_CALLS_PER_DEVICE 16

struct _RtSite
{
  GObject parent_instance;
  RtEngine *engine;
  RtDevices *devices;
  RtPairing *pairing;
  const RtReach *reach;
  SoupServer *server;
  RtListener *listener;
  GPtrArray *exchanges; /* Oldest first. */
};

G_DEFINE_FINAL_TYPE (RtSite, rt_site, G_TYPE_OBJECT)

static const char *const response_headers[][2] = {
  { "Content-Security-Policy",
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'" },
  { "Cache-Control", "no-store" },
  { "Cross-Origin-Opener-Policy", "same-origin" },
  { "Cross-Origin-Resource-Policy", "same-origin" },
  { "Referrer-Policy", "same-origin" },
  { "X-Content-Type-Options", "nosniff" },
};

static const char *
get_header (SoupServerMessage *message, const char *name)
{
  return soup_message_headers_get_one (soup_server_message_get_request_headers (message), name);
}

static gboolean
is_from_our_page (RtSite *self, SoupServerMessage *message)
{
  const char *host = get_header (message, "Host");
  const char *origin = get_header (message, "Origin");
  GSocketAddress *local = soup_server_message_get_local_address (message);
  g_autofree char *ours =
      host != NULL && local != NULL ? rt_reach_dup_origin (
          self->reach, host, g_inet_socket_address_get_address (G_INET_SOCKET_ADDRESS (local)))
                                    : NULL;

  return ours != NULL && (origin == NULL || g_str_equal (origin, ours));
}

/* The id of the device that sent it. Otherwise it is refused. */
static const char *
require_device (RtSite *self, SoupServerMessage *message)
{
  const char *header = get_header (message, "Authorization");
  const char *id = header != NULL && g_str_has_prefix (header, BEARER)
                       ? rt_devices_recognize (self->devices, header + strlen (BEARER))
                       : NULL;

  if (id == NULL)
    rt_exchange_refuse (message, SOUP_STATUS_UNAUTHORIZED, _ ("This device is not paired."));
  return id;
}

static void
chunk_cb (SoupServerMessage *message, GBytes *chunk, gpointer limit)
{
  GByteArray *body = g_object_get_data (G_OBJECT (message), "body");

  if (body->len + g_bytes_get_size (chunk) <= GPOINTER_TO_SIZE (limit))
    {
      g_byte_array_append (body, g_bytes_get_data (chunk, NULL), g_bytes_get_size (chunk));
      return;
    }
  g_signal_handlers_disconnect_by_func (message, chunk_cb, limit);
  rt_exchange_refuse (message, SOUP_STATUS_REQUEST_ENTITY_TOO_LARGE,
                      _ ("That is too long to send from a phone. The limit is 1 MiB."));
}

static void
gather_body (SoupServerMessage *message, gsize limit)
{
  g_object_set_data_full (G_OBJECT (message), "body", g_byte_array_new (),
                          (GDestroyNotify) g_byte_array_unref);
  g_signal_connect (message, "got-chunk", G_CALLBACK (chunk_cb), GSIZE_TO_POINTER (limit));
}

/* No body is kept unless its request has been let in. */
static void
started_cb (SoupServer *server, SoupServerMessage *message)
{
  soup_message_body_set_accumulate (soup_server_message_get_request_body (message), FALSE);
}

/* Runs before the body is read. Only a request that gets no status here reaches call_cb(). */
static void
admit_cb (SoupServer *server, SoupServerMessage *message, const char *path, GHashTable *query,
          gpointer user_data)
{
  const char *method = soup_server_message_get_method (message);
  gboolean is_pair = g_str_equal (path, PAIR_PATH);
  gboolean is_call = is_pair || g_str_has_prefix (path, API_PATH);

  for (guint i = 0; i < G_N_ELEMENTS (response_headers); i++)
    soup_message_headers_replace (soup_server_message_get_response_headers (message),
                                  response_headers[i][0], response_headers[i][1]);
  if (!is_from_our_page (user_data, message))
    rt_exchange_refuse (message, SOUP_STATUS_FORBIDDEN,
                        _ ("Open ratchet by the address that its Settings show."));
  else if (method != (is_call ? SOUP_METHOD_POST : SOUP_METHOD_GET))
    rt_exchange_refuse (message, SOUP_STATUS_METHOD_NOT_ALLOWED,
                        _ ("Operations take POST, and files take GET."));
  else if (!is_call)
    rt_phone_serve_file (message, path);
  else if (is_pair)
    gather_body (message, MAX_PAIR_BODY);
  else if (require_device (user_data, message) != NULL)
    gather_body (message, MAX_API_BODY);
}

/* Ends a device's calls, but for the newest `kept`. */
static void
cut_calls (RtSite *self, const char *device, guint kept, guint status, const char *text)
{
  for (guint i = self->exchanges->len, seen = 0; i-- > 0;)
    {
      RtExchange *exchange = self->exchanges->pdata[i];

      if (g_strcmp0 (rt_call_get_caller (rt_exchange_get_call (exchange))->name, device) == 0
          && ++seen > kept)
        rt_exchange_cut (exchange, status, text);
    }
}

static void
revoked_cb (RtSite *self, const char *device)
{
  cut_calls (self, device, 0, SOUP_STATUS_UNAUTHORIZED, _ ("This device is no longer paired."));
}

static void
over_cb (RtSite *self, RtExchange *exchange)
{
  g_ptr_array_remove (self->exchanges, exchange);
}

static void
paired_cb (GObject *call, GAsyncResult *result, gpointer user_data)
{
  GError *error = NULL;
  g_autofree char *token = g_task_propagate_pointer (G_TASK (result), &error);

  rt_call_finish (RT_CALL (call),
                  rt_json_take_object (rt_json_build ("token", rt_json_of_string (token), NULL)),
                  error);
}

static void
pair (RtSite *self, RtCall *call)
{
  g_autoptr (GTask) task = g_task_new (call, rt_call_get_cancellable (call), paired_cb, NULL);
  GError *error = NULL;
  const char *code = rt_call_require_string (call, "code", &error);

  if (code != NULL
      && rt_pairing_claim (self->pairing, code, rt_call_get_string (call, "name"), task, &error))
    rt_call_emit (call, rt_json_of_object (rt_pairing_get_request (self->pairing)));
  else
    g_task_return_error (task, error);
}

static JsonObject *
require_args (SoupServerMessage *message)
{
  GByteArray *body = g_object_get_data (G_OBJECT (message), "body");
  g_autoptr (GError) error = NULL;
  JsonObject *args = body->len > 0
                         ? rt_json_parse_request ((const char *) body->data, body->len, &error)
                         : json_object_new ();

  if (args == NULL)
    rt_exchange_refuse (message, SOUP_STATUS_BAD_REQUEST, error->message);
  return args;
}

static void
call_cb (SoupServer *server, SoupServerMessage *message, const char *path, GHashTable *query,
         gpointer user_data)
{
  RtSite *self = user_data;
  gboolean is_pair = g_str_equal (path, PAIR_PATH);

  /* Asked again: the device may have been revoked while its body came in. */
  RtCaller caller = { RT_CALLER_PHONE, is_pair ? NULL : require_device (self, message) };
  g_autoptr (JsonObject) args = is_pair || caller.name != NULL ? require_args (message) : NULL;
  g_autoptr (RtCall) call = args != NULL ? rt_call_new (self->engine, &caller, args) : NULL;
  g_autofree char *operation = NULL;
  RtExchange *exchange;

  if (call == NULL)
    return;
  exchange = rt_exchange_new (message, call);
  g_ptr_array_add (self->exchanges, exchange);
  g_signal_connect_swapped (exchange, "over", G_CALLBACK (over_cb), self);
  if (is_pair)
    {
      pair (self, call);
      return;
    }

  /* The oldest give way, since those are the ones that a lost connection left behind. */
  cut_calls (self, caller.name, MAX_CALLS_PER_DEVICE, SOUP_STATUS_SERVICE_UNAVAILABLE,
             _ ("This device has too many requests open."));
  operation = g_utf8_make_valid (path + strlen (API_PATH), -1);
  rt_operations_run (operation, call);
}

RtSite *
rt_site_new (RtEngine *engine, RtDevices *devices, RtPairing *pairing, const RtReach *reach)
{
  RtSite *self = g_object_new (RT_TYPE_SITE, NULL);

  self->engine = engine;
  self->devices = devices;
  self->pairing = pairing;
  self->reach = reach;
  self->server = soup_server_new (NULL, NULL);
  soup_server_add_early_handler (self->server, NULL, admit_cb, self, NULL);
  soup_server_add_handler (self->server, NULL, call_cb, self, NULL);
  g_signal_connect (self->server, "request-started", G_CALLBACK (started_cb), NULL);
  g_signal_connect_object (devices, "revoked", G_CALLBACK (revoked_cb), self, G_CONNECT_SWAPPED);
  self->listener = rt_listener_new (self->server, reach->socket, reach->certificate);
  return self;
}

static void
rt_site_finalize (GObject *object)
{
  RtSite *self = RT_SITE (object);

  g_ptr_array_unref (self->exchanges);
  rt_listener_free (self->listener);
  soup_server_disconnect (self->server);
  g_object_unref (self->server);
  G_OBJECT_CLASS (rt_site_parent_class)->finalize (object);
}

static void
rt_site_class_init (RtSiteClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_site_finalize;
}

static void
rt_site_init (RtSite *self)
{
  self->exchanges = g_ptr_array_new_with_free_func (g_object_unref);
}
