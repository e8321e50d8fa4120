// Where Python's memory comes from.

#include "runtime.h"

enum {
    PAGE_BYTES = 64 << 10,
    ARENA_BYTES = 256 << 10,
    SPARE_ARENAS = 6,
    // Python takes smaller blocks from its arenas.
    SMALLEST_BLOCK = 1 << 10,
    LARGEST_BLOCK = 512 << 10,
    SPARE_BYTES_A_SIZE = 128 << 10,
    FEWEST_SPARE_BLOCKS = 2,
    BLOCK_HEADER_BYTES = 16,
};

// Each holds the address of the next.
static void *free_arenas;

// `malloc` rounds up to a power of two after adding its header, so it would waste half of each
// arena.
static void *take_arena(void *Py_UNUSED(context), size_t bytes) {
    if (bytes != ARENA_BYTES) {
        return malloc(bytes);
    }
    void *arena = free_arenas;
    if (arena) {
        free_arenas = *(void **)arena;
        return arena;
    }
    size_t page = __builtin_wasm_memory_grow(0, ARENA_BYTES / PAGE_BYTES);
    return page == SIZE_MAX ? NULL : (void *)(page * PAGE_BYTES);
}

static void give_arena(void *Py_UNUSED(context), void *arena, size_t bytes) {
    if (bytes != ARENA_BYTES) {
        free(arena);
        return;
    }
    // A snapshot keeps no zeros, and compiling a script leaves much behind.
    memset(arena, 0, bytes);
    *(void **)arena = free_arenas;
    free_arenas = arena;
}

void install_arena_allocator(void) {
    PyObject_SetArenaAllocator(&(PyObjectArenaAllocator){.alloc = take_arena, .free = give_arena});
}

// Blocks go back in reverse, which leaves a list that was long enough as it was.
static void reserve_blocks(size_t bytes, size_t count) {
    void *volatile block = count ? malloc(bytes) : NULL;
    if (block) {
        reserve_blocks(bytes, count - 1);
        free(block);
    }
}

static void reserve_arenas(size_t count) {
    void *arena = count ? take_arena(NULL, ARENA_BYTES) : NULL;
    if (arena) {
        reserve_arenas(count - 1);
        give_arena(NULL, arena, ARENA_BYTES);
    }
}

void reserve_heap(void) {
    reserve_arenas(SPARE_ARENAS);
    for (size_t bytes = SMALLEST_BLOCK; bytes <= LARGEST_BLOCK; bytes *= 2) {
        reserve_blocks(bytes - 2 * BLOCK_HEADER_BYTES,
                       Py_MAX(SPARE_BYTES_A_SIZE / bytes, FEWEST_SPARE_BLOCKS));
    }
}
