#include "alerts/notices.h"

#include "base/alarm.h"
#include "base/object.h"
#include "base/text.h"
#include "settings/hours.h"

/* What is answered within this time, by a rule or at the desk, is never told. */
#define GATHER_MS 250

/* A burst is more than this many notices, each close on the one before. */
#define BURST_SIZE 3
#define BURST_GAP (3 * G_TIME_SPAN_SECOND)

/* Nothing answers an alert, so only the newest are remembered. */
#define MAX_ALERTS 100

typedef enum
{
  QUEUED,
  POSTED,
  MERGED,
  SILENT,
} State;

typedef struct
{
  RtNotice *notice;
  State state;
} Entry;

struct _RtNotices
{
  GObject parent_instance;
  RtSettings *settings;
  RtProjects *projects;
  RtAgents *agents;
  GPtrArray *entries; /* Oldest first. */
  GHashTable *ended;  /* Ids of agents that have finished since their last change. */
  RtNotice *burst;
  char *watched;
  guint gather_timer;
  guint quiet_timer;
  guint recent;
  gint64 last_time;
};

G_DEFINE_FINAL_TYPE (RtNotices, rt_notices, G_TYPE_OBJECT)

static guint posted_signal;
static guint revised_signal;
static guint withdrawn_signal;

static const char *const switches[] = {
  [RT_NOTICE_QUESTION] = "notify.questions",     [RT_NOTICE_PERMISSION] = "notify.permissions",
  [RT_NOTICE_PLUGIN_ASK] = "notify.plugin-asks", [RT_NOTICE_FINISHED] = "notify.finished",
  [RT_NOTICE_FAILED] = "notify.failed",          [RT_NOTICE_PLUGIN_ALERT] = "notify.plugin-alerts",
};

gboolean
rt_notices_are_on_for (RtProject *project)
{
  return project == NULL
         || g_strcmp0 (rt_json_node_string (rt_project_get_value (project, "notify")), "off") != 0;
}

gboolean
rt_notices_switch_for (RtProjects *projects, RtProject *project, gboolean on, GError **error)
{
  return rt_projects_set_value (projects, project, "notify", on ? NULL : rt_json_of_string ("off"),
                                error);
}

static gboolean
is_watched (RtNotices *self, const RtNotice *notice)
{
  return self->watched != NULL && g_strcmp0 (self->watched, notice->agent_id) == 0;
}

static gboolean
is_wanted (RtNotices *self, const RtNotice *notice)
{
  return g_str_equal (rt_settings_get (self->settings, switches[notice->kind]), "on")
         && (notice->project_id == NULL
             || rt_notices_are_on_for (rt_projects_lookup (self->projects, notice->project_id)));
}

static int
get_quiet_seconds (RtNotices *self)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  RtHours hours;
  int minutes;

  if (!rt_hours_parse (rt_settings_get (self->settings, "notify.quiet-hours"), &hours, NULL))
    return 0;
  minutes = rt_hours_get_remaining (&hours,
                                    g_date_time_get_hour (now) * 60 + g_date_time_get_minute (now));
  return minutes > 0 ? minutes * 60 - g_date_time_get_second (now) : 0;
}

static GPtrArray *
list_in_state (RtNotices *self, State state)
{
  GPtrArray *notices = g_ptr_array_new_with_free_func ((GDestroyNotify) rt_notice_unref);

  for (guint i = 0; i < self->entries->len; i++)
    if (((Entry *) self->entries->pdata[i])->state == state)
      g_ptr_array_add (notices, rt_notice_ref (((Entry *) self->entries->pdata[i])->notice));
  return notices;
}

static void
announce_burst (RtNotices *self, guint signal)
{
  g_autoptr (GPtrArray) members = list_in_state (self, MERGED);
  g_autoptr (RtNotice) before = self->burst;

  self->burst = members->len > 0 ? rt_notice_new_for_burst (members) : NULL;
  if (self->burst != NULL)
    g_signal_emit (self, signal, 0, self->burst);
  else
    {
      self->recent = 0;
      g_signal_emit (self, withdrawn_signal, 0, before);
    }
}

static void
silence (RtNotices *self, Entry *entry)
{
  State before = entry->state;

  entry->state = SILENT;

  /* Requests that the owner answers one after another are no burst. */
  if (before == POSTED && self->recent > 0)
    self->recent--;
  if (before == POSTED)
    g_signal_emit (self, withdrawn_signal, 0, entry->notice);
  else if (before == MERGED)
    announce_burst (self, revised_signal);
}

