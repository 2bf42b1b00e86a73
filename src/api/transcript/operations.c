/* agents.log, by its arguments besides "id":
 *
 * - "before", "limit": {entries, start, end}, the last entries before an offset or the log's end.
 * - "after", "limit": the same from an offset on. Results are entries of their own.
 * - "after", "follow": streams such pages, and {agent} whenever it is waiting. With "untilDone" it
 *   returns the agent once that is done.
 * - "entry": that entry, with nothing cut.
 * - "todos": the to-do list.
 */
#include "api/operations.h"

#include "transcript/excerpt.h"
#include "transcript/todos.h"

#define DEFAULT_LIMIT 100
#define MAX_LIMIT 1000

typedef struct
{
  RtAgent *agent;
  gint64 offset;
  gboolean reading;
  gboolean changed; /* Since the read began. */
} Follower;

static JsonNode *
describe_page (gpointer data)
{
  RtExcerpt *page = data;
  JsonArray *entries = json_array_sized_new (page->entries->len);

  for (guint i = 0; i < page->entries->len; i++)
    json_array_add_object_element (entries, rt_entry_to_json (page->entries->pdata[i]));
  return rt_json_take_object (rt_json_build ("entries", rt_json_take_array (entries), "start",
                                             rt_json_of_int (page->span.start), "end",
                                             rt_json_of_int (page->span.end), NULL));
}

static JsonNode *
describe_entry (gpointer page)
{
  return rt_json_take_object (rt_entry_to_json (((RtExcerpt *) page)->entries->pdata[0]));
}

static void
page_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RtCall) call = user_data;
  GError *error = NULL;
  RtExcerpt *page = rt_excerpt_read_finish (result, &error);
  gboolean whole = rt_json_member (rt_call_get_args (call), "entry") != NULL;

  if (page == NULL)
    rt_call_return_error (call, error);
  else
    rt_call_reply_aside (call, TRUE, whole ? describe_entry : describe_page, page,
                         (GDestroyNotify) rt_excerpt_free);
}

static void
todos_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RtCall) call = user_data;
  g_autoptr (RtTodos) todos = rt_todos_read_finish (result);

  if (todos != NULL)
    rt_call_return (call, rt_json_of_array (todos->items));
}

static void follow_cb (RtCall *call);

/* Only once all that led to its state has been sent. */
static void
report_agent (RtCall *call, RtAgent *agent)
{
  if (!rt_agent_is_settled (agent))
    return;
  if (rt_agent_get_status (agent) == RT_STATUS_WAITING)
    rt_call_emit (
        call, rt_json_take_object (rt_json_build ("agent", rt_call_describe_agent (agent), NULL)));
  else if (rt_json_bool (rt_call_get_args (call), "untilDone"))
    rt_call_return (call, rt_call_describe_agent (agent));
}

static void
followed_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RtCall) call = user_data;
  Follower *follower = g_object_get_data (G_OBJECT (call), "follower");
  GError *error = NULL;
  g_autoptr (RtExcerpt) page = rt_excerpt_read_finish (result, &error);
  gboolean has_newer;

  if (page == NULL)
    {
      rt_call_return_error (call, error);
      return;
    }
  follower->offset = page->span.end;
  follower->reading = FALSE;
  has_newer = page->has_newer;
  if (page->entries->len > 0)
    rt_call_reply_aside (call, FALSE, describe_page, g_steal_pointer (&page),
                         (GDestroyNotify) rt_excerpt_free);
  if (has_newer || follower->changed)
    follow_cb (call);
  else
    report_agent (call, follower->agent);
}

static void
follow_cb (RtCall *call)
{
  Follower *follower = g_object_get_data (G_OBJECT (call), "follower");

  follower->changed = follower->reading;
  if (follower->reading)
    return;
  follower->reading = TRUE;
  rt_excerpt_read_async (follower->agent, RT_EXCERPT_AFTER, follower->offset, DEFAULT_LIMIT,
                         rt_call_get_cancellable (call), followed_cb, g_object_ref (call));
}

static void
follower_free (gpointer data)
{
  g_object_unref (((Follower *) data)->agent);
  g_free (data);
}

static void
follow (RtCall *call, RtAgent *agent, gint64 offset)
{
  Follower follower = { g_object_ref (agent), offset };

  g_object_set_data_full (G_OBJECT (call), "follower", g_memdup2 (&follower, sizeof follower),
                          follower_free);

  /* An agent changes whenever its log grows, too. */
  g_signal_connect_object (agent, "changed", G_CALLBACK (follow_cb), call, G_CONNECT_SWAPPED);
  follow_cb (call);
}

static gint64
get_number (JsonObject *args, const char *key, gint64 fallback)
{
  return rt_json_member (args, key) != NULL ? rt_json_int (args, key) : fallback;
}

static JsonNode *
show_log (RtCall *call, GError **error)
{
  static const char *const offset_keys[] = {
    [RT_EXCERPT_BEFORE] = "before", [RT_EXCERPT_AFTER] = "after", [RT_EXCERPT_WHOLE] = "entry"
  };
  RtAgent *agent = rt_call_get_agent (call, error);
  JsonObject *args = rt_call_get_args (call);
  gint64 limit = get_number (args, "limit", DEFAULT_LIMIT);
  RtExcerptKind kind = RT_EXCERPT_WHOLE;

  if (agent == NULL)
    return NULL;
  while (kind > RT_EXCERPT_BEFORE && rt_json_member (args, offset_keys[kind]) == NULL)
    kind--;
  if (rt_json_bool (args, "todos"))
    rt_todos_read_async (agent, NULL, rt_call_get_cancellable (call), todos_cb,
                         g_object_ref (call));
  else if (rt_json_bool (args, "follow"))
    follow (call, agent, get_number (args, "after", RT_EXCERPT_TAIL));
  else
    rt_excerpt_read_async (agent, kind, get_number (args, offset_keys[kind], RT_EXCERPT_TAIL),
                           CLAMP (limit, 0, MAX_LIMIT), rt_call_get_cancellable (call), page_cb,
                           g_object_ref (call));
  return NULL;
}

const RtOperation rt_transcript_operations[] = {
  { "agents.log", show_log, RT_CALLERS_READING },
  { NULL },
};
