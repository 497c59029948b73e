# A huge array of equal pages, which takes memory only for those that are written.
#
# A page is found through two levels of tables. One that was never claimed reads as the blank page,
# so reading needs no check. Pages never move, so no search ever waits for the array to grow.

from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from gridstar._core.support.common cimport Index, out_of_memory, unlikely, zeros
from gridstar._core.support.vector cimport Vector, append, pop

cdef enum:
    TABLE_BITS = 8
    TABLE_PAGES = 1 << TABLE_BITS
    CHUNK_BYTES = 8704  # Sixteen tiles.


cdef struct Chunk:
    # Pages and tables are cut from chunks, which later searches reuse.
    char[CHUNK_BYTES] data
    Chunk* next


cdef struct Chunks:
    Chunk* first
    Index count


cdef struct Pages:
    void*** tables
    void** blank_table
    void* blank
    Index table_count, page_size
    Vector numbers  # Of the claimed pages.
    Chunks used
    Index room  # Bytes that are left in the first of those.
    Chunks* spare


cdef inline bint init_pages(Pages* pages, Index count, Index size, Chunks* spare) except -1 nogil:
    """Clear the pages, and make room for so many. Return whether the caller must fill `blank`."""
    cdef Index i, table_count = (count >> TABLE_BITS) + 1
    clear_pages(pages)
    if table_count <= pages.table_count:
        return False
    free_pages(pages)
    pages.tables = <void***>zeros((table_count + TABLE_PAGES) * sizeof(void*) + size + 8, 1)
    pages.blank_table = <void**>(pages.tables + table_count + table_count % 2)  # Keeps it aligned.
    pages.blank = pages.blank_table + TABLE_PAGES
    pages.table_count, pages.page_size, pages.spare = table_count, size, spare
    for i in range(table_count):
        pages.tables[i] = pages.blank_table
    for i in range(TABLE_PAGES):
        pages.blank_table[i] = pages.blank
    return True


cdef inline void clear_pages(Pages* pages) noexcept nogil:
    while pages.numbers.count:
        pages.tables[pop(&pages.numbers) >> TABLE_BITS] = pages.blank_table
    move_chunks(&pages.used, pages.spare, pages.used.count)
    pages.room = 0


cdef inline void free_pages(Pages* pages) noexcept nogil:
    free_chunks(&pages.used)
    free(pages.tables)
    free(pages.numbers.items)
    memset(pages, 0, sizeof(Pages))


cdef inline void* page_at(const Pages* pages, Index number) noexcept nogil:
    return pages.tables[number >> TABLE_BITS][number & TABLE_PAGES - 1]


cdef inline void* claim_page(Pages* pages, Index number) except NULL nogil:
    """Return a page to write to. A new one starts as a copy of the blank."""
    cdef void* page = page_at(pages, number)
    return _add_page(pages, number) if unlikely(page == pages.blank) else page


cdef inline void* _add_page(Pages* pages, Index number) except NULL nogil:
    cdef void*** table = pages.tables + (number >> TABLE_BITS)
    append(&pages.numbers, number)
    if table[0] == pages.blank_table:
        table[0] = <void**>_copy(pages, pages.blank_table, TABLE_PAGES * sizeof(void*))
    table[0][number & TABLE_PAGES - 1] = _copy(pages, pages.blank, pages.page_size)
    return page_at(pages, number)


cdef inline void* _copy(Pages* pages, const void* original, Index size) except NULL nogil:
    if pages.room < size:
        if not pages.spare.count:
            pages.spare.first = <Chunk*>malloc(sizeof(Chunk))
            if pages.spare.first == NULL:
                out_of_memory()
            pages.spare.count = 1
        move_chunks(pages.spare, &pages.used, 1)
        pages.room = CHUNK_BYTES
    pages.room -= size
    return memcpy(pages.used.first.data + CHUNK_BYTES - pages.room - size, original, size)


cdef inline void move_chunks(Chunks* source, Chunks* target, Index count) noexcept nogil:
    cdef Chunk* chunk
    cdef Index _
    for _ in range(count):
        chunk = source.first
        source[0] = Chunks(chunk.next, source.count - 1)
        chunk.next = target.first
        target[0] = Chunks(chunk, target.count + 1)


cdef inline void free_chunks(Chunks* chunks) noexcept nogil:
    cdef Chunk* chunk
    while chunks.count:
        chunk = chunks.first
        chunks[0] = Chunks(chunk.next, chunks.count - 1)
        free(chunk)
