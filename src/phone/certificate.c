#include "phone/certificate.h"

#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"
#include "process/run.h"

#include <glib/gi18n.h>

/* One that was made while the clock ran ahead is not valid yet. */
static gboolean
is_valid (GTlsCertificate *certificate)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_utc ();
  g_autoptr (GDateTime) start = g_tls_certificate_get_not_valid_before (certificate);
  g_autoptr (GDateTime) end = g_tls_certificate_get_not_valid_after (certificate);

  return g_date_time_compare (start, now) <= 0 && g_date_time_compare (now, end) <= 0;
}

static gboolean
make (const char *path, GError **error)
{
  g_autofree char *program = rt_libexec_path ("ratchet-certificate");
  g_autoptr (RtCommand) command = rt_command_new (NULL, program, NULL);
  g_autoptr (RtOutput) output = NULL;

  command->ours = TRUE;
  output = rt_run (command, NULL, error);
  if (output != NULL && output->code != 0)
    return rt_fail (error, RT_ERROR_FAILED, _ ("Cannot make a certificate: %s"), output->err);
  return output != NULL && rt_file_write (path, output->out, -1, error);
}

GTlsCertificate *
rt_certificate_load (GError **error)
{
  g_autofree char *path = rt_home_path ("phone-certificate.pem", NULL);
  g_autoptr (GTlsCertificate) stored = g_tls_certificate_new_from_file (path, NULL);

  if (stored != NULL && is_valid (stored))
    return g_steal_pointer (&stored);
  return make (path, error) ? g_tls_certificate_new_from_file (path, error) : NULL;
}

char *
rt_certificate_dup_fingerprint (GTlsCertificate *certificate)
{
  g_autoptr (GByteArray) der = NULL;
  g_autofree char *digits = NULL;
  GString *pairs = g_string_new (NULL);

  g_object_get (certificate, "certificate", &der, NULL);
  digits = g_compute_checksum_for_data (G_CHECKSUM_SHA256, der->data, der->len);
  for (const char *pair = digits; *pair != '\0'; pair += 2)
    g_string_append_printf (pairs, "%s%.2s", pair > digits ? " " : "", pair);
  return g_string_free (g_string_ascii_up (pairs), FALSE);
}
