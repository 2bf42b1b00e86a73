/* Plugins that come as archives. */
#pragma once

#include <gio/gio.h>

#define RT_PACKAGE_MAX_BYTES ((gsize) 256 << 20)
#define RT_PACKAGE_MAX_UNPACKED ((gint64) 512 << 20)

/* Unpacks a ZIP or tar.gz into the new `folder`, and writes nothing elsewhere. Files keep their run
 * bit. It blocks. After a failure, the caller deletes what is there. */
gboolean rt_package_unpack (const char *file, const char *folder, GCancellable *cancellable,
                            GError **error);

/* What does that, in the module "unpack.so", on libarchive. */
typeof (rt_package_unpack) rt_package_extract;
