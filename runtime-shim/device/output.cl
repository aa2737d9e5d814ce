// printf, assert and trap. The device stores records, and the host formats them: see streams/device_output.cpp.

// Records follow the header. Each is a cu_record, `count` arguments of 64 bits, and then strings, each ending in a
// zero.
typedef struct {
  uint capacity;
  uint used;  // Passes `capacity` once records are being dropped.
  uint status;
  uint tickets;  // The blocks of the running kernel that have started, if it counts them.
  uint busy;     // Those of them that have not ended, and do more than wait.
  uint hasSignal;  // If so, the address of a word on the host follows the room for records.
} cu_output;

typedef struct {
  uint size;  // Zero marks the end of a full buffer.
  ushort kind;
  ushort count;
} cu_record;

#define CU2CL_RECORD_PRINTF 0
#define CU2CL_RECORD_ASSERT 1
#define CU2CL_RECORD_FAILURE 2
#define CU2CL_RECORD_LAUNCH 3
#define CU2CL_RECORD_COPY 4
#define CU2CL_RECORD_FILL 5
#define CU2CL_STATUS_ASSERT 1
#define CU2CL_STATUS_TRAP 2
#define CU2CL_STATUS_LAUNCH_LOST 3

// A string in any memory: `literal` if it is not null, else the tagged `address`.
typedef struct {
  constant char* literal;
  ulong address;
} cu_text;

static char cu_text_at(cu_text text, uint index) {
  if (text.literal) return text.literal[index];
  if (cu_is_shared(text.address)) return ((local char*)cu_as_shared(text.address))[index];
  if (cu_is_private(text.address)) return ((private char*)cu_as_private(text.address))[index];
  return text.address ? ((global char*)text.address)[index] : 0;
}

// Copies at most `limit` characters and a zero to `to + offset`, and returns the offset after them.
// With a null `to`, it only measures.
static __attribute__((noinline)) uint cu_put_text(global char* to, uint offset, cu_text text, uint limit) {
  for (uint i = 0;; ++i) {
    char c = i < limit ? cu_text_at(text, i) : 0;
    if (to) to[offset + i] = c;
    if (!c) return offset + i + 1;
  }
}

static bool cu_is_format_modifier(char c) {
  return c == '-' || c == '+' || c == ' ' || c == '#' || c == 'h' || c == 'l' || c == 'L' || c == 'j' || c == 'z' ||
         c == 't';
}

// Like cu_put_text, for the format and then the argument of each %s.
static __attribute__((noinline)) uint cu_put_format(global char* to, cu_text format, int count,
                                                    const ulong* arguments) {
  uint offset = cu_put_text(to, 0, format, UINT_MAX);
  bool inConversion = false;
  int precision = -1;
  int next = 0;
  char c;
  for (uint i = 0; next < count && (c = cu_text_at(format, i)); ++i) {
    if (!inConversion || c == '%') {
      inConversion = !inConversion && c == '%';
      precision = -1;
    } else if (c == '.') {
      precision = 0;
    } else if (c >= '0' && c <= '9') {
      if (precision >= 0) precision = precision * 10 + (c - '0');
    } else if (c == '*') {
      if (precision >= 0) precision = (int)arguments[next];
      ++next;
    } else if (!cu_is_format_modifier(c)) {
      cu_text string = {0, arguments[next++]};
      if (c == 's') offset = cu_put_text(to, offset, string, (uint)precision);
      inConversion = false;
    }
  }
  return offset;
}

// Tells the host that there is something to read.
static void cu_signal_output(global cu_output* output) {
  if (output->hasSignal) *(global volatile uint*)*(global ulong*)((global char*)(output + 1) + output->capacity) = 1;
}

static bool cu_set_status(global cu_output* output, uint status) {
  if (atomic_cmpxchg(&output->status, 0, status) != 0) return false;
  cu_signal_output(output);
  return true;
}

// Stores a record's arguments, and returns where its strings go, or null if the buffer is full.
static global char* cu_start_record(global cu_output* output, int kind, int count, const ulong* arguments,
                                    uint textSize) {
  uint size = sizeof(cu_record) + 8 * count + (textSize + 7) / 8 * 8;
  if (atomic_or(&output->used, 0) > output->capacity) return 0;
  uint offset = atomic_add(&output->used, size);
  if (offset == 0) cu_signal_output(output);
  if (offset >= output->capacity) return 0;

  global cu_record* record = (global cu_record*)((global char*)(output + 1) + offset);
  bool fits = size <= output->capacity - offset;
  record->size = fits ? size : 0;
  if (!fits) return 0;
  record->kind = kind;
  record->count = count;
  global ulong* stored = (global ulong*)(record + 1);
  for (int i = 0; i < count; ++i) stored[i] = arguments[i];
  return (global char*)(stored + count);
}

