#pragma once

#include <gio/gio.h>

/* Why Away mode leaves an edit of `file` by an agent in `folder` to the owner, or NULL if it does
 * not. It looks at the disk and asks git, and blocks. */
const char *rt_away_object_to_edit (const char *folder, const char *file,
                                    GCancellable *cancellable);
