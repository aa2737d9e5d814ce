// What rewritten host code is built on. Ports that users keep include it, so it may grow and never changes.
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <type_traits>
#include <typeinfo>

#include "../cuda_runtime.h"
#include "registration.h"

// For the whole file: nvcc accepts the first three, and the rest come from taking the device code out.
#pragma GCC diagnostic ignored "-Wnarrowing"
#pragma GCC diagnostic ignored "-Wregister"
#pragma GCC diagnostic ignored "-Wwrite-strings"
#pragma GCC diagnostic ignored "-Wunused-but-set-variable"
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wunused-variable"
#ifdef __clang__
#pragma clang diagnostic ignored "-Wreserved-user-defined-literal"
#pragma clang diagnostic ignored "-Wunknown-pragmas"
#pragma clang diagnostic ignored "-Wunneeded-internal-declaration"
#pragma clang diagnostic ignored "-Wunused-lambda-capture"
#pragma clang diagnostic ignored "-Wunused-private-field"
#endif

#pragma GCC system_header

#ifdef __CU2CL_PARSER__
// The parser reads `k<<<config>>>(arguments)` as `k(arguments), __cu2cl_launch(config)`.
__host__ __device__ void __cu2cl_launch(dim3 grid, dim3 block, size_t sharedBytes = 0, cudaStream_t stream = 0);

// It reads `reference.f()` in a constant expression as a call on this object, of which nothing is known.
template <class __T>
struct __cu2cl_unknown {
  static __remove_reference_t(__T) object;
};
#endif

#define __nv_is_extended_device_lambda_closure_type(...) \
  (::cu2cl::isLambda<__VA_ARGS__>(::cu2cl::kDevice) || ::cu2cl::isLambda<__VA_ARGS__>(::cu2cl::kDeviceWithResultType))
#define __nv_is_extended_host_device_lambda_closure_type(...) (::cu2cl::isLambda<__VA_ARGS__>(::cu2cl::kHostAndDevice))
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) \
  (::cu2cl::isLambda<__VA_ARGS__>(::cu2cl::kDeviceWithResultType))

/// Keeps a stub or a shadow from being taken for one of the same name in another shared library.
#ifdef __ELF__
#define CU2CL_HIDDEN __attribute__((__visibility__("hidden")))
#else
#define CU2CL_HIDDEN
#endif

/// Declares `cu2cl_key` in a stub. The key is `name`, and for a template also the mangled name of its arguments.
#define CU2CL_KEY(name)                              \
  struct cu2cl_key {                                 \
    static const char* cu2cl_text() { return name; } \
  }
#define CU2CL_TEMPLATE_KEY(name, ...)                                                                  \
  typedef ::cu2cl::Arguments<__VA_ARGS__> cu2cl_arguments;                                             \
  struct cu2cl_key {                                                                                   \
    static const char* cu2cl_text() { return ::cu2cl::templateKey<cu2cl_key, cu2cl_arguments>(name); } \
  }

