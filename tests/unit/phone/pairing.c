/* Pairing against a model, in random orders of events. */
#include "phone/pairing.h"

#include "base/files.h"

#define SEED 10

typedef struct
{
  RtDevices *devices;
  RtPairing *pairing;
  GCancellable *connection;
  char *code;
  gboolean offered;
  gboolean requested;
  guint wrong_tries;
  guint confirmed;
  guint tokens;
} Model;

static void
claimed_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  Model *model = user_data;
  g_autofree char *token = g_task_propagate_pointer (G_TASK (result), NULL);
  g_autofree char *id = NULL;

  if (token == NULL)
    return;
  model->tokens++;
  id = g_strdup (rt_devices_recognize (model->devices, token));
  g_assert_true (rt_devices_revoke (model->devices, id, NULL));
  g_assert_null (rt_devices_recognize (model->devices, token));
}

static void
claim (Model *model, gboolean right)
{
  g_autoptr (GCancellable) connection = g_cancellable_new ();
  g_autoptr (GTask) task = g_task_new (NULL, connection, claimed_cb, model);
  gboolean taken =
      rt_pairing_claim (model->pairing, right ? model->code : "UUUU", NULL, task, NULL);

  g_assert_cmpint (taken, ==, right && model->offered);
  if (taken)
    g_set_object (&model->connection, connection);
  else
    g_task_return_pointer (task, NULL, NULL);
  model->requested |= taken;
  if (taken || (!right && ++model->wrong_tries == RT_PAIRING_TRIES))
    model->offered = FALSE;
}

/* The typed code is taken as someone might type it. */
static void
start (Model *model, gboolean scanned)
{
  JsonObject *offer;

  rt_pairing_start (model->pairing, "https://pc.example");
  offer = rt_pairing_get_offer (model->pairing);
  g_free (model->code);
  model->code = scanned ? g_strdup (strchr (rt_json_string (offer, "link"), '=') + 1)
                        : g_ascii_strdown (rt_json_string (offer, "code"), -1);
  g_strdelimit (g_strdelimit (g_strdelimit (model->code, "-", ' '), "0", 'o'), "1", 'l');
  model->offered = TRUE;
  model->requested = FALSE;
  model->wrong_tries = 0;
}

static void
confirm (Model *model)
{
  g_autofree char *check =
      g_strdup (rt_json_string (rt_pairing_get_request (model->pairing), "check"));

  g_assert_false (rt_pairing_confirm (model->pairing, "another", NULL));
  g_assert_cmpint (rt_pairing_confirm (model->pairing, check, NULL), ==, model->requested);
  model->confirmed += model->requested;
  model->requested = FALSE;
}

static void
test_against_a_model (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);
  g_autofree char *path = g_build_filename (folder, "devices.json", NULL);
  g_autoptr (RtDevices) devices = rt_devices_new (path);
  g_autoptr (RtPairing) pairing = rt_pairing_new (devices);
  Model model = { devices, pairing, NULL, g_strdup ("") };

  for (int round = 0; round < 600; round++)
    {
      int event = g_rand_int_range (random, 0, 16);

      if (event < 2)
        start (&model, event == 0);
      else if (event < 12)
        claim (&model, event < 4);
      else if (event < 14)
        confirm (&model);
      else if (event == 14)
        g_cancellable_cancel (model.connection);
      else
        rt_pairing_end (pairing);
      model.requested &= event < 14;
      model.offered &= event < 15;
      while (g_main_context_iteration (NULL, FALSE))
        ;
      g_assert_cmpint (rt_pairing_get_offer (pairing) != NULL, ==, model.offered);
      g_assert_cmpint (rt_pairing_get_request (pairing) != NULL, ==, model.requested);
      g_assert_cmpuint (model.tokens, ==, model.confirmed);
    }
  g_assert_cmpuint (model.confirmed, >, 3);
  rt_pairing_end (pairing);
  while (g_main_context_iteration (NULL, FALSE))
    ;
  g_clear_object (&model.connection);
  g_free (model.code);
  rt_file_remove_tree (folder, NULL);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/pairing/against-a-model", test_against_a_model);
  return g_test_run ();
}
