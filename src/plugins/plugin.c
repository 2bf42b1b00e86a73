#include "base/clock.h"
#include "base/error.h"
#include "base/files.h"
#include "base/object.h"
#include "base/paths.h"
#include "base/text.h"
#include "plugins/host/host.h"
#include "plugins/host/secrets.h"

#include <glib/gi18n.h>

#define MAX_LOG_LINE_CHARS 2000

G_DEFINE_FINAL_TYPE (RtPlugin, rt_plugin, G_TYPE_OBJECT)

static guint changed_signal;
static guint logged_signal;

RtPlugin *
rt_plugin_new (RtPlugins *host, RtManifest *manifest)
{
  RtPlugin *self = g_object_new (RT_TYPE_PLUGIN, NULL);

  self->host = g_object_ref (host);
  self->name = g_strdup (manifest->name);
  self->folder = rt_home_path ("plugins", self->name, NULL);
  rt_plugin_set_manifest (self, manifest);
  return self;
}

void
rt_plugin_set_manifest (RtPlugin *self, RtManifest *manifest)
{
  g_autoptr (RtManifest) old = self->manifest;

  self->manifest = rt_manifest_ref (manifest);
  if (manifest->format == NULL)
    rt_plugin_log (self, "%s", (char *) manifest->problems->pdata[0]);
}

const char *
rt_plugin_get_name (RtPlugin *self)
{
  return self->name;
}

RtManifest *
rt_plugin_get_manifest (RtPlugin *self)
{
  return self->manifest;
}

const char *
rt_plugin_get_folder (RtPlugin *self)
{
  return self->folder;
}

const RtServices *
rt_plugin_get_services (RtPlugin *self)
{
  return &self->host->services;
}

char *
rt_plugin_dup_data_folder (RtPlugin *self, GError **error)
{
  g_autofree char *folder = rt_home_path ("plugin-data", self->name, NULL);

  return rt_file_make_folder (folder, error) ? g_steal_pointer (&folder) : NULL;
}

void
rt_plugin_add_variables (RtPlugin *self, RtCommand *command)
{
  g_autofree char *data = rt_plugin_dup_data_folder (self, NULL);

  rt_command_setenv (command, "RATCHET_PLUGIN_ROOT", self->folder);
  rt_command_setenv (command, "RATCHET_PLUGIN_DATA", data);
}

gboolean
rt_plugin_check_listed (RtPlugin *self, GError **error)
{
  return self->listed || rt_fail (error, RT_ERROR_NOT_FOUND, _ ("%s has been removed"), self->name);
}

void
rt_plugin_changed (RtPlugin *self)
{
  if (!self->listed)
    return;
  g_signal_emit (self, changed_signal, 0);
  g_signal_emit_by_name (self->host, "plugin-changed", self);
  rt_plugins_changed (self->host);
}

void
rt_plugin_commit (RtPlugin *self)
{
  rt_plugin_sync (self);
  rt_plugins_find_clashes (self->host);
  rt_plugin_changed (self);
}

gboolean
rt_plugin_is_on (RtPlugin *self)
{
  return rt_json_bool (rt_plugin_get_record (self), "on") && rt_plugin_is_allowed (self);
}

gboolean
rt_plugin_set_on (RtPlugin *self, gboolean on, GError **error)
{
  if (on && !rt_plugin_is_allowed (self))
    return rt_fail (
        error, RT_ERROR_REFUSED,
        _ ("%s is waiting for Allow. Review it in Plugins, or with “ratchet plugin allow %s”."),
        self->name, self->name);
  if (on && rt_plugin_is_on (self))
    return TRUE;

  /* The failures stay counted, so one more turns it off again. */
  if (!rt_plugin_save (self,
                       rt_json_build ("on", rt_json_of_bool (on), "switchedAt",
                                      rt_json_of_int (rt_clock_now ()), "failedAt", rt_json_null (),
                                      NULL),
                       error))
    return FALSE;
  rt_plugin_log (self, "%s", on ? _ ("Switched on") : _ ("Switched off"));
  rt_plugin_commit (self);
  return TRUE;
}

gboolean
rt_plugin_is_off_in (RtPlugin *self, const char *project_id)
{
  return rt_json_bool (rt_json_object (rt_plugin_get_record (self), "offIn"), project_id);
}

gboolean
rt_plugin_set_off_in (RtPlugin *self, const char *project_id, gboolean off, GError **error)
{
  if (!rt_plugin_save_entry (self, "offIn", project_id, off ? rt_json_of_bool (TRUE) : NULL, error))
    return FALSE;
  rt_plugin_changed (self);
  return TRUE;
}

