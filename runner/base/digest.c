#include "base/digest.h"

#include <endian.h>
#include <pthread.h>
#include <string.h>

/* The hash works even if this fails. */
static void choose_fastest_code(void)
{
    __attribute__((unused)) int failed = sodium_init();
}

void hasher_init(struct hasher *hasher)
{
    /* sodium_init() takes a lock each time. */
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, choose_fastest_code);
    crypto_generichash_init(&hasher->state, NULL, 0, DIGEST_BYTES);
}

void hasher_add_number(struct hasher *hasher, uint64_t number)
{
    uint64_t bytes = htole64(number);
    crypto_generichash_update(&hasher->state, (const unsigned char *)&bytes, sizeof bytes);
}

void hasher_add(struct hasher *hasher, const void *bytes, size_t size)
{
    hasher_add_number(hasher, size);
    if (size)
        crypto_generichash_update(&hasher->state, bytes, size);
}

void hasher_add_text(struct hasher *hasher, const char *text)
{
    hasher_add(hasher, text, text ? strlen(text) : 0);
}

void hasher_add_texts(struct hasher *hasher, const struct texts *texts)
{
    hasher_add_number(hasher, texts->count);
    for (size_t i = 0; i < texts->count; i++)
        hasher_add_text(hasher, texts->items[i]);
}

struct digest hasher_finish(struct hasher *hasher)
{
    unsigned char bytes[DIGEST_BYTES];
    struct digest digest;
    crypto_generichash_final(&hasher->state, bytes, sizeof bytes);
    sodium_bin2hex(digest.text, sizeof digest.text, bytes, sizeof bytes);
    return digest;
}

struct digest digest_of(const void *bytes, size_t size)
{
    struct hasher hasher;
    hasher_init(&hasher);
    hasher_add(&hasher, bytes, size);
    return hasher_finish(&hasher);
}
