/* Text is checked, and mended where json-glib would misread it, before json-glib sees it. */
#include "base/json.h"

#include "base/error.h"

#include <glib/gi18n.h>

/* json-glib finds a repeated name by going through all before it, so past these none may repeat. */
#define REPEATABLE_NAMES 1000

typedef enum
{
  FROM_ANYONE,
  FROM_CALLER,
  FROM_US,
  FROM_PROGRAM, /* Too deep a value becomes a string instead of an error. */
} Source;

typedef struct
{
  const char *start;
  const char *end;
  const char *at;
  Source source;
  gsize values;
  GString *mended;    /* NULL until something needs mending. */
  const char *copied; /* How much of the text `mended` covers. */
  const char *problem;
} Scan;

static gboolean scan_value (Scan *scan, guint depth);

static char
peek (const Scan *scan)
{
  return scan->at < scan->end ? *scan->at : '\0';
}

static gboolean
accept (Scan *scan, const char *word)
{
  gsize length = strlen (word);

  if ((gsize) (scan->end - scan->at) < length || memcmp (scan->at, word, length) != 0)
    return FALSE;
  scan->at += length;
  return TRUE;
}

static void
skip_space (Scan *scan)
{
  while (peek (scan) == ' ' || peek (scan) == '\n' || peek (scan) == '\r' || peek (scan) == '\t')
    scan->at++;
}

static gboolean
reject (Scan *scan, const char *problem)
{
  const char *before = scan->at;

  while (before > scan->start && g_ascii_isspace (before[-1]))
    before--;
  if (scan->at == scan->end)
    problem = before == scan->start ? _ ("it is empty") : _ ("the text ends too early");
  else if (peek (scan) == '/' && scan->end - scan->at > 1
           && (scan->at[1] == '/' || scan->at[1] == '*'))
    problem = _ ("JSON allows no comments");
  else if ((peek (scan) == ']' || peek (scan) == '}') && before > scan->start && before[-1] == ',')
    problem = _ ("JSON allows no comma after the last item");
  scan->problem = problem;
  return FALSE;
}

/* Replaces the text between `from` and the current position. */
static void
mend (Scan *scan, const char *from, const char *replacement)
{
  if (scan->mended == NULL)
    scan->mended = g_string_sized_new (scan->end - scan->start);
  g_string_append_len (scan->mended, scan->copied, from - scan->copied);
  g_string_append (scan->mended, replacement);
  scan->copied = scan->at;
}

/* Reads \uXXXX. Gives -1, and stays where it is, at anything else. */
static int
scan_code_unit (Scan *scan)
{
  int unit = 0;

  if (scan->end - scan->at < 6 || scan->at[0] != '\\' || scan->at[1] != 'u')
    return -1;
  for (int i = 2; i < 6; i++)
    {
      if (!g_ascii_isxdigit (scan->at[i]))
        return -1;
      unit = unit * 16 + g_ascii_xdigit_value (scan->at[i]);
    }
  scan->at += 6;
  return unit;
}

static gboolean
scan_escape (Scan *scan)
{
  const char *from = scan->at;
  int unit = scan_code_unit (scan);

  if (unit < 0)
    {
      scan->at++;
      if (peek (scan) == '\0' || strchr ("\"\\/bfnrt", peek (scan)) == NULL)
        return reject (scan, _ ("unknown escape; write a backslash as \\\\"));
      scan->at++;
    }
  else if (unit == 0)
    mend (scan, from, "␀");
  else if (unit >= 0xD800 && unit <= 0xDFFF)
    {
      int low = unit < 0xDC00 ? scan_code_unit (scan) : -1;
      char pair[8] = "\uFFFD";

      if (low >= 0xDC00 && low <= 0xDFFF)
        g_unichar_to_utf8 (0x10000 + ((unit - 0xD800) << 10) + (low - 0xDC00), pair);
      else
        scan->at = from + 6;
      mend (scan, from, pair);
    }
  return TRUE;
}

static gboolean
scan_string (Scan *scan)
{
  for (scan->at++; peek (scan) != '"';)
    {
      if ((guchar) peek (scan) < ' ')
        return reject (scan, _ ("a string is not closed, or holds a raw control character"));
      if (peek (scan) != '\\')
        scan->at++;
      else if (!scan_escape (scan))
        return FALSE;
    }
  scan->at++;
  return TRUE;
}

static gboolean
scan_digits (Scan *scan)
{
  if (!g_ascii_isdigit (peek (scan)))
    return reject (scan, _ ("expected a digit"));
  while (g_ascii_isdigit (peek (scan)))
    scan->at++;
  return TRUE;
}

