#include "agents/pace.h"

#include "agents/agent-private.h"

#include <glib/gi18n.h>

#define STARTS_PER_CORE 2

/* A start that takes longer waits for something other than a core, such as an MCP server. */
#define TURN_MS 1500

typedef struct
{
  GQueue waiting; /* Turns, oldest first. */
  GQueue starting;
} Pace;

typedef struct
{
  Pace *pace;
  RtAgent *agent;
  GTask *done; /* While it waits. */
  guint timeout_id;
} Turn;

static void advance (Pace *self);

static void
let_pass (Turn *turn)
{
  g_autoptr (GTask) done = g_steal_pointer (&turn->done);

  if (done != NULL)
    g_task_return_boolean (done, TRUE);
}

/* One that still waits has been cancelled, which its launch then finds out. */
static void
turn_free (gpointer data)
{
  Turn *turn = data;

  let_pass (turn);
  g_clear_handle_id (&turn->timeout_id, g_source_remove);
  g_object_unref (turn->agent);
  g_free (turn);
}

static void
end_turn (Turn *turn)
{
  Pace *self = turn->pace;

  g_queue_remove (&self->starting, turn);
  turn_free (turn);
  advance (self);
}

static void
timeout_cb (gpointer data)
{
  Turn *turn = data;

  turn->timeout_id = 0;
  end_turn (turn);
}

static void
advance (Pace *self)
{
  while (self->waiting.length > 0
         && self->starting.length < STARTS_PER_CORE * g_get_num_processors ())
    {
      Turn *turn = g_queue_pop_head (&self->waiting);

      if (g_cancellable_is_cancelled (g_task_get_cancellable (turn->done)))
        {
          turn_free (turn);
          continue;
        }
      g_queue_push_tail (&self->starting, turn);
      turn->timeout_id = g_timeout_add_once (TURN_MS, timeout_cb, turn);
      let_pass (turn);
    }
}

static void
launch_step (RtAgent *agent, RtLaunch *launch, GTask *done, gpointer user_data)
{
  Pace *self = user_data;
  Turn turn = { self, g_object_ref (agent), g_object_ref (done) };

  g_queue_push_tail (&self->waiting, g_memdup2 (&turn, sizeof turn));
  advance (self);
  if (self->waiting.length > 0)
    rt_agent_set_progress (agent, _ ("Waiting for other agents to start"));
}

static gboolean
is_starting (RtAgent *agent)
{
  return agent->launching != NULL || (agent->process.kept != NULL && !agent->session->initialized);
}

static void
agent_changed_cb (Pace *self, RtAgent *agent)
{
  for (GList *link = self->starting.head; link != NULL; link = link->next)
    if (((Turn *) link->data)->agent == agent && !is_starting (agent))
      {
        end_turn (link->data);
        return;
      }
}

static void
pace_free (gpointer data)
{
  Pace *self = data;

  g_queue_clear_full (&self->waiting, turn_free);
  g_queue_clear_full (&self->starting, turn_free);
  g_free (self);
}

void
rt_pace_launches (RtAgents *agents)
{
  Pace *self = g_new0 (Pace, 1);

  g_object_set_data_full (G_OBJECT (agents), "pace", self, pace_free);
  rt_agents_add_launch_step (agents, launch_step, self);
  g_signal_connect_swapped (agents, "agent-changed", G_CALLBACK (agent_changed_cb), self);
}
