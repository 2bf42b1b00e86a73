#include "base/files.h"
#include "base/paths.h"
#include "engine/engine.h"

#define PLUGIN "gate"

typedef struct
{
  RtEngine *engine;
  RtAsks *asks;
  GPtrArray *open;  /* Ids, oldest first. */
  GHashTable *owed; /* The ids that are answered and not yet heard, to whether it was approved. */
} Model;

static void
start (Model *model)
{
  model->engine = rt_engine_new (NULL);
  model->asks = rt_engine_get_asks (model->engine);
}

static void
stop (Model *model)
{
  rt_engine_shutdown (model->engine);
  g_clear_object (&model->engine);
}

static void
heard_cb (JsonObject *ask, gpointer user_data)
{
  Model *model = user_data;
  const char *id = rt_json_string (ask, "id");

  g_assert_cmpint (GPOINTER_TO_INT (g_hash_table_lookup (model->owed, id)), ==,
                   rt_ask_is_approved (ask));
  g_assert_cmpint (rt_json_int (rt_json_object (ask, "data"), "lines"), ==, 40);
  g_assert_true (g_hash_table_remove (model->owed, id));
  rt_asks_settle (model->asks, id);
}

static void
add (Model *model, int number)
{
  g_autofree char *question = g_strdup_printf ("Step %d?", number);
  g_autoptr (JsonObject) data = rt_json_build ("lines", rt_json_of_int (40), NULL);
  const char *id = rt_asks_add (model->asks, PLUGIN, NULL, question, data, NULL);

  g_assert_cmpint (id == NULL, ==, model->open->len == RT_ASKS_MAX_OPEN);
  if (id == NULL)
    return;
  g_assert_cmpstr (rt_asks_add (model->asks, PLUGIN, NULL, question, data, NULL), ==, id);
  g_ptr_array_add (model->open, g_strdup (id));
}

static void
close_one (Model *model, GRand *random, gboolean answer)
{
  g_autofree char *id =
      g_ptr_array_steal_index (model->open, g_rand_int_range (random, 0, (int) model->open->len));
  gboolean approve = g_rand_boolean (random);

  rt_asks_withdraw (model->asks, "another", id);
  if (answer)
    {
      g_hash_table_insert (model->owed, g_strdup (id), GINT_TO_POINTER (approve));
      g_assert_true (rt_asks_answer (model->asks, id, approve, NULL));
    }
  rt_asks_withdraw (model->asks, PLUGIN, id);
  g_assert_false (rt_asks_answer (model->asks, id, !approve, NULL));
}

static void
check_open (Model *model)
{
  g_autoptr (JsonArray) listed = rt_asks_list (model->asks, NULL);

  g_assert_cmpuint (rt_json_length (listed), ==, model->open->len);
  for (guint i = 0; i < model->open->len; i++)
    g_assert_cmpstr (rt_json_string (rt_json_object_at (listed, i), "id"), ==,
                     model->open->pdata[i]);
}

/* Whatever the order of questions, answers and restarts, each answer is heard exactly once. */
static void
test_any_order (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  g_autoptr (GPtrArray) open = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) owed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Model model = { .open = open, .owed = owed };

  start (&model);
  for (int step = 0; step < 500; step++)
    {
      int choice = g_rand_int_range (random, 0, 100);

      if (choice < 55 || open->len == 0)
        add (&model, step);
      else if (choice < 88)
        close_one (&model, random, choice < 84);
      else if (choice < 97)
        rt_asks_listen (model.asks, PLUGIN, choice < 93 ? heard_cb : NULL, &model);
      else
        {
          stop (&model);
          start (&model);
        }
      check_open (&model);
    }
  rt_asks_listen (model.asks, PLUGIN, heard_cb, &model);
  g_assert_cmpuint (g_hash_table_size (owed), ==, 0);
  stop (&model);
}

int
main (int argc, char **argv)
{
  g_autofree char *home = g_dir_make_tmp (NULL, NULL);
  int status;

  g_setenv ("RATCHET_HOME", home, TRUE);
  g_test_init (&argc, &argv, NULL);
  g_assert_true (rt_home_create (NULL));
  g_test_add_func ("/asks/any-order", test_any_order);
  status = g_test_run ();
  rt_file_remove_tree (home, NULL);
  return status;
}
