/* Claude Code's plugin format, its kin from Codex and Ghast, and a folder with no manifest. */
#include "base/text.h"
#include "plugins/extras/describe.h"
#include "plugins/formats/foreign/foreign.h"
#include "plugins/formats/readers.h"
#include "plugins/formats/shape.h"
#include "plugins/model/tree.h"

#include <glib/gi18n.h>

#define NAME_CHARS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._-"
#define MAX_NAME 64

typedef struct
{
  const char *file; /* NULL for none. */
  gboolean needs_name;
  gboolean has_settings;
  RtExtrasRules rules;
} Dialect;

static const Dialect ghast = { ".ghast-plugin/plugin.json", .needs_name = TRUE,
                               .rules = { .replaces_programs = TRUE,
                                          .lacks_agents = TRUE,
                                          .starts_in_root = TRUE,
                                          .is_ghast = TRUE } };
static const Dialect codex = { ".codex-plugin/plugin.json", .rules = { .replaces_programs = TRUE,
                                                                       .lacks_agents = TRUE,
                                                                       .starts_in_root = TRUE,
                                                                       .is_codex = TRUE } };
static const Dialect claude = { RT_CLAUDE_MANIFEST, .needs_name = TRUE, .has_settings = TRUE };
static const Dialect bare = { NULL, .has_settings = TRUE };

/* From its entry or folder, neither of which was held to a rule. */
static char *
make_up_name (const char *folder, JsonObject *entry)
{
  const char *listed = rt_json_string (entry, "name");
  g_autofree char *base = listed != NULL ? g_strdup (listed) : g_path_get_basename (folder);
  const char *start = g_strcanon (base, NAME_CHARS, '-') + strspn (base, "._-");

  return g_strndup (*start != '\0' ? start : "plugin", MAX_NAME);
}

static gboolean
check_name (const Dialect *dialect, const char *name, GError **error)
{
  if (dialect->rules.is_ghast)
    return rt_foreign_check_name (name, error);
  return (g_ascii_isalnum (*name) && rt_text_is_word (name, "._-", MAX_NAME))
         || rt_shape_fail (
             error, "", "name",
             _ ("must be 1 to 64 letters, digits, dashes, dots and _, starting with a letter or digit"));
}

static char *
choose_name (const Dialect *dialect, const char *folder, JsonObject *file, JsonObject *entry,
             GError **error)
{
  const char *name = rt_json_string (file, "name");

  if (rt_text_is_blank (name) && !dialect->needs_name)
    return make_up_name (folder, entry);
  if (name != NULL ? check_name (dialect, name, error)
                   : rt_shape_fail (error, "", "name", _ ("is required")))
    return g_strdup (name);
  g_prefix_error (error, "%s: ", dialect->file);
  return NULL;
}

static gboolean
is_whole_definition (JsonObject *entry)
{
  return rt_json_member (entry, "strict") != NULL && !rt_json_bool (entry, "strict");
}

/* Only in Claude's catalogs does an entry declare parts. */
static JsonObject *
merge_entry (const Dialect *dialect, JsonObject *file, JsonObject *entry)
{
  JsonObject *declaring = dialect->has_settings ? entry : NULL;
  JsonObject *merged = rt_json_copy (declaring);

  rt_json_overlay (merged, file);
  if (is_whole_definition (declaring))
    rt_json_overlay (merged, declaring);
  return merged;
}

static gboolean
read_dialect (const Dialect *dialect, const char *folder, RtManifest *manifest, GError **error)
{
  g_autoptr (JsonObject) file = dialect->file != NULL
                                    ? rt_tree_read_object (folder, dialect->file, error)
                                    : json_object_new ();
  g_autofree char *name =
      file != NULL ? choose_name (dialect, folder, file, manifest->entry, error) : NULL;
  g_autoptr (JsonObject) declared = NULL;
  RtExtrasRules rules = dialect->rules;

  if (name == NULL)
    return FALSE;
  declared = merge_entry (dialect, file, manifest->entry);

  /* Several entries may share one folder, each with some of its skills. */
  rules.replaces_skills = dialect->has_settings && is_whole_definition (manifest->entry);
  rt_foreign_describe (folder, name, declared, rules.is_ghast ? declared : NULL, manifest);
  if (dialect->has_settings)
    rt_foreign_add_settings (rt_json_object (declared, "userConfig"), manifest);
  rt_extras_scan_plugin (folder, declared,
                         dialect->file != NULL ? dialect->file : _ ("Its catalog entry"), &rules,
                         manifest);
  rt_foreign_give_settings_to_hooks (manifest);
  if (rules.is_ghast)
    rt_foreign_add_credentials (rt_json_object (declared, "mcpServerExtensions"), manifest);
  rt_extras_add_consent (manifest);
  return TRUE;
}

#define DEFINE_READER(dialect)                                                                     \
  static gboolean claims_##dialect (const char *folder)                                            \
  {                                                                                                \
    return rt_tree_has (folder, (dialect).file);                                                   \
  }                                                                                                \
  static gboolean read_##dialect (const char *folder, RtManifest *manifest, GError **error)        \
  {                                                                                                \
    return read_dialect (&(dialect), folder, manifest, error);                                     \
  }                                                                                                \
  const RtReader rt_##dialect##_reader = { #dialect, claims_##dialect, read_##dialect }

DEFINE_READER (ghast);
DEFINE_READER (codex);
DEFINE_READER (claude);

static gboolean
read_bare (const char *folder, RtManifest *manifest, GError **error)
{
  g_autoptr (JsonObject) unrelated = NULL;

  /* One that cannot be read may well have been meant as its manifest. */
  if (rt_tree_has (folder, RT_ROOT_MANIFEST)
      && (unrelated = rt_tree_read_object (folder, RT_ROOT_MANIFEST, error)) == NULL)
    return FALSE;
  if (unrelated != NULL)
    rt_manifest_add_problem (manifest,
                             _ ("%s is ignored: it lacks the “$schema” of Agent Plugins, %s"),
                             RT_ROOT_MANIFEST, RT_AGENT_PLUGINS_SCHEMAS "1.0.0/plugin.schema.json");
  return read_dialect (&bare, folder, manifest, error);
}

const RtReader rt_bare_reader = { "none", NULL, read_bare };