static __attribute__((noinline)) int cu_print(global cu_output* output, cu_text format, int count,
                                              const ulong* arguments) {
  if (!format.literal && !format.address) return -1;
  uint textSize = cu_put_format(0, format, count, arguments);
  global char* to = cu_start_record(output, CU2CL_RECORD_PRINTF, count, arguments, textSize);
  if (to) cu_put_format(to, format, count, arguments);
  return count;
}

static __attribute__((overloadable)) int cu_printf(global cu_output* output, constant char* format, int count,
                                                   const ulong* arguments) {
  cu_text text = {format, 0};
  return cu_print(output, text, count, arguments);
}

static __attribute__((overloadable)) int cu_printf(global cu_output* output, ulong format, int count,
                                                   const ulong* arguments) {
  cu_text text = {0, format};
  return cu_print(output, text, count, arguments);
}

// The bits of (double)value, for devices that have no double.
static ulong cu_printf_float(float value) {
  uint magnitude = as_uint(value) & 0x7fffffff;
  ulong sign = (ulong)(as_uint(value) >> 31) << 63;
  if (magnitude == 0) return sign;
  if (magnitude >= 0x7f800000) return sign | 0x7ffUL << 52 | (ulong)magnitude << 29;
  uint shift = magnitude < 0x00800000 ? clz(magnitude) - 8 : 0;  // Makes a subnormal number normal.
  return sign | (((ulong)magnitude << (29 + shift)) + ((ulong)(1023 - 127 - shift) << 52));
}

// PTX's `trap` would lose the records, and the scheduled form must see every thread return.
static void cu_end_thread(void) {
#if defined(CU2CL_NVIDIA) && !defined(CU2CL_PORTABLE)
  // The end of a thread lets others pass a barrier, and they must then see why.
  __asm__ volatile("membar.gl; exit;" ::: "memory");
#endif
}

// After a barrier, an ordinary load sees the block's own traps, and a GPU can keep it in its nearest cache.
#if defined(CU2CL_AMD) || defined(CU2CL_RUSTICL)
// On AMD's GPUs it would be a scalar load, whose cache does not see stores.
static bool cu_block_has_trapped(global const volatile cu_output* output) { return output->status != 0; }
#else
static bool cu_block_has_trapped(global const cu_output* output) { return output->status != 0; }
#endif
static bool cu_grid_has_trapped(global const volatile cu_output* output) {
  return CU2CL_VOLATILE_READ(output->status) != 0;
}

static void cu_trap(global cu_output* output) {
  cu_set_status(output, CU2CL_STATUS_TRAP);
  cu_end_thread();
}

static __attribute__((noinline)) void cu_report_failure(global cu_output* output, constant char* reason) {
  if (!cu_set_status(output, CU2CL_STATUS_TRAP)) return;
  cu_text text = {reason, 0};
  global char* to = cu_start_record(output, CU2CL_RECORD_FAILURE, 0, 0, cu_put_text(0, 0, text, UINT_MAX));
  if (to) cu_put_text(to, 0, text, UINT_MAX);
}

// A trap that the translator put in, and that says why.
static __attribute__((noinline)) void cu_fail(global cu_output* output, constant char* reason) {
  cu_report_failure(output, reason);
  cu_end_thread();
}

// `place` is the line, the block's index and the thread's.
static __attribute__((noinline)) void cu_report_assertion(global cu_output* output, constant char* expression,
                                                          constant char* file, constant char* function,
                                                          const ulong* place) {
  cu_set_status(output, CU2CL_STATUS_ASSERT);
  cu_text texts[3] = {{file, 0}, {function, 0}, {expression, 0}};
  uint textSize = 0;
  for (int i = 0; i < 3; ++i) textSize = cu_put_text(0, textSize, texts[i], UINT_MAX);
  global char* to = cu_start_record(output, CU2CL_RECORD_ASSERT, 7, place, textSize);
  for (uint i = 0, offset = 0; to && i < 3; ++i) offset = cu_put_text(to, offset, texts[i], UINT_MAX);
  cu_end_thread();
}

static __attribute__((noinline)) void cu_assert_fail(global cu_output* output, constant char* expression,
                                                     constant char* file, uint line, constant char* function) {
  ulong place[7] = {line,           get_group_id(0), get_group_id(1), get_group_id(2), get_local_id(0), get_local_id(1),
                    get_local_id(2)};
  cu_report_assertion(output, expression, file, function, place);
}
