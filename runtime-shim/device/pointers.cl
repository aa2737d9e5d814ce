// Pointers held as 64 bits: the top two name the space, and the rest are the address in it.

#define CU2CL_SHARED_TAG (1UL << 62)
#define CU2CL_PRIVATE_TAG (2UL << 62)
#define CU2CL_TAG_MASK (3UL << 62)

static CU2CL_OVERLOAD ulong cu_address(global const volatile void* p) { return (ulong)p; }
static CU2CL_OVERLOAD ulong cu_address(local const volatile void* CU2CL_ESCAPING p) {
  return (ulong)p | CU2CL_SHARED_TAG;
}
static CU2CL_OVERLOAD ulong cu_address(private const volatile void* CU2CL_ESCAPING p) {
  return (ulong)p | CU2CL_PRIVATE_TAG;
}

static bool cu_is_shared(ulong address) { return (address & CU2CL_TAG_MASK) == CU2CL_SHARED_TAG; }
static bool cu_is_private(ulong address) { return (address & CU2CL_TAG_MASK) == CU2CL_PRIVATE_TAG; }
static bool cu_is_global(ulong address) { return !cu_is_shared(address) && !cu_is_private(address); }

static local void* cu_as_shared(ulong address) { return (local void*)(address & ~CU2CL_TAG_MASK); }
static private void* cu_as_private(ulong address) { return (private void*)(address & ~CU2CL_TAG_MASK); }

// Where one kind of pointer reaches every space, an access needs no branch. Checks must know the space.
#ifdef CU2CL_CHECKS
#define CU2CL_NO_GENERIC_SPACE
#endif
#if CU2CL_PTX && !defined(CU2CL_NO_GENERIC_SPACE)
// NVIDIA's private pointers are generic ones.
#define CU2CL_GENERIC private
#define cu_has_generic_space() true
#elif defined(CU2CL_POCL) && (defined(__x86_64__) || defined(__aarch64__)) && !defined(CU2CL_NO_GENERIC_SPACE)
#define CU2CL_GENERIC global
#define cu_has_generic_space() true
#else
#define CU2CL_GENERIC global
#define cu_has_generic_space() false
#endif

static CU2CL_GENERIC void* cu_as_generic(ulong address) {
  const ulong plain = address & ~CU2CL_TAG_MASK;
  ulong shared = plain;
  CU2CL_SINCE_0(__asm__("cvta.shared.u64 %0, %0;" : "+l"(shared)), );
  return (CU2CL_GENERIC void*)(cu_is_shared(address) ? shared : plain);
}