static void
blank_secret_cb (gpointer key, gpointer secret, gpointer text)
{
  rt_secret_blank_out (text, secret);
}

void
rt_plugin_log (RtPlugin *self, const char *format, ...)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *time = g_date_time_format (now, "%H:%M:%S");
  g_autofree char *line = NULL;
  va_list args;

  va_start (args, format);
  g_string_append_vprintf (text, format, args);
  va_end (args);
  g_hash_table_foreach (self->secrets, blank_secret_cb, text);
  line = rt_text_summarize (text->str, MAX_LOG_LINE_CHARS);
  g_queue_push_tail (&self->log, g_strconcat (time, " ", line, NULL));
  if (self->log.length > RT_PLUGIN_LOG_LINES)
    g_free (g_queue_pop_head (&self->log));
  g_signal_emit (self, logged_signal, 0);
}

GStrv
rt_plugin_dup_log (RtPlugin *self, guint count)
{
  g_autoptr (GStrvBuilder) lines = g_strv_builder_new ();
  guint first = self->log.length - MIN (count, self->log.length);

  for (GList *line = g_queue_peek_nth_link (&self->log, first); line != NULL; line = line->next)
    g_strv_builder_add (lines, line->data);
  return g_strv_builder_end (lines);
}

void
rt_plugin_note (RtPlugin *self, RtAgent *agent, const char *text)
{
  g_autofree char *note = text != NULL ? rt_text_summarize (text, 200) : NULL;

  rt_agent_set_note (agent, self->name, note);
}

void
rt_plugin_alert (RtPlugin *self, RtAgent *agent, const char *text)
{
  g_autofree char *line = rt_text_summarize (text, 500);
  RtAlert alert = { line, self->name, agent != NULL ? rt_agent_get_id (agent) : NULL,
                    agent != NULL ? rt_agent_get_project_id (agent) : NULL };

  rt_plugin_log (self, _ ("Alert: %s"), line);
  rt_alerts_send (self->host->services.alerts, &alert);
}

void
rt_plugin_succeed (RtPlugin *self)
{
  if (rt_json_int (rt_plugin_get_record (self), "failures") > 0)
    rt_plugin_save_later (self, rt_json_build ("failures", rt_json_null (), NULL));
}

void
rt_plugin_fail (RtPlugin *self, const char *format, ...)
{
  gint64 failures = rt_json_int (rt_plugin_get_record (self), "failures") + 1;
  g_autofree char *cause = NULL;
  g_autofree char *alert = NULL;
  va_list args;

  va_start (args, format);
  cause = g_strdup_vprintf (format, args);
  va_end (args);
  rt_plugin_log (self, _ ("Failed: %s"), cause);
  if (self->parts == NULL)
    return;
  rt_plugin_save_later (self, rt_json_build ("failures", rt_json_of_int (failures), NULL));
  if (failures < RT_PLUGIN_MAX_FAILURES)
    return;
  rt_plugin_save_later (self, rt_json_build ("on", rt_json_of_bool (FALSE), "failedAt",
                                             rt_json_of_int (rt_clock_now ()), NULL));
  rt_plugin_commit (self);
  alert = g_strdup_printf (_ ("Plugin %s turned off: it failed 3 times"), self->name);
  rt_plugin_alert (self, NULL, alert);
}

static void
rt_plugin_finalize (GObject *object)
{
  RtPlugin *self = RT_PLUGIN (object);

  g_free (self->name);
  g_free (self->folder);
  rt_manifest_unref (self->manifest);
  g_clear_pointer (&self->update, rt_manifest_unref);
  g_hash_table_unref (self->secrets);
  g_ptr_array_unref (self->clashes);
  g_queue_clear_full (&self->log, g_free);
  g_object_unref (self->host);
  G_OBJECT_CLASS (rt_plugin_parent_class)->finalize (object);
}

static void
rt_plugin_class_init (RtPluginClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_plugin_finalize;
  changed_signal = rt_signal_new ("changed", RT_TYPE_PLUGIN, G_TYPE_NONE);
  logged_signal = rt_signal_new ("logged", RT_TYPE_PLUGIN, G_TYPE_NONE);
}

static void
rt_plugin_init (RtPlugin *self)
{
  self->secrets = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->clashes = g_ptr_array_new_null_terminated (1, g_free, TRUE);
}
