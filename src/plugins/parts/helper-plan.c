#include "plugins/parts/helper-plan.h"

#include "base/files.h"
#include "base/paths.h"
#include "plugins/model/guard.h"

static void
set_variable_cb (JsonObject *env, const char *name, JsonNode *value, gpointer command)
{
  /* The token is what tells the helper from the owner. */
  if (!g_str_equal (name, RT_TOKEN_VARIABLE))
    rt_command_setenv (command, name, rt_json_node_string (value));
}

static GUri *
expand_ready_url (const char *template, GHashTable *values, GError **error)
{
  g_autofree char *url = rt_values_expand (template, values, error);
  GUri *uri = url != NULL ? rt_guard_parse_local_url (url, error) : NULL;

  if (url != NULL && uri == NULL)
    g_prefix_error (error, "helper.ready.url: ");
  return uri;
}

RtHelperPlan *
rt_helper_plan_new (RtPlugin *plugin, GError **error)
{
  const RtManifest *manifest = rt_plugin_get_manifest (plugin);
  const RtHelperSpec *helper = manifest->helper;
  g_autoptr (GHashTable) values = rt_plugin_dup_values (plugin, error);
  g_autoptr (JsonObject) env =
      values != NULL ? rt_values_expand_env (helper->env, values, error) : NULL;
  g_auto (GStrv) argv =
      env != NULL ? rt_values_expand_words ((const char *const *) helper->command, values, error)
                  : NULL;
  g_autoptr (JsonObject) identity = NULL;
  g_autofree char *name = NULL;
  RtHelperPlan plan = { NULL };

  if (argv == NULL
      || (helper->ready_url != NULL
          && (plan.ready_uri = expand_ready_url (helper->ready_url, values, error)) == NULL))
    return NULL;
  plan.command = rt_command_newv (rt_plugin_get_folder (plugin), (const char *const *) argv);
  json_object_foreach_member (env, set_variable_cb, plan.command);
  rt_plugin_add_variables (plugin, plan.command);
  name = g_strdup_printf ("%s@%d", manifest->name,
                          plan.ready_uri != NULL ? g_uri_get_port (plan.ready_uri) : 0);
  plan.socket_path = rt_home_path ("plugin-run", "helpers", name, NULL);
  plan.note_path = g_strconcat (plan.socket_path, ".digest", NULL);
  identity = rt_json_build ("version", rt_json_of_string (manifest->version), "command",
                            rt_json_of_strv ((const char *const *) argv), "env",
                            rt_json_of_object (env), NULL);
  plan.digest = rt_json_digest (identity);
  return g_memdup2 (&plan, sizeof plan);
}

void
rt_helper_plan_free (RtHelperPlan *self)
{
  rt_command_free (self->command);
  g_clear_pointer (&self->ready_uri, g_uri_unref);
  g_free (self->socket_path);
  g_free (self->note_path);
  g_free (self->digest);
  g_free (self);
}

gboolean
rt_helper_plan_is_running (const RtHelperPlan *self)
{
  g_autofree char *noted = rt_file_read (self->note_path, strlen (self->digest), NULL, NULL);

  return g_strcmp0 (noted, self->digest) == 0;
}

RtKept *
rt_helper_plan_start (RtHelperPlan *self, GError **error)
{
  RtKeptOptions options = { .socket_path = self->socket_path,
                            .removes = (const char *[]){ self->note_path, NULL } };

  if (!rt_file_make_parents (self->socket_path, error)
      || !rt_file_write (self->note_path, self->digest, -1, error))
    return NULL;
  return rt_kept_start (self->command, &options, error);
}
