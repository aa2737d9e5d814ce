// What CUDA's hardware does where C leaves the result open.

// Marks a pointer whose space is known only at run time. It holds a tagged address, and is never followed as it is.
#define CU2CL_ANY global

#if defined(CU2CL_NVIDIA) && defined(CU2CL_SPECIAL) && defined(cl_khr_fp64)
// The compiler would take a cast that it knows to be out of range for undefined. The instruction saturates.
#define CU2CL_CAST(name, R, from_float, from_double)              \
  static CU2CL_OVERLOAD R name(float x) { return from_float(x); } \
  static CU2CL_OVERLOAD R name(double x) { return from_double(x); }
CU2CL_CAST(cu_to_int, int, cu_float2int_rz, cu_double2int_rz)
CU2CL_CAST(cu_to_uint, uint, cu_float2uint_rz, cu_double2uint_rz)
CU2CL_CAST(cu_to_long, long, cu_float2ll_rz, cu_double2ll_rz)
CU2CL_CAST(cu_to_ulong, ulong, cu_float2ull_rz, cu_double2ull_rz)
#elif defined(CU2CL_NVIDIA) && defined(cl_khr_fp64)
#define cu_to_int(x) ((int)(x))
#define cu_to_uint(x) ((uint)(x))
#define cu_to_long(x) ((long)(x))
#define cu_to_ulong(x) ((ulong)(x))
#else
// As in rounding.cl, NaN gives the sign bit alone, except from float to 32 bits.
static CU2CL_OVERLOAD int cu_to_int(float x) { return convert_int_sat(x); }
static CU2CL_OVERLOAD uint cu_to_uint(float x) { return convert_uint_sat(x); }
static CU2CL_OVERLOAD long cu_to_long(float x) { return isnan(x) ? LONG_MIN : convert_long_sat(x); }
static CU2CL_OVERLOAD ulong cu_to_ulong(float x) { return isnan(x) ? 1UL << 63 : convert_ulong_sat(x); }
#ifdef cl_khr_fp64
static CU2CL_OVERLOAD int cu_to_int(double x) { return isnan(x) ? INT_MIN : convert_int_sat(x); }
static CU2CL_OVERLOAD uint cu_to_uint(double x) { return isnan(x) ? 1U << 31 : convert_uint_sat(x); }
static CU2CL_OVERLOAD long cu_to_long(double x) { return isnan(x) ? LONG_MIN : convert_long_sat(x); }
static CU2CL_OVERLOAD ulong cu_to_ulong(double x) { return isnan(x) ? 1UL << 63 : convert_ulong_sat(x); }
#endif
#endif

// The counter of an unrolled loop, in a test from which the optimiser must learn nothing. The assembler sees through it.
CU2CL_UNARY(cu_unrolled, int, int, 30, "mov.b32", a)

// OpenCL takes a shift's count modulo the width; CUDA shifts all bits out.
static CU2CL_OVERLOAD int cu_shift_left(int x, uint count) { return count < 32 ? x << count : 0; }
static CU2CL_OVERLOAD uint cu_shift_left(uint x, uint count) { return count < 32 ? x << count : 0; }
static CU2CL_OVERLOAD long cu_shift_left(long x, uint count) { return count < 64 ? x << count : 0; }
static CU2CL_OVERLOAD ulong cu_shift_left(ulong x, uint count) { return count < 64 ? x << count : 0; }
static CU2CL_OVERLOAD int cu_shift_right(int x, uint count) { return x >> min(count, 31u); }
static CU2CL_OVERLOAD long cu_shift_right(long x, uint count) { return x >> min(count, 63u); }
static CU2CL_OVERLOAD uint cu_shift_right(uint x, uint count) { return count < 32 ? x >> count : 0; }
static CU2CL_OVERLOAD ulong cu_shift_right(ulong x, uint count) { return count < 64 ? x >> count : 0; }

// The runtime defines these where a launch needs them: from cudaLimitStackSize, and from its dynamic shared memory.
#ifndef CU2CL_EXTRA_STACK
#define CU2CL_EXTRA_STACK 0
#endif
#define cu_stack_frames(usual, size) ((usual) + CU2CL_EXTRA_STACK / (size))

#ifndef CU2CL_DYNAMIC_SHARED
#define CU2CL_DYNAMIC_SHARED 0
#endif
static uint cu_dynamic_shared_size(void) { return CU2CL_DYNAMIC_SHARED; }
