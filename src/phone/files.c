#include "phone/files.h"

#include "phone-resources.h"
#include "phone/exchange.h"
#include "phone/messages.h"

#include <glib/gi18n.h>

#define PREFIX "/app/ratchet/Ratchet/phone"

static const char *
get_content_type (const char *name)
{
  static const char *const types[][2] = {
    { ".html", "text/html; charset=utf-8" },
    { ".js", "text/javascript; charset=utf-8" },
    { ".css", "text/css; charset=utf-8" },
    { ".png", "image/png" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    if (g_str_has_suffix (name, types[i][0]))
      return types[i][1];
  return "application/manifest+json";
}

void
rt_phone_serve_file (SoupServerMessage *message, const char *path)
{
  SoupMessageHeaders *headers = soup_server_message_get_response_headers (message);
  GResource *page = rt_phone_page_get_resource ();
  g_autofree char *name =
      g_strconcat (PREFIX, g_str_equal (path, "/") ? "/index.html" : path, NULL);
  g_autoptr (GBytes) bytes = g_str_equal (path, "/messages.js")
                                 ? rt_phone_make_messages (page, PREFIX)
                                 : g_resource_lookup_data (page, name, 0, NULL);

  if (bytes == NULL)
    {
      rt_exchange_refuse (message, SOUP_STATUS_NOT_FOUND, _ ("There is no such page."));
      return;
    }

  /* libsoup would build an answer to it in memory, with a part for each of thousands of ranges. */
  soup_message_headers_remove (soup_server_message_get_request_headers (message), "Range");
  soup_server_message_set_status (message, SOUP_STATUS_OK, NULL);
  soup_message_headers_replace (headers, "Content-Type", get_content_type (name));
  soup_message_body_append_bytes (soup_server_message_get_response_body (message), bytes);
}
