#include "claude/protocol.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/text.h"

#include <glib/gi18n.h>

static char *
print (JsonObject *taken)
{
  g_autoptr (JsonObject) line = taken;

  return rt_json_print_object (line, FALSE);
}

static JsonObject *
add_fields (JsonObject *object, JsonObject *taken)
{
  g_autoptr (JsonObject) fields = taken;

  rt_json_overlay (object, fields);
  return object;
}

char *
rt_protocol_record (const char *subtype, JsonObject *fields)
{
  JsonObject *record =
      rt_json_build ("type", rt_json_of_string ("ratchet"), "subtype", rt_json_of_string (subtype),
                     "time", rt_json_of_int (rt_clock_now ()), NULL);

  return print (add_fields (record, fields));
}

char *
rt_protocol_request (const char *id, const char *subtype, JsonObject *fields)
{
  g_autofree char *random_id = id == NULL ? g_uuid_string_random () : NULL;
  JsonObject *request =
      add_fields (rt_json_build ("subtype", rt_json_of_string (subtype), NULL), fields);

  return print (rt_json_build ("type", rt_json_of_string ("control_request"), "request_id",
                               rt_json_of_string (id != NULL ? id : random_id), "request",
                               rt_json_take_object (request), NULL));
}

static char *
respond (const char *id, const char *subtype, const char *key, JsonNode *value)
{
  JsonObject *response = rt_json_build ("subtype", rt_json_of_string (subtype), "request_id",
                                        rt_json_of_string (id), key, value, NULL);

  return print (rt_json_build ("type", rt_json_of_string ("control_response"), "response",
                               rt_json_take_object (response), NULL));
}

char *
rt_protocol_response (const char *id, JsonObject *response)
{
  return respond (id, "success", "response", rt_json_take_object (response));
}

char *
rt_protocol_refusal (const char *id, const char *reason)
{
  return respond (id, "error", "error", rt_json_of_string (reason));
}

static void
add_image (JsonArray *content, JsonObject *image, const char *folder)
{
  g_autofree char *path = g_build_filename (folder, rt_json_string (image, "file"), NULL);
  g_autofree char *bytes = NULL;
  g_autofree char *encoded = NULL;
  JsonObject *source;
  gsize length;

  if (!g_file_get_contents (path, &bytes, &length, NULL))
    return;
  encoded = g_base64_encode ((guchar *) bytes, length);
  source = rt_json_build ("type", rt_json_of_string ("base64"), "media_type",
                          rt_json_of_string (rt_json_string (image, "type")), "data",
                          rt_json_of_string (encoded), NULL);
  json_array_add_object_element (content,
                                 rt_json_build ("type", rt_json_of_string ("image"), "source",
                                                rt_json_take_object (source), NULL));
}

static JsonNode *
build_content (JsonObject *said, const char *folder)
{
  JsonArray *images = rt_json_array (said, "images");
  const char *text = rt_json_string (said, "text");
  JsonArray *content;

  if (rt_json_length (images) == 0)
    return rt_json_of_string (text);
  content = json_array_new ();
  for (guint i = 0; i < rt_json_length (images); i++)
    add_image (content, rt_json_object_at (images, i), folder);
  if (!rt_text_is_blank (text))
    json_array_add_object_element (content, rt_json_build ("type", rt_json_of_string ("text"),
                                                           "text", rt_json_of_string (text), NULL));
  return rt_json_take_array (content);
}

static char *
print_user_message (JsonObject *said, const char *folder)
{
  JsonObject *message = rt_json_build ("role", rt_json_of_string ("user"), "content",
                                       build_content (said, folder), NULL);

  /* `client_composed` switches off @file and /command, which act with no permission prompt. */
  return print (rt_json_build (
      "type", rt_json_of_string ("user"), "uuid", rt_json_of_string (rt_json_string (said, "uuid")),
      "message", rt_json_take_object (message), "client_composed",
      rt_json_string (said, "plugin") != NULL ? rt_json_of_bool (TRUE) : NULL, NULL));
}

typedef struct
{
  JsonObject *said;
  char *folder;
} Request;

static void
request_free (gpointer data)
{
  g_autofree Request *request = data;

  json_object_unref (request->said);
  g_free (request->folder);
}

static void
compose_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Request *request = data;

  g_task_return_pointer (task, print_user_message (request->said, request->folder), g_free);
}

void
rt_protocol_compose_async (gpointer source, JsonObject *said, const char *folder,
                           GCancellable *cancellable, GAsyncReadyCallback callback,
                           gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (source, cancellable, callback, user_data);
  Request request = { rt_json_copy_deep (said), g_strdup (folder) };

  g_task_set_task_data (task, g_memdup2 (&request, sizeof request), request_free);
  g_task_run_in_thread (task, compose_thread);
}

char *
rt_protocol_compose_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}

char *
rt_protocol_allow_rules (const char *const *rules)
{
  JsonObject *permissions = rt_json_build ("allow", rt_json_of_strv (rules), NULL);
  JsonObject *settings = rt_json_build ("permissions", rt_json_take_object (permissions), NULL);

  return rt_protocol_request (NULL, "apply_flag_settings",
                              rt_json_build ("settings", rt_json_take_object (settings), NULL));
}

gboolean
rt_protocol_check_mode (const char *mode, GError **error)
{
  static const char *const modes[] = { "default", "acceptEdits",       "plan", "auto",
                                       "dontAsk", "bypassPermissions", NULL };
  g_autofree char *known = g_strjoinv (", ", (GStrv) modes);

  /* Claude Code's own help calls the default mode "manual". */
  if (g_strv_contains (modes, mode) || g_str_equal (mode, "manual"))
    return TRUE;
  return rt_fail (error, RT_ERROR_USAGE, _ ("“%s” is not a permission mode. Use one of: %s."), mode,
                  known);
}
