#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

namespace gloam::core {

/// Gathers values for a digest. A type with padding does not compile, so the digest cannot depend
/// on the compiler.
class Hasher {
 public:
  Hasher();

  template <typename... Values>
  void add(const Values&... values) {
    static_assert((std::has_unique_object_representations_v<Values> && ...));
    static_assert(!(std::is_pointer_v<Values> || ...));
    (bytes_.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
  }

  template <typename List>
  void add_list(const List& list) {
    add(static_cast<std::uint32_t>(list.size()));
    for (const auto& value : list) {
      add(value);
    }
  }

  std::array<std::uint8_t, 32> digest() const;

 private:
  std::string bytes_;
};

}  // namespace gloam::core
