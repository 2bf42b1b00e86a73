#include "transcript/excerpt.h"

#include <glib/gstdio.h>

/* Lines with ' for ", a call's id for %1$d, and a text for %2$s. */
static const char *const shapes[] = {
  "{'type':'ratchet','subtype':'said','uuid':'u%1$d','text':'%2$s'}\n",
  "{'type':'assistant','message':{'content':[{'type':'text','text':'%2$s %1$d'},{'type':'text','text':'b'}]}}\n",
  "{'type':'assistant','message':{'content':[{'type':'tool_use','id':'t%1$d','name':'Bash','input':{'command':'%2$s'}}]}}\n",
  "{'message':{'content':[{'content':'%2$s','is_error':true,'tool_use_id':'t%1$d'}]},'type':'user'}\n",
  "{'type':'user','message':{'content':[{'tool_use_id':'t%1$d','content':'%2$s'}]},'tool_use_result':{'isAsync':true}}\n",
  "{'type':'system','subtype':'task_notification','tool_use_id':'t%1$d','status':'completed','summary':'%2$s'}\n",
  "{'type':'ratchet','subtype':'launched'}\n",
  "{'type':'ratchet','subtype':'exit','signal':9}\n",
  "{'type':'result','is_error':true,'result':'%1$d %2$s'}\n",
  "{'type':'assistant','message':{'content':[7,null,{'type':'tool_use'}]}}\n",
  "{'type':'from the future'}\n",
  "{'type':'assistant','mess\n",
  "\n",
};
#define CALL_SHAPE 2

static char *
write_log (GRand *rand)
{
  g_autoptr (GString) log = g_string_new (NULL);
  char *path = g_build_filename (g_get_tmp_dir (), "stream.jsonl", NULL);
  int calls = 0;

  for (int i = g_rand_int_range (rand, 0, 60); i > 0; i--)
    {
      int shape = g_rand_int_range (rand, 0, G_N_ELEMENTS (shapes));
      int id = shape == CALL_SHAPE ? ++calls : calls - g_rand_int_range (rand, 0, 2);
      g_autofree char *text = g_strnfill (
          g_rand_int_range (rand, 1, g_rand_int_range (rand, 0, 30) == 0 ? 200000 : 60), 'x');

      g_string_append_printf (log, shapes[shape], id, text);
    }

  /* Half-written, although it is whole JSON. */
  if (g_rand_boolean (rand))
    g_string_append (log, "{'type':'conversation_reset'}");
  g_assert_true (
      g_file_set_contents_full (path, g_strdelimit (log->str, "'", '"'), -1, 0, 0600, NULL));
  return path;
}

static char *
print_entries (GPtrArray *entries)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < entries->len; i++)
    {
      g_autoptr (JsonObject) json = rt_entry_to_json (entries->pdata[i]);
      g_autofree char *line = rt_json_print_object (json, FALSE);

      g_string_append (g_string_append (text, line), "\n");
    }
  return g_string_free (text, FALSE);
}

static char *
read_forwards (const char *path, GRand *rand)
{
  g_autoptr (GPtrArray) entries = g_ptr_array_new_with_free_func (g_object_unref);

  for (gint64 offset = 0; offset >= 0;)
    {
      g_autoptr (RtExcerpt) page = rt_excerpt_read (path, NULL, RT_EXCERPT_AFTER, offset,
                                                    g_rand_int_range (rand, 1, 9), NULL);

      for (guint i = 0; i < page->entries->len; i++)
        rt_entries_pair (entries, page->entries->pdata[i]);
      offset = page->has_newer ? page->span.end : -1;
    }
  return print_entries (entries);
}

static char *
read_backwards (const char *path, GRand *rand)
{
  GString *all = g_string_new (NULL);

  for (gint64 offset = RT_EXCERPT_TAIL; offset > 0;)
    {
      g_autoptr (RtExcerpt) page = rt_excerpt_read (path, NULL, RT_EXCERPT_BEFORE, offset,
                                                    g_rand_int_range (rand, 1, 9), NULL);
      g_autofree char *text = print_entries (page->entries);

      g_string_prepend (all, text);
      offset = page->span.start;
    }
  return g_string_free (all, FALSE);
}

static void
test_either_way (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (5);
  guint paired = 0;

  for (guint round = 0; round < 80; round++)
    {
      g_autofree char *path = write_log (rand);
      g_autofree char *forwards = read_forwards (path, rand);
      g_autofree char *backwards = read_backwards (path, rand);

      g_assert_cmpstr (backwards, ==, forwards);
      g_assert_null (strstr (forwards, "Cleared"));
      paired += strstr (forwards, "\"result\":") != NULL;
      g_unlink (path);
    }
  g_assert_cmpuint (paired, >, 20);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/excerpt/either-way", test_either_way);
  return g_test_run ();
}
