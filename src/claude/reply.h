/* What an agent says, for a status line. */
#pragma once

#include <glib.h>

/* As rt_text_summarize(), of the words in `markdown` without their markup. */
char *rt_reply_summarize (const char *markdown, guint max_chars);
