#pragma once

#include <gio/gio.h>

/* A file descriptor that closes with its scope: `g_auto (RtFd) fd = open (…);` */
typedef int RtFd;
void rt_fd_clear (RtFd *fd);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RtFd, rt_fd_clear)

/* Writes all of `data`, or sets errno. */
gboolean rt_fd_write (int fd, const char *data, gsize length);

/* Reads a file that someone else wrote. Refuses at once what is not a regular file or is larger
 * than `limit`. A missing file is G_IO_ERROR_NOT_FOUND. `length` may be NULL. */
char *rt_file_read (const char *path, gsize limit, gsize *length, GError **error);

/* Replaces a file atomically. Only its owner can read it. It does not wait for the disk, so what
 * must outlast a power cut belongs in store.h. */
gboolean rt_file_write (const char *path, const char *text, gssize length, GError **error);

/* These make a private folder, or the one that `path` lies in, with all that are missing above. */
gboolean rt_file_make_folder (const char *path, GError **error);
gboolean rt_file_make_parents (const char *path, GError **error);

/* Adds a line to a file of lines, whole or not at all, and first closes a line that a crash left
 * half-written. Returns the file's new size, or -1. */
gint64 rt_file_append_line (const char *path, const char *line, GError **error);

/* The same for lines that have their newline. */
gint64 rt_file_append (const char *path, GBytes *lines, GError **error);

/* Deletes a file or a folder with all in it, following no links. A missing one is no error. */
gboolean rt_file_remove_tree (const char *path, GError **error);

/* Makes two folders change places by plain renames, which any file system has. A crash can leave
 * `folder` missing, so whoever reads its `parent` first recovers that. `folder` then is the one
 * that it was, or `fresh`. */
gboolean rt_file_swap (const char *fresh, const char *folder, GError **error);
gboolean rt_file_recover_swaps (const char *parent, GError **error);