static gboolean
scan_number (Scan *scan)
{
  const char *from = scan->at;
  g_autofree char *number = NULL;
  char spelt[G_ASCII_DTOSTR_BUF_SIZE];
  double value;

  accept (scan, "-");
  if (!accept (scan, "0") && !scan_digits (scan))
    return FALSE;
  if (accept (scan, ".") && !scan_digits (scan))
    return FALSE;
  if (accept (scan, "e") || accept (scan, "E"))
    {
      if (!accept (scan, "+"))
        accept (scan, "-");
      if (!scan_digits (scan))
        return FALSE;
    }
  else if (scan->at - from < 19)
    return TRUE;

  /* json-glib wraps an integer that does not fit 64 bits, and prints infinity as no JSON. */
  number = g_strndup (from, scan->at - from);
  value = CLAMP (g_ascii_strtod (number, NULL), -G_MAXDOUBLE, G_MAXDOUBLE);
  if (ABS (value) >= 0x1p63)
    mend (scan, from, g_ascii_formatd (spelt, sizeof spelt, "%.17e", value));
  return TRUE;
}

/* `names` gathers them, unless it is NULL. */
static gboolean
scan_key (Scan *scan, GHashTable *names)
{
  const char *from;

  skip_space (scan);
  from = scan->at;
  if (peek (scan) != '"')
    return reject (scan, _ ("expected a name in double quotes"));
  if (!scan_string (scan))
    return FALSE;
  if (names != NULL && !g_hash_table_add (names, g_strndup (from, scan->at - from)))
    return reject (scan, _ ("this name is repeated"));
  skip_space (scan);
  return accept (scan, ":") || reject (scan, _ ("expected “:”"));
}

static gboolean
scan_container (Scan *scan, guint depth)
{
  gboolean is_object = *scan->at++ == '{';
  const char *closer = is_object ? "}" : "]";
  g_autoptr (GHashTable) names = NULL;
  gsize count = 0;

  skip_space (scan);
  if (accept (scan, closer))
    return TRUE;
  do
    {
      if (is_object && count++ == REPEATABLE_NAMES)
        names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
      if ((is_object && !scan_key (scan, names)) || !scan_value (scan, depth + 1))
        return FALSE;
      skip_space (scan);
    }
  while (accept (scan, ","));
  return accept (scan, closer)
         || reject (scan, is_object ? _ ("expected “,” or “}”") : _ ("expected “,” or “]”"));
}

/* Turns the container at the current position into a string, without recursion. */
static gboolean
flatten_container (Scan *scan)
{
  const char *from = scan->at;
  g_autoptr (GString) text = g_string_new ("\"");
  gboolean in_string = FALSE;
  gboolean escaped = FALSE;
  gsize open = 0;

  do
    {
      char c = peek (scan);

      if (c == '\0')
        return reject (scan, _ ("expected a value"));
      if (c == '"' && !escaped)
        in_string = !in_string;
      escaped = c == '\\' && !escaped;
      if (!in_string)
        open += (c == '[' || c == '{') - (c == ']' || c == '}');
      if (c == '"' || c == '\\')
        g_string_append_c (text, '\\');
      g_string_append_c (text, (guchar) c < ' ' ? ' ' : c);
      scan->at++;
    }
  while (open > 0);
  mend (scan, from, g_string_append_c (text, '"')->str);
  return TRUE;
}

static gboolean
scan_value (Scan *scan, guint depth)
{
  skip_space (scan);
  if (++scan->values > RT_JSON_MAX_VALUES && scan->source == FROM_ANYONE)
    return reject (scan, _ ("more than 1,000,000 values"));
  if (scan->values > RT_JSON_MAX_REQUEST_VALUES && scan->source == FROM_CALLER)
    return reject (scan, _ ("more than 20,000 values"));
  if (peek (scan) == '{' || peek (scan) == '[')
    {
      /* What is flattened leaves room to be nested in our own messages and files. */
      if (scan->source == FROM_PROGRAM && depth >= RT_JSON_MAX_DEPTH / 2)
        return flatten_container (scan);
      if (depth >= RT_JSON_MAX_DEPTH * (scan->source == FROM_US ? 2 : 1))
        return reject (scan, _ ("nested more than 200 levels deep"));
      return scan_container (scan, depth);
    }
  if (peek (scan) == '"')
    return scan_string (scan);
  if (peek (scan) == '-' || g_ascii_isdigit (peek (scan)))
    return scan_number (scan);
  return accept (scan, "true") || accept (scan, "false") || accept (scan, "null")
         || reject (scan, _ ("expected a value"));
}

