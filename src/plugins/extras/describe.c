#include "plugins/extras/describe.h"

#include "plugins/extras/programs.h"
#include "plugins/model/wrapping.h"
#include "process/command.h"

#include <glib/gi18n.h>

/* For what runs nothing by itself. Every plugin has it, so more skills do not ask again. */
#define EXTRAS_KEY "extras"

static void
append_word (GString *line, const char *before, const char *word, const char *after)
{
  g_autofree char *quoted = rt_command_quote ((const char *[]){ word, NULL });

  g_string_append_printf (line, "%s%s%s", before, quoted, after);
}

static void
append_variable_cb (JsonObject *env, const char *name, JsonNode *value, gpointer line)
{
  append_word (g_string_append (line, name), "=", rt_json_node_string (value), " ");
}

/* Its command as a shell would have it, its address or its prompt. */
static char *
spell_target (const RtExtra *extra)
{
  const char *program = rt_json_string (extra->json, "command");
  const char *url = rt_json_string (extra->json, "url");
  g_auto (GStrv) args = rt_json_dup_strv (rt_json_array (extra->json, "args"));
  GString *line;

  if (program == NULL)
    return g_strdup (url != NULL ? url : rt_json_string (extra->json, "prompt"));
  line = g_string_new (NULL);
  if (rt_json_object (extra->json, "env") != NULL)
    json_object_foreach_member (rt_json_object (extra->json, "env"), append_variable_cb, line);
  g_string_append (line, program);
  for (guint i = 0; args[i] != NULL; i++)
    append_word (line, " ", args[i], "");
  return g_string_free (line, FALSE);
}

char *
rt_extra_describe (const RtExtra *extra)
{
  gboolean is_local = rt_json_string (extra->json, "command") != NULL;
  g_autofree char *target = spell_target (extra);
  const char *line = _ ("Asks the model on %s: %s");

  if (extra->kind == RT_EXTRA_SERVER)
    line = is_local ? _ ("Starts the MCP server %s: %s") : _ ("Connects to the MCP server %s: %s");
  else if (extra->kind != RT_EXTRA_HOOK)
    return NULL;
  else if (is_local)
    line = _ ("Runs a hook on %s: %s");
  else if (rt_json_string (extra->json, "url") != NULL)
    line = _ ("Calls a web hook on %s: %s");
  return g_strdup_printf (line, extra->name, target);
}

/* The key is made of `facts`, which it takes, and so holds in every language. */
static void
add_item (RtManifest *manifest, JsonObject *facts, const char *line)
{
  g_autoptr (JsonObject) taken = facts;
  g_autofree char *key = rt_json_digest (taken);

  rt_consent_add (manifest->consent, key, line, NULL);
}

static JsonObject *
list_facts (const RtExtra *extra, const char *key, const char *value)
{
  return rt_json_build (extra->kind == RT_EXTRA_HOOK ? "hook" : "server",
                        rt_json_of_string (extra->name), key, rt_json_of_string (value), NULL);
}

static void
add_program (RtManifest *manifest, const RtExtra *extra)
{
  g_autofree char *line = rt_extra_describe (extra);
  g_autofree char *target = spell_target (extra);
  JsonObject *facts = list_facts (extra, "target", target);

  json_object_set_member (facts, "matcher", rt_json_of_string (extra->matcher));
  json_object_set_member (facts, "cwd", rt_json_of_string (rt_json_string (extra->json, "cwd")));
  json_object_set_member (facts, "headers",
                          rt_json_of_object (rt_json_object (extra->json, "headers")));
  add_item (manifest, facts, line);
}

static const char *
choose_credential_line (const RtExtra *extra, const char *slot)
{
  if (extra->kind == RT_EXTRA_HOOK)
    return _ ("Gives your credential %s to its %s hooks, as %s");
  if (rt_json_string (extra->json, "url") == NULL)
    return _ ("Gives your credential %s to the MCP server %s, as %s");

  /* Of all headers, Claude Code keeps only this one from another site. */
  if (g_ascii_strcasecmp (slot, "Authorization") == 0)
    return _ ("Sends your credential %s to the MCP server %s, as %s");
  return _ ("Sends your credential %s to the MCP server %s and wherever that redirects, as %s");
}

