#pragma once

#include <array>
#include <cstddef>

namespace gloam::content {

/// Concatenates the parts of a table at compile time.
template <typename Row, std::size_t... Sizes>
consteval std::array<Row, (Sizes + ...)> joined(const std::array<Row, Sizes>&... parts) {
  std::array<Row, (Sizes + ...)> table{};
  std::size_t next = 0;
  const auto append = [&](const auto& part) {
    for (const Row& row : part) {
      table[next++] = row;
    }
  };
  (append(parts), ...);
  return table;
}

}  // namespace gloam::content
