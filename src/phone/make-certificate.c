/* Prints a new key and a certificate signed with it, in PEM. It is a program of its own so that the
 * engine does not load GnuTLS at every start. */
#include <gnutls/crypto.h>
#include <gnutls/x509.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NAME "ratchet"
#define DAY (24L * 60 * 60)

/* Apple's systems refuse a server certificate that lasts longer than 825 days. */
#define LIFETIME (820 * DAY)

static void
check (int result)
{
  if (result >= 0)
    return;
  fprintf (stderr, "%s\n", gnutls_strerror (result));
  exit (1);
}

static void
print (gnutls_datum_t *pem)
{
  fwrite (pem->data, 1, pem->size, stdout);
  gnutls_free (pem->data);
}

int
main (void)
{
  gnutls_x509_privkey_t key;
  gnutls_x509_crt_t certificate;
  gnutls_datum_t pem;
  unsigned char serial[16] = { 1 };

  check (gnutls_x509_privkey_init (&key));
  check (gnutls_x509_privkey_generate (key, GNUTLS_PK_ECDSA,
                                       GNUTLS_CURVE_TO_BITS (GNUTLS_ECC_CURVE_SECP256R1), 0));
  check (gnutls_rnd (GNUTLS_RND_NONCE, serial + 1, sizeof serial - 1));
  check (gnutls_x509_crt_init (&certificate));
  check (gnutls_x509_crt_set_version (certificate, 3));
  check (gnutls_x509_crt_set_serial (certificate, serial, sizeof serial));
  check (gnutls_x509_crt_set_dn (certificate, "CN=" NAME, NULL));
  check (gnutls_x509_crt_set_subject_alt_name (certificate, GNUTLS_SAN_DNSNAME, NAME, strlen (NAME),
                                               GNUTLS_FSAN_SET));
  check (gnutls_x509_crt_set_activation_time (certificate, time (NULL) - DAY));
  check (gnutls_x509_crt_set_expiration_time (certificate, time (NULL) + LIFETIME));
  check (gnutls_x509_crt_set_key (certificate, key));
  check (gnutls_x509_crt_set_basic_constraints (certificate, 0, -1));
  check (gnutls_x509_crt_set_key_usage (certificate, GNUTLS_KEY_DIGITAL_SIGNATURE));
  check (gnutls_x509_crt_set_key_purpose_oid (certificate, GNUTLS_KP_TLS_WWW_SERVER, 0));
  check (gnutls_x509_crt_sign2 (certificate, certificate, key, GNUTLS_DIG_SHA256, 0));

  check (
      gnutls_x509_privkey_export2_pkcs8 (key, GNUTLS_X509_FMT_PEM, NULL, GNUTLS_PKCS_PLAIN, &pem));
  print (&pem);
  check (gnutls_x509_crt_export2 (certificate, GNUTLS_X509_FMT_PEM, &pem));
  print (&pem);
  gnutls_x509_crt_deinit (certificate);
  gnutls_x509_privkey_deinit (key);
  return fflush (stdout) != 0;
}
