/* engine.lock is held by the engine. turn.lock is held from the wish to be the engine until it
 * answers, so that a client which starts an engine in mid-handover waits its turn. */
#include "api/claim.h"

#include "api/client.h"
#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <sys/file.h>

#define ANSWER_TIMEOUT_SECONDS 20

static RtFd engine_lock = -1;
static RtFd turn_lock = -1;

static gboolean
open_lock (RtFd *lock, const char *name, GError **error)
{
  g_autofree char *path = rt_home_path (name, NULL);

  *lock = open (path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  return *lock >= 0
         || rt_fail (
             error, RT_ERROR_SETUP,
             _ ("Cannot write to ratchet’s folder %s: %s. Set RATCHET_HOME to use another."),
             rt_home (), g_strerror (errno));
}

static void
take (RtFd lock)
{
  while (flock (lock, LOCK_EX) != 0 && errno == EINTR)
    ;
}

static gboolean
fail_unanswered (GError **error)
{
  return rt_fail (error, RT_ERROR_FAILED, _ ("Another ratchet holds %s, and does not answer"),
                  rt_home ());
}

static gpointer
take_engine_lock_thread (gpointer data)
{
  g_autoptr (GAsyncQueue) taken = data;

  take (engine_lock);
  g_async_queue_push (taken, &engine_lock);
  return NULL;
}

/* An engine whose socket was deleted seems to be leaving, and never does. flock() has no timeout.
 */
static gboolean
wait_for_leaver (GError **error)
{
  g_autoptr (GAsyncQueue) taken = g_async_queue_new ();

  g_thread_unref (g_thread_new ("claim", take_engine_lock_thread, g_async_queue_ref (taken)));
  return g_async_queue_timeout_pop (taken, ANSWER_TIMEOUT_SECONDS * G_TIME_SPAN_SECOND) != NULL
         || fail_unanswered (error);
}

/* An engine that does not listen, or hangs up, is on its way out, which is as good as yielding. */
static gboolean
ask_to_yield (RtRank rank, RtRank *rival, GError **error)
{
  g_autoptr (RtClient) client = rt_client_connect ();
  g_autoptr (JsonObject) args = rt_json_build ("rank", rt_json_of_int (rank), NULL);
  g_autoptr (GError) cause = NULL;
  g_autoptr (JsonNode) reply = NULL;

  if (client == NULL)
    return TRUE;
  rt_client_set_deadline (client,
                          g_get_monotonic_time () + ANSWER_TIMEOUT_SECONDS * G_TIME_SPAN_SECOND);
  reply = rt_client_call (client, "yield", args, NULL, NULL, &cause);
  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_TIMED_OUT))
    return fail_unanswered (error);
  if (reply == NULL || rt_json_bool (json_node_get_object (reply), "yielded"))
    return TRUE;
  *rival = rt_json_int (json_node_get_object (reply), "rank");
  return rt_fail (error, RT_ERROR_BUSY,
                  _ ("Another ratchet is running on %s. “ratchet quit” ends it."), rt_home ());
}

static void
wait_for_window (void)
{
  fputs (_ ("The window is the engine now. This one carries on when it quits.\n"), stderr);
  flock (turn_lock, LOCK_UN);
  take (engine_lock);
  flock (engine_lock, LOCK_UN);
}

gboolean
rt_claim_home (RtRank rank, GError **error)
{
  if (!rt_client_is_owner ())
    return rt_fail (
        error, RT_ERROR_REFUSED,
        "Refused: a program that ratchet started cannot start ratchet’s engine. Ask the owner to open ratchet.");
  if (!rt_home_create (error) || !open_lock (&turn_lock, "turn.lock", error)
      || !open_lock (&engine_lock, "engine.lock", error))
    return FALSE;
  while (TRUE)
    {
      g_autoptr (GError) cause = NULL;
      RtRank rival = RT_RANK_ON_DEMAND;

      take (turn_lock);
      if (flock (engine_lock, LOCK_EX | LOCK_NB) == 0
          || (ask_to_yield (rank, &rival, &cause) && wait_for_leaver (&cause)))
        return TRUE;
      if (rank != RT_RANK_SERVE || rival != RT_RANK_WINDOW)
        {
          rt_claim_release ();
          g_propagate_error (error, g_steal_pointer (&cause));
          return FALSE;
        }
      wait_for_window ();
    }
}

/* A child that is between fork and exec shares the lock, so closing alone would not free it. */
static void
unlock (RtFd *lock)
{
  flock (*lock, LOCK_UN);
  rt_fd_clear (lock);
}

void
rt_claim_end_turn (void)
{
  unlock (&turn_lock);
}

void
rt_claim_release (void)
{
  unlock (&engine_lock);
  unlock (&turn_lock);
}
