#include "plugins/codework/codework.h"
#include "plugins/host/host.h"
#include "plugins/oauth/tokens.h"

typedef struct
{
  RtPlugin *plugin;
} RtPartPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (RtPart, rt_part, G_TYPE_OBJECT)

/* In the order in which they start, speak in the status line and apply to a launch. */
static GType (*const kinds[]) (void) = {
  rt_launch_part_get_type,   rt_extras_part_get_type, rt_tokens_part_get_type,
  rt_helper_part_get_type,   rt_awake_part_get_type,  rt_reactions_part_get_type,
  rt_codework_part_get_type, rt_code_part_get_type,
};

RtPlugin *
rt_part_get_plugin (RtPart *self)
{
  return ((RtPartPrivate *) rt_part_get_instance_private (self))->plugin;
}

gpointer
rt_plugin_find_part (RtPlugin *self, GType kind)
{
  for (guint i = 0; self->parts != NULL && i < self->parts->len; i++)
    if (G_OBJECT_TYPE (self->parts->pdata[i]) == kind)
      return self->parts->pdata[i];
  return NULL;
}

static char *
name_subscriber (const char *plugin)
{
  return g_strconcat ("plugin:", plugin, NULL);
}

static void
leave_unsettled_cb (RtEvent *event, gpointer user_data)
{
}

void
rt_plugins_hold_events (RtPlugins *self, const char *name)
{
  g_autofree char *subscriber = name_subscriber (name);

  rt_bus_subscribe (self->services.bus, subscriber, NULL, leave_unsettled_cb, NULL);
}

void
rt_plugins_release_events (RtPlugins *self, const char *name)
{
  g_autofree char *subscriber = name_subscriber (name);

  /* What a stopping engine has not dealt with waits for the next. */
  rt_bus_unsubscribe (self->services.bus, subscriber, !self->stopped);
}

void
rt_part_listen (RtPart *self, RtBusFilter filter, RtBusFunc func)
{
  RtPlugin *plugin = rt_part_get_plugin (self);
  g_autofree char *subscriber = name_subscriber (plugin->name);

  if (plugin->listener == self)
    return;
  plugin->listener = self;
  rt_bus_subscribe (plugin->host->services.bus, subscriber, filter, func, self);
}

void
rt_plugin_settle (RtPlugin *self, const RtEvent *event)
{
  g_autofree char *subscriber = name_subscriber (self->name);

  rt_bus_settle (self->host->services.bus, subscriber, event);
}

gboolean
rt_plugin_claim (RtPlugin *self, RtEvent *event)
{
  g_autofree char *subscriber = name_subscriber (self->name);

  return rt_bus_claim (self->host->services.bus, subscriber, event);
}

static void
stop_part (RtPlugin *plugin, RtPart *part)
{
  /* Another part may be about to listen in its place. */
  if (plugin->listener == part)
    {
      plugin->listener = NULL;
      rt_plugins_hold_events (plugin->host, plugin->name);
    }
  if (RT_PART_GET_CLASS (part)->stop != NULL)
    RT_PART_GET_CLASS (part)->stop (part);
}

void
rt_plugin_stop (RtPlugin *self)
{
  g_autoptr (GPtrArray) parts = g_steal_pointer (&self->parts);

  for (guint i = 0; parts != NULL && i < parts->len; i++)
    stop_part (self, parts->pdata[i]);
  rt_plugins_release_events (self->host, self->name);
}

void
rt_plugin_renew (RtPlugin *self, RtManifest *manifest)
{
  for (guint i = 0; self->parts != NULL && i < self->parts->len;)
    {
      g_autoptr (RtPart) part = g_object_ref (self->parts->pdata[i]);

      if (RT_PART_GET_CLASS (part)->renew != NULL)
        {
          RT_PART_GET_CLASS (part)->renew (part);
          i++;
          continue;
        }
      g_ptr_array_remove_index (self->parts, i);
      stop_part (self, part);
    }
  rt_plugin_set_manifest (self, manifest);
  if (self->parts != NULL)
    rt_plugin_fetch_secrets (self);
}

/* Makes `parts` hold one of each kind that the manifest wants. */
static void
choose_parts (RtPlugin *self)
{
  guint position = 0;

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      RtPartClass *class = g_type_class_ref (kinds[i]());
      gboolean wanted = class->is_wanted (self->manifest);
      gboolean present =
          position < self->parts->len && G_OBJECT_TYPE (self->parts->pdata[position]) == kinds[i]();
      g_autoptr (RtPart) part = NULL;

      g_type_class_unref (class);
      if (present && !wanted)
        stop_part (self, part = g_ptr_array_steal_index (self->parts, position));
      else if (wanted && !present)
        {
          part = g_object_new (kinds[i](), NULL);
          ((RtPartPrivate *) rt_part_get_instance_private (part))->plugin = g_object_ref (self);
          g_ptr_array_insert (self->parts, (int) position, g_object_ref (part));
        }
      position += wanted;
    }
}

static void
run_parts (RtPlugin *self)
{
  g_autoptr (GPtrArray) parts = NULL;

  if (self->parts == NULL)
    {
      self->parts = g_ptr_array_new_with_free_func (g_object_unref);
      rt_plugin_fetch_secrets (self);
    }
  parts = g_ptr_array_ref (self->parts);
  choose_parts (self);

  /* A part that fails as it starts may turn the whole plugin off. */
  for (guint i = 0; self->parts == parts && i < parts->len; i++)
    if (RT_PART_GET_CLASS (parts->pdata[i])->update != NULL)
      RT_PART_GET_CLASS (parts->pdata[i])->update (parts->pdata[i]);
}

void
rt_plugin_sync (RtPlugin *self)
{
  if (rt_plugin_is_on (self) && !self->host->stopped)
    run_parts (self);
  else
    rt_plugin_stop (self);

  /* Events were held for it while it was being read, or had nobody to listen. */
  if (self->listener == NULL)
    rt_plugins_release_events (self->host, self->name);
}

static void
rt_part_finalize (GObject *object)
{
  g_object_unref (rt_part_get_plugin (RT_PART (object)));
  G_OBJECT_CLASS (rt_part_parent_class)->finalize (object);
}

static void
rt_part_class_init (RtPartClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_part_finalize;
}

static void
rt_part_init (RtPart *self)
{
}
