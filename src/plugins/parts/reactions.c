/* The `on` reactions of a plugin without code. All reactions to one event are one call into the
 * plugin: it works if each of them does, within the time limit. */
#include "plugins/parts/program.h"

#include <glib/gi18n.h>

/* A command that is late has failed, but may still finish within this. */
#define RUN_LIMIT_MS (10 * 60 * 1000)

G_DECLARE_FINAL_TYPE (RtReactionsPart, rt_reactions_part, RT, REACTIONS_PART, RtPart)

struct _RtReactionsPart
{
  RtPart parent_instance;
  GPtrArray *calls; /* Those whose commands still run. NULL once stopped. */
};

G_DEFINE_FINAL_TYPE (RtReactionsPart, rt_reactions_part, RT_TYPE_PART)

typedef struct
{
  RtReactionsPart *part;
  GPtrArray *running; /* RtKept. */
  guint timeout_id;
  gboolean failed;
} Call;

typedef struct
{
  RtPlugin *plugin;
  RtEvent *event;
} Settling;

static void
call_free (gpointer data)
{
  Call *call = data;

  for (guint i = 0; i < call->running->len; i++)
    g_signal_handlers_disconnect_by_data (call->running->pdata[i], call);
  g_ptr_array_unref (call->running);
  g_clear_handle_id (&call->timeout_id, g_source_remove);
  g_free (call);
}

/* Counts the call once, as soon as its outcome is known. `cause` is NULL unless something has just
 * failed. The call and its part may be gone afterwards. */
static void
review_call (Call *call, const char *cause)
{
  g_autoptr (RtPlugin) plugin = g_object_ref (rt_part_get_plugin (RT_PART (call->part)));
  gboolean counted = call->failed;
  gboolean over = call->running->len == 0;

  call->failed |= cause != NULL;
  if (over)
    g_ptr_array_remove (call->part->calls, call);
  if (cause != NULL && counted)
    rt_plugin_log (plugin, "%s", cause);
  else if (cause != NULL)
    rt_plugin_fail (plugin, "%s", cause);
  else if (over && !counted)
    rt_plugin_succeed (plugin);
}

static const char *
get_program (RtKept *kept)
{
  return g_object_get_data (G_OBJECT (kept), "program");
}

static void
ended_cb (Call *call, RtKept *kept)
{
  g_autofree char *how = rt_program_describe_exit (kept);
  g_autofree char *cause =
      rt_kept_get_exit_code (kept) != 0 ? g_strconcat (get_program (kept), " ", how, NULL) : NULL;

  g_ptr_array_remove (call->running, kept);
  review_call (call, cause);
}

static gboolean
timeout_cb (gpointer user_data)
{
  Call *call = user_data;
  g_autofree char *cause =
      g_strdup_printf (_ ("%s took longer than 5 seconds"), get_program (call->running->pdata[0]));

  call->timeout_id = 0;
  for (guint i = 0; i < call->running->len; i++)
    rt_kept_end (call->running->pdata[i], RUN_LIMIT_MS);
  review_call (call, cause);
  return G_SOURCE_REMOVE;
}

static void
run (Call *call, const RtReaction *reaction, const RtEvent *event, GError **error)
{
  RtPlugin *plugin = rt_part_get_plugin (RT_PART (call->part));
  const char *cwd = rt_json_string (rt_json_object (event->json, "agent"), "cwd");
  g_autofree char *folder =
      cwd != NULL ? g_strdup (cwd) : rt_plugin_dup_data_folder (plugin, error);
  g_autoptr (RtCommand) command = rt_command_newv (folder, (const char *const *) reaction->command);
  g_autofree char *json = rt_json_print_object (event->json, FALSE);
  RtKept *kept;

  rt_plugin_add_variables (plugin, command);
  rt_command_setenv (command, "RATCHET_EVENT", json);
  kept = folder != NULL ? rt_kept_start (command, NULL, error) : NULL;
  if (kept == NULL)
    return;
  g_object_set_data_full (G_OBJECT (kept), "program", g_strdup (reaction->command[0]), g_free);
  rt_program_log_output (kept, plugin);
  g_signal_connect_swapped (kept, "ended", G_CALLBACK (ended_cb), call);
  g_ptr_array_add (call->running, kept);
}

/* In one pass, so that a placeholder within a value stays as it is. */
static char *
fill_text (const char *text, const RtEvent *event)
{
  JsonObject *agent = rt_json_object (event->json, "agent");
  const char *label = rt_json_string (agent, "label");
  const char *const placeholders[][2] = {
    { "{agent}", label != NULL ? label : rt_json_string (agent, "name") },
    { "{repo}", rt_json_string (agent, "repoId") },
    { "{branch}", rt_json_string (agent, "branch") },
    { "{event}", event->name },
  };
  GString *filled = g_string_new (NULL);

  while (*text != '\0')
    {
      guint i = 0;

      while (i < G_N_ELEMENTS (placeholders)
             && strncmp (text, placeholders[i][0], strlen (placeholders[i][0])) != 0)
        i++;
      if (i == G_N_ELEMENTS (placeholders))
        g_string_append_c (filled, *text++);
      else
        {
          g_string_append (filled, placeholders[i][1] != NULL ? placeholders[i][1] : "");
          text += strlen (placeholders[i][0]);
        }
    }
  return g_string_free (filled, FALSE);
}

