/* The page's own files. They hold no data, so they need no token. */
#pragma once

#include <libsoup/soup.h>

void rt_phone_serve_file (SoupServerMessage *message, const char *path);
