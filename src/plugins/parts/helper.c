/* A plugin's helper program. Stopping only lets go of its keeper, which ends the whole tree unless
 * an agent that was launched through the helper still holds it. */
#include "base/clock.h"
#include "base/error.h"
#include "base/text.h"
#include "plugins/host/host.h"
#include "plugins/parts/helper-plan.h"
#include "plugins/parts/probe.h"
#include "process/environment.h"

#include <glib/gi18n.h>

#define READY_LIMIT_MS 60000
#define FIRST_PROBE_MS 50
#define PROBE_EVERY_MS 1000
#define RESTART_AFTER_MS 1000

/* How long after the engine's start a launch waits for a helper. */
#define ENGINE_GRACE_MS 4000

typedef enum
{
  STATE_WAITING, /* For a setting, or for a fault in the plugin to be mended. */
  STATE_MISSING,
  STATE_STARTING,
  STATE_READY,
  STATE_SILENT, /* It runs, and does not answer. */
  STATE_GONE,
} State;

G_DECLARE_FINAL_TYPE (RtHelperPart, rt_helper_part, RT, HELPER_PART, RtPart)

struct _RtHelperPart
{
  RtPart parent_instance;
  State state;
  GError *fault; /* While waiting. */
  RtHelperPlan *plan;
  RtKept *kept;
  gboolean inherited; /* Started before this part was, so its end is no failure. */
  gboolean restarted;
  gboolean moved;
  gint64 since; /* Monotonic milliseconds. */
  guint pause_ms;
  guint timer_id;
  GCancellable *probing;
};

G_DEFINE_FINAL_TYPE (RtHelperPart, rt_helper_part, RT_TYPE_PART)

static void start (RtHelperPart *self);
static gboolean probe_cb (gpointer user_data);

static RtPlugin *
get_plugin (RtHelperPart *self)
{
  return rt_part_get_plugin (RT_PART (self));
}

static void
set_state (RtHelperPart *self, State state)
{
  self->state = state;
  rt_plugin_changed (get_plugin (self));
}

static void
stop (RtPart *part)
{
  RtHelperPart *self = RT_HELPER_PART (part);

  g_clear_handle_id (&self->timer_id, g_source_remove);
  g_cancellable_cancel (self->probing);
  g_clear_object (&self->probing);
  if (self->kept != NULL)
    g_signal_handlers_disconnect_by_data (self->kept, self);
  g_clear_object (&self->kept);
  g_clear_pointer (&self->plan, rt_helper_plan_free);
  g_clear_error (&self->fault);
  self->moved = FALSE;
}

static void
probed_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RtHelperPart) self = user_data;
  g_autoptr (GError) cancelled = NULL;
  gboolean answered = rt_probe_finish (result, &cancelled);
  State before = self->state;

  if (cancelled != NULL)
    return;
  g_clear_object (&self->probing);
  if (answered && before != STATE_READY)
    {
      rt_plugin_log (get_plugin (self), _ ("The helper is ready"));
      rt_plugin_succeed (get_plugin (self));
    }
  if (!answered && before == STATE_STARTING
      && g_get_monotonic_time () / 1000 - self->since < READY_LIMIT_MS)
    {
      self->timer_id = g_timeout_add (self->pause_ms, probe_cb, self);
      self->pause_ms = MIN (self->pause_ms * 3 / 2, PROBE_EVERY_MS);
      set_state (self, STATE_STARTING);
      return;
    }
  set_state (self, answered ? STATE_READY : STATE_SILENT);
  if (!answered && before == STATE_STARTING)
    rt_plugin_fail (get_plugin (self), _ ("the helper was not ready within a minute"));
}

static void
probe (RtHelperPart *self)
{
  g_clear_handle_id (&self->timer_id, g_source_remove);
  self->probing = g_cancellable_new ();
  rt_probe_async (self->plan->ready_uri, self->probing, probed_cb, g_object_ref (self));
}

static gboolean
probe_cb (gpointer user_data)
{
  RtHelperPart *self = user_data;

  self->timer_id = 0;
  probe (self);
  return G_SOURCE_REMOVE;
}

static gboolean
restart_cb (gpointer user_data)
{
  g_autoptr (RtHelperPart) self = g_object_ref (user_data);

  self->timer_id = 0;
  start (self);
  return G_SOURCE_REMOVE;
}

static void
ended_cb (RtHelperPart *self, RtKept *kept)
{
  g_autofree char *how = rt_program_describe_exit (kept);

  stop (RT_PART (self));
  self->state = STATE_STARTING;
  if (self->inherited)
    start (self);
  else if (self->restarted)
    {
      set_state (self, STATE_GONE);
      rt_plugin_fail (get_plugin (self), _ ("the helper %s, after it had been restarted once"),
                      how);
    }
  else
    {
      /* Translators: %s is “was ended (…)” or “exited with code …”. */
      rt_plugin_log (get_plugin (self), _ ("The helper %s. Restarting it once."), how);
      self->restarted = TRUE;
      self->timer_id = g_timeout_add (RESTART_AFTER_MS, restart_cb, self);
      set_state (self, STATE_STARTING);
    }
}

static gboolean
is_installed (RtPlugin *plugin)
{
  const char *required = plugin->manifest->helper->required_program;
  g_autofree char *path = required != NULL ? rt_environment_find_program (required) : NULL;

  return required == NULL || path != NULL;
}

