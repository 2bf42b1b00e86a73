#include "machine/spending.h"

/* {"2027-01-31": dollars}, by the local date. */
#define KEY "spent"
#define DATE_FORMAT "%F"

/* Sums of doubles differ by less than this from the total that they came from. */
#define NOISE 1e-9

static JsonObject *
get_ledger (RtAgent *agent)
{
  return rt_json_node_object (rt_agent_get_value (agent, KEY));
}

/* A turn may have ended while no engine ran. */
static char *
find_date (RtAgent *agent)
{
  g_autoptr (GDateTime) ended =
      rt_agent_get_status (agent) == RT_STATUS_DONE
          ? g_date_time_new_from_unix_local (rt_agent_get_updated (agent) / 1000)
          : NULL;
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();

  return g_date_time_format (ended != NULL ? ended : now, DATE_FORMAT);
}

static void
book_cb (RtAgents *agents, RtAgent *agent)
{
  JsonObject *ledger = get_ledger (agent);
  g_autoptr (GList) dates = rt_json_list_keys (ledger);
  g_autofree char *date = NULL;
  double rise = rt_agent_get_cost (agent);

  for (GList *link = dates; link != NULL; link = link->next)
    rise -= rt_json_double (ledger, link->data);
  if (rise < NOISE)
    return;
  date = find_date (agent);
  ledger = rt_json_copy (ledger);
  json_object_set_double_member (ledger, date, rt_json_double (ledger, date) + rise);
  rt_agent_set_value (agent, KEY, rt_json_take_object (ledger));
}

void
rt_spending_follow (RtAgents *agents)
{
  g_signal_connect (agents, "agent-changed", G_CALLBACK (book_cb), NULL);
}

static void
project_cost_free (gpointer data)
{
  g_autofree RtProjectCost *project = data;

  g_free (project->name);
  g_free (project->path);
}

static RtProjectCost *
ensure_project (RtSpending *self, RtAgent *agent)
{
  RtProjectCost added;

  for (guint i = 0; i < self->projects->len; i++)
    if (g_str_equal (((RtProjectCost *) self->projects->pdata[i])->path,
                     rt_agent_get_project_path (agent)))
      return self->projects->pdata[i];
  added = (RtProjectCost){ g_strdup (rt_agent_get_project_name (agent)),
                           g_strdup (rt_agent_get_project_path (agent)) };
  g_ptr_array_add (self->projects, g_memdup2 (&added, sizeof added));
  return self->projects->pdata[self->projects->len - 1];
}

static int
compare_projects (gconstpointer a, gconstpointer b)
{
  double difference = (*(RtProjectCost **) b)->cost - (*(RtProjectCost **) a)->cost;

  return (difference > 0) - (difference < 0);
}

RtSpending *
rt_spending_sum (RtAgents *agents)
{
  RtSpending *self = g_new0 (RtSpending, 1);
  g_autoptr (GHashTable) days = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();

  self->projects = g_ptr_array_new_with_free_func (project_cost_free);
  for (int i = 0; i < RT_SPENDING_DAYS; i++)
    {
      g_autoptr (GDateTime) day = g_date_time_add_days (now, i + 1 - RT_SPENDING_DAYS);

      g_hash_table_insert (days, g_date_time_format (day, DATE_FORMAT), &self->days[i]);
    }
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (agents)); i++)
    {
      g_autoptr (RtAgent) agent = g_list_model_get_item (G_LIST_MODEL (agents), i);
      g_autoptr (GList) dates = rt_json_list_keys (get_ledger (agent));

      for (GList *link = dates; link != NULL; link = link->next)
        {
          double *day = g_hash_table_lookup (days, link->data);
          double cost = rt_json_double (get_ledger (agent), link->data);

          if (day == NULL)
            continue;
          *day += cost;
          self->total += cost;
          ensure_project (self, agent)->cost += cost;
        }
    }
  g_ptr_array_sort (self->projects, compare_projects);
  return self;
}

void
rt_spending_free (RtSpending *self)
{
  g_ptr_array_unref (self->projects);
  g_free (self);
}