static gboolean
scan_text (Scan *scan)
{
  const char *invalid;

  if (!g_utf8_validate_len (scan->start, scan->end - scan->start, &invalid))
    {
      scan->at = invalid;
      return reject (scan, _ ("not UTF-8 text; save the file as UTF-8"));
    }
  if (!scan_value (scan, 0))
    return FALSE;
  skip_space (scan);
  return scan->at == scan->end || reject (scan, _ ("more text after the end of the value"));
}

static void
report (const Scan *scan, GError **error)
{
  guint line = 1;
  guint column = 1;

  for (const char *c = scan->start; c < scan->at; c = g_utf8_next_char (c))
    {
      line += *c == '\n';
      column = *c == '\n' ? 1 : column + 1;
    }
  rt_fail (error, RT_ERROR_INVALID, _ ("line %u, column %u: %s"), line, column, scan->problem);
}

static JsonNode *
parse (const char *text, gssize length, Source source, GError **error)
{
  Scan scan = { .at = text,
                .end = text + (length < 0 ? strlen (text) : (gsize) length),
                .source = source };
  g_autoptr (JsonParser) parser = NULL;
  g_autoptr (GString) mended = NULL;
  gboolean valid;

  accept (&scan, "\uFEFF");
  scan.start = scan.copied = scan.at;
  valid = scan_text (&scan);
  mended = scan.mended;
  if (!valid)
    {
      report (&scan, error);
      return NULL;
    }
  if (mended != NULL)
    {
      g_string_append_len (mended, scan.copied, scan.end - scan.copied);
      scan.start = mended->str;
      scan.end = mended->str + mended->len;
    }
  parser = json_parser_new ();
  if (!json_parser_load_from_data (parser, scan.start, scan.end - scan.start, error))
    return NULL;
  return json_parser_steal_root (parser);
}

static JsonObject *
take_root_object (JsonNode *node, GError **error)
{
  g_autoptr (JsonNode) root = node;

  if (root == NULL)
    return NULL;
  if (JSON_NODE_HOLDS_OBJECT (root))
    return json_node_dup_object (root);
  rt_fail (error, RT_ERROR_INVALID, _ ("must hold one JSON object"));
  return NULL;
}

JsonNode *
rt_json_parse (const char *text, gssize length, GError **error)
{
  return parse (text, length, FROM_ANYONE, error);
}

JsonObject *
rt_json_parse_object (const char *text, gssize length, GError **error)
{
  return take_root_object (parse (text, length, FROM_ANYONE, error), error);
}

JsonObject *
rt_json_parse_request (const char *text, gssize length, GError **error)
{
  return take_root_object (parse (text, length, FROM_CALLER, error), error);
}

JsonObject *
rt_json_parse_own (const char *text, gssize length, GError **error)
{
  return take_root_object (parse (text, length, FROM_US, error), error);
}

JsonObject *
rt_json_parse_output (const char *text, gssize length, GError **error)
{
  g_autofree char *valid = g_utf8_make_valid (text, length);

  return take_root_object (parse (valid, -1, FROM_PROGRAM, error), error);
}

/* json-glib 1.6 prints 1e20 as 1e+20.0, which is no JSON. */
static char *
mend_exponents (char *text)
{
  gboolean quoted = FALSE;
  gboolean in_exponent = FALSE;
  char *to = text;

  for (const char *at = text; *at != '\0'; at++)
    {
      if (in_exponent && *at == '.')
        {
          at += strlen (".0") - 1;
          continue;
        }
      if (*at == '\\')
        *to++ = *at++;
      else if (*at == '"')
        quoted = !quoted;
      in_exponent =
          !quoted && (*at == 'e' || (in_exponent && strchr ("+-0123456789", *at) != NULL));
      *to++ = *at;
    }
  *to = '\0';
  return text;
}

char *
rt_json_print (JsonNode *node, gboolean pretty)
{
  g_autofree char *text = mend_exponents (json_to_string (node, pretty));

  /* json-glib 1.6 leaves U+001F raw, and one line of bad JSON ends Claude Code. */
  if (strchr (text, '\x1f') != NULL)
    {
      g_auto (GStrv) pieces = g_strsplit (text, "\x1f", -1);

      g_free (text);
      text = g_strjoinv ("\\u001f", pieces);
    }
  return g_utf8_make_valid (text, -1);
}

char *
rt_json_print_object (JsonObject *object, gboolean pretty)
{
  g_autoptr (JsonNode) node = rt_json_of_object (object);

  return rt_json_print (node, pretty);
}
