/* libFuzzer's entry points, for the target that RATCHET_FUZZ names. */
#include "fuzz.h"

int LLVMFuzzerInitialize (int *argc, char ***argv);
int LLVMFuzzerTestOneInput (const guint8 *data, size_t length);
size_t LLVMFuzzerCustomMutator (guint8 *data, size_t length, size_t room, guint seed);
size_t LLVMFuzzerMutate (guint8 *data, size_t length, size_t room);

static const FuzzTarget *target;

int
LLVMFuzzerInitialize (int *argc, char ***argv)
{
  g_autoptr (GPtrArray) targets = fuzz_start ();

  target = fuzz_find (targets, g_getenv ("RATCHET_FUZZ"));
  return 0;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t length)
{
  fuzz_run (target, data, length);
  return 0;
}

/* Finds a random JSON value that follows a key or begins a list. */
static const char *
pick_value (GRand *random, const GString *text, gsize *length)
{
  const char *from = text->str + g_rand_int_range (random, 0, (int) text->len + 1);
  const char *at;
  gboolean quoted = FALSE;
  int depth = 0;

  if ((from = strstr (from, "\":")) == NULL)
    return NULL;
  from += 2 + strspn (from + 2, " ");
  from += *from == '[' && g_rand_boolean (random);
  for (at = from; *at != '\0' && (quoted || depth > 0 || strchr (",]}", *at) == NULL); at++)
    if (*at == '\\' && at[1] != '\0')
      at++;
    else if (*at == '"')
      quoted = !quoted;
    else if (!quoted)
      depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
  *length = at - from;
  return from;
}

/* Few changes of bytes leave JSON whole, so every other change swaps a value instead: for an odd
 * one, or for another of the same input. */
size_t
LLVMFuzzerCustomMutator (guint8 *data, size_t length, size_t room, guint seed)
{
  static const char *const odd[] = { "null",
                                     "true",
                                     "false",
                                     "0",
                                     "-1",
                                     "0.5",
                                     "1e300",
                                     "-1e999",
                                     "9223372036854775807",
                                     "-9223372036854775808",
                                     "\"\"",
                                     "\" \"",
                                     "\"..\"",
                                     "\"\\u202e\\n\"",
                                     "\"\\u0000\\ud800\"",
                                     "[]",
                                     "[null]",
                                     "[[\"\"]]",
                                     "[{}]",
                                     "{}",
                                     "{\"\":null}" };
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (GString) text = g_string_new_len ((const char *) data, (gssize) length);
  g_autofree char *other = NULL;
  gsize size;
  const char *value = g_rand_boolean (random) ? pick_value (random, text, &size) : NULL;

  other = value != NULL ? g_strndup (value, size) : g_strdup (odd[seed % G_N_ELEMENTS (odd)]);
  if (g_rand_boolean (random) || (value = pick_value (random, text, &size)) == NULL
      || length - size + strlen (other) > room)
    return LLVMFuzzerMutate (data, length, room);
  g_string_insert (g_string_erase (text, value - text->str, (gssize) size), value - text->str,
                   other);
  memcpy (data, text->str, text->len);
  return text->len;
}
