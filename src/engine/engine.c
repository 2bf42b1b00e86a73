#include "engine/engine.h"

#include "agents/pace.h"
#include "base/object.h"
#include "base/paths.h"
#include "base/store.h"
#include "machine/spending.h"
#include "plugins/code/code.h"

struct _RtEngine
{
  GObject parent_instance;
  RtSettings *settings;
  RtBus *bus;
  RtProjects *projects;
  RtAgents *agents;
  RtWorktrees *worktrees;
  RtPlugins *plugins;
  RtAllowance *allowance;
  RtNotices *notices;
  RtAway *away;
};

G_DEFINE_FINAL_TYPE (RtEngine, rt_engine, G_TYPE_OBJECT)

static void
announce (RtEngine *self, const char *name)
{
  g_autoptr (RtEvent) event = rt_event_new (name, NULL, NULL);

  rt_bus_publish (self->bus, event);
}

static gboolean
open_stores (RtEngine *self, GError **error)
{
  g_autofree char *settings_path = rt_home_path ("settings.json", NULL);
  g_autofree char *projects_path = rt_home_path ("projects.json", NULL);
  g_autofree char *journal_path = rt_home_path ("events.jsonl", NULL);

  self->settings = rt_settings_new (settings_path, error);
  self->projects = self->settings != NULL ? rt_projects_new (projects_path, error) : NULL;
  self->bus = self->projects != NULL ? rt_bus_new (journal_path, error) : NULL;
  return self->bus != NULL;
}

RtEngine *
rt_engine_new (GError **error)
{
  g_autoptr (RtEngine) self = g_object_new (RT_TYPE_ENGINE, NULL);

  if (!open_stores (self, error))
    return NULL;
  self->agents = rt_agents_new (self->settings, self->bus, self->projects, error);
  if (self->agents == NULL)
    return NULL;
  self->notices = rt_notices_new (self->settings, self->bus, self->projects, self->agents);
  self->away = rt_away_new (self->settings, self->agents);
  rt_spending_follow (self->agents);

  /* This is also the order of their launch steps: a folder is made ready before plugins see it,
   * and plugins are applied as they are once the agent's turn has come. */
  self->worktrees = rt_worktrees_new (self->bus, self->projects, self->agents);
  rt_pace_launches (self->agents);
  self->plugins = rt_plugins_new (self->settings, self->bus, self->projects, self->agents, error);
  if (self->plugins == NULL)
    return NULL;
  self->allowance = rt_allowance_new (self->agents, rt_plugins_get_asks (self->plugins));

  announce (self, "ratchet.started");
  rt_agents_load (self->agents);
  return g_steal_pointer (&self);
}

void
rt_engine_shutdown (RtEngine *self)
{
  announce (self, "ratchet.stopping");
  rt_away_shutdown (self->away);
  rt_allowance_shutdown (self->allowance);
  rt_plugins_shutdown (self->plugins);
  rt_worktrees_shutdown (self->worktrees);
  rt_agents_shutdown (self->agents);
  rt_store_flush ();
}

RtSettings *
rt_engine_get_settings (RtEngine *self)
{
  return self->settings;
}

RtBus *
rt_engine_get_bus (RtEngine *self)
{
  return self->bus;
}

RtProjects *
rt_engine_get_projects (RtEngine *self)
{
  return self->projects;
}

RtAgents *
rt_engine_get_agents (RtEngine *self)
{
  return self->agents;
}

RtAway *
rt_engine_get_away (RtEngine *self)
{
  return self->away;
}

RtWorktrees *
rt_engine_get_worktrees (RtEngine *self)
{
  return self->worktrees;
}

RtPlugins *
rt_engine_get_plugins (RtEngine *self)
{
  return self->plugins;
}

RtAsks *
rt_engine_get_asks (RtEngine *self)
{
  return rt_plugins_get_asks (self->plugins);
}

RtAllowance *
rt_engine_get_allowance (RtEngine *self)
{
  return self->allowance;
}

RtNotices *
rt_engine_get_notices (RtEngine *self)
{
  return self->notices;
}

gboolean
rt_engine_is_needed (RtEngine *self)
{
  return rt_agents_any_live (self->agents) || rt_plugins_run_commands (self->plugins)
         || rt_away_is_on (self->away);
}

static void
rt_engine_finalize (GObject *object)
{
  RtEngine *self = RT_ENGINE (object);

  g_clear_object (&self->notices);
  g_clear_object (&self->away);
  g_clear_object (&self->allowance);
  g_clear_object (&self->plugins);
  g_clear_object (&self->worktrees);
  g_clear_object (&self->agents);
  g_clear_object (&self->projects);
  g_clear_object (&self->bus);
  g_clear_object (&self->settings);
  G_OBJECT_CLASS (rt_engine_parent_class)->finalize (object);
}

static void
rt_engine_class_init (RtEngineClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_engine_finalize;
  rt_signal_new ("quit", RT_TYPE_ENGINE, G_TYPE_NONE);
  rt_signal_new ("present", RT_TYPE_ENGINE, G_TYPE_NONE);
}

static void
rt_engine_init (RtEngine *self)
{
}