static void
note_saved_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autofree Settling *settling = user_data;

  rt_plugin_settle (settling->plugin, settling->event);
  g_object_unref (settling->plugin);
  rt_event_unref (settling->event);
}

/* A command or an alert must never happen twice, so its event is claimed first. A note must never
 * be lost, so an event with only notes is settled once they are on disk. */
static void
react (RtReactionsPart *self, RtEvent *event, GPtrArray *reactions)
{
  RtPlugin *plugin = rt_part_get_plugin (RT_PART (self));
  const char *agent_id = rt_event_get_agent_id (event);
  RtAgent *agent = agent_id != NULL
                       ? rt_agents_lookup (rt_plugin_get_services (plugin)->agents, agent_id)
                       : NULL;
  g_autoptr (GError) error = NULL;
  gboolean only_notes = agent != NULL;
  Call *call;

  for (guint i = 0; i < reactions->len; i++)
    only_notes &= ((RtReaction *) reactions->pdata[i])->kind == RT_REACTION_NOTE;
  if (!only_notes && !rt_plugin_claim (plugin, event))
    return;
  call = g_new0 (Call, 1);
  *call = (Call){ self, g_ptr_array_new_with_free_func (g_object_unref) };
  g_ptr_array_add (self->calls, call);
  for (guint i = 0; i < reactions->len; i++)
    {
      const RtReaction *reaction = reactions->pdata[i];
      g_autofree char *text = reaction->text != NULL ? fill_text (reaction->text, event) : NULL;

      if (reaction->kind == RT_REACTION_RUN)
        run (call, reaction, event, error == NULL ? &error : NULL);
      else if (reaction->kind == RT_REACTION_ALERT)
        rt_plugin_alert (plugin, agent, text);
      else if (agent != NULL)
        {
          rt_plugin_note (plugin, agent, text);
          rt_plugin_log (plugin, _ ("Note: %s"), text);
        }
    }
  if (only_notes)
    rt_agent_await_save_async (
        agent, note_saved_cb,
        g_memdup2 (&(Settling){ g_object_ref (plugin), rt_event_ref (event) }, sizeof (Settling)));
  if (call->running->len > 0)
    call->timeout_id = g_timeout_add (RT_PLUGIN_CALL_MS, timeout_cb, call);
  review_call (call, error != NULL ? error->message : NULL);
}

static GPtrArray *
list_reactions (const RtManifest *manifest, const RtEvent *event)
{
  GPtrArray *reactions = g_ptr_array_new ();

  for (guint i = 0; i < manifest->reactions->len; i++)
    if (g_str_equal (((RtReaction *) manifest->reactions->pdata[i])->event, event->name))
      g_ptr_array_add (reactions, manifest->reactions->pdata[i]);
  return reactions;
}

static gboolean
reacts_to (const RtEvent *event, gpointer part)
{
  g_autoptr (GPtrArray) reactions =
      list_reactions (rt_plugin_get_manifest (rt_part_get_plugin (part)), event);

  return reactions->len > 0;
}

/* What was held for it while it did not listen has passed no filter. */
static void
event_cb (RtEvent *event, gpointer user_data)
{
  RtPlugin *plugin = rt_part_get_plugin (user_data);
  g_autoptr (RtManifest) manifest = rt_manifest_ref (rt_plugin_get_manifest (plugin));
  g_autoptr (GPtrArray) reactions = list_reactions (manifest, event);

  if (reactions->len > 0)
    react (user_data, event, reactions);
  else
    rt_plugin_settle (plugin, event);
}

static gboolean
is_wanted (const RtManifest *manifest)
{
  return manifest->reactions->len > 0 && manifest->main == NULL;
}

static void
update (RtPart *part)
{
  rt_part_listen (part, reacts_to, event_cb);
}

/* Commands under way finish, and the next event finds the new reactions. */
static void
renew (RtPart *part)
{
}

static void
stop (RtPart *part)
{
  g_clear_pointer (&RT_REACTIONS_PART (part)->calls, g_ptr_array_unref);
}

static gboolean
is_busy (RtPart *part)
{
  GPtrArray *calls = RT_REACTIONS_PART (part)->calls;

  for (guint i = 0; i < calls->len; i++)
    if (((Call *) calls->pdata[i])->timeout_id != 0)
      return TRUE;
  return FALSE;
}

static void
rt_reactions_part_class_init (RtReactionsPartClass *klass)
{
  RtPartClass *part = RT_PART_CLASS (klass);

  part->is_wanted = is_wanted;
  part->update = update;
  part->renew = renew;
  part->stop = stop;
  part->is_busy = is_busy;
}

static void
rt_reactions_part_init (RtReactionsPart *self)
{
  self->calls = g_ptr_array_new_with_free_func (call_free);
}