/* Starts it, or takes over the one that live agents have kept. */
static void
run (RtHelperPart *self)
{
  g_autoptr (GError) error = NULL;

  self->kept = rt_kept_attach (self->plan->socket_path);
  self->inherited = self->kept != NULL;
  if (!self->inherited && (self->kept = rt_helper_plan_start (self->plan, &error)) == NULL)
    {
      set_state (self, STATE_GONE);
      rt_plugin_fail (get_plugin (self), _ ("the helper did not start: %s"), error->message);
      return;
    }
  rt_program_log_output (self->kept, get_plugin (self));
  g_signal_connect_object (self->kept, "ended", G_CALLBACK (ended_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->kept, "attached", G_CALLBACK (rt_plugin_changed),
                           get_plugin (self), G_CONNECT_SWAPPED);
  self->since = g_get_monotonic_time () / 1000;
  self->pause_ms = FIRST_PROBE_MS;
  if (self->inherited && !rt_helper_plan_is_running (self->plan))
    {
      /* Its settings have changed, and the new one needs its port. Agents retry meanwhile. */
      rt_kept_end (self->kept, 0);
      g_clear_pointer (&self->plan, rt_helper_plan_free);
    }
  else if (self->plan->ready_uri != NULL)
    self->timer_id = g_timeout_add (self->inherited ? 0 : self->pause_ms, probe_cb, self);
  set_state (self,
             self->plan != NULL && self->plan->ready_uri == NULL ? STATE_READY : STATE_STARTING);
}

static void
start (RtHelperPart *self)
{
  RtPlugin *plugin = get_plugin (self);
  State state = is_installed (plugin) ? STATE_WAITING : STATE_MISSING;

  g_clear_error (&self->fault);
  if (state == STATE_WAITING && !plugin->fetching_secrets)
    self->plan = rt_helper_plan_new (plugin, &self->fault);
  if (self->plan != NULL)
    run (self);
  else if (state != self->state)
    set_state (self, state);
}

static gboolean
is_wanted (const RtManifest *manifest)
{
  return manifest->helper != NULL;
}

static void
update (RtPart *part)
{
  RtHelperPart *self = RT_HELPER_PART (part);
  g_autoptr (RtHelperPlan) wanted = NULL;

  if (self->state == STATE_WAITING || self->state == STATE_MISSING)
    start (self);
  wanted = self->plan != NULL ? rt_helper_plan_new (get_plugin (self), NULL) : NULL;

  /* After a change of its port setting, agents would be sent to where nothing listens yet. */
  self->moved = wanted != NULL && !g_str_equal (wanted->socket_path, self->plan->socket_path);
}

const char *
rt_plugin_get_install_hint (RtPlugin *plugin)
{
  RtHelperPart *self = rt_plugin_find_part (plugin, rt_helper_part_get_type ());

  return self != NULL && self->state == STATE_MISSING ? plugin->manifest->helper->install_hint
                                                      : NULL;
}

int
rt_plugin_get_helper_pid (RtPlugin *plugin)
{
  RtHelperPart *self = rt_plugin_find_part (plugin, rt_helper_part_get_type ());

  return self != NULL && self->kept != NULL ? rt_kept_get_pid (self->kept) : 0;
}

static char *
describe_missing (RtPart *part)
{
  const char *hint = rt_plugin_get_install_hint (rt_part_get_plugin (part));
  g_autofree char *program =
      rt_text_summarize (rt_part_get_plugin (part)->manifest->helper->required_program, 60);

  if (hint == NULL)
    return g_strdup_printf (_ ("%s is not installed"), program);
  return g_strdup_printf (_ ("%s is not installed · %s"), program, hint);
}

static char *
dup_status (RtPart *part, gboolean *is_problem)
{
  RtHelperPart *self = RT_HELPER_PART (part);

  *is_problem = self->fault != NULL || self->moved || self->state == STATE_MISSING
                || self->state == STATE_SILENT || self->state == STATE_GONE;
  if (self->fault != NULL)
    return g_strdup (self->fault->message);
  if (self->state == STATE_MISSING)
    return describe_missing (part);
  if (self->moved)
    return g_strdup (_ ("the helper is on its old port · switch the plugin off and on"));
  if (*is_problem)
    return g_strdup (_ ("the helper is not responding"));
  if (self->state != STATE_READY)
    return g_strdup (_ ("Helper starting…"));
  if (self->plan->ready_uri == NULL)
    return g_strdup (_ ("Helper running"));
  return g_strdup_printf (_ ("Helper ready on :%d"), g_uri_get_port (self->plan->ready_uri) > 0
                                                         ? g_uri_get_port (self->plan->ready_uri)
                                                         : 80);
}

/* Asked only now, since an idle engine asks nothing. */
static void
prepare (RtPart *part)
{
  RtHelperPart *self = RT_HELPER_PART (part);

  if (self->plan != NULL && self->plan->ready_uri != NULL && self->kept != NULL
      && self->probing == NULL)
    probe (self);
}

static gboolean
is_preparing (RtPart *part)
{
  RtHelperPart *self = RT_HELPER_PART (part);

  return self->probing != NULL
         || (self->state == STATE_STARTING
             && rt_clock_now () - get_plugin (self)->host->started < ENGINE_GRACE_MS);
}

static gboolean
apply (RtPart *part, RtAgent *agent, RtLaunch *launch, GError **error)
{
  RtHelperPart *self = RT_HELPER_PART (part);
  RtPlugin *plugin = get_plugin (self);

  if (self->fault != NULL)
    return rt_fail (error, RT_ERROR_SETUP, "%s", self->fault->message);
  if (self->state != STATE_READY || self->moved)
    return rt_fail (error, RT_ERROR_SETUP, "%s",
                    self->state == STATE_MISSING ? _ ("not installed") : _ ("not responding"));
  if (rt_manifest_changes_launch (plugin->manifest))
    rt_launch_add (launch, plugin->name, RT_EDIT_HOLD, NULL, self->plan->socket_path);
  return TRUE;
}

static void
rt_helper_part_class_init (RtHelperPartClass *klass)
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
rt_helper_part_init (RtHelperPart *self)
{
}
