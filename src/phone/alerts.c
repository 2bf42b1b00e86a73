/* phone-alerts.json remembers what the phone was told, so that a new engine does not tell it again:
 *
 *   {"last": the outbox's last try,
 *    "told": [{"id": a notice's, "sequence": ntfy's for the alert that shows it, until that is
 *              cleared, "waitingAgent", "delivered"}]} */
#include "phone/alerts.h"

#include "base/error.h"
#include "base/object.h"
#include "base/paths.h"
#include "base/store.h"
#include "phone/ntfy.h"
#include "phone/outbox.h"

#include <glib/gi18n.h>

#define FORMAT 1
#define MAX_TOLD 300
#define SEQUENCE_DIGITS 24
#define PRIORITY_USUAL 3
#define PRIORITY_HIGH 4

struct _RtPhoneAlerts
{
  GObject parent_instance;
  RtEngine *engine; /* NULL once it has stopped. */
  RtPageUrlFunc dup_url;
  gpointer url_data;
  RtOutbox *outbox;
  RtNotice *burst;

  /* NULL until they are first needed. */
  char *path; /* Stays NULL if the file must be left alone. */
  JsonArray *told;
  JsonObject *last;
};

G_DEFINE_FINAL_TYPE (RtPhoneAlerts, rt_phone_alerts, G_TYPE_OBJECT)

static guint changed_signal;

static const char *
get_topic_url (RtPhoneAlerts *self)
{
  return self->engine != NULL ? rt_settings_get (rt_engine_get_settings (self->engine), RT_NTFY_KEY)
                              : NULL;
}

static void
load (RtPhoneAlerts *self)
{
  g_autofree char *path = NULL;
  g_autoptr (JsonObject) stored = NULL;
  JsonArray *told;

  if (self->told != NULL)
    return;
  path = rt_home_path ("phone-alerts.json", NULL);
  stored = rt_store_load (path, FORMAT, NULL);
  told = rt_json_array (stored, "told");
  self->path = stored != NULL ? g_steal_pointer (&path) : NULL;
  self->told = json_array_new ();
  for (guint i = 0; i < rt_json_length (told); i++)
    if (rt_json_bool (rt_json_object_at (told, i), "delivered"))
      json_array_add_element (self->told, rt_json_of_object (rt_json_object_at (told, i)));
  if (rt_json_object (stored, "last") != NULL)
    {
      self->last = json_object_ref (rt_json_object (stored, "last"));
      json_object_set_boolean_member (self->last, "retrying", FALSE);
    }
}

static void
save (RtPhoneAlerts *self)
{
  g_autoptr (JsonObject) stored =
      rt_json_build ("told", rt_json_of_array (self->told), "last",
                     self->last != NULL ? rt_json_of_object (self->last) : NULL, NULL);

  if (self->path != NULL)
    rt_store_save_later (self->path, FORMAT, stored);
}

static JsonObject *
find_told (RtPhoneAlerts *self, const char *key, const char *value)
{
  for (guint i = 0; i < rt_json_length (self->told); i++)
    if (rt_json_string_is (rt_json_object_at (self->told, i), key, value))
      return rt_json_object_at (self->told, i);
  return NULL;
}

static void
tried_cb (RtPhoneAlerts *self, JsonObject *outcome)
{
  const char *sequence = rt_json_string (outcome, "sequence");
  gboolean delivered = sequence != NULL && rt_json_string (outcome, "error") == NULL;

  for (guint i = 0; delivered && i < rt_json_length (self->told); i++)
    if (rt_json_string_is (rt_json_object_at (self->told, i), "sequence", sequence))
      json_object_set_boolean_member (rt_json_object_at (self->told, i), "delivered", TRUE);
  g_clear_pointer (&self->last, json_object_unref);
  self->last = json_object_ref (outcome);
  save (self);
  g_signal_emit (self, changed_signal, 0);
}

static RtOutbox *
get_outbox (RtPhoneAlerts *self)
{
  if (self->outbox == NULL)
    {
      load (self);
      self->outbox = rt_outbox_new (get_topic_url (self));
      g_signal_connect_swapped (self->outbox, "tried", G_CALLBACK (tried_cb), self);
    }
  return self->outbox;
}

