// Logs the same with the SDK's small library as with the real one.
#include "snark.h"

static int constructed;

__attribute__((constructor)) static void construct(void) {
    constructed += grid_size();
}

static int sign(int number) {
    return (number > 0) - (number < 0);
}

void hunt(void) {
    bot_log("%d %i %u %x %c %s 100%%", INT32_MIN, 0, UINT32_MAX, 0xbeefu, 'q', "text");
    bot_log("%lld %llu %ld %zu", (long long)INT64_MIN, ~0ull, -5l, sizeof(int));
    bot_log("[%5d] [%-5d] [%05d] [%.3d] [%*d] [%8.3s]", 42, 42, -42, 7, 4, 1, "abcdef");
    bot_log("%f %.0f %.0f %.2f %.1f %08.3f", 1.5, 2.5, 3.5, 9.999, -0.04, -3.14159);
    bot_log("%f %f %.3lf", __builtin_inf(), -__builtin_inf(), 123456789012.3456);

    // The compiler would otherwise work these out itself.
    volatile size_t four = 4;
    char text[8];
    size_t length = bot_format(text, sizeof text, "%s", "abcdefghij");
    memmove(text + 1, text, four);
    memmove(text + 2, text + 3, four);
    bot_log("%zu %s %zu", length, text, strlen(text));
    memset(text, 'x', four);
    bot_log("%d %d %d", sign(strcmp(text, "xxxx")), sign(memcmp(text, "xxxy", four)), constructed);

    char *small = bot_alloc(3), *large = bot_alloc(200000), *last = bot_alloc(3);
    memset(large, 1, 200000);
#ifdef __wasi__
    char *volatile own = malloc(300000);
    memset(own, 2, 300000);
#endif
    bot_log("%d %d %d", small[2], large[199999], last[0]);
    bot_alloc(100 << 20);
}
