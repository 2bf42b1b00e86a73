#pragma once

#include <stddef.h>

/* Appends whole lines to a log that the keeper and the engine both write. `fd` is open for
 * reading and appending. Returns how much was written, which ends on a line; if that is less than
 * `length`, errno says why. */
size_t append_lines (int fd, const char *lines, size_t length);
