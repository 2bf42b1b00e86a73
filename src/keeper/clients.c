/* The engine, and the keepers that hold this one. */
#include "keeper/keeper.h"
#include "keeper/tree.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/* With this much unread by a client, a talkative program has to wait. */
#define BEHIND_BYTES 65536

static void
greet (Client *client)
{
  char line[32];

  client->watching = true;
  snprintf (line, sizeof line, "pid %d\n", getpid ());
  buffer_add_text (&client->outgoing, line);
}

void
clients_add (Keeper *self, int fd, bool watching)
{
  Client *client = &self->clients[self->client_count++];

  fcntl (fd, F_SETFL, O_NONBLOCK);
  fcntl (fd, F_SETFD, FD_CLOEXEC);
  *client = (Client){ .fd = fd };
  if (watching)
    greet (client);
}

void
clients_accept (Keeper *self)
{
  int fd = accept4 (self->listener, NULL, NULL, SOCK_CLOEXEC);
  struct ucred peer;
  socklen_t size = sizeof peer;

  if (fd < 0)
    return;

  /* An agent must not answer its own prompts, or another's, through this socket. */
  if (self->client_count == MAX_CLIENTS
      || getsockopt (fd, SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0
      || (self->log_fd >= 0 && tree_is_kept (peer.pid, self->home)))
    close (fd);
  else
    clients_add (self, fd, false);
}

static void
feed (Keeper *self, const char *record)
{
  const char *message = strchr (record, '\t');

  if (message == NULL || self->log_fd < 0 || self->child == 0)
    return;
  if (message > record)
    {
      buffer_add (&self->unlogged, record, message - record);
      buffer_add_text (&self->unlogged, "\n");
    }
  buffer_add_text (&self->input, message + 1);
  buffer_add_text (&self->input, "\n");
}

static void
obey (Keeper *self, Client *client, const char *line)
{
  if (strncmp (line, "feed ", 5) == 0)
    feed (self, line + 5);
  else if (strncmp (line, "end ", 4) == 0)
    program_end (self, strtol (line + 4, NULL, 10));
  else if (strcmp (line, "strays") == 0)
    program_report_strays (self);
  else if (strcmp (line, "watch") == 0)
    {
      /* What an engine fed just before it died is on record before the next one reads. */
      output_write_log (self);
      if (self->log_errno != 0)
        {
          client->watching = true;
          clients_tell_number (self, "stalled ", self->log_errno);
        }
      greet (client);
    }
}

void
clients_read (Keeper *self, Client *client)
{
  Buffer *incoming = &client->incoming;
  long fresh;

  while ((fresh = buffer_fill (incoming, client->fd)) > 0)
    {
      size_t from = incoming->length - fresh;
      char *newline;

      while (incoming->length > 0
             && (newline = memchr (incoming->data + from, '\n', incoming->length - from)) != NULL)
        {
          *newline = '\0';
          obey (self, client, incoming->data);
          buffer_drop (incoming, newline + 1 - incoming->data);
          from = 0;
        }
    }
  if (fresh < 0)
    {
      close (client->fd);
      client->fd = -1;
    }
}

void
clients_tell (Keeper *self, const char *label, const char *text, size_t length)
{
  for (size_t i = 0; i < self->client_count; i++)
    if (self->clients[i].watching)
      {
        buffer_add_text (&self->clients[i].outgoing, label);
        buffer_add (&self->clients[i].outgoing, text, length);
        buffer_add_text (&self->clients[i].outgoing, "\n");
      }
}

void
clients_tell_number (Keeper *self, const char *label, int number)
{
  char text[16];

  clients_tell (self, label, text, snprintf (text, sizeof text, "%d", number));
}

void
clients_flush (Keeper *self)
{
  size_t kept = 0;

  for (size_t i = 0; i < self->client_count; i++)
    {
      Client *client = &self->clients[i];

      if (client->fd >= 0)
        {
          buffer_flush (&client->outgoing, client->fd);
          self->clients[kept++] = *client;
          continue;
        }
      buffer_drop (&client->incoming, client->incoming.length);
      buffer_drop (&client->outgoing, client->outgoing.length);
    }
  self->client_count = kept;
}

bool
clients_are_behind (const Keeper *self)
{
  for (size_t i = 0; i < self->client_count; i++)
    if (self->clients[i].outgoing.length > BEHIND_BYTES)
      return true;
  return false;
}
