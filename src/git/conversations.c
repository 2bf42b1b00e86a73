#include "git/conversations.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/paths.h"
#include "base/text.h"
#include "git/repo/repo.h"
#include "process/environment.h"

#include <sys/stat.h>

/* A transcript can be hundreds of megabytes, and its first prompt is near the top. */
#define HEAD_BYTES (512 << 10)
#define MAX_TITLE_CHARS 100
#define SUFFIX ".jsonl"

/* Claude Code cuts a longer folder name here, and adds a hash. */
#define MAX_ENCODED_CHARS 200

typedef struct
{
  char *folder;
  GHashTable *taken;
  GPtrArray *tops;     /* The project's checkouts. */
  GArray *transcripts; /* Transcript */
} Search;

typedef struct
{
  char *path;
  char *id;
  gint64 updated;
} Transcript;

static void
transcript_clear (gpointer data)
{
  g_free (((Transcript *) data)->path);
  g_free (((Transcript *) data)->id);
}

static void
search_free (gpointer data)
{
  Search *search = data;

  g_free (search->folder);
  g_hash_table_unref (search->taken);
  g_ptr_array_unref (search->tops);
  g_array_unref (search->transcripts);
  g_free (search);
}

/* Claude Code names a folder's history after its path, with a dash for each UTF-16 unit that is no
 * letter or digit. */
static gboolean
is_encoded_in_cb (gconstpointer top, gconstpointer name)
{
  glong length = 0;
  g_autofree gunichar2 *units = g_utf8_to_utf16 (top, -1, NULL, &length, NULL);

  for (glong i = 0; i < MIN (length, MAX_ENCODED_CHARS); i++)
    if (((const char *) name)[i] != (units[i] < 128 && g_ascii_isalnum (units[i]) ? units[i] : '-'))
      return FALSE;
  return TRUE;
}

static gboolean
holds_cb (gconstpointer top, gconstpointer folder)
{
  return rt_path_is_within (folder, top);
}

static void
collect (Search *search, const char *history, const char *child)
{
  g_autofree char *folder = g_build_filename (history, child, NULL);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_autofree char *id = g_str_has_suffix (name, SUFFIX)
                                ? g_strndup (name, strlen (name) - strlen (SUFFIX))
                                : NULL;
      struct stat status;

      if (id != NULL && g_uuid_string_is_valid (id) && !g_hash_table_contains (search->taken, id)
          && stat (path, &status) == 0 && S_ISREG (status.st_mode))
        {
          Transcript found = { g_steal_pointer (&path), g_steal_pointer (&id),
                               rt_clock_get_modified (&status) };

          g_array_append_val (search->transcripts, found);
        }
    }
}

/* What the user typed. Claude Code's own notes, such as a command's output, start with a tag. */
static const char *
get_prompt (JsonObject *entry)
{
  JsonObject *message = rt_json_object (entry, "message");
  JsonArray *blocks = rt_json_array (message, "content");
  const char *text = rt_json_string (message, "content");

  for (guint i = 0; i < rt_json_length (blocks); i++)
    text = rt_json_string (rt_json_object_at (blocks, i), "text") ?: text;
  return rt_json_string_is (entry, "type", "user") && !rt_json_bool (entry, "isMeta")
                 && text != NULL && *text != '<'
             ? text
             : NULL;
}

static char *
read_head (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, NULL);
  char *head = g_malloc (HEAD_BYTES + 1);
  gsize length = 0;

  if (stream != NULL)
    g_input_stream_read_all (G_INPUT_STREAM (stream), head, HEAD_BYTES, &length, NULL, NULL);
  head[length] = '\0';
  return head;
}

static JsonObject *
describe (Search *search, const Transcript *transcript)
{
  g_autofree char *head = read_head (transcript->path);

  for (char *rest = head; rest != NULL;)
    {
      g_autoptr (JsonObject) entry = rt_json_parse_output (strsep (&rest, "\n"), -1, NULL);
      const char *cwd = rt_json_string (entry, "cwd");
      g_autofree char *title = rt_text_summarize (get_prompt (entry), MAX_TITLE_CHARS);

      if (*title == '\0' || cwd == NULL)
        continue;
      if (!g_ptr_array_find_with_equal_func (search->tops, cwd, holds_cb, NULL))
        break;
      return rt_json_build ("id", rt_json_of_string (transcript->id), "title",
                            rt_json_of_string (title), "cwd", rt_json_of_string (cwd), "branch",
                            rt_json_of_string (rt_json_string (entry, "gitBranch")), "updatedAt",
                            rt_json_of_int (transcript->updated), NULL);
    }
  return NULL;
}

static int
compare_newest_first (gconstpointer a, gconstpointer b)
{
  gint64 difference = ((const Transcript *) b)->updated - ((const Transcript *) a)->updated;

  return (difference > 0) - (difference < 0);
}

static JsonArray *
list (Search *search, const char *folder)
{
  g_autoptr (RtRepo) repo = rt_repo_open (folder, NULL);
  g_autofree char *config = rt_environment_get ("CLAUDE_CONFIG_DIR");
  g_autofree char *history =
      config != NULL && *config != '\0'
          ? g_build_filename (config, "projects", NULL)
          : g_build_filename (g_get_home_dir (), ".claude", "projects", NULL);
  g_autoptr (GDir) dir = g_dir_open (history, 0, NULL);
  JsonArray *all = json_array_new ();
  const char *name;

  g_ptr_array_add (search->tops, g_strdup (folder));
  for (guint i = 0; repo != NULL && i < repo->checkouts->len; i++)
    g_ptr_array_add (search->tops, g_strdup (((RtCheckout *) repo->checkouts->pdata[i])->path));
  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    if (g_ptr_array_find_with_equal_func (search->tops, name, is_encoded_in_cb, NULL))
      collect (search, history, name);
  g_array_sort (search->transcripts, compare_newest_first);
  for (guint i = 0; i < search->transcripts->len && rt_json_length (all) < RT_CONVERSATIONS_MAX;
       i++)
    {
      JsonObject *conversation =
          describe (search, &g_array_index (search->transcripts, Transcript, i));

      if (conversation != NULL)
        json_array_add_object_element (all, conversation);
    }
  return all;
}

static void
list_thread (GTask *task, gpointer source, gpointer search, GCancellable *cancellable)
{
  GError *error = NULL;
  g_autofree char *folder = rt_path_resolve_folder (((Search *) search)->folder, &error);

  rt_task_return_pointer (task, folder != NULL ? list (search, folder) : NULL,
                          (GDestroyNotify) json_array_unref, error);
}

void
rt_conversations_list_async (RtAgents *agents, const char *folder, GCancellable *cancellable,
                             GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  Search *search = g_new0 (Search, 1);

  search->folder = g_strdup (folder);
  search->taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  search->tops = g_ptr_array_new_with_free_func (g_free);
  search->transcripts = g_array_new (FALSE, FALSE, sizeof (Transcript));
  g_array_set_clear_func (search->transcripts, transcript_clear);
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (agents)); i++)
    {
      g_autoptr (RtAgent) agent = g_list_model_get_item (G_LIST_MODEL (agents), i);
      const char *id = rt_agent_get_session (agent)->conversation_id;

      if (id != NULL)
        g_hash_table_add (search->taken, g_strdup (id));
    }
  g_task_set_task_data (task, search, search_free);
  rt_environment_run_in_thread (task, list_thread);
}

JsonArray *
rt_conversations_list_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
