/* Packs: JSON files that list plugins by git link. */
#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "plugins/formats/shape.h"
#include "plugins/model/tree.h"
#include "plugins/sources/source.h"
#include "plugins/sources/web.h"

#include <glib/gi18n.h>

#define MAX_LINKED_BYTES ((gsize) 256 * 1024)
#define MAX_PLUGINS 200

static gboolean
is_link (const char *text)
{
  return g_str_has_prefix (text, "https://");
}

static gboolean
claims (const char *text, const char *path)
{
  return (path != NULL && g_file_test (path, G_FILE_TEST_IS_REGULAR))
         || (strstr (text, "://") != NULL
             && g_regex_match_simple ("\\.json([?#].*)?$", text, 0, 0));
}

static JsonObject *
download (RtFetch *fetch, const char *link, GError **error)
{
  g_autoptr (GInputStream) body = NULL;
  g_autoptr (GError) cause = NULL;
  JsonObject *pack;

  if (!rt_web_check_link (link, TRUE, error))
    return NULL;
  rt_fetch_report (fetch, _ ("Fetching %s"), link);
  body = rt_web_open (link, fetch->cancellable, &cause);
  pack =
      body != NULL ? rt_web_read_object (body, MAX_LINKED_BYTES, fetch->cancellable, &cause) : NULL;
  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE))
    rt_fail (error, RT_ERROR_INVALID, _ ("A pack fetched from a link can be at most 256 KB"));
  else if (cause != NULL)
    g_propagate_error (error, g_steal_pointer (&cause));
  return pack;
}

static JsonObject *
read_file (const char *path, GError **error)
{
  gsize length = 0;
  g_autofree char *text = rt_file_read (path, RT_TREE_MAX_TEXT, &length, error);

  return text != NULL ? rt_json_parse_object (text, (gssize) length, error) : NULL;
}

static gboolean
check_pack (JsonNode *pack, GError **error)
{
  static const RtField fields[] = { { "plugins", RT_SHAPE_ARRAY, TRUE },
                                    { "name", RT_SHAPE_STRING },
                                    { "description", RT_SHAPE_STRING },
                                    { NULL } };
  static const RtField entry_fields[] = { { "git", RT_SHAPE_TEXT, TRUE },
                                          { "ref", RT_SHAPE_TEXT },
                                          { NULL } };
  JsonArray *entries = rt_json_array (json_node_get_object (pack), "plugins");

  if (entries == NULL)
    return rt_fail (
        error, RT_ERROR_INVALID,
        _ ("This is not a pack: it has no “plugins” list. To add a plugin, give its folder."));
  if (rt_json_length (entries) == 0 || rt_json_length (entries) > MAX_PLUGINS)
    return rt_shape_fail (error, "", "plugins", _ ("must list 1 to %d plugins"), MAX_PLUGINS);
  for (guint i = 0; i < rt_json_length (entries); i++)
    {
      g_autofree char *path = g_strdup_printf ("plugins[%u]", i);

      if (!rt_shape_check_fields (json_array_get_element (entries, i), entry_fields, path, error))
        return FALSE;
    }
  return rt_shape_check_fields (pack, fields, "", error);
}

/* Its entries, each with "git" and perhaps "ref". */
static JsonArray *
read_pack (RtFetch *fetch, const char *location, GError **error)
{
  g_autoptr (JsonObject) object =
      is_link (location) ? download (fetch, location, error) : read_file (location, error);
  g_autoptr (JsonNode) pack = object != NULL ? rt_json_of_object (object) : NULL;

  if (pack != NULL && check_pack (pack, error))
    return json_array_ref (rt_json_array (object, "plugins"));
  g_prefix_error (error, "%s: ", location);
  return NULL;
}

static gboolean
fetch_entry (RtFetch *fetch, const char *pack, const char *link, const char *ref, GError **error)
{
  JsonObject *origin;

  if (is_link (pack) && g_str_has_prefix (link, "file:"))
    return rt_fail (error, RT_ERROR_REFUSED,
                    _ ("%s: a pack from a link cannot name a repo on this PC"), link);
  origin = rt_origin_new (&rt_pack_source, link);
  json_object_set_string_member (origin, "pack", pack);
  json_object_set_member (origin, "ref", rt_json_of_string (ref));
  return rt_fetch_clone (fetch, link, ref, origin, error);
}

static gboolean
fetch_pack (RtFetch *fetch, const char *text, const char *path, GError **error)
{
  const char *location = is_link (text) ? text : path;
  g_autoptr (JsonArray) entries = NULL;

  if (location == NULL || (!is_link (text) && strstr (text, "://") != NULL))
    return rt_fail (error, RT_ERROR_USAGE,
                    _ ("Type the full path of a pack file, or an https:// link to one"));
  entries = read_pack (fetch, location, error);
  for (guint i = 0; i < rt_json_length (entries); i++)
    {
      JsonObject *entry = rt_json_object_at (entries, i);
      g_autoptr (GError) cause = NULL;

      if (g_cancellable_set_error_if_cancelled (fetch->cancellable, error))
        return FALSE;
      if (!fetch_entry (fetch, location, rt_json_string (entry, "git"),
                        rt_json_string (entry, "ref"), &cause))
        g_ptr_array_add (fetch->errors, rt_text_summarize (cause->message, 600));
    }
  return entries != NULL;
}

/* The pack may pin another ref by now. If it has gone or lost the entry, the last one stands. */
static gboolean
fetch_update (RtFetch *fetch, JsonObject *origin, GError **error)
{
  const char *pack = rt_json_string (origin, "pack");
  const char *link = rt_json_string (origin, "location");
  const char *ref = rt_json_string (origin, "ref");
  g_autoptr (JsonArray) entries = pack != NULL ? read_pack (fetch, pack, NULL) : NULL;

  for (guint i = 0; i < rt_json_length (entries); i++)
    if (rt_json_string_is (rt_json_object_at (entries, i), "git", link))
      ref = rt_json_string (rt_json_object_at (entries, i), "ref");
  return fetch_entry (fetch, pack != NULL ? pack : "", link, ref, error);
}

static char *
describe (JsonObject *origin)
{
  const char *ref = rt_json_string (origin, "ref");
  g_autofree char *link = g_strjoin (" · ", rt_json_string (origin, "location"), ref, NULL);

  return g_strdup_printf (_ ("Git link %s, from the pack %s"), link,
                          rt_json_string (origin, "pack"));
}

const RtSource rt_pack_source = { "pack", claims, fetch_pack, fetch_update, describe };
