// malloc and free in kernels. The shim gives each device one zeroed heap, whose first word is its capacity.
//
// Sizes are rounded up to a power of two. A freed block joins the list of its size, and new blocks are cut from the
// end of what is in use. Neither takes a lock, so no thread ever waits for another.

#define CU2CL_HEAP_UNIT 16

typedef struct {
  ulong capacity;  // In bytes, with this header.
  uint unitsUsed;
  uint padding;
  ulong freeLists[32];  // The first block's number, under a count of changes that defeats a stale compare-and-swap.
} cu_heap;

// One unit before each allocation. Blocks are numbered by their distance from the heap's start, in units.
typedef struct {
  uint sizeClass;
  uint next;
} cu_heap_block;

static global volatile cu_heap_block* cu_heap_block_at(global cu_heap* heap, uint number) {
  return (global volatile cu_heap_block*)((global char*)heap + (ulong)number * CU2CL_HEAP_UNIT);
}

static ulong cu_next_list_head(ulong head, uint first) { return ((head >> 32) + 1) << 32 | first; }

static uint cu_heap_reuse(global cu_heap* heap, uint sizeClass) {
  global volatile ulong* list = &heap->freeLists[sizeClass];
  for (ulong head = CU2CL_VOLATILE_READ(*list); (uint)head != 0; head = CU2CL_VOLATILE_READ(*list)) {
    const uint next = CU2CL_VOLATILE_READ(cu_heap_block_at(heap, (uint)head)->next);
    if (atom_cmpxchg(list, head, cu_next_list_head(head, next)) == head) return (uint)head;
  }
  return 0;
}

static uint cu_heap_cut(global cu_heap* heap, uint sizeClass) {
  const uint first = sizeof(cu_heap) / CU2CL_HEAP_UNIT;
  const uint units = (1u << sizeClass) + 1;
  global volatile uint* counter = &heap->unitsUsed;
  for (uint used = CU2CL_VOLATILE_READ(*counter); (ulong)first + used + units <= heap->capacity / CU2CL_HEAP_UNIT;
       used = CU2CL_VOLATILE_READ(*counter)) {
    if (atomic_cmpxchg(counter, used, used + units) == used) return first + used;
  }
  return 0;
}

static global void* cu_malloc(global cu_heap* heap, ulong size) {
  if (size > heap->capacity) return 0;
  const uint sizeClass = size <= CU2CL_HEAP_UNIT ? 0 : 64 - clz((size - 1) / CU2CL_HEAP_UNIT);
  uint number = cu_heap_reuse(heap, sizeClass);
  if (number == 0) number = cu_heap_cut(heap, sizeClass);
  if (number == 0) return 0;
  CU2CL_VOLATILE_STORE(cu_heap_block_at(heap, number)->sizeClass = sizeClass);
  return (global void*)cu_heap_block_at(heap, number + 1);
}

static void cu_free(global cu_heap* heap, ulong address) {
  if (address == 0) return;
  const uint number = (address - (ulong)heap) / CU2CL_HEAP_UNIT - 1;
  global volatile cu_heap_block* block = cu_heap_block_at(heap, number);
  global volatile ulong* list = &heap->freeLists[CU2CL_VOLATILE_READ(block->sizeClass)];
  for (ulong head = CU2CL_VOLATILE_READ(*list);; head = CU2CL_VOLATILE_READ(*list)) {
    block->next = (uint)head;
    cu_threadfence();
    if (atom_cmpxchg(list, head, cu_next_list_head(head, number)) == head) return;
  }
}
