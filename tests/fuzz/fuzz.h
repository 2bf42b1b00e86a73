/* A target gives one input to a parser or matcher, and asserts what must hold for any input. The
 * fuzzer (fuzzer.c) makes inputs up from those in seeds/NAME, and the tests (replay.c) run those.
 */
#pragma once

#include "base/json.h"
#include "process/kept.h"

typedef struct
{
  const char *bytes; /* As they came, with a NUL added. */
  gsize length;
  const char *text; /* As valid UTF-8, for what gets its input from JSON or the window. */
  GStrv parts;      /* `text`, split at each line of four equals signs. */
} FuzzInput;

typedef struct
{
  const char *name;
  void (*run) (const FuzzInput *input);
} FuzzTarget;

/* Each ends with a NULL name. */
extern const FuzzTarget budget_targets[];
extern const FuzzTarget claude_targets[];
extern const FuzzTarget engine_targets[];
extern const FuzzTarget git_targets[];
extern const FuzzTarget hook_targets[];
extern const FuzzTarget integrate_targets[];
extern const FuzzTarget keeper_targets[];
extern const FuzzTarget network_targets[];
extern const FuzzTarget plugin_targets[];
extern const FuzzTarget program_targets[];
extern const FuzzTarget text_targets[];
extern const FuzzTarget typed_targets[];

/* Makes a scratch home, which goes at exit. Gives all the targets. */
GPtrArray *fuzz_start (void);
const FuzzTarget *fuzz_find (GPtrArray *targets, const char *name);
void fuzz_run (const FuzzTarget *target, const void *data, gsize length);

/* The input that is being run, for the stand-ins. */
extern const FuzzInput *fuzz_input;

/* Has the stand-in for programs give its answers again. */
void fuzz_rewind_programs (void);

/* An async call is given the first, with a slot that is NULL. The second waits for its result. */
void fuzz_keep_result_cb (GObject *source, GAsyncResult *result, gpointer slot);
GAsyncResult *fuzz_await (GAsyncResult **slot);

/* A keeper that the target plays, through `other_end`. */
RtKept *fuzz_attach (GSocket **other_end);

/* A part, or "" if there are fewer. */
const char *fuzz_part (const FuzzInput *input, guint index);

/* The scratch folder, emptied. */
const char *fuzz_folder (void);

/* Writes a file there, and gives its path. */
char *fuzz_write (const char *name, const char *data, gssize length);

/* The scratch folder with a file for each part, whose first line is its name. */
const char *fuzz_unfold (const FuzzInput *input);

/* That `text`, unless it is NULL, is one line of UTF-8 in which nothing is invisible. */
void fuzz_assert_line (const char *text);

/* That `object` can be printed and read again. Takes it. */
void fuzz_assert_printable (JsonObject *object);