static JsonNode *
build_link (RtPhoneAlerts *self, const char *agent_id, const char *plugin)
{
  g_autofree char *url = self->dup_url (self->url_data);
  g_autofree char *link = NULL;

  if (url == NULL)
    return NULL;
  link = agent_id != NULL ? g_strconcat (url, "/#/agents/", agent_id, NULL)
                          : g_strconcat (url, plugin != NULL ? "/#/plugins" : "/", NULL);
  return rt_json_of_string (link);
}

/* Clears the alert that showed `entry`, unless it shows something else too. */
static void
release (RtPhoneAlerts *self, JsonObject *entry)
{
  g_autofree char *sequence = g_strdup (rt_json_string (entry, "sequence"));

  if (sequence == NULL)
    return;
  json_object_remove_member (entry, "sequence");
  if (find_told (self, "sequence", sequence) == NULL)
    rt_outbox_add (get_outbox (self),
                   rt_json_build ("sequence_id", rt_json_of_string (sequence), NULL));
  save (self);
}

/* A burst stands for its members, and any other notice for itself. */
static RtNotice **
list_parts (RtNotice **notice, guint *count)
{
  GPtrArray *members = (*notice)->members;

  *count = members != NULL ? members->len : 1;
  return members != NULL ? (RtNotice **) members->pdata : notice;
}

/* Releases the members that have left the burst. `burst` is NULL if none is left. */
static void
follow_burst (RtPhoneAlerts *self, RtNotice *burst)
{
  g_autoptr (RtNotice) before = g_steal_pointer (&self->burst);

  self->burst = burst != NULL ? rt_notice_ref (burst) : NULL;
  for (guint i = 0; before != NULL && i < before->members->len; i++)
    {
      RtNotice *member = before->members->pdata[i];

      if (burst == NULL || !g_ptr_array_find (burst->members, member, NULL))
        release (self, find_told (self, "id", member->id));
    }
}

static void
posted_cb (RtPhoneAlerts *self, RtNotice *notice)
{
  g_autofree char *sequence = NULL;
  gboolean is_news = FALSE;
  guint count;
  RtNotice **parts = list_parts (&notice, &count);

  if (get_topic_url (self) == NULL)
    return;
  load (self);
  sequence = g_compute_checksum_for_string (G_CHECKSUM_SHA256, notice->id, -1);
  sequence[SEQUENCE_DIGITS] = '\0';
  for (guint i = 0; i < count; i++)
    if (find_told (self, "id", parts[i]->id) == NULL)
      {
        json_array_add_object_element (
            self->told,
            rt_json_build ("id", rt_json_of_string (parts[i]->id), "sequence",
                           rt_json_of_string (sequence), "waitingAgent",
                           parts[i]->waits ? rt_json_of_string (parts[i]->agent_id) : NULL, NULL));
        is_news = TRUE;
      }
  while (rt_json_length (self->told) > MAX (MAX_TOLD, count))
    json_array_remove_element (self->told, 0);
  if (notice->members != NULL)
    follow_burst (self, notice);
  if (is_news)
    rt_outbox_add (get_outbox (self),
                   rt_json_build ("title", rt_json_of_string (notice->title), "message",
                                  rt_json_of_string (notice->reason), "priority",
                                  rt_json_of_int (notice->waits ? PRIORITY_HIGH : PRIORITY_USUAL),
                                  "click", build_link (self, notice->agent_id, notice->plugin),
                                  "sequence_id", rt_json_of_string (sequence), NULL));
}

/* It is not reworded: some phones would buzz again. */
static void
revised_cb (RtPhoneAlerts *self, RtNotice *burst)
{
  if (get_topic_url (self) != NULL)
    follow_burst (self, burst);
}

static void
withdrawn_cb (RtPhoneAlerts *self, RtNotice *notice)
{
  if (get_topic_url (self) == NULL)
    return;
  if (notice->members != NULL)
    follow_burst (self, NULL);
  else
    release (self, find_told (self, "id", notice->id));
}

/* Clears what stopped waiting while no engine ran. */
static void
loaded_cb (RtPhoneAlerts *self, RtAgents *agents)
{
  if (get_topic_url (self) == NULL)
    return;
  load (self);
  for (guint i = 0; i < rt_json_length (self->told); i++)
    {
      JsonObject *entry = rt_json_object_at (self->told, i);
      const char *id = rt_json_string (entry, "waitingAgent");
      RtAgent *agent = rt_agents_lookup (agents, id);

      if (id != NULL && (agent == NULL || rt_agent_get_group (agent) != RT_GROUP_NEEDS_YOU))
        release (self, entry);
    }
}

