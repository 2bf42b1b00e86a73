/* Packages from the owner's npm registry. Nothing of a package runs here. */
#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "plugins/codework/private.h"
#include "plugins/codework/spec.h"
#include "process/environment.h"
#include "process/run.h"

#include <glib/gi18n.h>

#define INSTALL_TIMEOUT_MS (10 * 60 * 1000)

static gboolean
check_dependencies (JsonObject *dependencies, GError **error)
{
  g_autoptr (GList) names = rt_json_list_keys (dependencies);

  for (GList *name = names; name != NULL; name = name->next)
    if (!rt_spec_is_from_registry (name->data, rt_json_string (dependencies, name->data)))
      return rt_fail (
          error, RT_ERROR_REFUSED,
          _ ("Its dependency %s must be a version from the npm registry, not a link or a path"),
          (char *) name->data);
  return TRUE;
}

/* Takes `json`. */
static gboolean
write_package (const char *folder, JsonObject *json, GError **error)
{
  g_autoptr (JsonObject) taken = json;
  g_autofree char *path = g_build_filename (folder, "package.json", NULL);
  g_autofree char *text = rt_json_print_object (json, FALSE);

  return rt_file_make_folder (folder, error) && rt_file_write (path, text, -1, error);
}

/* The host brings the SDK and effect, so an empty package stands in for both. */
static gboolean
write_request (const char *folder, JsonObject *dependencies, GError **error)
{
  g_autofree char *stub = g_build_filename (folder, "stub", NULL);
  JsonObject *wanted = rt_json_copy (dependencies);

  json_object_set_string_member (wanted, RT_CODEWORK_SDK, "file:stub");
  json_object_set_string_member (wanted, "effect", "file:stub");
  return write_package (folder,
                        rt_json_build ("dependencies", rt_json_take_object (wanted), "overrides",
                                       rt_json_take_object (rt_json_build (
                                           RT_CODEWORK_SDK, rt_json_of_string ("$" RT_CODEWORK_SDK),
                                           "effect", rt_json_of_string ("$effect"), NULL)),
                                       NULL),
                        error)
         && write_package (stub,
                           rt_json_build ("name", rt_json_of_string ("stub"), "version",
                                          rt_json_of_string ("0.0.0"), NULL),
                           error);
}

static RtCommand *
build_install (const char *folder, GError **error)
{
  g_autofree char *npm = rt_environment_find_program ("npm");
  g_autofree char *guard = npm != NULL ? rt_codework_find_file ("no-programs.cjs", error) : NULL;
  g_autoptr (JsonNode) path = rt_json_of_string (guard);
  g_autofree char *quoted = rt_json_print (path, FALSE);
  g_autofree char *options = g_strconcat ("--require ", quoted, NULL);
  RtCommand *command;

  if (npm == NULL)
    rt_fail (error, RT_ERROR_SETUP, _ ("It needs npm packages, and npm is not installed"));
  if (guard == NULL)
    return NULL;
  command = rt_command_new (folder, npm, "install", "--prefix", folder, "--ignore-scripts",
                            "--legacy-peer-deps", "--no-bin-links", "--install-strategy=hoisted",
                            "--no-audit", "--no-fund", "--no-update-notifier", "--fetch-retries=0",
                            "--loglevel=error", NULL);
  rt_command_setenv (command, "NODE_OPTIONS", options);
  command->timeout_ms = INSTALL_TIMEOUT_MS;
  return command;
}

/* npm starts each line with the same words, and adds its code and the path of its log. */
static char *
find_cause (const char *printed)
{
  g_autoptr (GRegex) noise =
      g_regex_new ("^npm (error|ERR!) ?(notarget |(code |A complete log ).*)?",
                   G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
  g_autofree char *kept = g_regex_replace_literal (noise, printed, -1, 0, "", 0, NULL);

  return rt_text_summarize (kept, 400);
}

char *
rt_npm_install (RtFetch *fetch, JsonObject *dependencies, GError **error)
{
  g_autofree char *folder =
      check_dependencies (dependencies, error) ? rt_fetch_new_path (fetch, error) : NULL;
  g_autoptr (RtCommand) command = folder != NULL ? build_install (folder, error) : NULL;
  g_autoptr (RtOutput) output = NULL;
  g_autofree char *cause = NULL;

  if (command == NULL || !write_request (folder, dependencies, error))
    return NULL;
  rt_fetch_report (fetch, _ ("Downloading npm packages"));
  if ((output = rt_run (command, fetch->cancellable, error)) == NULL)
    return NULL;
  if (output->code == 0)
    return g_build_filename (folder, "node_modules", NULL);
  cause = find_cause (output->err);
  rt_fail (error, RT_ERROR_FAILED, _ ("Cannot install the npm packages: %s"), cause);
  return NULL;
}

gboolean
rt_npm_fetch (RtFetch *fetch, const char *text, JsonObject *origin, GError **error)
{
  g_autoptr (JsonObject) taken = origin;
  g_autoptr (RtSpec) spec = rt_spec_parse (text, "/", NULL);
  g_autoptr (JsonObject) wanted = NULL;
  g_autofree char *modules = NULL;
  g_autofree char *folder = NULL;

  if (spec == NULL || spec->kind != RT_SPEC_NPM)
    return rt_fail (error, RT_ERROR_USAGE, _ ("Name a package as npm:NAME or npm:NAME@VERSION"));
  wanted = rt_json_build (
      spec->target, rt_json_of_string (spec->version != NULL ? spec->version : "latest"), NULL);
  modules = rt_npm_install (fetch, wanted, error);
  folder = modules != NULL ? g_build_filename (modules, spec->target, NULL) : NULL;
  if (folder != NULL && rt_fetch_deliver (fetch, folder, g_steal_pointer (&taken), error))
    return TRUE;
  g_prefix_error (error, "%s: ", text);
  return FALSE;
}
