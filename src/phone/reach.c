#include "phone/reach.h"

#include "base/error.h"
#include "phone/certificate.h"

#include <glib/gi18n.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>

#define DEFAULT_PORT 7428

static const char *const way_names[] = {
  [RT_WAY_TAILSCALE] = "tailscale", [RT_WAY_LAN] = "lan", [RT_WAY_LOCAL] = "local"
};

/* The IP address and the port in "ADDRESS[:PORT]". */
static GInetSocketAddress *
parse_address (const char *text)
{
  g_autofree char *url = g_strconcat ("//", text, NULL);
  g_autofree char *host = NULL;
  g_autoptr (GInetAddress) ip = NULL;
  int port;

  if (strpbrk (text, "/?#@%") != NULL
      || !g_uri_split (url, G_URI_FLAGS_NONE, NULL, NULL, &host, &port, NULL, NULL, NULL, NULL))
    return NULL;
  ip = g_inet_address_new_from_string (g_ascii_strcasecmp (host, "localhost") == 0 ? "127.0.0.1"
                                                                                   : host);
  return ip != NULL ? G_INET_SOCKET_ADDRESS (
             g_inet_socket_address_new (ip, port >= 0 ? port : DEFAULT_PORT))
                    : NULL;
}

RtReach *
rt_reach_new (JsonObject *json, GError **error)
{
  g_autoptr (RtReach) self = g_new0 (RtReach, 1);
  const char *listen = rt_json_string (json, "listen");
  gboolean lan = rt_json_string_is (json, "way", way_names[RT_WAY_LAN]);
  gboolean tailscale = rt_json_string_is (json, "way", way_names[RT_WAY_TAILSCALE]);
  GInetAddress *ip;
  g_autofree char *ip_text = NULL;

  self->address = parse_address (listen != NULL ? listen : lan ? "0.0.0.0" : "127.0.0.1");
  if (self->address == NULL)
    {
      rt_fail (error, RT_ERROR_USAGE,
               _ ("“%s” is not an IP address with a port, such as 192.168.1.20:%d"), listen,
               DEFAULT_PORT);
      return NULL;
    }
  ip = g_inet_socket_address_get_address (self->address);
  ip_text = g_inet_address_to_string (ip);
  if (tailscale && !g_str_equal (ip_text, "127.0.0.1"))
    {
      rt_fail (error, RT_ERROR_USAGE, _ ("Behind Tailscale, ratchet listens on 127.0.0.1 only"));
      return NULL;
    }
  if (lan || !g_inet_address_get_is_loopback (ip))
    self->way = RT_WAY_LAN;
  else
    self->way = tailscale || listen == NULL ? RT_WAY_TAILSCALE : RT_WAY_LOCAL;
  return g_steal_pointer (&self);
}

static char *
join (const char *scheme, GInetAddress *ip, guint16 port)
{
  g_autofree char *host = g_inet_address_to_string (ip);

  return g_uri_join (G_URI_FLAGS_NONE, scheme, NULL, host, port, "", NULL, NULL);
}

static char *
dup_listen (const RtReach *self)
{
  g_autofree char *url = join ("http", g_inet_socket_address_get_address (self->address),
                               g_inet_socket_address_get_port (self->address));

  return g_strdup (url + strlen ("http://"));
}

JsonObject *
rt_reach_to_json (const RtReach *self)
{
  g_autofree char *listen = dup_listen (self);

  return rt_json_build ("way", rt_json_of_string (way_names[self->way]), "listen",
                        rt_json_of_string (listen), NULL);
}

void
rt_reach_free (RtReach *self)
{
  g_clear_object (&self->address);
  g_clear_object (&self->socket);
  g_clear_object (&self->certificate);
  g_free (self->serve_url);
  g_free (self);
}

gboolean
rt_reach_listen (RtReach *self, GError **error)
{
  GSocketAddress *address = G_SOCKET_ADDRESS (self->address);
  g_autoptr (GSocket) socket = NULL;

  if (self->way == RT_WAY_LAN && (self->certificate = rt_certificate_load (error)) == NULL)
    return FALSE;
  socket = g_socket_new (g_socket_address_get_family (address), G_SOCKET_TYPE_STREAM,
                         G_SOCKET_PROTOCOL_TCP, error);
  if (socket == NULL)
    return FALSE;

  /* A browser opens several connections at once, and GLib's default lets only ten wait. */
  g_socket_set_listen_backlog (socket, SOMAXCONN);
  if (!g_socket_bind (socket, address, TRUE, error) || !g_socket_listen (socket, error))
    {
      g_prefix_error (error,
                      _ ("Choose another address or port, with “ratchet phone on --listen”. "));
      return FALSE;
    }
  g_object_unref (self->address);
  self->address = G_INET_SOCKET_ADDRESS (g_socket_get_local_address (socket, NULL));
  self->socket = g_steal_pointer (&socket);
  return TRUE;
}

/* The first address on a real network: not a VPN's, nor a bridge's for containers. */
static GInetAddress *
find_lan_address (void)
{
  const guint wanted = IFF_RUNNING | IFF_BROADCAST;
  struct ifaddrs *all = NULL;
  GInetAddress *found = NULL;

  getifaddrs (&all);
  for (struct ifaddrs *one = all; one != NULL && found == NULL; one = one->ifa_next)
    if (one->ifa_addr != NULL && one->ifa_addr->sa_family == AF_INET
        && (one->ifa_flags & wanted) == wanted
        && !g_regex_match_simple ("^(docker|podman|virbr|lxc|lxd|br-|veth)", one->ifa_name, 0, 0))
      found = g_inet_address_new_from_bytes (
          (const guint8 *) &((struct sockaddr_in *) one->ifa_addr)->sin_addr, G_SOCKET_FAMILY_IPV4);
  freeifaddrs (all);
  return found != NULL ? found : g_inet_address_new_loopback (G_SOCKET_FAMILY_IPV4);
}

static const char *
get_scheme (const RtReach *self)
{
  return self->way == RT_WAY_LAN ? "https" : "http";
}

char *
rt_reach_dup_url (const RtReach *self)
{
  GInetAddress *bound = g_inet_socket_address_get_address (self->address);
  g_autoptr (GInetAddress) ip =
      g_inet_address_get_is_any (bound) ? find_lan_address () : g_object_ref (bound);

  return self->serve_url != NULL
             ? g_strdup (self->serve_url)
             : join (get_scheme (self), ip, g_inet_socket_address_get_port (self->address));
}

/* A listener on [::] sees an IPv4 address as ::ffff:A.B.C.D. */
static gboolean
is_same_address (GInetAddress *named, GInetAddress *local)
{
  g_autofree char *plain = g_inet_address_to_string (named);
  g_autofree char *mapped = g_strconcat ("::ffff:", plain, NULL);
  g_autofree char *actual = g_inet_address_to_string (local);

  return g_str_equal (actual, plain) || g_str_equal (actual, mapped);
}

char *
rt_reach_dup_origin (const RtReach *self, const char *host, GInetAddress *local)
{
  g_autofree char *served = g_strconcat ("https://", host, NULL);
  g_autoptr (GInetSocketAddress) named = parse_address (host);

  if (g_strcmp0 (served, self->serve_url) == 0)
    return g_steal_pointer (&served);
  return named != NULL && is_same_address (g_inet_socket_address_get_address (named), local)
             ? g_strconcat (get_scheme (self), "://", host, NULL)
             : NULL;
}
