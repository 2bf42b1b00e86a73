#include "phone/forwarder.h"

#include "base/object.h"
#include "base/text.h"
#include "phone/tailscale.h"
#include "process/environment.h"
#include "process/kept.h"

#include <glib/gi18n.h>

#define MAX_PAUSE_SECONDS 60
#define MAX_COMPLAINT 400

struct _RtForwarder
{
  GObject parent_instance;
  char *url;
  guint16 port;
  RtKept *kept;
  GString *complaint;
  char *problem;
  guint pause_seconds;
  guint timeout_id; /* Ends a try, or the pause before the next. */
};

G_DEFINE_FINAL_TYPE (RtForwarder, rt_forwarder, G_TYPE_OBJECT)

static guint changed_signal;

static void start (gpointer data);

static void
stop (RtForwarder *self)
{
  if (self->kept != NULL)
    g_signal_handlers_disconnect_by_data (self->kept, self);
  g_clear_object (&self->kept);
  g_clear_handle_id (&self->timeout_id, g_source_remove);
  g_string_truncate (self->complaint, 0);
}

static void
fail (RtForwarder *self)
{
  g_autofree char *complaint = rt_text_summarize (self->complaint->str, MAX_COMPLAINT);

  g_free (self->problem);
  self->problem = *complaint != '\0' ? g_strdup_printf (_ ("Tailscale says: %s"), complaint)
                                     : g_strdup (_ ("Tailscale Serve is not running."));
  stop (self);
  self->pause_seconds = CLAMP (2 * self->pause_seconds, 1, MAX_PAUSE_SECONDS);
  self->timeout_id = g_timeout_add_once (self->pause_seconds * 1000, start, self);
  g_signal_emit (self, changed_signal, 0);
}

static void
timeout_cb (gpointer data)
{
  RT_FORWARDER (data)->timeout_id = 0;
  fail (data);
}

/* Serve prints the address once the daemon has taken the rule. */
static void
out_cb (RtForwarder *self, const char *line)
{
  if (!g_str_has_prefix (line, self->url))
    return;
  g_clear_handle_id (&self->timeout_id, g_source_remove);
  g_clear_pointer (&self->problem, g_free);
  g_string_truncate (self->complaint, 0);
  self->pause_seconds = 0;
  g_signal_emit (self, changed_signal, 0);
}

static void
complain (RtForwarder *self, const char *line)
{
  if (self->complaint->len < MAX_COMPLAINT)
    rt_text_append_item (self->complaint, " ", line);
}

static void
start (gpointer data)
{
  RtForwarder *self = data;
  g_autoptr (GError) error = NULL;
  RtCommand *command = rt_tailscale_new_serve (self->url, self->port, &error);

  self->timeout_id = 0;
  self->kept =
      command != NULL ? rt_kept_start_aside (command, &(RtKeptOptions){ 0 }, &error) : NULL;
  if (self->kept == NULL)
    {
      complain (self, error->message);
      fail (self);
      return;
    }
  g_signal_connect_swapped (self->kept, "out", G_CALLBACK (out_cb), self);
  g_signal_connect_swapped (self->kept, "err", G_CALLBACK (complain), self);
  g_signal_connect_swapped (self->kept, "failed", G_CALLBACK (complain), self);
  g_signal_connect_swapped (self->kept, "ended", G_CALLBACK (fail), self);
  self->timeout_id = g_timeout_add_once (RT_TAILSCALE_TIMEOUT_MS, timeout_cb, self);
}

static void
environment_ready_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autofree GWeakRef *weak = user_data;
  g_autoptr (RtForwarder) self = g_weak_ref_get (weak);

  g_weak_ref_clear (weak);
  if (self != NULL)
    start (self);
}

RtForwarder *
rt_forwarder_new (const char *url, guint16 port)
{
  RtForwarder *self = g_object_new (RT_TYPE_FORWARDER, NULL);
  GWeakRef *weak = g_new (GWeakRef, 1);

  self->url = g_strdup (url);
  self->port = port;
  g_weak_ref_init (weak, self);
  rt_environment_ready_async (environment_ready_cb, weak);
  return self;
}

const char *
rt_forwarder_get_problem (RtForwarder *self)
{
  return self->problem;
}

static void
rt_forwarder_finalize (GObject *object)
{
  RtForwarder *self = RT_FORWARDER (object);

  stop (self);
  g_string_free (self->complaint, TRUE);
  g_free (self->problem);
  g_free (self->url);
  G_OBJECT_CLASS (rt_forwarder_parent_class)->finalize (object);
}

static void
rt_forwarder_class_init (RtForwarderClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_forwarder_finalize;
  changed_signal = rt_signal_new ("changed", RT_TYPE_FORWARDER, G_TYPE_NONE);
}

static void
rt_forwarder_init (RtForwarder *self)
{
  self->complaint = g_string_new (NULL);
}
