/* The files below a budget's root, with their line counts now and at the trusted commit.
 *
 * The cache keeps each count while its file's stamp is the same. It keeps the list itself while
 * git's files, the ignore files and the names in every folder that git looks into are the same. */
#pragma once

#include "budget/count.h"
#include "budget/repo.h"

typedef enum
{
  RT_FILE_UNTRACKED = 1 << 0,
  RT_FILE_UNWATCHED = 1 << 1, /* git would not notice if it changed. */
  RT_FILE_SPARSE = 1 << 2,    /* If it is not on disk, the index has it. */
  RT_FILE_LINKED = 1 << 3,    /* It may be a link, lie behind one, or be no plain file. */
  RT_FILE_SUBMODULE = 1 << 4,
} RtFileFlags;

typedef enum
{
  RT_FILE_ABSENT,
  RT_FILE_SNIFFED, /* Read just far enough to see that it is no script. */
  RT_FILE_COUNTED,
  RT_FILE_UNREADABLE,
} RtFileState;

typedef enum
{
  RT_BASE_UNKNOWN,
  RT_BASE_ABSENT,
  RT_BASE_SAME, /* git saw no change, so `base` is a copy of `now`. */
  RT_BASE_COUNTED,
} RtBaseState;

typedef struct
{
  const char *path;
  guint64 stamp;
  guint64 blob; /* Stands for its content in the index. */
  RtLineCount now;
  RtLineCount base;
  guint8 flags;
  guint8 state;
  guint8 base_state;
  guint8 scripts_only; /* Set before counting: it is of no interest without a #!. */
  gint32 cause;        /* The errno of an unreadable file. */
} RtListedFile;

/* A folder or an ignore file on which the list depends. */
typedef struct
{
  const char *path;
  guint64 stamp;
  guint64 names; /* Stands for what a folder holds. 0 for a file, or if unsure. */
} RtListingWatch;

/* Something that git does not list, for a reason that the trusted commit does not have. */
typedef struct
{
  const char *path;
  const char *rule_file; /* "" for a nested repo. */
} RtListingHidden;

typedef struct
{
  RtBudgetRepo *repo;
  const char *root;
  char *prefix;
  int fd;
  GArray *files; /* RtListedFile, sorted by path. */
  GArray *watches;
  GArray *hidden;
  GStringChunk *strings;
  GBytes *loaded;
  char *cache_path;
  guint64 stamp;
  gboolean is_unsaved;
} RtListing;

RtListing *rt_listing_open (RtBudgetRepo *repo, const char *root, GError **error);

/* Saves the cache too. */
void rt_listing_free (RtListing *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RtListing, rt_listing_free)

RtListedFile *rt_listing_find (RtListing *self, const char *path);

/* These take RtListedFile pointers. The first fills `now`; the second, afterwards, `base`. */
gboolean rt_listing_count (RtListing *self, GPtrArray *files, GError **error);
gboolean rt_listing_count_base (RtListing *self, GPtrArray *files, GError **error);

/* A counted file's content, or NULL if it is too large to look into. */
GBytes *rt_listing_read (RtListing *self, const RtListedFile *file);

typedef void (*RtEntryFunc) (const char *path, const char *name, int type, gpointer user_data);

/* Calls `func` for what a folder holds. `folder` is "." for the root. Returns its watch. */
RtListingWatch rt_listing_read_folder (RtListing *self, const char *folder, RtEntryFunc func,
                                       gpointer user_data);

/* The parts of the listing that walk folders. Discovering adds the untracked files, in any order.
 */
gboolean rt_listing_watches_hold (RtListing *self);
gboolean rt_listing_discover (RtListing *self, GError **error);
void rt_listing_walk_without_git (RtListing *self);

/* The first code file at or below `path`, or NULL. */
char *rt_listing_find_code (RtListing *self, const char *path);
