/* A plugin's variables and start options, and the required settings that all its parts need. */
#include "plugins/host/host.h"
#include "plugins/model/guard.h"

G_DECLARE_FINAL_TYPE (RtLaunchPart, rt_launch_part, RT, LAUNCH_PART, RtPart)

struct _RtLaunchPart
{
  RtPart parent_instance;
  GError *problem;
};

G_DEFINE_FINAL_TYPE (RtLaunchPart, rt_launch_part, RT_TYPE_PART)

gboolean
rt_plugin_add_launch_changes (RtPlugin *self, RtLaunch *launch, GError **error)
{
  g_autoptr (GHashTable) values = rt_plugin_dup_values (self, error);
  g_autoptr (JsonObject) env =
      values != NULL ? rt_values_expand_env (self->manifest->launch_env, values, error) : NULL;
  g_auto (GStrv) args = env != NULL ? rt_values_expand_words (
                            (const char *const *) self->manifest->launch_args, values, error)
                                    : NULL;
  g_autoptr (GList) names = NULL;

  if (args == NULL || !rt_guard_check_options ((const char *const *) args, error))
    return FALSE;
  names = rt_json_list_keys (env);
  for (GList *name = names; name != NULL; name = name->next)
    if (!rt_guard_check_variable (name->data, error))
      return FALSE;
  for (GList *name = names; name != NULL; name = name->next)
    rt_launch_add (launch, self->name, RT_EDIT_ENV, name->data, rt_json_string (env, name->data));
  for (guint i = 0; args[i] != NULL; i++)
    rt_launch_add (launch, self->name, RT_EDIT_ARGUMENT, NULL, args[i]);
  return TRUE;
}

static gboolean
is_wanted (const RtManifest *manifest)
{
  return manifest->launch_env != NULL || manifest->launch_args != NULL
         || manifest->settings->len > 0;
}

static gboolean
apply (RtPart *part, RtAgent *agent, RtLaunch *launch, GError **error)
{
  return rt_plugin_add_launch_changes (rt_part_get_plugin (part), launch, error);
}

static gboolean
is_preparing (RtPart *part)
{
  return rt_part_get_plugin (part)->fetching_secrets;
}

static void
update (RtPart *part)
{
  RtLaunchPart *self = RT_LAUNCH_PART (part);
  g_autoptr (RtLaunch) trial = rt_launch_new ();

  g_clear_error (&self->problem);
  if (!is_preparing (part))
    apply (part, NULL, trial, &self->problem);
}

static void
stop (RtPart *part)
{
  g_clear_error (&RT_LAUNCH_PART (part)->problem);
}

static char *
dup_status (RtPart *part, gboolean *is_problem)
{
  RtLaunchPart *self = RT_LAUNCH_PART (part);

  *is_problem = self->problem != NULL;
  return *is_problem ? g_strdup (self->problem->message) : NULL;
}

/* The keyring may have been unlocked since. */
static void
prepare (RtPart *part)
{
  rt_plugin_fetch_secrets (rt_part_get_plugin (part));
}

static void
rt_launch_part_class_init (RtLaunchPartClass *klass)
{
  RtPartClass *part = RT_PART_CLASS (klass);

  part->is_wanted = is_wanted;
  part->update = update;
  part->stop = stop;
  part->dup_status = dup_status;
  part->prepare = prepare;
  part->is_preparing = is_preparing;
  part->apply = apply;
}

static void
rt_launch_part_init (RtLaunchPart *self)
{
}