static void
forget (RtNotices *self, guint index)
{
  silence (self, self->entries->pdata[index]);
  g_ptr_array_remove_index (self->entries, index);
}

static void
post (RtNotices *self, GPtrArray *due)
{
  gint64 now = g_get_monotonic_time ();
  gboolean merges;

  if (now - self->last_time > BURST_GAP)
    self->recent = 0;
  merges = self->recent + due->len > BURST_SIZE;

  /* A new burst does not repeat the news of the last one, but keeps what still waits. */
  for (guint i = 0; merges && self->recent <= BURST_SIZE && i < self->entries->len; i++)
    {
      Entry *entry = self->entries->pdata[i];

      if (entry->state == MERGED && !entry->notice->waits)
        entry->state = SILENT;
    }
  self->recent += due->len;
  self->last_time = now;
  for (guint i = 0; i < due->len; i++)
    {
      Entry *entry = due->pdata[i];

      entry->state = merges ? MERGED : POSTED;
      if (!merges)
        g_signal_emit (self, posted_signal, 0, entry->notice);
    }
  if (merges)
    announce_burst (self, posted_signal);
}

static void schedule (RtNotices *self);

static void
quiet_over_cb (gpointer data)
{
  RT_NOTICES (data)->quiet_timer = 0;
  schedule (data);
}

static gboolean
gathered_cb (gpointer data)
{
  RtNotices *self = data;
  g_autoptr (GPtrArray) due = g_ptr_array_new ();
  int quiet = get_quiet_seconds (self);

  self->gather_timer = 0;
  g_clear_handle_id (&self->quiet_timer, g_source_remove);
  for (guint i = 0; i < self->entries->len; i++)
    {
      Entry *entry = self->entries->pdata[i];

      if (entry->state != QUEUED)
        continue;
      if (!is_wanted (self, entry->notice) || (quiet > 0 && !entry->notice->waits))
        entry->state = SILENT;
      else
        g_ptr_array_add (due, entry);
    }
  if (due->len > 0 && quiet > 0)
    self->quiet_timer =
        rt_alarm_add ((g_get_real_time () / G_USEC_PER_SEC + quiet) * 1000, quiet_over_cb, self);
  else if (due->len > 0)
    post (self, due);
  return G_SOURCE_REMOVE;
}

static void
schedule (RtNotices *self)
{
  if (self->gather_timer == 0)
    self->gather_timer = g_timeout_add (GATHER_MS, gathered_cb, self);
}

/* Takes `notice`. */
static void
offer (RtNotices *self, RtNotice *notice)
{
  Entry entry = { notice, is_watched (self, notice) ? SILENT : QUEUED };

  g_ptr_array_add (self->entries, g_memdup2 (&entry, sizeof entry));
  schedule (self);
}

/* An agent waits on its oldest prompt and its oldest ask. The next is told once that is answered.
 */
static GPtrArray *
list_requests (RtAgent *agent)
{
  GPtrArray *requests = g_ptr_array_new_with_free_func ((GDestroyNotify) rt_notice_unref);
  JsonObject *ask = rt_json_object_at (rt_agent_get_asks (agent), 0);
  g_autoptr (RtPrompt) prompt = rt_agent_get_status (agent) == RT_STATUS_WAITING
                                    ? g_list_model_get_item (rt_agent_get_prompts (agent), 0)
                                    : NULL;

  if (prompt != NULL && !rt_agent_is_archived (agent))
    g_ptr_array_add (requests, rt_notice_new_for_prompt (agent, prompt));
  if (ask != NULL && !rt_agent_is_archived (agent))
    g_ptr_array_add (requests, rt_notice_new_for_ask (agent, ask));
  return requests;
}

static gboolean
has_same_id (gconstpointer a, gconstpointer b)
{
  return g_str_equal (((const RtNotice *) a)->id, ((const RtNotice *) b)->id);
}

