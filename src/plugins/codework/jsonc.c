#include "plugins/codework/jsonc.h"

#include <glib.h>

/* Just past the string that starts at `c`. */
static char *
skip_string (char *c)
{
  for (c++; *c != '\0' && *c != '"'; c++)
    if (*c == '\\' && c[1] != '\0')
      c++;
  return c + (*c == '"');
}

/* Just past the comment that starts at `c`, or NULL if none does. */
static char *
skip_comment (char *c)
{
  char *end;

  if (c[0] == '/' && c[1] == '/')
    return c + strcspn (c, "\r\n");
  end = c[0] == '/' && c[1] == '*' ? strstr (c + 2, "*/") : NULL;
  return end != NULL ? end + 2 : NULL;
}

void
rt_jsonc_blank (char *text)
{
  char *comma = NULL;
  char last = '\0';

  for (char *c = text; *c != '\0';)
    {
      char *end = skip_comment (c);

      if (end != NULL)
        for (; c < end; c++)
          *c = *c == '\n' ? '\n' : ' ';
      else if (*c == '/')
        return; /* The parser will name it. */
      else if (g_ascii_isspace (*c))
        c++;
      else
        {
          if (comma != NULL && (*c == ']' || *c == '}'))
            *comma = ' ';
          comma = *c == ',' && strchr ("[{,:", last) == NULL ? c : NULL;
          last = *c;
          c = *c == '"' ? skip_string (c) : c + 1;
        }
    }
}
