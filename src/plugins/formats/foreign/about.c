/* What a plugin says about itself. Each field may come from several places, the best one first. */
#include "base/text.h"
#include "plugins/formats/foreign/foreign.h"
#include "plugins/formats/shape.h"
#include "plugins/model/tree.h"

#include <glib/gi18n.h>

#define DETAILS_FILE "details.json"
#define MAX_DETAILS_BYTES ((gsize) 256 << 10)
#define MAX_OVERVIEW_CHARS 8000
#define MAX_PROMPTS 3

gboolean
rt_foreign_check_name (const char *name, GError **error)
{
  return g_regex_match_simple ("\\A(?!.*(--|\\.\\.))[a-z0-9]([a-z0-9.-]{0,62}[a-z0-9])?\\z", name,
                               0, 0)
         || rt_shape_fail (error, "", "name",
                           _ ("must be 1 to 64 lowercase letters, digits, dashes and dots, with a "
                              "letter or digit at both ends, and no -- or .."));
}

/* A string, one in the owner's language, or an object's `inner` one, such as an author's name. */
static const char *
get_text (JsonObject *from, const char *key, const char *inner)
{
  const char *text = inner != NULL && rt_json_object (from, key) != NULL
                         ? rt_json_string (rt_json_object (from, key), inner)
                         : rt_details_pick_language (rt_json_member (from, key));

  return rt_text_is_blank (text) ? NULL : text;
}

static void
offer_line (char **slot, const char *text, guint max_chars)
{
  if (*slot == NULL && text != NULL)
    *slot = rt_text_summarize (text, max_chars);
}

static void
offer_link (RtDetails *details, RtLinkKind kind, const char *url)
{
  if (url != NULL && g_regex_match_simple ("\\Ahttps?://[!-~]{1,2000}\\z", url, 0, 0))
    offer_line (&details->links[kind], url, G_MAXUINT);
}

static void
offer_overview (RtDetails *details, const char *text)
{
  g_autofree char *start = NULL;

  if (details->overview != NULL || text == NULL)
    return;
  start = g_utf8_substring (text, 0, MIN (g_utf8_strlen (text, -1), MAX_OVERVIEW_CHARS));
  details->overview = rt_text_reveal (start);
}

static void
offer_prompts (RtDetails *details, JsonNode *prompts)
{
  g_autoptr (GStrvBuilder) texts = g_strv_builder_new ();
  JsonArray *list = rt_json_node_array (prompts);

  if (details->starter_prompts != NULL || prompts == NULL)
    return;
  for (guint i = 0; i < (list != NULL ? MIN (rt_json_length (list), MAX_PROMPTS) : 1); i++)
    {
      const char *text =
          rt_details_pick_language (list != NULL ? json_array_get_element (list, i) : prompts);
      g_autofree char *line = rt_text_is_blank (text) ? NULL : rt_text_summarize (text, 1000);

      if (line != NULL)
        g_strv_builder_add (texts, line);
    }
  details->starter_prompts = g_strv_builder_end (texts);
}

static void
offer_icon (RtDetails *details, const char *folder, const char *path)
{
  g_autofree char *real = path != NULL ? rt_tree_resolve (folder, path, NULL) : NULL;

  if (details->icon == NULL && real != NULL && g_file_test (real, G_FILE_TEST_IS_REGULAR))
    details->icon = g_strdup (path);
}

static void
read_details_file (const char *folder, RtManifest *manifest)
{
  static const char *const link_keys[RT_N_LINKS] = { "websiteUrl", "repositoryUrl",
                                                     "documentationUrl", "privacyPolicyUrl",
                                                     "termsOfServiceUrl" };
  g_autoptr (GError) error = NULL;
  g_autofree char *text = rt_tree_read (folder, DETAILS_FILE, &error);
  g_autoptr (JsonObject) file = NULL;

  if (text != NULL && strlen (text) > MAX_DETAILS_BYTES)
    rt_manifest_add_problem (manifest, _ ("%s is left out: it is larger than 256 KiB"),
                             DETAILS_FILE);
  else if (text == NULL || (file = rt_json_parse_object (text, -1, &error)) == NULL)
    rt_manifest_add_problem (manifest, _ ("%s is left out: %s"), DETAILS_FILE, error->message);
  offer_overview (&manifest->details, get_text (file, "overview", NULL));
  offer_prompts (&manifest->details, rt_json_member (file, "starterPrompts"));
  for (guint i = 0; i < RT_N_LINKS; i++)
    offer_link (&manifest->details, i, rt_json_string (file, link_keys[i]));
}

void
rt_foreign_describe (const char *folder, const char *name, JsonObject *file, JsonObject *extension,
                     RtManifest *manifest)
{
  JsonObject *codex = rt_json_object (file, "interface");
  RtDetails *details = &manifest->details;

  manifest->is_foreign = TRUE;
  manifest->name = g_strdup (name);
  offer_line (&manifest->version, rt_json_string (file, "version"), 64);
  offer_line (&manifest->version, rt_json_string (manifest->entry, "version"), 64);
  offer_line (&manifest->version, "", 64);
  offer_line (&manifest->description, get_text (extension, "descriptions", NULL), 300);
  offer_line (&manifest->description, get_text (file, "description", NULL), 300);
  offer_line (&manifest->description, get_text (codex, "shortDescription", NULL), 300);
  offer_line (&details->display_name, get_text (extension, "displayName", NULL), 80);
  offer_line (&details->display_name, get_text (codex, "displayName", NULL), 80);
  offer_line (&details->display_name, get_text (file, "displayName", NULL), 80);
  offer_line (&details->author, get_text (file, "author", "name"), 120);
  offer_line (&details->author, get_text (codex, "developerName", NULL), 120);
  offer_line (&details->license, get_text (file, "license", NULL), 120);
  if (rt_tree_has (folder, DETAILS_FILE))
    read_details_file (folder, manifest);
  offer_overview (details, get_text (codex, "longDescription", NULL));
  offer_prompts (details, rt_json_member (codex, "defaultPrompt"));
  offer_link (details, RT_LINK_WEBSITE, rt_json_string (codex, "websiteURL"));
  offer_link (details, RT_LINK_WEBSITE, rt_json_string (file, "homepage"));
  offer_link (details, RT_LINK_REPOSITORY, get_text (file, "repository", "url"));
  offer_link (details, RT_LINK_PRIVACY, rt_json_string (codex, "privacyPolicyURL"));
  offer_link (details, RT_LINK_TERMS, rt_json_string (codex, "termsOfServiceURL"));
  offer_icon (details, folder, rt_json_string (extension, "icon"));
  offer_icon (details, folder, rt_json_string (codex, "logo"));
}