/// The body of a stub that is written by hand, for a kernel that was added to a port's OpenCL C.
#define CU2CL_STUB(kernel, ...) \
  CU2CL_KEY(#kernel);           \
  ::cu2cl::Stub<cu2cl_key, decltype(kernel), &kernel>::launch(__VA_ARGS__)

/// A template argument that is a value, as a type.
#define CU2CL_VALUE(parameter) ::cu2cl::Value<typename ::std::remove_cv<decltype(parameter)>::type, parameter>

/// Hold the device code of this source: as OpenCL C, or as an archive.
#define CU2CL_MODULE(description, source, scheduledSource) \
  CU2CL_MODULE_FROM(registerModule(description, source, scheduledSource))
#define CU2CL_ARCHIVE(bytes) CU2CL_MODULE_FROM(registerArchive(bytes))

#define CU2CL_MODULE_FROM(registration)                                                                 \
  namespace cu2cl {                                                                                     \
  namespace {                                                                                           \
  cu2clModule* thisModule() {                                                                           \
    if (!cu2cl_module) cu2cl_module = registration;                                                     \
    return cu2cl_module;                                                                                \
  }                                                                                                     \
  __attribute__((__destructor__(101))) void unregisterModule() { cu2clUnregisterModule(thisModule()); } \
  }                                                                                                     \
  }

namespace cu2cl {

template <class...>
struct CU2CL_HIDDEN Arguments{};

template <class ValueType, ValueType>
struct Value {};

template <class Parameter>
struct Unrestricted {
  typedef Parameter type;
};
template <class Pointee>
struct Unrestricted<Pointee* __restrict__> {
  typedef Pointee* type;
};
template <class Referent>
struct Unrestricted<Referent& __restrict__> {
  typedef Referent& type;
};

/// The type of a kernel. In a template, g++ does not drop a parameter's `__restrict__` by itself.
template <class... Parameters>
using Signature = void(typename Unrestricted<typename std::remove_cv<Parameters>::type>::type...);

/// Device code was translated with a `long` of 64 bits, which Windows does not have. Assertions at the end of a source
/// cover what its structs hold.
template <class Type>
struct WidthCheck {
  typedef
      typename std::remove_cv<typename std::remove_all_extents<typename std::remove_reference<Type>::type>::type>::type
          Plain;
  static_assert(sizeof(long) == 8 || !(std::is_same<Plain, long>::value || std::is_same<Plain, unsigned long>::value),
                "long has 32 bits here, and 64 in the device code: write long long or int64_t");
};
template <class Pointee>
struct WidthCheck<Pointee*> : WidthCheck<Pointee> {};

/// The body of a `__device__` function.
[[noreturn]] CU2CL_HIDDEN inline void deviceOnly(const char* function = __builtin_FUNCTION()) {
  fprintf(stderr, "cu2cl: host code called the __device__ function '%s'\n", function);
  abort();
}

enum LambdaKind { kNotExtended, kDevice, kDeviceWithResultType, kHostAndDevice };

template <LambdaKind kind>
struct LambdaTag {
  enum : int { value = kind };
};

#ifdef __CU2CL_PARSER__
/// The parser sets its value.
template <class Type>
struct __attribute__((annotate("cu2cl.kind_of_lambda"))) KindOfLambda {
  enum : int { value = kNotExtended };
};
#else
template <class Type, class = Type>
struct KindOfLambda : LambdaTag<kNotExtended> {};

template <class Type>
struct KindOfLambda<Type, typename Type::cu2cl_lambda> : Type::cu2cl_tag {};
#endif

template <class Type>
constexpr bool isLambda(LambdaKind kind) {
  return int(KindOfLambda<typename std::remove_cv<Type>::type>::value) == int(kind);
}

// All that follows belongs to one source and its module.
namespace {

cu2clModule* thisModule();

/// Set during static initialisation. A local static's guard would keep a C compiler from linking the object.
cu2clModule* cu2cl_module;

inline cu2clModule* deferredInLibraries(cu2clModule* registered) {
#ifdef CU2CL_LIBRARY
  cu2clDeferModule(registered);
#endif
  return registered;
}

inline cu2clModule* registerModule(const char* description, const char* source, const char* scheduledSource) {
  return deferredInLibraries(
      cu2clRegisterModule(description, source, *scheduledSource != '\0' ? scheduledSource : nullptr));
}

template <size_t sizeWithNull>
cu2clModule* registerArchive(const char (&bytes)[sizeWithNull]) {
  return deferredInLibraries(cu2clRegisterArchive(bytes, sizeWithNull - 1));
}

template <class StubKey, class TemplateArguments>
const char* templateKey(const char* name) {
#ifdef __GXX_RTTI
#ifdef __ELF__
  // Only the type's name is read, so a C compiler may link the object without the C++ library.
  __asm__(".weak _ZTVN10__cxxabiv117__class_type_infoE");
#endif
  // It is never freed, because static destructors may still launch the kernel.
  static char* volatile key;
  const char* arguments = typeid(TemplateArguments).name();
  const size_t size = strlen(name) + strlen(arguments) + 2;
  key = static_cast<char*>(malloc(size));
  snprintf(key, size, "%s %s", name, arguments);
  return key;
#else
  static_assert(sizeof(StubKey) == 0, "kernel templates need run-time type information: remove -fno-rtti");
#endif
}

#ifdef CU2CL_PORT
template <class Parameter>
int spellParameter(char* end) {
  typedef typename std::remove_pointer<Parameter>::type Pointee;
  const bool isPointer = std::is_reference<Parameter>::value || std::is_same<Parameter, decltype(nullptr)>::value ||
                         (std::is_pointer<Parameter>::value && !std::is_function<Pointee>::value);
  typedef typename std::conditional<isPointer || std::is_same<Parameter, long double>::value, double, Parameter>::type
      Passed;
  const char kind = isPointer ? 'p' : std::is_floating_point<Parameter>::value ? 'f' : 'b';
  return snprintf(end + strlen(end), 16, "%c%u ", kind, static_cast<unsigned>(sizeof(Passed)));
}

/// The OpenCL C of a port may have been edited.
template <class... Parameters>
void declareSignature(void (*stub)(Parameters...)) {
  char signature[16 * sizeof...(Parameters) + 1] = "";
  const int lengths[] = {spellParameter<Parameters>(signature)..., 0};
  cu2clDeclareSignature(reinterpret_cast<const void*>(stub), signature);
}
#endif

/// Runs before the program's own static constructors, which may launch kernels. Inside a template, Clang gives a
/// priority only to a function, and g++ only to an object.
template <class StubKey, class StubType, StubType* stub>
struct Registration {
  Registration() {
    cu2clRegisterKernel(thisModule(), reinterpret_cast<const void*>(stub), StubKey::cu2cl_text());
#ifdef CU2CL_PORT
    declareSignature(stub);
#endif
  }
#if defined(__clang__) || defined(__CU2CL_PARSER__)
  __attribute__((__constructor__(101))) static void instance() { Registration(); }
#else
  static Registration instance;
#endif
};

#if !defined(__clang__) && !defined(__CU2CL_PARSER__)
template <class StubKey, class StubType, StubType* stub>
Registration<StubKey, StubType, stub> Registration<StubKey, StubType, stub>::instance
    __attribute__((__init_priority__(101)));
#endif

/// The body of a kernel. Instantiating it registers the kernel.
template <class StubKey, class StubType, StubType* stub>
struct Stub;

template <class StubKey, class... Parameters, void (*stub)(Parameters...)>
struct Stub<StubKey, void(Parameters...), stub> {
  template <class... Given>
  static void launch(Given&... given) {
    static_assert(sizeof...(Given) == sizeof...(Parameters), "a kernel's stub must pass on each of its parameters");
    static_cast<void>(&Registration<StubKey, void(Parameters...), stub>::instance);
    static_cast<void>(Arguments<char[sizeof(WidthCheck<Parameters>)]...>());
    const bool byReference[] = {std::is_reference<Parameters>::value..., false};
    void* addresses[] = {cu2clAddressOf(given)..., nullptr};
    void* arguments[sizeof...(given) + 1];
    for (size_t i = 0; i <= sizeof...(given); ++i) arguments[i] = byReference[i] ? &addresses[i] : addresses[i];
    cu2clLaunch(reinterpret_cast<const void*>(stub), arguments);
  }
};

template <class Shadow>
void registerVariable(Shadow& shadow, const char* key) {
  static_cast<void>(WidthCheck<Shadow>());
  cu2clRegisterVariable(thisModule(), cu2clAddressOf(shadow), key);
}

template <class Storage>
void registerManagedVariable(Storage& storage, const char* key) {
  static_cast<void>(WidthCheck<Storage>());
  cu2clRegisterManagedVariable(thisModule(), cu2clAddressOf(storage), sizeof storage, key);
}

/// The place of an extended lambda: its number, and the arguments of the templates around it. Compilers disagree on the
/// mangled names of closure types, so the lambda travels as a `Site::Lambda`, whose name does not mention the closure.
template <unsigned long long siteNumber, class... Scope>
struct Site {
  struct Lambda;

#if __cplusplus >= 201402L
  // `Lambda` finds its base class and its kind through these functions, which instantiating `Binding` defines.
  friend auto closureAt(Site*);
  friend auto tagAt(Site*);

  template <class Closure, class Tag>
  struct Binding {
    friend auto closureAt(Site*) { return static_cast<Closure*>(nullptr); }
    friend auto tagAt(Site*) { return Tag(); }
  };

  template <class Closure, class Tag = LambdaTag<kNotExtended>, size_t = sizeof(Binding<Closure, Tag>)>
  static constexpr Lambda wrap(Closure&& closure, Tag = Tag()) {
    return Lambda(static_cast<Closure&&>(closure));
  }
#endif
};

#if __cplusplus >= 201402L
template <class LambdaSite>
using ClosureAt = std::remove_pointer_t<decltype(closureAt(static_cast<LambdaSite*>(nullptr)))>;

template <unsigned long long siteNumber, class... Scope>
struct Site<siteNumber, Scope...>::Lambda : ClosureAt<Site> {
  using cu2cl_lambda = Lambda;
  using cu2cl_tag = decltype(tagAt(static_cast<Site*>(nullptr)));

  constexpr explicit Lambda(ClosureAt<Site>&& closure) : ClosureAt<Site>(static_cast<ClosureAt<Site>&&>(closure)) {}
};
#endif

}  // namespace
}  // namespace cu2cl
