/* Samples the PC, and the processes of agents and helpers. It costs nothing while it is stopped. */
#pragma once

#include "machine/processes.h"
#include "machine/system.h"
#include "plugins/plugins.h"

/* An agent's or a helper's processes. */
typedef struct
{
  int root;
  char *title;
  char *subtitle;
  double cpu;
  guint64 memory;
  const RtProcess *processes; /* Without the keeper. */
  guint count;
} RtTree;

typedef struct
{
  RtSystem system;
  GPtrArray *trees; /* RtTree. */
  GStrv awake;      /* Who holds the PC awake: a name and a reason for each, one after the other. */

  /* Doubles, the newest last, since it was started. The first and third need two samples. */
  GArray *cpu;     /* From 0 to 1. */
  GArray *memory;  /* From 0 to 1. */
  GArray *traffic; /* Bytes a second. */
} RtReading;

#define RT_TYPE_MONITOR (rt_monitor_get_type ())
G_DECLARE_FINAL_TYPE (RtMonitor, rt_monitor, RT, MONITOR, GObject)

/* Signal: sampled (const RtReading *), which is good until the next or until it is stopped. */
RtMonitor *rt_monitor_new (RtAgents *agents, RtPlugins *plugins);

void rt_monitor_start (RtMonitor *self);
void rt_monitor_stop (RtMonitor *self);
