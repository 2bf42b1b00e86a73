/* An ntfy server and topic, as in https://[USER:PASSWORD@]HOST[/PATH]/TOPIC. */
#pragma once

#include <glib.h>

typedef struct
{
  char *server; /* Ends with a slash, and holds no password. */
  char *name;
  char *authorization; /* For the header of that name, or NULL. */
} RtTopic;

RtTopic *rt_topic_parse (const char *url, GError **error);
void rt_topic_free (RtTopic *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RtTopic, rt_topic_free)

/* The address of a topic on the public server that nobody can guess. */
char *rt_topic_suggest (void);
