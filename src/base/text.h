/* Text from users, agents and plugins, made fit to show. */
#pragma once

#include <glib.h>

/* Spells out control, direction and other invisible characters as \u{202E}, so that nothing can
 * hide or reorder what the owner reads. Line breaks and tabs stay. NULL gives "". */
char *rt_text_reveal (const char *text);

/* The same on one line, for an Allow line: line breaks and tabs read \n and \t. */
char *rt_text_reveal_line (const char *text);

/* For titles and status lines: one revealed line with its spaces collapsed, cut with an ellipsis
 * after `max_chars`. It reads no more of `text` than it shows. */
char *rt_text_summarize (const char *text, guint max_chars);

gboolean rt_text_is_blank (const char *text);

/* Whether `text` has 1 to `max_length` characters, each an ASCII letter, a digit or in `others`. */
gboolean rt_text_is_word (const char *text, const char *others, gsize max_length);

/* Whether `host` is an IP address or could be a name. GUri takes spaces and line breaks in one,
 * which libsoup sends on before 3.6.6, and makes no message for since. */
gboolean rt_text_is_host (const char *host);

/* Appends `item`, after `separator` unless it is the first. */
void rt_text_append_item (GString *list, const char *separator, const char *item);

/* Replaces the string in `slot` with a copy of `text`. Returns whether it differed. */
gboolean rt_text_set (char **slot, const char *text);

/* `length` random hexadecimal digits from the kernel. */
char *rt_text_random_hex (guint length);
