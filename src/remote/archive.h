#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <type_traits>
#include <variant>
#include <vector>

#include "base/fail.h"

namespace pixwind::remote {

/// Turns plain values into bytes, or bytes into them, for two processes of one machine. One
/// function for each type, `fields(archive, value)`, serves both directions. Reading throws
/// ErrorCode::Usage for bytes that run out, and never allocates much more than they could fill.
class Archive {
 public:
  /// For writing.
  Archive() = default;
  const std::vector<std::byte>& written() const { return written_; }

  /// For reading.
  explicit Archive(std::span<const std::byte> bytes) : unread_(bytes), is_reading_(true) {}
  bool is_at_end() const { return unread_.empty(); }

  template <class... Values>
  void operator()(Values&... values) {
    (take(values), ...);
  }

 private:
  // Of a list of structures, such as the taps of the largest kernel.
  static constexpr std::size_t kMostElements = 1 << 20;

  template <class T>
  static constexpr bool kIsNumber = (std::is_arithmetic_v<T> ||
                                     std::is_enum_v<T>)&&!std::is_same_v<T, bool>;

  void copy(void* place, std::size_t bytes) {
    if (bytes == 0) return;
    if (is_reading_) {
      if (bytes > unread_.size()) fail_usage("the message is cut short");
      std::memcpy(place, unread_.data(), bytes);
      unread_ = unread_.subspan(bytes);
    } else {
      written_.insert(written_.end(), static_cast<std::byte*>(place),
                      static_cast<std::byte*>(place) + bytes);
    }
  }

  /// A count, a flag or a choice, which when read is at most `most`.
  std::size_t number(std::size_t value, std::size_t most) {
    auto stored = static_cast<std::uint32_t>(value);
    take(stored);
    if (is_reading_ && stored > most) fail_usage("the message has a number out of range");
    return stored;
  }

  template <class T>
  void take_all(std::span<T> elements) {
    if constexpr (kIsNumber<T>) {
      copy(elements.data(), elements.size_bytes());
    } else {
      for (T& element : elements) take(element);
    }
  }

  template <class List>
  void take_list(List& list) {
    using T = typename List::value_type;
    if constexpr (kIsNumber<T>) {
      const std::size_t count = number(list.size(), unread_.size() / sizeof(T));
      if (is_reading_) list.resize(count);
      take_all(std::span<T>(list));
    } else {
      // The list grows only as its elements really come.
      const std::size_t count = number(list.size(), kMostElements);
      for (std::size_t i = 0; i < count; ++i) take(is_reading_ ? list.emplace_back() : list[i]);
    }
  }

  template <class T>
  void take(T& value) {
    if constexpr (kIsNumber<T>) {
      copy(&value, sizeof value);
    } else {
      fields(*this, value);
    }
  }

  void take(bool& flag) {
    const bool stored = number(flag ? 1 : 0, 1) == 1;
    if (is_reading_) flag = stored;
  }

  void take(std::string& text) { take_list(text); }

  template <class T>
  void take(std::vector<T>& list) {
    take_list(list);
  }

  template <class T, std::size_t kCount>
  void take(std::array<T, kCount>& list) {
    take_all(std::span<T>(list));
  }

  template <class T>
  void take(std::optional<T>& value) {
    if (number(value ? 1 : 0, 1) == 1) take(value ? *value : value.emplace());
  }

  /// A table that several instructions share is written once, and then by its number.
  template <class T>
  void take(std::shared_ptr<const std::vector<T>>& table) {
    auto& known = std::get<std::vector<std::shared_ptr<const std::vector<T>>>>(tables_);
    const std::size_t index = number(std::ranges::find(known, table) - known.begin(), known.size());
    if (index == known.size()) {
      if (is_reading_) table = std::make_shared<std::vector<T>>();
      take(const_cast<std::vector<T>&>(*known.emplace_back(table)));
    }
    if (is_reading_) table = known[index];
  }

  template <class... Kinds>
  void take(std::variant<Kinds...>& value) {
    const std::size_t index = number(value.index(), sizeof...(Kinds) - 1);
    std::size_t kind = 0;
    if (is_reading_)
      ((kind++ == index ? static_cast<void>(value.template emplace<Kinds>()) : void()), ...);
    std::visit([&](auto& held) { take(held); }, value);
  }

  std::vector<std::byte> written_;
  std::span<const std::byte> unread_;
  bool is_reading_ = false;

  // Each list starts with the null table.
  std::tuple<std::vector<std::shared_ptr<const std::vector<float>>>,
             std::vector<std::shared_ptr<const std::vector<std::uint64_t>>>>
      tables_{{nullptr}, {nullptr}};
};

}  // namespace pixwind::remote
