/* The ways in which a catalog's entry says where its plugin is. */
#include "base/error.h"
#include "base/text.h"
#include "plugins/catalogs/catalog.h"
#include "plugins/model/tree.h"

#include <glib/gi18n.h>

static gboolean
is_hex (const char *text, gsize length)
{
  return strlen (text) == length && strspn (text, G_CSET_DIGITS "abcdefABCDEF") == length;
}

static gboolean
fail_missing (const char *key, GError **error)
{
  return rt_fail (error, RT_ERROR_INVALID, _ ("Its source lacks a valid “%s”"), key);
}

/* Links are checked once the files are here. */
static gboolean
check_path (const char *path, GError **error)
{
  return path == NULL || !rt_tree_path_climbs (path)
         || rt_fail (error, RT_ERROR_REFUSED, _ ("Its path %s leads outside"), path);
}

static gboolean
read_folder (RtCatalogEntry *self, const char *path, const char *plugin_root, GError **error)
{
  if (rt_text_is_blank (path))
    return fail_missing ("path", error);
  if (self->catalog->root == NULL)
    return rt_fail (error, RT_ERROR_REFUSED,
                    _ ("It lies in the catalog’s repo. Add the catalog by its git link instead."));
  self->kind = RT_ENTRY_FOLDER;
  self->path = plugin_root != NULL && *path != '.' && strchr (path, '/') == NULL
                   ? g_build_filename (plugin_root, path, NULL)
                   : g_strdup (path);
  return check_path (self->path, error);
}

static gboolean
read_git (RtCatalogEntry *self, JsonObject *source, const char *key, GError **error)
{
  const char *link = rt_json_string (source, key);
  const char *commit = rt_json_string (source, "sha");
  const char *location = self->catalog->location;

  if (rt_text_is_blank (link))
    return fail_missing (key, error);
  if (commit != NULL && !is_hex (commit, 40) && !is_hex (commit, 64))
    return fail_missing ("sha", error);
  if (g_str_has_prefix (link, "file:") && *location != '/' && !g_str_has_prefix (location, "file:"))
    return rt_fail (error, RT_ERROR_REFUSED,
                    _ ("A catalog from the network cannot name a repo on this PC"));
  self->kind = RT_ENTRY_GIT;
  self->link = g_regex_match_simple ("^\\w[\\w.-]*/[\\w.-]+\\z", link, 0, 0)
                   ? g_strconcat ("https://github.com/", link, NULL)
                   : g_strdup (link);
  self->path = g_strdup (rt_json_string (source, "path"));
  self->ref = g_strdup (rt_json_string (source, "ref"));
  self->pin = commit != NULL ? g_ascii_strdown (commit, -1) : NULL;
  return check_path (self->path, error);
}

static gboolean
read_package (RtCatalogEntry *self, JsonObject *source, gboolean needs_digest, GError **error)
{
  const char *address = rt_json_string (source, "url");
  const char *digest = rt_json_string (source, "sha256");

  if (rt_text_is_blank (address))
    return fail_missing ("url", error);
  if ((needs_digest || rt_json_member (source, "sha256") != NULL)
      && (digest == NULL || !is_hex (digest, 64)))
    return fail_missing ("sha256", error);
  self->kind = RT_ENTRY_PACKAGE;
  self->pin = digest != NULL ? g_ascii_strdown (digest, -1) : NULL;
  return rt_catalog_locate (self->catalog, address, &self->link, &self->path, error)
         && check_path (self->path, error);
}

static gboolean
read_npm (RtCatalogEntry *self, JsonObject *source, GError **error)
{
  const char *package = rt_json_string (source, "package");
  const char *version = rt_json_string (source, "version");

  if (rt_text_is_blank (package))
    return fail_missing ("package", error);
  if (rt_json_string (source, "registry") != NULL)
    return rt_fail (error, RT_ERROR_REFUSED, _ ("It names an npm registry of its own"));
  self->kind = RT_ENTRY_NPM;
  self->link =
      g_strconcat ("npm:", package, rt_text_is_blank (version) ? NULL : "@", version, NULL);
  return TRUE;
}

gboolean
rt_catalog_entry_read_source (RtCatalogEntry *self, JsonObject *json, const char *plugin_root,
                              GError **error)
{
  JsonObject *source = rt_json_object (json, "source");
  const char *kind = rt_json_string (source, "source");

  if (rt_json_string_is (rt_json_object (json, "policy"), "installation", "NOT_AVAILABLE"))
    return rt_fail (error, RT_ERROR_REFUSED, _ ("Its catalog lists it as not available"));
  if (rt_json_member (json, "package") != NULL)
    return read_package (self, rt_json_object (json, "package"), TRUE, error);
  if (rt_json_string (json, "source") != NULL)
    return read_folder (self, rt_json_string (json, "source"), plugin_root, error);
  if (kind == NULL)
    return rt_fail (error, RT_ERROR_INVALID, _ ("Its catalog does not say where it is"));
  if (g_str_equal (kind, "local"))
    return read_folder (self, rt_json_string (source, "path"), NULL, error);
  if (g_str_equal (kind, "github"))
    return read_git (self, source, "repo", error);
  if (g_str_equal (kind, "url") || g_str_equal (kind, "git-subdir"))
    return read_git (self, source, "url", error);
  if (g_str_equal (kind, "archive"))
    return read_package (self, source, FALSE, error);
  if (g_str_equal (kind, "npm"))
    return read_npm (self, source, error);
  if (g_str_equal (kind, "command"))
    return rt_fail (error, RT_ERROR_REFUSED,
                    _ ("Fetching it would run a command before you could allow it"));
  return rt_fail (error, RT_ERROR_REFUSED, _ ("Sources of the kind “%s” are not supported"), kind);
}
