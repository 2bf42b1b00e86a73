#include "machine/processes.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/text.h"
#include "process/run.h"

#include <glib/gi18n.h>

#define TIMEOUT_MS 10000
#define COMMAND_CHARS 300

enum
{
  ROOT,
  PID,
  PARENT,
  START,
  TICKS,
  KIBIBYTES,
  COMMAND,
  FIELDS,
};

static RtCommand *
keeper_command_new (const char *mode)
{
  g_autofree char *keeper = rt_keeper_path ();
  RtCommand *command = rt_command_new ("/", keeper, mode, NULL);

  command->timeout_ms = TIMEOUT_MS;
  return command;
}

static void
add_number (RtCommand *command, guint64 number)
{
  g_autofree char *word = g_strdup_printf ("%" G_GUINT64_FORMAT, number);

  rt_command_add (command, word, NULL);
}

static RtProcess *
parse_line (const char *line)
{
  g_auto (GStrv) fields = g_strsplit (line, "\t", FIELDS);
  guint64 numbers[COMMAND];
  RtProcess process;

  if (g_strv_length (fields) != FIELDS)
    return NULL;
  for (int i = 0; i < COMMAND; i++)
    if (!g_ascii_string_to_unsigned (fields[i], 10, 0, i < START ? G_MAXINT : G_MAXINT64,
                                     &numbers[i], NULL))
      return NULL;
  process = (RtProcess){ .root = (int) numbers[ROOT],
                         .pid = (int) numbers[PID],
                         .parent = (int) numbers[PARENT],
                         .start = numbers[START],
                         .ticks = numbers[TICKS],
                         .memory = numbers[KIBIBYTES] * 1024,
                         .command = rt_text_summarize (fields[COMMAND], COMMAND_CHARS) };
  return g_memdup2 (&process, sizeof process);
}

static void
process_clear (gpointer process)
{
  g_free (((RtProcess *) process)->command);
}

static gboolean
collect_cb (GNode *node, gpointer processes)
{
  g_autofree RtProcess *process = node->data;

  if (process != NULL)
    g_array_append_vals (processes, process, 1);
  return FALSE;
}

GArray *
rt_processes_parse (const char *text)
{
  GArray *processes = g_array_new (FALSE, FALSE, sizeof (RtProcess));
  g_autoptr (GHashTable) nodes = g_hash_table_new (g_int_hash, g_int_equal);
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  g_autoptr (GNode) top = g_node_new (NULL);

  g_array_set_clear_func (processes, process_clear);
  for (guint i = 0; lines[i] != NULL; i++)
    {
      RtProcess *process = parse_line (lines[i]);
      GNode *parent = NULL;

      if (process == NULL)
        continue;

      /* If its parent ended during the walk, it belongs to the keeper. */
      if (process->pid != process->root)
        parent = g_hash_table_lookup (nodes, &process->parent);
      if (process->pid != process->root && parent == NULL)
        parent = g_hash_table_lookup (nodes, &process->root);
      process->depth = parent != NULL ? ((RtProcess *) parent->data)->depth + 1 : 0;
      g_hash_table_insert (nodes, &process->pid,
                           g_node_append (parent != NULL ? parent : top, g_node_new (process)));
    }
  g_node_traverse (top, G_PRE_ORDER, G_TRAVERSE_ALL, -1, collect_cb, processes);
  return processes;
}

GArray *
rt_processes_read (GArray *roots, GCancellable *cancellable, GError **error)
{
  g_autoptr (RtCommand) command = NULL;
  g_autoptr (RtOutput) output = NULL;

  if (roots->len == 0)
    return rt_processes_parse ("");
  command = keeper_command_new ("--trees");
  for (guint i = 0; i < roots->len; i++)
    add_number (command, g_array_index (roots, int, i));
  output = rt_run (command, cancellable, error);
  return output != NULL ? rt_processes_parse (output->out) : NULL;
}

void
rt_process_end_async (const RtProcess *process, GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (RtCommand) command = keeper_command_new ("--end");

  add_number (command, process->root);
  add_number (command, process->pid);
  add_number (command, process->start);
  rt_run_async (command, NULL, callback, user_data);
}

gboolean
rt_process_end_finish (GAsyncResult *result, GError **error)
{
  g_autoptr (RtOutput) output = rt_run_finish (result, error);

  return output != NULL
         && (output->code == 0
             || rt_fail (error, RT_ERROR_NOT_FOUND, _ ("The process has already ended")));
}
