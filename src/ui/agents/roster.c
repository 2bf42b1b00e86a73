#include "ui/agents/roster.h"

#include "base/object.h"
#include "ui/agents/format.h"

#define N_GROUPS (RT_GROUP_DONE + 1)

struct _RtRoster
{
  GObject parent_instance;
  RtAgents *agents;
  GPtrArray *items;
  gboolean archived;
  GStrv words;
  guint starts[N_GROUPS + 1]; /* Where each group begins, and where the last one ends. */
};

RT_DEFINE_ARRAY_MODEL (RtRoster, rt_roster, RT_TYPE_AGENT)

static guint regrouped_signal;

static char *
fold_card_text (RtAgent *agent)
{
  g_autoptr (JsonArray) notes = rt_agent_dup_notes (agent);
  g_autofree char *place = rt_format_place (agent);
  g_autofree char *status = rt_agent_dup_status_line (agent);
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_printf (text, "%s %s %s", rt_agent_get_title (agent), place, status);
  for (guint i = 0; i < rt_json_length (notes); i++)
    rt_format_append (text, rt_json_string (rt_json_object_at (notes, i), "text"));
  return g_utf8_casefold (text->str, -1);
}

static gboolean
belongs (RtRoster *self, RtAgent *agent)
{
  g_autofree char *text = NULL;

  if (rt_agent_is_archived (agent) != self->archived)
    return FALSE;
  if (self->words[0] != NULL)
    text = fold_card_text (agent);
  for (guint i = 0; self->words[i] != NULL; i++)
    if (strstr (text, self->words[i]) == NULL)
      return FALSE;
  return TRUE;
}

/* The first position whose agent is not before `agent`, or with NULL not before `group`. */
static guint
bisect (RtRoster *self, RtAgent *agent, RtAgentGroup group)
{
  guint low = 0;

  for (guint high = self->items->len; low < high;)
    {
      guint middle = (low + high) / 2;
      RtAgent *other = self->items->pdata[middle];

      if (agent != NULL ? rt_agents_compare (other, agent) < 0 : rt_agent_get_group (other) < group)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

static void
announce (RtRoster *self, guint position, guint removed, guint added)
{
  gboolean changed = removed > 0 || added > 0;

  for (guint group = 0; group <= N_GROUPS; group++)
    {
      guint start = bisect (self, NULL, group);

      changed |= self->starts[group] != start;
      self->starts[group] = start;
    }
  if (removed > 0 || added > 0)
    g_list_model_items_changed (G_LIST_MODEL (self), position, removed, added);
  if (changed)
    g_signal_emit (self, regrouped_signal, 0);
}

static void
place (RtRoster *self, RtAgent *agent)
{
  guint from = rt_roster_find (self, agent);
  guint to = G_MAXUINT;
  guint first;
  guint span;

  if (from != G_MAXUINT)
    g_ptr_array_remove_index (self->items, from);
  if (belongs (self, agent))
    g_ptr_array_insert (self->items, to = bisect (self, agent, 0), agent);

  /* A move is one change, so that the list keeps the row with its selection and focus. */
  first = MIN (from, to);
  span = from == to ? 0 : MAX (from, to) - first + 1;
  if (from != G_MAXUINT && to != G_MAXUINT)
    announce (self, first, span, span);
  else
    announce (self, first, from != G_MAXUINT, to != G_MAXUINT);
}

static void
refill (RtRoster *self)
{
  g_autoptr (GPtrArray) all = rt_agents_list (self->agents, self->archived);
  guint removed = self->items->len;

  g_ptr_array_set_size (self->items, 0);
  for (guint i = 0; i < all->len; i++)
    if (belongs (self, all->pdata[i]))
      g_ptr_array_add (self->items, all->pdata[i]);
  announce (self, 0, removed, self->items->len);
}

static void
agents_changed_cb (RtRoster *self, guint position, guint removed, guint added)
{
  g_autoptr (RtAgent) agent = g_list_model_get_item (G_LIST_MODEL (self->agents), position);

  if (removed == 0 && added == 1)
    place (self, agent);
  else
    refill (self);
}

RtRoster *
rt_roster_new (RtAgents *agents)
{
  RtRoster *self = g_object_new (RT_TYPE_ROSTER, NULL);

  self->agents = agents;
  g_signal_connect_object (agents, "items-changed", G_CALLBACK (agents_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (agents, "agent-changed", G_CALLBACK (place), self, G_CONNECT_SWAPPED);
  rt_roster_filter (self, FALSE, "");
  return self;
}

void
rt_roster_filter (RtRoster *self, gboolean archived, const char *search)
{
  g_autofree char *folded = g_utf8_casefold (search, -1);

  g_strfreev (self->words);
  self->words = g_strsplit (folded, " ", -1);
  self->archived = archived;
  refill (self);
}

guint
rt_roster_find (RtRoster *self, RtAgent *agent)
{
  guint position;

  return g_ptr_array_find (self->items, agent, &position) ? position : G_MAXUINT;
}

guint
rt_roster_count_led_by (RtRoster *self, RtAgent *agent)
{
  for (guint group = 0; group < N_GROUPS; group++)
    if (self->starts[group] < self->starts[group + 1]
        && self->items->pdata[self->starts[group]] == agent)
      return self->starts[group + 1] - self->starts[group];
  return 0;
}

static void
rt_roster_finalize (GObject *object)
{
  RtRoster *self = RT_ROSTER (object);

  g_ptr_array_unref (self->items);
  g_strfreev (self->words);
  G_OBJECT_CLASS (rt_roster_parent_class)->finalize (object);
}

static void
rt_roster_class_init (RtRosterClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_roster_finalize;
  regrouped_signal = rt_signal_new ("regrouped", RT_TYPE_ROSTER, G_TYPE_NONE);
}

static void
rt_roster_init (RtRoster *self)
{
  self->items = g_ptr_array_new ();
}
