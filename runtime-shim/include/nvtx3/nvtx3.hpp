// NVTX's interface for C++, on the functions of nvToolsExt.h.
#pragma once

// CCCL brings its own copy, unless this is defined.
#ifndef NVTX3_CPP_DEFINITIONS_V1_0
#define NVTX3_CPP_DEFINITIONS_V1_0

#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>

#include "nvToolsExt.h"

namespace nvtx3 {
inline namespace v1 {

class domain {
 public:
  struct global {};

  template <class D = global>
  static const domain& get() noexcept {
    static const domain instance(handleOf(static_cast<D*>(nullptr)));
    return instance;
  }

  operator nvtxDomainHandle_t() const noexcept { return handle_; }

 private:
  explicit domain(nvtxDomainHandle_t handle) : handle_(handle) {}

  static nvtxDomainHandle_t create(const char* name) { return nvtxDomainCreateA(name); }
  static nvtxDomainHandle_t create(const wchar_t* name) { return nvtxDomainCreateW(name); }
  static nvtxDomainHandle_t handleOf(global*) { return nullptr; }
  template <class D>
  static nvtxDomainHandle_t handleOf(D*) {
    return create(D::name);
  }

  nvtxDomainHandle_t handle_;
};

struct rgb {
  using component_type = uint8_t;
  constexpr rgb(uint8_t red, uint8_t green, uint8_t blue) noexcept : red(red), green(green), blue(blue) {}

  uint8_t red, green, blue;
};

struct argb : rgb {
  constexpr argb(uint8_t alpha, uint8_t red, uint8_t green, uint8_t blue) noexcept
      : rgb(red, green, blue), alpha(alpha) {}

  uint8_t alpha;
};

class color {
 public:
  using value_type = uint32_t;
  constexpr explicit color(uint32_t value) noexcept : value_(value) {}
  constexpr color(argb c) noexcept
      : value_(uint32_t{c.alpha} << 24 | uint32_t{c.red} << 16 | uint32_t{c.green} << 8 | c.blue) {}
  constexpr color(rgb c) noexcept : color(argb(0xff, c.red, c.green, c.blue)) {}

  constexpr uint32_t get_value() const noexcept { return value_; }
  constexpr nvtxColorType_t get_type() const noexcept { return NVTX_COLOR_ARGB; }

 private:
  uint32_t value_;
};

class category {
 public:
  using id_type = uint32_t;
  constexpr explicit category(uint32_t id) noexcept : id_(id) {}

  constexpr uint32_t get_id() const noexcept { return id_; }

 private:
  uint32_t id_;
};

template <class D = domain::global>
class named_category_in : public category {
 public:
  named_category_in(uint32_t id, const char* name) noexcept : category(id) {
    nvtxDomainNameCategoryA(domain::get<D>(), id, name);
  }
  named_category_in(uint32_t id, const wchar_t* name) noexcept : category(id) {
    nvtxDomainNameCategoryW(domain::get<D>(), id, name);
  }

  template <class C>
  static const named_category_in& get() noexcept {
    static const named_category_in instance(C::id, C::name);
    return instance;
  }
};
using named_category = named_category_in<>;

template <class D = domain::global>
class registered_string_in {
 public:
  explicit registered_string_in(const char* text) noexcept
      : handle_(nvtxDomainRegisterStringA(domain::get<D>(), text)) {}
  explicit registered_string_in(const wchar_t* text) noexcept
      : handle_(nvtxDomainRegisterStringW(domain::get<D>(), text)) {}
  template <class Character>
  explicit registered_string_in(const std::basic_string<Character>& text) noexcept
      : registered_string_in(text.c_str()) {}

  template <class M>
  static const registered_string_in& get() noexcept {
    static const registered_string_in instance(M::message);
    return instance;
  }

  nvtxStringHandle_t get_handle() const noexcept { return handle_; }

 private:
  nvtxStringHandle_t handle_;
};
using registered_string = registered_string_in<>;

class message {
 public:
  using value_type = nvtxMessageValue_t;
  message(const char* text) noexcept : type_(NVTX_MESSAGE_TYPE_ASCII) { value_.ascii = text; }
  message(const wchar_t* text) noexcept : type_(NVTX_MESSAGE_TYPE_UNICODE) { value_.unicode = text; }
  message(nvtxStringHandle_t text) noexcept : type_(NVTX_MESSAGE_TYPE_REGISTERED) { value_.registered = text; }
  template <class Character>
  message(const std::basic_string<Character>& text) noexcept : message(text.c_str()) {}
  template <class D>
  message(const registered_string_in<D>& text) noexcept : message(text.get_handle()) {}

  value_type get_value() const noexcept { return value_; }
  nvtxMessageType_t get_type() const noexcept { return type_; }

 private:
  nvtxMessageType_t type_;
  value_type value_;
};

class payload {
 public:
  using value_type = decltype(nvtxEventAttributes_t::payload);
  explicit payload(uint64_t value) noexcept : type_(NVTX_PAYLOAD_TYPE_UNSIGNED_INT64) { value_.ullValue = value; }
  explicit payload(int64_t value) noexcept : type_(NVTX_PAYLOAD_TYPE_INT64) { value_.llValue = value; }
  explicit payload(uint32_t value) noexcept : type_(NVTX_PAYLOAD_TYPE_UNSIGNED_INT32) { value_.uiValue = value; }
  explicit payload(int32_t value) noexcept : type_(NVTX_PAYLOAD_TYPE_INT32) { value_.iValue = value; }
  explicit payload(float value) noexcept : type_(NVTX_PAYLOAD_TYPE_FLOAT) { value_.fValue = value; }
  explicit payload(double value) noexcept : type_(NVTX_PAYLOAD_TYPE_DOUBLE) { value_.dValue = value; }

  value_type get_value() const noexcept { return value_; }
  nvtxPayloadType_t get_type() const noexcept { return type_; }

 private:
  nvtxPayloadType_t type_;
  value_type value_ = {};
};

/// It takes a category, a colour, a payload and a message, in any order. The first of a kind counts.
class event_attributes {
 public:
  using value_type = nvtxEventAttributes_t;

  event_attributes() noexcept {
    attributes_.version = NVTX_VERSION;
    attributes_.size = NVTX_EVENT_ATTRIB_STRUCT_SIZE;
  }

  template <class... Rest>
  explicit event_attributes(const category& first, const Rest&... rest) noexcept : event_attributes(rest...) {
    attributes_.category = first.get_id();
  }

  template <class... Rest>
  explicit event_attributes(const color& first, const Rest&... rest) noexcept : event_attributes(rest...) {
    attributes_.colorType = first.get_type();
    attributes_.color = first.get_value();
  }

  template <class... Rest>
  explicit event_attributes(const payload& first, const Rest&... rest) noexcept : event_attributes(rest...) {
    attributes_.payloadType = first.get_type();
    attributes_.payload = first.get_value();
  }

  template <class... Rest>
  explicit event_attributes(const message& first, const Rest&... rest) noexcept : event_attributes(rest...) {
    attributes_.messageType = first.get_type();
    attributes_.message = first.get_value();
  }

  const value_type* get() const noexcept { return &attributes_; }

 private:
  value_type attributes_ = {};
};

template <class D = domain::global>
class scoped_range_in {
 public:
  template <class... Attributes>
  explicit scoped_range_in(const Attributes&... attributes) noexcept {
    nvtxDomainRangePushEx(domain::get<D>(), event_attributes(attributes...).get());
  }
  scoped_range_in(const scoped_range_in&) = delete;
  ~scoped_range_in() { nvtxDomainRangePop(domain::get<D>()); }
};
using scoped_range = scoped_range_in<>;

class range_handle {
 public:
  using value_type = nvtxRangeId_t;
  constexpr range_handle(std::nullptr_t = nullptr) noexcept {}
  constexpr explicit range_handle(value_type id) noexcept : id_(id) {}

  constexpr explicit operator bool() const noexcept { return id_ != 0; }
  constexpr value_type get_value() const noexcept { return id_; }

 private:
  value_type id_ = 0;
};

template <class D = domain::global, class... Attributes>
range_handle start_range_in(const Attributes&... attributes) noexcept {
  return range_handle(nvtxDomainRangeStartEx(domain::get<D>(), event_attributes(attributes...).get()));
}

template <class D = domain::global>
void end_range_in(range_handle range) noexcept {
  nvtxDomainRangeEnd(domain::get<D>(), range.get_value());
}

template <class D = domain::global, class... Attributes>
void mark_in(const Attributes&... attributes) noexcept {
  nvtxDomainMarkEx(domain::get<D>(), event_attributes(attributes...).get());
}

template <class... Attributes>
range_handle start_range(const Attributes&... attributes) noexcept {
  return start_range_in(attributes...);
}

inline void end_range(range_handle range) noexcept { end_range_in(range); }

template <class... Attributes>
void mark(const Attributes&... attributes) noexcept {
  mark_in(attributes...);
}

template <class D = domain::global>
class unique_range_in {
 public:
  template <class... Attributes>
  explicit unique_range_in(const Attributes&... attributes) noexcept : range_(start_range_in<D>(attributes...)) {}
  unique_range_in(unique_range_in&& other) noexcept { std::swap(range_, other.range_); }
  unique_range_in& operator=(unique_range_in&& other) noexcept {
    std::swap(range_, other.range_);
    return *this;
  }
  ~unique_range_in() {
    if (range_) end_range_in<D>(range_);
  }

 private:
  range_handle range_;
};
using unique_range = unique_range_in<>;

namespace detail {

template <class D = domain::global>
class optional_scoped_range_in {
 public:
  optional_scoped_range_in() = default;
  optional_scoped_range_in(const optional_scoped_range_in&) = delete;
  ~optional_scoped_range_in() {
    if (hasBegun_) nvtxDomainRangePop(domain::get<D>());
  }

  void begin(const event_attributes& attributes) noexcept {
    if (!hasBegun_) nvtxDomainRangePushEx(domain::get<D>(), attributes.get());
    hasBegun_ = true;
  }

 private:
  bool hasBegun_ = false;
};

}  // namespace detail
}  // namespace v1
}  // namespace nvtx3

#endif

#ifndef NVTX3_FUNC_RANGE
#define NVTX3_FUNC_RANGE_IF_IN(D, condition)                     \
  ::nvtx3::v1::detail::optional_scoped_range_in<D> nvtx3_range_; \
  if (condition) nvtx3_range_.begin(::nvtx3::v1::event_attributes(__func__))
#define NVTX3_FUNC_RANGE_IF(condition) NVTX3_FUNC_RANGE_IF_IN(::nvtx3::v1::domain::global, condition)
#define NVTX3_FUNC_RANGE_IN(D) const ::nvtx3::v1::scoped_range_in<D> nvtx3_range_(__func__)
#define NVTX3_FUNC_RANGE() NVTX3_FUNC_RANGE_IN(::nvtx3::v1::domain::global)
#endif