static void
agent_changed_cb (RtNotices *self, RtAgent *agent)
{
  g_autoptr (GPtrArray) fresh = list_requests (agent);
  gboolean just_ended = g_hash_table_remove (self->ended, rt_agent_get_id (agent));
  gboolean rests = rt_agent_get_group (agent) == RT_GROUP_DONE && !rt_agent_is_archived (agent);

  for (guint i = self->entries->len; i-- > 0;)
    {
      const RtNotice *notice = ((Entry *) self->entries->pdata[i])->notice;
      guint index;

      if (notice->kind == RT_NOTICE_PLUGIN_ALERT
          || !g_str_equal (notice->agent_id, rt_agent_get_id (agent)))
        continue;
      if (g_ptr_array_find_with_equal_func (fresh, notice, has_same_id, &index))
        g_ptr_array_remove_index (fresh, index);
      else if (notice->waits || !rests || just_ended)
        forget (self, i);
    }
  for (guint i = 0; i < fresh->len; i++)
    offer (self, rt_notice_ref (fresh->pdata[i]));
  if (just_ended && rests && rt_agent_get_outcome (agent) != RT_OUTCOME_STOPPED)
    offer (self, rt_notice_new_for_end (agent));
}

static void
take_alert (RtNotices *self, JsonObject *event)
{
  guint count = 0;

  offer (self, rt_notice_new_for_alert (
                   event, rt_agents_lookup (self->agents, rt_json_string (event, "agentId"))));
  for (guint i = self->entries->len; i-- > 0;)
    if (((Entry *) self->entries->pdata[i])->notice->kind == RT_NOTICE_PLUGIN_ALERT
        && ++count > MAX_ALERTS)
      g_ptr_array_remove_index (self->entries, i);
}

static void
event_cb (RtNotices *self, RtEvent *event)
{
  /* The event comes in the middle of the log, and the agent's change once it has been read. */
  if (g_str_equal (event->name, "agent.finished"))
    g_hash_table_add (self->ended, g_strdup (rt_event_get_agent_id (event)));
  else if (g_str_equal (event->name, "alert"))
    take_alert (self, event->json);
}

RtNotices *
rt_notices_new (RtSettings *settings, RtBus *bus, RtProjects *projects, RtAgents *agents)
{
  RtNotices *self = g_object_new (RT_TYPE_NOTICES, NULL);

  self->settings = settings;
  self->projects = projects;
  self->agents = agents;
  g_signal_connect_object (settings, "changed", G_CALLBACK (schedule), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (bus, "event", G_CALLBACK (event_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (agents, "agent-changed", G_CALLBACK (agent_changed_cb), self,
                           G_CONNECT_SWAPPED);
  return self;
}

void
rt_notices_set_watched (RtNotices *self, const char *agent_id)
{
  rt_text_set (&self->watched, agent_id);
  for (guint i = 0; i < self->entries->len; i++)
    if (is_watched (self, ((Entry *) self->entries->pdata[i])->notice))
      silence (self, self->entries->pdata[i]);
}

GPtrArray *
rt_notices_list_waiting (RtNotices *self)
{
  GPtrArray *notices = list_in_state (self, POSTED);

  if (self->burst != NULL)
    g_ptr_array_add (notices, rt_notice_ref (self->burst));
  for (guint i = notices->len; i-- > 0;)
    if (!((RtNotice *) notices->pdata[i])->waits)
      g_ptr_array_remove_index (notices, i);
  return notices;
}

static void
entry_free (gpointer data)
{
  rt_notice_unref (((Entry *) data)->notice);
  g_free (data);
}

static void
rt_notices_finalize (GObject *object)
{
  RtNotices *self = RT_NOTICES (object);

  g_clear_handle_id (&self->gather_timer, g_source_remove);
  g_clear_handle_id (&self->quiet_timer, g_source_remove);
  g_ptr_array_unref (self->entries);
  g_hash_table_unref (self->ended);
  g_clear_pointer (&self->burst, rt_notice_unref);
  g_free (self->watched);
  G_OBJECT_CLASS (rt_notices_parent_class)->finalize (object);
}

static void
rt_notices_class_init (RtNoticesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_notices_finalize;
  posted_signal = rt_signal_new ("posted", RT_TYPE_NOTICES, G_TYPE_POINTER);
  revised_signal = rt_signal_new ("revised", RT_TYPE_NOTICES, G_TYPE_POINTER);
  withdrawn_signal = rt_signal_new ("withdrawn", RT_TYPE_NOTICES, G_TYPE_POINTER);
}

static void
rt_notices_init (RtNotices *self)
{
  self->entries = g_ptr_array_new_with_free_func (entry_free);
  self->ended = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}
