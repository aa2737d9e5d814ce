/* What translated host code calls to hand its device code to the runtime. Objects and ports that users keep depend on
 * this C interface: it may grow, and never changes.
 *
 * Registration is cheap, starts no driver, and is safe from any static constructor. Every string must stay valid until
 * its module is unregistered. Faults, such as a key that the description lacks, are reported at first use.
 */
#pragma once

#include <stddef.h>

#include "../driver_types.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

typedef struct cu2clModule cu2clModule;

/* `description` is the module's JSON, `source` its OpenCL C, and `scheduledSource` the OpenCL C of its scheduled
 * kernels, or null. Call it before the program's own static constructors (`__attribute__((constructor(101)))`). */
cu2clModule* cu2clRegisterModule(const char* description, const char* source, const char* scheduledSource);

/* The same for device code that is translated kernel by kernel, as the program needs it. */
cu2clModule* cu2clRegisterArchive(const void* bytes, size_t size);

/* For a library, of whose kernels a program uses few: none is built or loaded before its first launch. */
void cu2clDeferModule(cu2clModule* module);

/* Call it after the program's own static destructors (`__attribute__((destructor(101)))`), which may still launch. */
void cu2clUnregisterModule(cu2clModule* module);

/* Several modules may register one stub, as they do for a template that each instantiates. */
void cu2clRegisterKernel(cu2clModule* module, const void* stub, const char* key);

/* What the stub of a port passes, as `format::Kernel::signature` spells it. The text is copied. If the kernel takes
 * anything else, its launch fails with a message. */
void cu2clDeclareSignature(const void* stub, const char* signature);

/* `shadow` is the host's stand-in for a `__device__` or `__constant__` variable. Only its address matters. */
void cu2clRegisterVariable(cu2clModule* module, const void* shadow, const char* key);

/* `storage` is a `__managed__` variable, with its initial value. Host code uses it as it would any other. */
void cu2clRegisterManagedVariable(cu2clModule* module, void* storage, size_t size, const char* key);

/* The `<<<...>>>` of a launch. Configurations nest, since evaluating one launch's arguments may make another. */
void cu2clPushConfiguration(dim3 grid, dim3 block, size_t sharedBytes CU2CL_DEFAULT(0),
                            cudaStream_t stream CU2CL_DEFAULT(0));

/* Launches with this thread's latest configuration, and pops it. `arguments` holds the address of each argument, and
 * may be null if there are none. A failure becomes the thread's last error. */
void cu2clLaunch(const void* stub, void** arguments);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop
