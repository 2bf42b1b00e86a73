/* The permissions, and the Allow lines that stand for them. */
#include "base/text.h"
#include "plugins/extras/describe.h"
#include "plugins/formats/ratchet/sections.h"
#include "plugins/formats/shape.h"
#include "process/command.h"

#include <glib/gi18n.h>

#define BASE_URL "ANTHROPIC_BASE_URL"

typedef struct
{
  const char *name;
  const char *line;
  gboolean used;

  /* For a permission in use: adds lines that are more exact than `line`. Optional. */
  void (*describe) (RtManifest *manifest, const char *key, const char *line);
} Permission;

static void
add_detailed (RtManifest *manifest, const char *key, const char *line, const char *detail)
{
  g_autofree char *text = g_strconcat (line, ": ", detail, NULL);

  rt_consent_add (manifest->consent, key, text, NULL);
}

static void
describe_env (RtManifest *manifest, const char *key, const char *line)
{
  g_autoptr (GList) names = rt_json_list_keys (manifest->launch_env);
  g_autoptr (GString) others = g_string_new (NULL);

  for (GList *name = names; name != NULL; name = name->next)
    if (g_str_equal (name->data, BASE_URL))
      rt_consent_add (manifest->consent, key, _ ("Changes where Claude sends requests"), NULL);
    else
      rt_text_append_item (others, ", ", name->data);
  if (others->len > 0)
    add_detailed (manifest, key, line, others->str);
}

static void
describe_args (RtManifest *manifest, const char *key, const char *line)
{
  rt_consent_add (manifest->consent, key, line, (const char *const *) manifest->launch_args);
}

static void
describe_extras (RtManifest *manifest, const char *key, const char *line)
{
  rt_consent_add (manifest->consent, key, line, NULL);
  for (guint i = 0; i < manifest->extras->len; i++)
    {
      g_autofree char *text = rt_extra_describe (manifest->extras->pdata[i]);

      if (text != NULL)
        rt_consent_add (manifest->consent, key, text, NULL);
    }
}

static void
describe_helper (RtManifest *manifest, const char *key, const char *line)
{
  rt_consent_add (manifest->consent, key, line, (const char *const *) manifest->helper->command);
}

static void
describe_runs (RtManifest *manifest, const char *key, const char *line)
{
  for (guint i = 0; i < manifest->reactions->len; i++)
    {
      const RtReaction *reaction = manifest->reactions->pdata[i];
      g_autofree char *command = reaction->command != NULL
                                     ? rt_command_quote ((const char *const *) reaction->command)
                                     : NULL;

      if (command != NULL)
        add_detailed (manifest, key, _ ("Runs a command"), command);
    }
}

static gboolean
reacts_with (const RtManifest *manifest, RtReactionKind kind)
{
  for (guint i = 0; i < manifest->reactions->len; i++)
    if (((RtReaction *) manifest->reactions->pdata[i])->kind == kind)
      return TRUE;
  return FALSE;
}

gboolean
rt_ratchet_read_permissions (JsonArray *asked, RtManifest *manifest, GError **error)
{
  const Permission permissions[] = {
    { "launch.env", N_ ("Changes settings Claude starts with"), manifest->launch_env != NULL,
      describe_env },
    { "launch.args", N_ ("Adds Claude start options"), manifest->launch_args != NULL,
      describe_args },
    { "claude.extras", N_ ("Adds Claude skills, agents and hooks to your agents"),
      manifest->extras_name != NULL, describe_extras },
    { "helper.run", N_ ("Starts a program"), manifest->helper != NULL, describe_helper },
    { "events", N_ ("Reacts when agents start, wait or finish"), manifest->reactions->len > 0 },
    { "card.note", N_ ("Shows notes on agent cards"), reacts_with (manifest, RT_REACTION_NOTE) },
    { "alert", N_ ("Sends phone alerts"), reacts_with (manifest, RT_REACTION_ALERT) },
    { "awake", N_ ("Keeps the PC awake"), manifest->keeps_awake },
    { "run", N_ ("Runs commands"), reacts_with (manifest, RT_REACTION_RUN),
      manifest->has_code ? NULL : describe_runs },
    { "agent.start", N_ ("Starts new agents") },
    { "worktree", N_ ("Creates worktrees and branches") },
    { "ask", N_ ("Asks you to approve or reject steps") },
    { "code", N_ ("Runs its own code — trust it like any program you install"),
      manifest->has_code },
  };
  const char *names[G_N_ELEMENTS (permissions) + 1] = { NULL };

  for (guint i = 0; i < G_N_ELEMENTS (permissions); i++)
    names[i] = permissions[i].name;
  for (guint i = 0; i < rt_json_length (asked); i++)
    {
      g_autofree char *path = g_strdup_printf ("permissions[%u]", i);

      if (!rt_shape_check_choice (json_array_get_element (asked, i), names, path, NULL, error))
        return FALSE;
    }
  g_strfreev (manifest->permissions);
  manifest->permissions = rt_json_dup_strv (asked);
  for (guint i = 0; i < G_N_ELEMENTS (permissions); i++)
    {
      const Permission *permission = &permissions[i];
      gboolean is_asked = rt_manifest_has_permission (manifest, permission->name);

      if (permission->used && !is_asked)
        return rt_shape_fail (error, "", "permissions", _ ("uses %s without asking for it"),
                              permission->name);
      if (permission->used && permission->describe != NULL)
        permission->describe (manifest, permission->name, _ (permission->line));
      else if (is_asked)
        rt_consent_add (manifest->consent, permission->name, _ (permission->line), NULL);
    }
  return TRUE;
}
