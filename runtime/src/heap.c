// Where Python's memory comes from.
//
// `malloc` rounds each block up to a power of two, and never gives one size's memory to another.
// A large object could then have only a quarter of the bot's memory. So it gets whole pages here.

#include "runtime.h"

#include <malloc.h>

enum {
    PAGE_BYTES = 64 << 10,
    // The most that a contest can allow.
    MAX_PAGES = (2048 << 10) / (PAGE_BYTES >> 10),
    // From this size on, `malloc` would take a whole page too.
    LARGE_BYTES = (PAGE_BYTES >> 1) - 64,
    SPARE_PAGES = 56,
    // Python takes smaller blocks from its arenas.
    SMALLEST_BLOCK = 1 << 10,
    SPARE_BYTES_A_SIZE = 128 << 10,
    BLOCK_HEADER_BYTES = 16,
};

static bool is_free[MAX_PAGES];
// For the first page of each large block, how many pages the block has.
static uint16_t block_pages[MAX_PAGES];

static size_t page_of(void *block) {
    return (size_t)block / PAGE_BYTES;
}

// 0 for a block of `malloc`'s.
static size_t pages_in(void *block) {
    return block_pages[page_of(block)];
}

static void *claim(size_t first, size_t count) {
    memset(&is_free[first], false, count);
    block_pages[first] = count;
    return (void *)(first * PAGE_BYTES);
}

// Takes the first free pages that are enough, or else grows memory by as little as it can.
static void *take_pages(size_t bytes) {
    size_t count = Py_MAX(bytes / PAGE_BYTES + (bytes % PAGE_BYTES > 0), 1);
    size_t size = __builtin_wasm_memory_size(0), end = 0, run = 0;
    for (; end < size && run < count; end++) {
        run = is_free[end] ? run + 1 : 0;
    }
    bool has_room = run == count || __builtin_wasm_memory_grow(0, count - run) != SIZE_MAX;
    return has_room ? claim(end - run, count) : NULL;
}

static void *allocate(void *Py_UNUSED(context), size_t bytes) {
    return bytes < LARGE_BYTES ? malloc(Py_MAX(bytes, 1)) : take_pages(bytes);
}

// Python has made sure that the product does not overflow.
static void *allocate_zeros(void *context, size_t count, size_t bytes) {
    void *block = allocate(context, count * bytes);
    return block ? memset(block, 0, count * bytes) : NULL;
}

static void release(void *Py_UNUSED(context), void *block) {
    if (pages_in(block) == 0) {
        free(block);
        return;
    }
    memset(&is_free[page_of(block)], true, pages_in(block));
    block_pages[page_of(block)] = 0;
}

static void *resize(void *context, void *block, size_t bytes) {
    size_t pages = pages_in(block);
    if (pages == 0 && bytes < LARGE_BYTES) {
        return realloc(block, Py_MAX(bytes, 1));
    }
    if (pages == 0) {
        void *large = take_pages(bytes);
        if (large && block) {
            memcpy(large, block, Py_MIN(malloc_usable_size(block), bytes));
            free(block);
        }
        return large;
    }
    // With its own pages counted as free, a block can grow where it is. Freeing changes no byte.
    release(context, block);
    void *resized = take_pages(bytes);
    if (!resized) {
        claim(page_of(block), pages);
    } else if (resized != block) {
        memmove(resized, block, Py_MIN(pages * PAGE_BYTES, bytes));
    }
    return resized;
}

static void release_arena(void *context, void *arena, size_t Py_UNUSED(bytes)) {
    release(context, arena);
}

void install_allocators(void) {
    PyMemAllocatorEx raw = {NULL, allocate, allocate_zeros, resize, release};
    PyMem_SetAllocator(PYMEM_DOMAIN_RAW, &raw);
    PyObject_SetArenaAllocator(&(PyObjectArenaAllocator){NULL, allocate, release_arena});
}

// Blocks go back in reverse, which leaves a list that was long enough as it was.
static void reserve_blocks(size_t bytes, size_t count) {
    void *volatile block = count ? malloc(bytes) : NULL;
    if (block) {
        reserve_blocks(bytes, count - 1);
        free(block);
    }
}

void reserve_heap(void) {
    for (size_t bytes = SMALLEST_BLOCK; bytes <= PAGE_BYTES / 2; bytes *= 2) {
        reserve_blocks(bytes - 2 * BLOCK_HEADER_BYTES, SPARE_BYTES_A_SIZE / bytes);
    }
    size_t spare = 0;
    for (size_t page = 0; page < __builtin_wasm_memory_size(0); page++) {
        // A snapshot keeps no zeros, and compiling a script leaves much behind.
        if (is_free[page]) {
            memset((void *)(page * PAGE_BYTES), 0, PAGE_BYTES);
            spare++;
        }
    }
    size_t end =
        spare < SPARE_PAGES ? __builtin_wasm_memory_grow(0, SPARE_PAGES - spare) : SIZE_MAX;
    if (end != SIZE_MAX) {
        memset(&is_free[end], true, SPARE_PAGES - spare);
    }
}
