#include "settings/topic.h"

#include "base/error.h"
#include "base/text.h"

#include <glib/gi18n.h>

char *
rt_topic_suggest (void)
{
  g_autofree char *digits = rt_text_random_hex (24);

  return g_strconcat ("https://ntfy.sh/ratchet-", digits, NULL);
}

static gboolean
is_web_address (GUri *uri)
{
  return uri != NULL
         && g_strv_contains ((const char *[]){ "http", "https", NULL }, g_uri_get_scheme (uri))
         && rt_text_is_host (g_uri_get_host (uri)) && g_uri_get_query (uri) == NULL
         && g_uri_get_fragment (uri) == NULL;
}

static char *
dup_authorization (GUri *uri)
{
  const char *login = g_uri_get_userinfo (uri);
  g_autofree char *encoded =
      login != NULL ? g_base64_encode ((const guchar *) login, strlen (login)) : NULL;

  return encoded != NULL ? g_strconcat ("Basic ", encoded, NULL) : NULL;
}

RtTopic *
rt_topic_parse (const char *url, GError **error)
{
  g_autofree char *trimmed = g_strstrip (g_strdup (url));
  g_autoptr (GUri) uri = g_uri_parse (trimmed, G_URI_FLAGS_ENCODED_PATH, NULL);
  g_auto (GStrv) parts =
      is_web_address (uri)
          ? g_regex_split_simple ("^(.*/)([-_A-Za-z0-9]{1,64})/?$", g_uri_get_path (uri), 0, 0)
          : NULL;
  RtTopic *self;

  if (parts == NULL || g_strv_length (parts) < 3)
    {
      g_autofree char *example = rt_topic_suggest ();

      rt_fail (error, RT_ERROR_USAGE,
               _ ("Give the ntfy server and a topic that is hard to guess, such as %s"), example);
      return NULL;
    }
  self = g_new (RtTopic, 1);
  self->server = g_uri_join (G_URI_FLAGS_ENCODED_PATH, g_uri_get_scheme (uri), NULL,
                             g_uri_get_host (uri), g_uri_get_port (uri), parts[1], NULL, NULL);
  self->name = g_strdup (parts[2]);
  self->authorization = dup_authorization (uri);
  return self;
}

void
rt_topic_free (RtTopic *self)
{
  g_free (self->server);
  g_free (self->name);
  g_free (self->authorization);
  g_free (self);
}