/* Another topic has been told nothing yet. */
static void
setting_changed_cb (RtPhoneAlerts *self, const char *key)
{
  if (!g_str_equal (key, RT_NTFY_KEY))
    return;
  load (self);
  g_clear_object (&self->outbox);
  g_clear_pointer (&self->last, json_object_unref);
  json_array_unref (self->told);
  self->told = json_array_new ();
  save (self);
  g_signal_emit (self, changed_signal, 0);
}

RtPhoneAlerts *
rt_phone_alerts_new (RtEngine *engine, RtPageUrlFunc dup_url, gpointer user_data)
{
  RtPhoneAlerts *self = g_object_new (RT_TYPE_PHONE_ALERTS, NULL);
  RtNotices *notices = rt_engine_get_notices (engine);

  self->engine = engine;
  self->dup_url = dup_url;
  self->url_data = user_data;
  g_signal_connect_object (notices, "posted", G_CALLBACK (posted_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (notices, "revised", G_CALLBACK (revised_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (notices, "withdrawn", G_CALLBACK (withdrawn_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (rt_engine_get_agents (engine), "loaded", G_CALLBACK (loaded_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (rt_engine_get_settings (engine), "changed",
                           G_CALLBACK (setting_changed_cb), self, G_CONNECT_SWAPPED);
  return self;
}

void
rt_phone_alerts_stop (RtPhoneAlerts *self)
{
  self->engine = NULL;
  g_clear_object (&self->outbox);
}

char *
rt_phone_alerts_dup_status_line (RtPhoneAlerts *self)
{
  g_autoptr (GDateTime) time = NULL;
  g_autofree char *when = NULL;
  const char *error;

  if (get_topic_url (self) == NULL)
    return g_strdup (_ ("Off · no ntfy topic is set"));
  load (self);
  time = g_date_time_new_from_unix_local (rt_json_int (self->last, "time") / 1000);
  if (self->last == NULL || time == NULL)
    return g_strdup (_ ("Nothing has been sent yet"));
  when = g_date_time_format (time, _ ("%b %-d, %H:%M"));
  error = rt_json_string (self->last, "error");
  if (error == NULL)
    return g_strdup_printf (_ ("The server took the last alert on %s"), when);
  return g_strdup_printf (rt_json_bool (self->last, "retrying")
                              ? _ ("Failed on %s, and will try again: %s")
                              : _ ("Failed on %s: %s"),
                          when, error);
}

void
rt_phone_alerts_test_async (RtPhoneAlerts *self, GAsyncReadyCallback callback, gpointer user_data)
{
  if (get_topic_url (self) == NULL)
    g_task_report_new_error (
        self, callback, user_data, NULL, RT_ERROR, RT_ERROR_SETUP,
        _ ("No ntfy topic is set. Set one in Settings, or with “ratchet config set %s URL”."),
        RT_NTFY_KEY);
  else
    rt_outbox_send_now (get_outbox (self),
                        rt_json_build ("title", rt_json_of_string ("ratchet"), "message",
                                       rt_json_of_string (_ ("Phone alerts work.")), "click",
                                       build_link (self, NULL, NULL), NULL),
                        callback, user_data);
}

gboolean
rt_phone_alerts_test_finish (GAsyncResult *result, GError **error)
{
  return rt_ntfy_send_finish (result, error);
}

static void
rt_phone_alerts_finalize (GObject *object)
{
  RtPhoneAlerts *self = RT_PHONE_ALERTS (object);

  g_clear_pointer (&self->burst, rt_notice_unref);
  g_clear_pointer (&self->told, json_array_unref);
  g_clear_pointer (&self->last, json_object_unref);
  g_free (self->path);
  G_OBJECT_CLASS (rt_phone_alerts_parent_class)->finalize (object);
}

static void
rt_phone_alerts_class_init (RtPhoneAlertsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_phone_alerts_finalize;
  changed_signal = rt_signal_new ("changed", RT_TYPE_PHONE_ALERTS, G_TYPE_NONE);
}

static void
rt_phone_alerts_init (RtPhoneAlerts *self)
{
}
