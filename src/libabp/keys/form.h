/* Telling which form a key file has, and taking its armour off. */
#ifndef ABP_KEYS_FORM_H
#define ABP_KEYS_FORM_H

#include "keys/der.h"
#include "json/value.h"

typedef enum abp_key_form {
    ABP_KEY_JWK,
    ABP_KEY_OPENSSH_PUBLIC,
    ABP_KEY_PUBLIC,  /* a SubjectPublicKeyInfo */
    ABP_KEY_BARE,    /* 32 bytes, which do not say which half they are */
    ABP_KEY_PRIVATE, /* PKCS#8; this and all that follow are private */
    ABP_KEY_ENCRYPTED,
    ABP_KEY_OPENSSH_PRIVATE,
} abp_key_form;

typedef struct abp_key_file {
    abp_key_form form;
    const abp_json *json; /* of a JWK */
    abp_span body;        /* the text of OpenSSH's lines, or the decoded bytes of any other */
    bool is_decoded;      /* `body` lies in the arena, and is the reader's to wipe */
} abp_key_file;

/* Denies a file in no such form, with its cause. Among PEM blocks, a private key's counts first. */
bool abp_key_file_open(abp_pass *pass, abp_span bytes, abp_key_file *file);

/* The halves of a key in DER. Denies one that is damaged or of another algorithm. */
bool abp_key_halves_read(abp_pass *pass, abp_span der, abp_key_halves *key);

#endif
