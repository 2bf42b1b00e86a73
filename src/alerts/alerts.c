#include "alerts/alerts.h"

#include "base/object.h"

struct _RtAlerts
{
  GObject parent_instance;
  RtBus *bus;
};

G_DEFINE_FINAL_TYPE (RtAlerts, rt_alerts, G_TYPE_OBJECT)

static guint alert_signal;

RtAlerts *
rt_alerts_new (RtBus *bus)
{
  RtAlerts *self = g_object_new (RT_TYPE_ALERTS, NULL);

  self->bus = g_object_ref (bus);
  return self;
}

void
rt_alerts_send (RtAlerts *self, const RtAlert *alert)
{
  g_autoptr (RtEvent) event =
      rt_event_new ("alert", NULL,
                    rt_json_build ("text", rt_json_of_string (alert->text), "plugin",
                                   rt_json_of_string (alert->plugin), "agentId",
                                   rt_json_of_string (alert->agent_id), "repoId",
                                   rt_json_of_string (alert->project_id), NULL));

  g_signal_emit (self, alert_signal, 0, alert);

  /* For listeners only. Owed to every plugin, N alerts would cost N × N writes to the journal. */
  g_signal_emit_by_name (self->bus, "event", event);
}

static void
rt_alerts_finalize (GObject *object)
{
  g_object_unref (RT_ALERTS (object)->bus);
  G_OBJECT_CLASS (rt_alerts_parent_class)->finalize (object);
}

static void
rt_alerts_class_init (RtAlertsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_alerts_finalize;
  alert_signal = rt_signal_new ("alert", RT_TYPE_ALERTS, G_TYPE_POINTER);
}

static void
rt_alerts_init (RtAlerts *self)
{
}
