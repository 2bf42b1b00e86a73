/* ratchet's own certificate, for HTTPS on a local network. */
#pragma once

#include <gio/gio.h>

/* Makes one first if there is none that is still good. Blocks. */
GTlsCertificate *rt_certificate_load (GError **error);

/* Its SHA-256, as a browser shows it. */
char *rt_certificate_dup_fingerprint (GTlsCertificate *certificate);
