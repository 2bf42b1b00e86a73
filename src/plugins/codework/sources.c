#include "base/error.h"
#include "base/paths.h"
#include "plugins/codework/private.h"
#include "plugins/codework/spec.h"
#include "plugins/sources/git.h"

#include <glib/gi18n.h>

static const char *
get_location (JsonObject *origin)
{
  return rt_json_string (origin, "location");
}

static gboolean
claims_package (const char *text, const char *path)
{
  return g_str_has_prefix (text, "npm:");
}

static gboolean
fetch_package (RtFetch *fetch, const char *text, const char *path, GError **error)
{
  return rt_npm_fetch (fetch, text, rt_origin_new (&rt_npm_source, text), error);
}

static gboolean
claims_file (const char *text, const char *path)
{
  return path != NULL && rt_spec_is_script (path) && g_file_test (path, G_FILE_TEST_IS_REGULAR);
}

static gboolean
fetch_file (RtFetch *fetch, const char *text, const char *path, GError **error)
{
  if (path == NULL)
    return rt_fail (error, RT_ERROR_USAGE, _ ("Type the file’s full path, starting with / or ~/"));
  return rt_fetch_deliver (fetch, path, rt_origin_new (&rt_module_source, path), error);
}

/* The folder of a checkout that `spec` names. */
static char *
download_repo (RtFetch *fetch, const RtSpec *spec, GError **error)
{
  gboolean is_commit =
      spec->version != NULL && g_regex_match_simple ("^[0-9a-f]{40}\\z", spec->version, 0, 0);
  g_autofree char *folder = rt_fetch_new_path (fetch, error);
  g_autofree char *commit =
      folder != NULL
          ? rt_repo_download (spec->target, is_commit ? NULL : spec->version,
                              is_commit ? spec->version : NULL, folder, fetch->cancellable, error)
          : NULL;

  return commit != NULL ? g_build_filename (folder, spec->subfolder, NULL) : NULL;
}

gboolean
rt_codework_fetch_origin (RtFetch *fetch, JsonObject *origin, GError **error)
{
  g_autoptr (RtSpec) spec = rt_spec_parse (get_location (origin), "/", error);
  g_autofree char *path = NULL;

  if (spec == NULL)
    return FALSE;
  if (spec->kind != RT_SPEC_LOCAL && rt_json_bool (origin, "offline"))
    return rt_snapshot_deliver_unseen (fetch, spec->version != NULL ? spec->version : "latest",
                                       origin, error);
  if (spec->kind == RT_SPEC_NPM)
    return rt_npm_fetch (fetch, get_location (origin), rt_json_copy (origin), error);
  path = spec->kind == RT_SPEC_GIT ? download_repo (fetch, spec, error) : g_strdup (spec->target);
  return path != NULL && rt_fetch_deliver (fetch, path, rt_json_copy (origin), error);
}

static char *
describe_package (JsonObject *origin)
{
  return g_strdup_printf (_ ("Package %s"), get_location (origin));
}

static char *
describe_file (JsonObject *origin)
{
  g_autofree char *path = rt_path_abbreviate (get_location (origin));

  return g_strdup_printf (rt_spec_is_script (path) ? _ ("File %s") : _ ("Folder %s"), path);
}

static gboolean
claims_nothing (const char *text, const char *path)
{
  return FALSE;
}

static gboolean
refuse (RtFetch *fetch, const char *text, const char *path, GError **error)
{
  return rt_fail (error, RT_ERROR_USAGE, _ ("Name such a plugin in .codework/settings.jsonc"));
}

static char *
describe_declared (JsonObject *origin)
{
  const char *settings = rt_json_string (origin, "settings");
  g_autofree char *path = rt_path_abbreviate (settings != NULL ? settings : "");

  return g_strdup_printf (_ ("Named in %s"), path);
}

const RtSource rt_npm_source = { "npm", claims_package, fetch_package, rt_codework_fetch_origin,
                                 describe_package };
const RtSource rt_module_source = { "module", claims_file, fetch_file, rt_codework_fetch_origin,
                                    describe_file };

/* Local code needs no check: every launch and every look at the list notices a change. */
const RtSource rt_declared_source = { "codework", claims_nothing, refuse, NULL, describe_declared };
const RtSource rt_declared_remote_source = { "codework-remote", claims_nothing, refuse,
                                             rt_codework_fetch_origin, describe_declared };
