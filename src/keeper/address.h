/* Unix sockets at absolute paths of any length. Both give a close-on-exec fd, or -1 and errno. */
#pragma once

int address_connect (const char *path);
int address_listen (const char *path);
