/* Reads a snapshot, or a plugin's own folder. What a CodeWork plugin does is known only once it has
 * run, so what the owner allows is its code. */
#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "plugins/codework/private.h"
#include "plugins/codework/spec.h"
#include "plugins/model/tree.h"

#include <glib/gi18n.h>

static gboolean
mentions_sdk (const char *path)
{
  g_autofree char *text =
      path != NULL ? rt_file_read (path, RT_MODULE_MAX_BYTES, NULL, NULL) : NULL;

  return text != NULL && strstr (text, "@codeworksh/") != NULL;
}

static gboolean
claims (const char *folder)
{
  g_autofree char *listing = g_build_filename (folder, "package.json", NULL);
  g_autoptr (JsonObject) package = NULL;
  g_autofree char *entry = NULL;

  if (rt_tree_has (folder, RT_SNAPSHOT_FILE) || mentions_sdk (listing))
    return TRUE;
  package = rt_tree_read_object (folder, "package.json", NULL);
  entry = rt_module_find_entry (folder, package, NULL);
  return mentions_sdk (entry);
}

JsonObject *
rt_snapshot_describe (const RtModule *module, const char *location)
{
  const char *package = rt_json_string (module->package, "name");
  const char *version = rt_json_string (module->package, "version");
  g_autofree char *name = rt_spec_to_name (package != NULL ? package : location);
  g_autofree char *short_digest = g_strndup (module->digest, 7);

  return rt_json_build ("name", rt_json_of_string (name), "version",
                        rt_json_of_string (version != NULL ? version : short_digest), "description",
                        rt_json_of_string (rt_json_string (module->package, "description")),
                        "package", rt_json_of_string (package), "entry",
                        rt_json_of_string (module->entry), "digest",
                        rt_json_of_string (module->digest), "dependencies",
                        rt_json_of_object (module->dependencies), NULL);
}

static JsonObject *
read_snapshot (const char *folder, GError **error)
{
  g_autoptr (RtModule) module = NULL;
  g_autoptr (JsonObject) snapshot = NULL;

  if (!rt_tree_has (folder, RT_SNAPSHOT_FILE))
    return (module = rt_module_gather (folder, folder, error)) != NULL
               ? rt_snapshot_describe (module, folder)
               : NULL;
  if ((snapshot = rt_tree_read_object (folder, RT_SNAPSHOT_FILE, error)) == NULL)
    return NULL;
  if (rt_json_int (snapshot, "format") == RT_SNAPSHOT_FORMAT
      && rt_json_string (snapshot, "entry") != NULL && rt_json_string (snapshot, "digest") != NULL
      && rt_json_string (snapshot, "name") != NULL
      && rt_tree_is_plugin_name (rt_json_string (snapshot, "name")))
    return g_steal_pointer (&snapshot);
  rt_fail (error, RT_ERROR_INVALID,
           _ ("%s is damaged, or from a newer ratchet. Remove the plugin and add it again."),
           RT_SNAPSHOT_FILE);
  return NULL;
}

static void G_GNUC_PRINTF (3, 4)
    add_line (RtManifest *manifest, const char *key, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list args;

  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);
  rt_consent_add (manifest->consent, key, text, NULL);
}

/* With their ranges where those say what will be downloaded. */
static char *
list_packages (const RtManifest *manifest)
{
  JsonObject *dependencies = rt_json_object (manifest->snapshot, "dependencies");
  g_autoptr (GList) packages = dependencies != NULL ? json_object_get_members (dependencies) : NULL;
  GString *names = g_string_new (NULL);

  for (GList *package = packages; package != NULL; package = package->next)
    {
      const char *range = rt_json_string (dependencies, package->data);

      g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", (char *) package->data);
      if (rt_snapshot_is_pending (manifest) && range != NULL)
        g_string_append_printf (names, "@%s", range);
    }
  return g_string_free (names, FALSE);
}

static void
add_download (RtManifest *manifest, const char *key, const char *text, const char *packages)
{
  g_autoptr (RtSpec) spec = rt_spec_parse (text, "/", NULL);

  if (spec == NULL || spec->kind == RT_SPEC_LOCAL)
    add_line (manifest, key, _ ("Downloads these packages from your npm registry: %s"), packages);
  else
    add_line (manifest, key,
              spec->kind == RT_SPEC_NPM ? _ ("Downloads %s@%s from your npm registry")
                                        : _ ("Downloads %s (%s) with your git login"),
              spec->target, spec->version != NULL ? spec->version : manifest->version);
  add_line (
      manifest, key,
      _ ("Also downloads the packages that this needs, from your npm registry or from any address that a package names"));
  add_line (manifest, key,
            _ ("Runs whatever the download brings, unseen; later changes wait for Allow again"));
}

static void
add_consent (RtManifest *manifest, const char *digest)
{
  g_autofree char *key = g_strconcat ("code:", digest, NULL);
  JsonObject *declared = rt_declared_get (manifest);
  const char *spec = rt_json_string (declared, "spec");
  const char *project = rt_json_string (declared, "projectName");
  g_autofree char *packages = list_packages (manifest);

  add_line (manifest, key,
            _ ("Runs its own code beside each agent, with all your rights on this PC"));
  add_line (manifest, key,
            _ ("Gives agents tools, and can switch off or replace Claude Code’s own"));
  add_line (manifest, key, _ ("Adds to agents’ system prompt, or replaces it"));
  if (spec != NULL && project != NULL)
    add_line (manifest, key,
              _ ("Does so only in %s and its worktrees, whose CodeWork settings name %s"), project,
              spec);
  else if (spec != NULL)
    add_line (manifest, key, _ ("Does so in every project, as your CodeWork settings name %s"),
              spec);
  if (spec != NULL && rt_snapshot_is_pending (manifest))
    {
      add_download (manifest, key, spec, packages);
      return;
    }
  if (*packages != '\0')
    add_line (manifest, key, _ ("Loads these npm packages: %s"), packages);
  add_line (manifest, key,
            _ ("Runs only its code as it is now (%.7s); changed code waits for Allow again"),
            rt_json_string (manifest->snapshot, "digest"));
}

static gboolean
read_plugin (const char *folder, RtManifest *manifest, GError **error)
{
  g_autofree char *digest = NULL;
  const char *description;

  if ((manifest->snapshot = read_snapshot (folder, error)) == NULL
      || (digest = rt_module_digest_folder (folder, error)) == NULL)
    return FALSE;
  description = rt_json_string (manifest->snapshot, "description");
  manifest->name = g_strdup (rt_json_string (manifest->snapshot, "name"));
  manifest->version = rt_text_summarize (rt_json_string (manifest->snapshot, "version"), 40);
  manifest->description = description != NULL ? rt_text_summarize (description, 300) : NULL;
  manifest->has_code = TRUE;
  add_consent (manifest, digest);

  /* The others have theirs in the settings that name them. */
  if (rt_declared_get (manifest) == NULL)
    {
      RtPluginSetting *options =
          rt_plugin_setting_new ("options", _ ("Options, as a JSON object"), RT_SETTING_STRING);

      options->is_json = TRUE;
      g_ptr_array_add (manifest->settings, options);
    }
  return TRUE;
}

const RtReader rt_codework_reader = { "codework", claims, read_plugin };
