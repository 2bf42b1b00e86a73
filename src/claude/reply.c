#include "claude/reply.h"

#include "base/text.h"

#include <md4c.h>

/* Far more than a status line shows, even of a text that is mostly links. */
#define PARSED_BYTES 4096

static int
block_cb (MD_BLOCKTYPE type, void *detail, void *words)
{
  g_string_append_c (words, ' ');
  return 0;
}

static int
span_cb (MD_SPANTYPE type, void *detail, void *words)
{
  return 0;
}

static int
text_cb (MD_TEXTTYPE type, const MD_CHAR *start, MD_SIZE size, void *words)
{
  g_string_append_len (words, start, size);
  return 0;
}

char *
rt_reply_summarize (const char *markdown, guint max_chars)
{
  const MD_PARSER parser = {
    0, MD_DIALECT_GITHUB | MD_FLAG_NOHTML, block_cb, block_cb, span_cb, span_cb, text_cb
  };
  g_autoptr (GString) words = g_string_new (NULL);
  gsize length = strnlen (markdown, PARSED_BYTES);
  g_autofree char *start = NULL;

  while ((markdown[length] & 0xC0) == 0x80)
    length++;

  /* A copy, since md4c 0.4 looks past the length that it is given, and can then crash. */
  start = g_strndup (markdown, length);
  md_parse (start, length, &parser, words);
  return rt_text_summarize (rt_text_is_blank (words->str) ? markdown : words->str, max_chars);
}
