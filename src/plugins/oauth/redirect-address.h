/* Where a browser comes back to. An owner registers a client with the address on this port. */
#pragma once

#define RT_OAUTH_PORT 17621
#define RT_OAUTH_REDIRECT "http://127.0.0.1:%d/callback"
