#include "sandbox/net/authority.h"

#include "lib/base/arena.h"

#include <openssl/pem.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>
#include <sodium.h>

/* Long enough for a run whose date was moved. */
enum { DAYS_BEFORE = 2, DAYS_AFTER = 100 * 365 };

DEFINE_CLEANUP(certificate_cleanup, X509 *, X509_free)
DEFINE_CLEANUP(extension_cleanup, X509_EXTENSION *, X509_EXTENSION_free)

static struct {
    EVP_PKEY *key; /* the hosts' too: a second would protect nothing */
    X509 *certificate;
    BIO *pem;
    SSL_CTX *server;
} authority;

static bool extend(X509 *certificate, X509 *issuer, int id, const char *value)
{
    X509V3_CTX context;
    X509V3_set_ctx(&context, issuer, certificate, NULL, NULL, 0);
    CLEANUP(extension_cleanup) X509_EXTENSION *extension = X509V3_EXT_conf_nid(NULL, &context, id, value);
    return extension && X509_add_ext(certificate, extension, -1);
}

/* A host's certificate for `alternative_name`, or with NULL the authority's own. Python 3.13 wants every one of
 * these extensions. */
static bool issue(X509 *certificate, const char *alternative_name)
{
    X509 *issuer = alternative_name ? authority.certificate : certificate;
    const char *name = alternative_name ? "Server" : "Root CA";
    return X509_set_version(certificate, X509_VERSION_3) &&
           ASN1_INTEGER_set_uint64(X509_get_serialNumber(certificate), (uint64_t)randombytes_random() + 1) &&
           X509_time_adj_ex(X509_getm_notBefore(certificate), -DAYS_BEFORE, 0, NULL) &&
           X509_time_adj_ex(X509_getm_notAfter(certificate), DAYS_AFTER, 0, NULL) &&
           X509_NAME_add_entry_by_txt(X509_get_subject_name(certificate), "CN", MBSTRING_ASC,
                                      (const unsigned char *)name, -1, -1, 0) &&
           X509_set_issuer_name(certificate, X509_get_subject_name(issuer)) &&
           X509_set_pubkey(certificate, authority.key) &&
           (alternative_name ? extend(certificate, issuer, NID_subject_alt_name, alternative_name) &&
                                   extend(certificate, issuer, NID_authority_key_identifier, "keyid:always")
                             : extend(certificate, issuer, NID_basic_constraints, "critical,CA:TRUE") &&
                                   extend(certificate, issuer, NID_key_usage, "critical,keyCertSign") &&
                                   extend(certificate, issuer, NID_subject_key_identifier, "hash")) &&
           X509_sign(certificate, authority.key, EVP_sha256());
}

static bool make_authority(void)
{
    authority.key = EVP_EC_gen("P-256");
    authority.certificate = X509_new();
    if (!authority.key || !authority.certificate || !issue(authority.certificate, NULL))
        return false;
    authority.pem = BIO_new(BIO_s_mem());
    return authority.pem && PEM_write_bio_X509(authority.pem, authority.certificate);
}

bool authority_certificate(struct slice *out, struct error *err)
{
    char *text;
    if (!authority.pem && !make_authority())
        return fail(err, ERROR_SYSTEM, "OpenSSL could not make a certificate");
    size_t len = (size_t)BIO_get_mem_data(authority.pem, &text);
    *out = (struct slice){text, len};
    return true;
}

static int choose_certificate(SSL *tls, void *unused)
{
    AUTO_ARENA *arena = arena_open();
    const char *asked = SSL_get_servername(tls, TLSEXT_NAMETYPE_host_name);
    struct slice host = slice_strip(slice_of(asked ? asked : SSL_get_app_data(tls)), "[]");
    bool is_address = slice_only(host, SET_DIGITS ".") || slice_contains(host, ":");
    CLEANUP(certificate_cleanup) X509 *certificate = X509_new();
    (void)unused;
    /* A comma would start another entry in OpenSSL's configuration syntax. */
    return certificate && slice_only(host, SET_ALNUM "._-:") &&
           issue(certificate, arena_printf(arena, "%s:%.*s", is_address ? "IP" : "DNS", SLICE_ARGS(host))) &&
           SSL_use_certificate(tls, certificate) && SSL_use_PrivateKey(tls, authority.key);
}

void authority_prepare(void)
{
    if (authority.server)
        return;
    authority.server = SSL_CTX_new(TLS_server_method());
    if (!authority.server)
        return;
    SSL_CTX_set_cert_cb(authority.server, choose_certificate, NULL);
    SSL_CTX_set_num_tickets(authority.server, 0);
}

SSL *authority_accept(int fd, const char *host)
{
    void *data;
    authority_prepare();
    SSL *tls = authority.server ? SSL_new(authority.server) : NULL;
    if (!tls)
        return NULL;
    memcpy(&data, &host, sizeof data); /* OpenSSL only hands it back */
    SSL_set_app_data(tls, data);
    SSL_set_fd(tls, fd);
    SSL_set_accept_state(tls);
    return tls;
}
