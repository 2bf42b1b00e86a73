#include "transcript/replay.h"

#include "transcript/skim.h"

#define LINES 24

static void
ignore_event_cb (const char *name, RtPrompt *prompt, gpointer user_data)
{
}

void
rt_replay_apply (RtSession *session, JsonObject *line)
{
  rt_session_apply (session, line, ignore_event_cb, NULL);
}

RtSession *
rt_replay_before (RtLogFile *log, RtSpan line)
{
  RtSession *session = rt_session_new (NULL);
  RtSpan before[LINES];
  guint count = 0;

  while (count < LINES && rt_log_file_previous (log, &line))
    before[count++] = line;

  /* An agent at rest writes next to nothing, so it was at work where the replay begins. */
  session->launched = session->initialized = session->running = line.start > 0;
  while (count-- > 0)
    {
      RtSpan span = before[count];
      g_autoptr (JsonObject) json =
          span.end - span.start <= RT_SKIM_STRING_BYTES ? rt_log_file_parse (log, span) : NULL;

      if (json != NULL)
        rt_replay_apply (session, json);
    }
  return session;
}
