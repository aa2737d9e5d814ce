// Loads and stores with a cache hint. They copy `size` bytes (1, 2, 4, 8 or 16, and aligned to it) between memory and a
// private value. The size is a constant at every call, so only one case survives.

typedef ushort __attribute__((may_alias)) cu_bytes2;
typedef uint __attribute__((may_alias)) cu_bytes4;
typedef ulong __attribute__((may_alias)) cu_bytes8;
typedef uint4 __attribute__((may_alias)) cu_bytes16;

#define CU2CL_COPY(to_space, to, from_space, from)                                 \
  switch (size) {                                                                  \
  case 1: *(to_space uchar*)to = *(const from_space uchar*)from; break;            \
  case 2: *(to_space cu_bytes2*)to = *(const from_space cu_bytes2*)from; break;    \
  case 4: *(to_space cu_bytes4*)to = *(const from_space cu_bytes4*)from; break;    \
  case 8: *(to_space cu_bytes8*)to = *(const from_space cu_bytes8*)from; break;    \
  case 16: *(to_space cu_bytes16*)to = *(const from_space cu_bytes16*)from; break; \
  }

// `clobbers` is empty only for memory that nothing writes while the kernel runs.
#define CU2CL_PTX_LOAD(ld, clobbers)                                                                                  \
  const ulong at = (ulong)p;                                                                                          \
  uint x, y, z, w;                                                                                                    \
  switch (size) {                                                                                                     \
  case 1:                                                                                                             \
    __asm__ volatile(ld ".u8 %0, [%1];" : "=r"(x) : "l"(at) : clobbers);                                              \
    *value = x;                                                                                                       \
    break;                                                                                                            \
  case 2: __asm__ volatile(ld ".b16 %0, [%1];" : "=h"(*(cu_bytes2*)value) : "l"(at) : clobbers); break;               \
  case 4: __asm__ volatile(ld ".b32 %0, [%1];" : "=r"(*(cu_bytes4*)value) : "l"(at) : clobbers); break;               \
  case 8: __asm__ volatile(ld ".b64 %0, [%1];" : "=l"(*(cu_bytes8*)value) : "l"(at) : clobbers); break;               \
  case 16:                                                                                                            \
    __asm__ volatile(ld ".v4.b32 {%0, %1, %2, %3}, [%4];" : "=r"(x), "=r"(y), "=r"(z), "=r"(w) : "l"(at) : clobbers); \
    *(cu_bytes16*)value = (uint4)(x, y, z, w);                                                                        \
    break;                                                                                                            \
  }

#define CU2CL_PTX_STORE(st)                                                                                   \
  const ulong at = (ulong)p;                                                                                  \
  const cu_bytes4* words = (const cu_bytes4*)value;                                                           \
  switch (size) {                                                                                             \
  case 1: __asm__ volatile(st ".u8 [%0], %1;" : : "l"(at), "r"((uint) * value) : "memory"); break;            \
  case 2: __asm__ volatile(st ".b16 [%0], %1;" : : "l"(at), "h"(*(const cu_bytes2*)value) : "memory"); break; \
  case 4: __asm__ volatile(st ".b32 [%0], %1;" : : "l"(at), "r"(*words) : "memory"); break;                   \
  case 8: __asm__ volatile(st ".b64 [%0], %1;" : : "l"(at), "l"(*(const cu_bytes8*)value) : "memory"); break; \
  case 16:                                                                                                    \
    __asm__ volatile(st ".v4.b32 [%0], {%1, %2, %3, %4};"                                                     \
                     :                                                                                        \
                     : "l"(at), "r"(words[0]), "r"(words[1]), "r"(words[2]), "r"(words[3])                    \
                     : "memory");                                                                             \
    break;                                                                                                    \
  }

// `space` is how other devices reach global memory. It is volatile for the hints that bypass a multiprocessor's own
// cache, because programs rely on those to see what other blocks wrote.
#define CU2CL_LOAD(name, hint, clobbers, space, before)                                                   \
  static CU2CL_OVERLOAD void name(const global uchar* p, private uchar* value, int size) {                \
    before;                                                                                               \
    CU2CL_SINCE_53(CU2CL_PTX_LOAD("ld.global" hint, clobbers), CU2CL_COPY(private, value, space, p))      \
  }                                                                                                       \
  static CU2CL_OVERLOAD CU2CL_ON_SHARED void name(const local uchar* p, private uchar* value, int size) { \
    CU2CL_COPY(private, value, local, p)                                                                  \
  }                                                                                                       \
  static CU2CL_OVERLOAD void name(const private uchar* p, private uchar* value, int size) {               \
    CU2CL_COPY(private, value, private, p)                                                                \
  }
#define CU2CL_STORE(name, hint, space, after)                                                             \
  static CU2CL_OVERLOAD void name(global uchar* p, const private uchar* value, int size) {                \
    CU2CL_SINCE_53(CU2CL_PTX_STORE("st.global" hint), CU2CL_COPY(space, p, private, value))               \
    after;                                                                                                \
  }                                                                                                       \
  static CU2CL_OVERLOAD CU2CL_ON_SHARED void name(local uchar* p, const private uchar* value, int size) { \
    CU2CL_COPY(local, p, private, value)                                                                  \
  }                                                                                                       \
  static CU2CL_OVERLOAD void name(private uchar* p, const private uchar* value, int size) {               \
    CU2CL_COPY(private, p, private, value)                                                                \
  }

CU2CL_LOAD(cu_ldg, ".nc", , global, )
CU2CL_LOAD(cu_ldca, ".ca", "memory", global, )
CU2CL_LOAD(cu_ldcs, ".cs", "memory", global, )
CU2CL_LOAD(cu_ldlu, ".lu", "memory", global, )
CU2CL_LOAD(cu_ldcg, ".cg", "memory", volatile global, cu_bypass_cache())
CU2CL_LOAD(cu_ldcv, ".cv", "memory", volatile global, cu_bypass_cache())
CU2CL_STORE(cu_stwb, ".wb", global, )
CU2CL_STORE(cu_stcs, ".cs", global, )
CU2CL_STORE(cu_stcg, ".cg", volatile global, cu_bypass_cache())
CU2CL_STORE(cu_stwt, ".wt", volatile global, cu_bypass_cache())