static void
add_credentials (RtManifest *manifest, const RtExtra *extra)
{
  g_autoptr (GList) slots = rt_json_list_keys (extra->secrets);

  for (GList *slot = slots; slot != NULL; slot = slot->next)
    {
      g_autoptr (GPtrArray) settings =
          rt_extras_list_settings (manifest, rt_json_member (extra->secrets, slot->data));

      for (guint i = 0; i < settings->len; i++)
        {
          const RtPluginSetting *setting = settings->pdata[i];
          g_autofree char *line = g_strdup_printf (choose_credential_line (extra, slot->data),
                                                   setting->key, extra->name, slot->data);

          if (setting->sensitive)
            add_item (manifest,
                      list_facts (extra, slot->data, rt_json_string (extra->secrets, slot->data)),
                      line);
        }
    }
}

/* A default that goes into a command or address is a part of it. */
static void
add_defaults (RtManifest *manifest, const RtExtra *extra)
{
  g_autoptr (JsonNode) json = rt_json_of_object (extra->json);
  g_autoptr (GPtrArray) settings = rt_extras_list_settings (manifest, json);

  for (guint i = 0; i < settings->len; i++)
    {
      const RtPluginSetting *setting = settings->pdata[i];
      g_autofree char *line = NULL;

      if (setting->default_value == NULL)
        continue;
      line = g_strdup_printf (_ ("Until you change it, its setting %s is: %s"), setting->key,
                              setting->default_value);
      add_item (manifest, list_facts (extra, setting->key, setting->default_value), line);
    }
}

/* A header that takes ${NAME} from the environment sends it off this PC. */
static void
add_sent_variables (RtManifest *manifest, const RtExtra *server)
{
  g_autofree char *text = rt_json_print_object (server->json, FALSE);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  rt_variables_list (text, names);
  for (guint i = 0; i < names->len; i++)
    {
      const char *name = names->pdata[i];
      g_autofree char *line = g_strdup_printf (
          _ ("Sends %s from your environment to the MCP server %s"), name, server->name);

      if (!g_str_has_prefix (name, RT_SETTING_PREFIX))
        add_item (manifest, list_facts (server, "variable", name), line);
    }
}

static void
add_counts (RtManifest *manifest)
{
  guint counts[RT_EXTRA_SERVER + 1] = { 0 };
  g_autoptr (GString) line = g_string_new (_ ("Adds to your agents:"));
  const char *separator = " ";

  for (guint i = 0; i < manifest->extras->len; i++)
    counts[((RtExtra *) manifest->extras->pdata[i])->kind]++;
  for (guint kind = 0; kind < G_N_ELEMENTS (counts); kind++)
    {
      guint count = counts[kind];
      const char *formats[] = {
        [RT_EXTRA_SKILL] = ngettext ("%u skill", "%u skills", count),
        [RT_EXTRA_COMMAND] = ngettext ("%u command", "%u commands", count),
        [RT_EXTRA_AGENT] = ngettext ("%u subagent", "%u subagents", count),
        [RT_EXTRA_HOOK] = ngettext ("%u hook", "%u hooks", count),
        [RT_EXTRA_SERVER] = ngettext ("%u MCP server", "%u MCP servers", count),
      };

      if (count == 0)
        continue;
      g_string_append_printf (g_string_append (line, separator), formats[kind], count);
      separator = ", ";
    }
  if (manifest->extras->len > 0)
    rt_consent_add (manifest->consent, EXTRAS_KEY, line->str, NULL);
}

void
rt_extras_add_consent (RtManifest *manifest)
{
  add_counts (manifest);
  for (guint i = 0; i < manifest->extras->len; i++)
    {
      const RtExtra *extra = manifest->extras->pdata[i];
      g_autofree char *sign_in = NULL;

      if (extra->json == NULL)
        continue;
      add_program (manifest, extra);
      add_defaults (manifest, extra);
      add_credentials (manifest, extra);
      if (rt_extra_is_remote_server (extra) && !manifest->extras_are_literal)
        add_sent_variables (manifest, extra);
      if (!extra->oauth.required)
        continue;
      sign_in = g_strdup_printf (_ ("Asks you to sign in to the MCP server %s"), extra->name);
      add_item (manifest, list_facts (extra, "oauth", ""), sign_in);
    }
}
