/* The one place that alerts go to. Desktop notifications and the phone hang from it. */
#pragma once

#include "events/bus.h"

typedef struct
{
  const char *text;     /* Plain, and revealed. */
  const char *plugin;   /* The plugin that it is from or about, or NULL. */
  const char *agent_id; /* The agent that it opens. Without one, a plugin's alert opens Plugins. */
  const char *project_id;
} RtAlert;

#define RT_TYPE_ALERTS (rt_alerts_get_type ())
G_DECLARE_FINAL_TYPE (RtAlerts, rt_alerts, RT, ALERTS, GObject)

/* Signal: alert (const RtAlert *). */
RtAlerts *rt_alerts_new (RtBus *bus);

/* The bus's listeners also hear the event "alert", with "text", "plugin", "agentId" and "repoId".
 */
void rt_alerts_send (RtAlerts *self, const RtAlert *alert);
