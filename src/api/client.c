#include "api/client.h"

#include "base/channel.h"
#include "base/error.h"
#include "base/paths.h"
#include "base/socket.h"
#include "base/text.h"
#include "keeper/tree.h"
#include "process/command.h"

#include <glib/gi18n.h>
#include <stdio.h>
#include <unistd.h>

struct _RtClient
{
  GSocket *socket;
  GString *incoming;
  gint64 deadline;
  gboolean told_bye;
};

char *
rt_client_dup_socket_path (void)
{
  return rt_home_path ("engine.socket", NULL);
}

gboolean
rt_client_is_owner (void)
{
  return g_getenv (RT_TOKEN_VARIABLE) == NULL && !tree_is_kept (getpid (), rt_home ());
}

RtClient *
rt_client_connect (void)
{
  g_autofree char *path = rt_client_dup_socket_path ();
  GSocket *socket = rt_socket_connect (path, NULL);
  RtClient *self;

  if (socket == NULL)
    return NULL;
  self = g_new0 (RtClient, 1);
  self->socket = socket;
  self->incoming = g_string_new (NULL);
  return self;
}

void
rt_client_free (RtClient *self)
{
  g_object_unref (self->socket);
  g_string_free (self->incoming, TRUE);
  g_free (self);
}

void
rt_client_set_deadline (RtClient *self, gint64 deadline)
{
  self->deadline = deadline;
}

static gboolean
receive (RtClient *self, GError **error)
{
  gint64 timeout = self->deadline != 0 ? MAX (self->deadline - g_get_monotonic_time (), 0) : -1;
  char data[65536];
  gssize length;

  if (!g_socket_condition_timed_wait (self->socket, G_IO_IN, timeout, NULL, error))
    return FALSE;
  length = g_socket_receive (self->socket, data, sizeof data, NULL, NULL);
  if (length > 0)
    g_string_append_len (self->incoming, data, length);
  else if (self->told_bye)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CLOSED,
                         _ ("ratchet was quit. Its agents work on."));
  else
    g_set_error_literal (
        error, G_IO_ERROR, G_IO_ERROR_BROKEN_PIPE,
        _ ("The engine went away before it answered. Check whether the command took effect, then try again."));
  return length > 0;
}

static JsonObject *
read_message (RtClient *self, GError **error)
{
  gsize searched = 0;
  const char *newline;
  JsonObject *message;

  while ((newline = memchr (self->incoming->str + searched, '\n', self->incoming->len - searched))
         == NULL)
    {
      searched = self->incoming->len;
      if (!receive (self, error))
        return NULL;
    }
  message = rt_json_parse_own (self->incoming->str, newline - self->incoming->str, error);
  g_string_erase (self->incoming, 0, newline + 1 - self->incoming->str);
  return message;
}

static gboolean
send_request (RtClient *self, const char *operation, JsonObject *args, GError **error)
{
  const char *token = g_getenv (RT_TOKEN_VARIABLE);
  g_autoptr (JsonObject) request =
      rt_json_build ("op", rt_json_of_string (operation), "args", rt_json_of_object (args), "token",
                     token != NULL ? rt_json_of_string (token) : NULL, NULL);
  g_autofree char *text = rt_json_print_object (request, FALSE);
  gsize length = strlen (text) + 1;
  gssize count = 0;

  if (length > RT_CHANNEL_LIMIT)
    return rt_fail (error, RT_ERROR_USAGE, _ ("The request is larger than the limit of %d MiB"),
                    (int) (RT_CHANNEL_LIMIT >> 20));
  /* If this fails, reading finds out why. */
  text[length - 1] = '\n';
  for (gsize sent = 0; sent < length && count >= 0; sent += count)
    count = g_socket_send (self->socket, text + sent, length - sent, NULL, NULL);
  return TRUE;
}

static void
add_part (JsonArray **whole, JsonArray *part)
{
  if (*whole == NULL)
    *whole = json_array_new ();
  for (guint i = 0; i < rt_json_length (part); i++)
    json_array_add_element (*whole, json_array_dup_element (part, i));
}

JsonNode *
rt_client_call (RtClient *self, const char *operation, JsonObject *args, RtClientItemFunc item_func,
                gpointer user_data, GError **error)
{
  g_autoptr (JsonArray) parts = NULL;

  if (!send_request (self, operation, args, error))
    return NULL;
  while (TRUE)
    {
      g_autoptr (JsonObject) message = read_message (self, error);
      JsonObject *failure = rt_json_object (message, "error");
      g_autofree char *problem = rt_text_reveal (rt_json_string (message, "problem"));

      if (message == NULL)
        return NULL;
      if (failure != NULL)
        {
          rt_fail (error, rt_error_from_name (rt_json_string (failure, "code")), "%s",
                   rt_json_string (failure, "message"));
          return NULL;
        }
      if (item_func == NULL && rt_json_array (message, "item") != NULL)
        add_part (&parts, rt_json_array (message, "item"));
      if (parts != NULL && rt_json_array (message, "result") != NULL)
        {
          add_part (&parts, rt_json_array (message, "result"));
          return rt_json_of_array (parts);
        }
      if (json_object_has_member (message, "result"))
        return json_node_copy (rt_json_member (message, "result"));
      if (json_object_has_member (message, "item") && item_func != NULL)
        item_func (rt_json_member (message, "item"), user_data);
      if (*problem != '\0')
        fprintf (stderr, "ratchet: %s\n", problem);
      self->told_bye |= rt_json_bool (message, "bye");
    }
}

void
rt_client_wait_for_hangup (RtClient *self)
{
  while (receive (self, NULL))
    g_string_truncate (self->incoming, 0);
}
